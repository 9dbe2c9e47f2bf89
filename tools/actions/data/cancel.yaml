parts:
  question:
    en: >-
      {{ say("will") }} cancel {{ say("order") }}.{{ " The payment will be refunded the way you paid." if p.before.refunded }}{{ " That cannot be undone." if p.direct }}{{ say("not_yet") }}
    zh: >-
      {{ say("will") }}取消{{ say("order") }}。{{ "款项将原路退回。" if p.before.refunded }}{{ "取消后无法恢复。" if p.direct }}{{ say("not_yet") }}
  done:
    en: Order {{ change.order_id }} is cancelled.
    zh: 订单 {{ change.order_id }} 已取消。
  name:
    en: the cancellation of order {{ change.order_id }}
    zh: 订单 {{ change.order_id }} 的取消

for_staff: "Cancel order · 取消订单: {{ change.order_id }}"
