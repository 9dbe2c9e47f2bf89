# A host's action. own("question") and own("done") are its sentences.
parts:
  question:
    en: '{{ own("question") }}{{ " This goes to our staff as a request." if not p.direct }}'
    zh: '{{ own("question") }}{{ "这将作为申请提交给人工客服。" if not p.direct }}'
  done:
    en: '{{ own("done") }}'
    zh: '{{ own("done") }}'
  name:
    en: this change{{ " to order " ~ p.order_id if p.order_id }}
    zh: '{{ "订单 %s 的" % p.order_id if p.order_id }}这项操作'

for_staff: |-
  {{ p.kind }}{{ ": " ~ p.order_id if p.order_id }}
  {% for name, value in p.arguments.items() if name != "reason" %}
  {{ name }}: {{ value }}
  {% endfor %}
