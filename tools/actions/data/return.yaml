parts:
  question:
    en: >-
      {{ say("will") }} open a return for {{ "%s from " % change.items | join(", ") if change.items }}{{ say("order") }}.{{ say("not_yet") }}
    zh: >-
      {{ say("will") }}为{{ say("order") }}{{ "中的%s" % change.items | join("、") if change.items }}发起退货。{{ say("not_yet") }}
  done:
    en: A return is requested for order {{ change.order_id }}. The shop will tell you how to send it back.
    zh: 订单 {{ change.order_id }} 已申请退货，店铺会告诉您如何寄回。
  name:
    en: a return for order {{ change.order_id }}
    zh: 订单 {{ change.order_id }} 的退货

for_staff: |-
  Return from order · 退货: {{ change.order_id }}
  {{ change.items | join("\n") }}
  {{ change.reason or "" }}

refusals:
  not_delivered:
    en: it has not been delivered
    zh: 它还没有签收
    model: It has not been delivered. One that has not shipped can be cancelled.
  window_closed:
    en: its return window has closed
    zh: 它已超过退货期限
    model: The return window has closed. For a faulty item, offer a ticket.
