parts:
  question:
    en: >-
      {{ say("will") }} change the address of {{ say("order") }} to “{{ change.address }}”.{{ say("not_yet") }}
    zh: >-
      {{ say("will") }}把{{ say("order") }}的收货地址改为“{{ change.address }}”。{{ say("not_yet") }}
  done:
    en: Order {{ change.order_id }} now goes to “{{ change.address }}”.
    zh: 订单 {{ change.order_id }} 的收货地址已改为“{{ change.address }}”。
  name:
    en: the new address for order {{ change.order_id }}
    zh: 订单 {{ change.order_id }} 的改地址

for_staff: |-
  Change the address of order · 修改收货地址: {{ change.order_id }}
  {{ change.address or "" }}

refusals:
  same_address:
    en: that is its address already
    zh: 它现在就是这个地址
    model: That is its address already.
