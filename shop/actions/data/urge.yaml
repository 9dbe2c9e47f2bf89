parts:
  question:
    en: I will ask the shop to hurry {{ say("order") }}.
    zh: 我将为您催促{{ say("order") }}。
  done:
    en: I have asked the shop to hurry {{ say("order") }}. I cannot promise a date.
    zh: 已为您向店铺催促{{ say("order") }}。具体时间我无法保证。
  requested:
    en: I have asked our staff to hurry {{ say("order") }}, in ticket {{ ticket }}. I cannot promise a date.
    zh: 已请人工客服催促{{ say("order") }}，工单 {{ ticket }}。具体时间我无法保证。
  upshot: {en: '', zh: ''}
  name:
    en: the request to hurry order {{ change.order_id }}
    zh: 订单 {{ change.order_id }} 的催单

for_staff: "Hurry order · 催单: {{ change.order_id }} ({{ p.before.get('status', '') }})"

refusals:
  already_delivered:
    en: it is recorded as delivered
    zh: 它已显示签收
    model: It is recorded as delivered. If they do not have it, open a ticket.
