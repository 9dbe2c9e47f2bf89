parts:
  question:
    en: >-
      {{ say("will") }} change the address of {{ say("order") }} to “{{ change.address }}”.{{ " The company on it stays “%s”." % p.before.company if p.before.get("company") }}{{ say("not_yet") }}
    zh: >-
      {{ say("will") }}把{{ say("order") }}的收货地址改为“{{ change.address }}”。{{ "收货单位仍为“%s”。" % p.before.company if p.before.get("company") }}{{ say("not_yet") }}
  done:
    en: Order {{ change.order_id }} now goes to “{{ change.address }}”.
    zh: 订单 {{ change.order_id }} 的收货地址已改为“{{ change.address }}”。
  name:
    en: the new address for order {{ change.order_id }}
    zh: 订单 {{ change.order_id }} 的改地址

for_staff: |-
  Change the address of order · 修改收货地址: {{ change.order_id }}
  {{ change.address or "" }}
