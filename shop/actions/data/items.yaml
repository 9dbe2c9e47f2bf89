parts:
  question:
    en: >-
      {{ say("will") }} change order {{ change.order_id }}, swapping {{ say("swaps") }}.{{ say("difference_or_none") }}{{ say("not_yet") }}
    zh: >-
      {{ say("will") }}把订单 {{ change.order_id }} 中的{{ say("swaps") }}。{{ say("difference_or_none") }}{{ say("not_yet") }}
  done:
    en: 'Order {{ change.order_id }} is changed: {{ say("units") }}.{{ say("money") }}'
    zh: 订单 {{ change.order_id }} 已修改：{{ say("units") }}。{{ say("money") }}
  upshot:
    en: 'It is changed: {{ say("swaps") }}.'
    zh: 订单已修改：{{ say("swaps") }}。
  name:
    en: the change of items in order {{ change.order_id }}
    zh: 订单 {{ change.order_id }} 的商品修改

for_staff: "Change items before shipping · 发货前改商品: {{ change.order_id }}"

refusals:
  same_variant:
    en: that is the variant in it already
    zh: 订单里已经是这个规格
