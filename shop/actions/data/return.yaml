parts:
  question:
    en: >-
      {{ say("will") }} open a return for {{ "%s from " % say("units") if p.lines }}order {{ change.order_id }}.{{ say("money") }}{{ say("besides") }}{{ say("not_yet") }}
    zh: >-
      {{ say("will") }}为订单 {{ change.order_id }} {{ "中的%s " % say("units") if p.lines }}发起退货。{{ say("money") }}{{ say("besides") }}{{ say("not_yet") }}
  done:
    en: A return is requested for order {{ change.order_id }}. The shop will tell you how to send it back.{{ " It is for %s alone." % say("units") if p.lines and p.before.get("is_a_part") }}
    zh: 订单 {{ change.order_id }} 已申请退货，店铺会告诉您如何寄回。{{ "本次只退%s。" % say("units") if p.lines and p.before.get("is_a_part") }}
  upshot:
    en: It is agreed, and the shop will tell you how to send it back.
    zh: 已同意退货，店铺会告诉您如何寄回。
  name:
    en: a return for order {{ change.order_id }}
    zh: 订单 {{ change.order_id }} 的退货

for_staff: |-
  Return from order · 退货: {{ change.order_id }}
  {{ change.items | join("\n") if not p.lines }}
