parts:
  question:
    en: >-
      {{ say("will") }} change how {{ say("order") }} is paid.{{ say("money") }}{{ say("not_yet") }}
    zh: >-
      {{ say("will") }}更换{{ say("order") }}的支付方式。{{ say("money") }}{{ say("not_yet") }}
  done:
    en: The payment of order {{ change.order_id }} is changed.{{ say("money") }}
    zh: 订单 {{ change.order_id }} 的支付方式已更换。{{ say("money") }}
  name:
    en: the change of payment for order {{ change.order_id }}
    zh: 订单 {{ change.order_id }} 的支付方式更换

for_staff: "Change the payment of order · 更换支付方式: {{ change.order_id }}"

refusals:
  same_method:
    en: that is how it was paid
    zh: 它就是用这种方式支付的
