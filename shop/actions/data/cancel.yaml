parts:
  question:
    en: >-
      {{ say("will") }} cancel {{ say("order") }}.{{ say("money") }}{{ " No payment has been taken for it." if p.before.get("not_taken") }}{{ " That cannot be undone." if p.direct }}{{ say("not_yet") }}
    zh: >-
      {{ say("will") }}取消{{ say("order") }}。{{ say("money") }}{{ "这笔订单尚未扣款。" if p.before.get("not_taken") }}{{ "取消后无法恢复。" if p.direct }}{{ say("not_yet") }}
  done:
    en: Order {{ change.order_id }} is cancelled.
    zh: 订单 {{ change.order_id }} 已取消。
  name:
    en: the cancellation of order {{ change.order_id }}
    zh: 订单 {{ change.order_id }} 的取消

for_staff: "Cancel order · 取消订单: {{ change.order_id }}"
