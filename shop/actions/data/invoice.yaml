parts:
  question:
    en: >-
      {{ say("will") }} issue an invoice for {{ say("order") }}, made out to “{{ change.title }}”{{ ", tax number %s" % p.arguments.tax_number if p.arguments.get("tax_number") }},
      and send it to {{ change.email }}.
    zh: >-
      {{ say("will") }}为{{ say("order") }}开具发票：抬头“{{ change.title }}”{{ "，税号 %s" % p.arguments.tax_number if p.arguments.get("tax_number") }}，发送到 {{ change.email }}。
  done:
    en: The shop has your request for an invoice for order {{ change.order_id }}, and will send it to {{ change.email }}.
    zh: 店铺已收到订单 {{ change.order_id }} 的开票申请，发票会发送到 {{ change.email }}。
  requested:
    en: I have requested an invoice for order {{ change.order_id }} (ticket {{ ticket }}). Once our staff issue it, it goes to {{ change.email }}.
    zh: 订单 {{ change.order_id }} 的开票申请已提交给人工客服（工单 {{ ticket }}），开好后会发送到 {{ change.email }}。
  upshot:
    en: It goes to {{ change.email }}.
    zh: 发票会发送到 {{ change.email }}。
  refused:
    en: "No invoice was requested for order {{ change.order_id }}: {{ why }}. You can ask for a person."
    zh: 订单 {{ change.order_id }} 没有申请开票：{{ why }}。需要的话可以说“转人工”。
  name:
    en: an invoice for order {{ change.order_id }}
    zh: 订单 {{ change.order_id }} 的开票

for_staff: |-
  Invoice for order · 开发票: {{ change.order_id }}
  Title · 抬头: {{ p.arguments.get("title", "") }}
  {{ "Tax number · 税号: %s" % p.arguments.tax_number if p.arguments.get("tax_number") }}
  Email · 邮箱: {{ p.arguments.get("email", "") }}
