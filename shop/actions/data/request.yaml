# A kind of request that the shop's rules define. Its title and fields are in `p.before`.
parts:
  title:
    en: '{{ p.before.title.en if "title" in p.before else p.kind }}'
    zh: '{{ p.before.title.zh if "title" in p.before else p.kind }}'
  fields:
    en: '{% for field in p.before.get("fields", ()) %} {{ field.label.en }}: {{ field.value }}.{% endfor %}'
    zh: '{% for field in p.before.get("fields", ()) %}{{ field.label.zh }}：{{ field.value }}。{% endfor %}'
  name:
    en: your request “{{ say("title") }}”{{ " for order " ~ p.order_id if p.order_id }}
    zh: '{{ "订单 %s 的" % p.order_id if p.order_id }}“{{ say("title") }}”'
  question:
    en: I will pass {{ say("name") }} to our staff.{{ say("fields") }}
    zh: 我将把{{ say("name") }}申请提交给人工客服。{{ say("fields") }}
  done:
    en: The shop has carried out {{ say("name") }}.
    zh: '{{ say("name") }}已办理。'
  upshot: {en: '', zh: ''}
  requested:
    en: I have passed {{ say("name") }} to our staff, who will decide on it (ticket {{ ticket }}).{{ say("fields") }}
    zh: '{{ say("name") }}申请已提交给人工客服（工单 {{ ticket }}），结果以他们的答复为准。{{ say("fields") }}'

for_staff: |-
  {{ p.before.title.values() | unique | join(" · ") if "title" in p.before else p.kind }}{{ ": " ~ p.order_id if p.order_id }}
  {% for field in p.before.get("fields", ()) %}
  {{ field.label.values() | unique | join(" · ") }}: {{ field.value }}
  {% endfor %}
