parts:
  question:
    en: >-
      {{ say("will") }} open an exchange on order {{ change.order_id }}: {{ say("swaps") }}.{{ say("difference_or_none") }}{{ say("besides") }}{{ say("not_yet") }}
    zh: >-
      {{ say("will") }}为订单 {{ change.order_id }} 发起换货：{{ say("swaps") }}。{{ say("difference_or_none") }}{{ say("besides") }}{{ say("not_yet") }}
  done:
    en: >-
      An exchange is requested on order {{ change.order_id }}: {{ say("swaps") }}. The shop will tell you how to send yours back.{{ say("money") }}
    zh: 订单 {{ change.order_id }} 已申请换货：{{ say("swaps") }}。店铺会告诉您如何寄回。{{ say("money") }}
  upshot:
    en: 'It is agreed: {{ say("swaps") }}. The shop will tell you how to send yours back.'
    zh: 已同意：{{ say("swaps") }}。店铺会告诉您如何寄回。
  name:
    en: an exchange on order {{ change.order_id }}
    zh: 订单 {{ change.order_id }} 的换货

for_staff: "Exchange in order · 换货: {{ change.order_id }}"
