# The words that all actions share. Each action has a file named after its kind, which adds to these
# or replaces them:
#
#   parts      Jinja templates for the customer, in each language. `question` says what a yes will
#              do. `done`, `requested`, `refused`, `unknown`, `expired`, `declined` and `left_out`
#              say what came of it, and `granted` and `denied` what staff decided. They see
#              `p` (the proposal), `change` (its arguments), `ticket`
#              and `why`, and say("name") gives another part. An action needs only `question`,
#              `done` and `name`, which is what it is called in a sentence.
#   for_staff  The ticket's note, in both languages, since staff may read either.
#   refusals   Why a change was not made: for the customer, and for the model, which else reads `en`.
#              They see the refusal's `facts`, and the shop's own words as `rule`.

for_staff_too: |-

  {% for line in p.lines %}
  {{ line.label }}{{ " (%s)" % (line.item.sku or line.item.variant_id) if line.item.sku or line.item.variant_id }}{{ " → (%s)" % (line.new.sku or line.new.variant_id) if line.new and line.new.variant_id }}
  {% endfor %}
  {% for t in p.money or () %}
  {{ {"charge": "Charge · 补收", "refund": "Refund · 退款", "difference": "Difference · 差价", "due": "New total · 新总价"}[t.direction] }}: {{ "≤ " if t.at_most }}{{ "?" if t.amount is none else say("amount", t=t) }}{{ ", " ~ t.name if t.name }}{{ " (%s)" % t.method if t.method }}
  {% endfor %}
  {{ "Faulty · 质量问题" if p.arguments.get("faulty") }}
  {{ "Reason · 原因: %s" % p.arguments.reason if p.arguments.get("reason") }}
  Ref · 编号: {{ p.id[:8] }}

parts:
  order:
    en: order {{ change.order_id }}{{ " (%s%s)" % (p.before.labels | join(", "), say("total")) if p.before.get("labels") }}
    zh: 订单 {{ change.order_id }}{{ "（%s%s）" % (p.before.labels | join("、"), say("total")) if p.before.get("labels") }}
  total:
    en: '{{ ", %s %s" % (p.before.total, p.before.currency) if p.before.total and p.before.currency }}'
    zh: '{{ "，%s %s" % (p.before.total, p.before.currency) if p.before.total and p.before.currency }}'
  units:
    en: '{{ p.lines | join(", ", "label") }}'
    zh: '{{ p.lines | join("、", "label") }}'
  swaps:
    en: >-
      {% for line in p.lines %}{{ line.item.label }} ×{{ line.item.quantity }} for {{ "a replacement" if line.is_like_for_like else line.new.label }}{{ "; " if not loop.last }}{% endfor %}
    zh: >-
      {% for line in p.lines %}{{ line.item.label }} ×{{ line.item.quantity }} {{ "换一件同款新品" if line.is_like_for_like and line.item.quantity == 1 else "换成同款新品" if line.is_like_for_like else "换成 " ~ line.new.label }}{{ "；" if not loop.last }}{% endfor %}
  besides:
    en: '{{ " This is besides what is going back already: %s." % p.before.besides | join(", ") if p.before.get("besides") }}'
    zh: '{{ "此前已申请退换的%s不在其中。" % p.before.besides | join("、") if p.before.get("besides") }}'
  amount:
    en: &amount '{{ t.amount }}{{ "0" if (t.amount | string)[-2:-1] == "." }}{{ " " ~ t.currency if t.currency }}'
    zh: *amount
  money:
    en: '{% for t in p.money or () %} {{ say("refund_in_doubt" if t.needs_staff and t.direction == "refund" else t.direction, t=t) }}{% endfor %}'
    zh: '{% for t in p.money or () %}{{ say("refund_in_doubt" if t.needs_staff and t.direction == "refund" else t.direction, t=t) }}{% endfor %}'
  difference_or_none:
    en: '{{ say("money") or " There is no difference in price." }}'
    zh: '{{ say("money") or "没有差价。" }}'
  refund:
    en: >-
      {{ "An amount that the shop will work out" if t.amount is none else ("Up to " if t.at_most else "") ~ say("amount", t=t) }}
      will be refunded {{ "to " ~ t.name if t.name else "the way you paid" }}{{ " once the shop has the goods" if p.kind in ("return", "exchange") }}{{ ", " ~ t.within.en if t.within }}.
    zh: >-
      {{ "店铺收到退回的商品后，" if p.kind in ("return", "exchange") }}{{ "退款（金额由店铺核算）" if t.amount is none else ("最多 " if t.at_most else "") ~ say("amount", t=t) ~ " " }}将{{ "退回" ~ t.name if t.name else "原路退回" }}{{ "，" ~ t.within.zh if t.within }}。
  refund_in_doubt:
    en: Our staff will work out whether any money is due back to you, and how much.
    zh: 是否有应退款项及其金额由人工客服核实。
  charge:
    en: >-
      {{ "The order's cost" if t.amount is none else say("amount", t=t) }}{{ " more" if p.lines }} is charged {{ "to " ~ t.name if t.name else "the way you paid" }}.
    zh: >-
      将通过{{ t.name or "原支付方式" }}{{ "补收差价" if p.lines else "扣款" }}{{ " " ~ say("amount", t=t) if t.amount is not none }}。
  difference:
    en: Our staff will confirm it, and work out any difference in price{{ ", to be settled by " ~ t.name if t.name }}.
    zh: 能否更换及差价由人工客服核实{{ "，差价通过%s结算" % t.name if t.name }}。
  due:
    en: '{{ "Our staff will work out the new total." if t.amount is none else "The order will then come to %s." % say("amount", t=t) }}'
    zh: '{{ "新的总价由人工客服核算。" if t.amount is none else "订单应付金额将变为 %s。" % say("amount", t=t) }}'
  will:
    en: '{{ "I will" if p.direct else "I will ask our staff to" }}'
    zh: '{{ "我将" if p.direct else "我将申请由人工客服" }}'
  not_yet:
    en: '{{ " Nothing changes until they do." if not p.direct }}'
    zh: '{{ "在他们处理之前不会有变动。" if not p.direct }}'
  requested:
    en: I have requested {{ say("name") }} (ticket {{ ticket }}). {{ "The order stays" if p.order_id else "It stays" }} as it is until our staff act on it.
    zh: 已申请：{{ say("name") }}申请已提交给人工客服（工单 {{ ticket }}）。在他们处理之前，{{ "订单" if p.order_id else "一切" }}保持原样。
  refused:
    en: >-
      {{ "Order %s was not changed" % p.order_id if p.order_id else "Nothing was changed" }}: {{ why }}. You can ask for a person.
    zh: >-
      {{ "订单 %s " % p.order_id if p.order_id }}没有改动：{{ why }}。需要的话可以说“转人工”。
  unknown:
    en: >-
      The shop's system did not answer in time, so the outcome of {{ say("name") }} is unknown. I will
      check, and pass it to our staff if it did not go through. Ask me again in a few minutes.
    zh: 店铺系统没有及时响应，{{ say("name") }}结果未知。我会去核实，如果没有成功就转给人工客服。请过几分钟再问我。
  expired:
    en: That question is over an hour old, so I changed nothing. Ask again if you still want it.
    zh: 这个确认已超过一小时，所以我没有做任何改动。如果还需要，请再告诉我一次。
  declined:
    en: All right, nothing has been changed.
    zh: 好的，没有做任何改动。
  granted:
    en: 'Our staff have seen to {{ say("name") }} (ticket {{ ticket }}). {{ say("upshot") }}'
    zh: '{{ say("name") }}申请已由人工客服办理（工单 {{ ticket }}）。{{ say("upshot") }}'
  upshot:
    en: '{{ say("done") }}'
    zh: '{{ say("done") }}'
  denied:
    en: 'Sorry, our staff have declined {{ say("name") }} (ticket {{ ticket }}), so nothing has changed.'
    zh: 抱歉，{{ say("name") }}申请未获人工客服同意（工单 {{ ticket }}），没有做任何改动。
  left_out:
    en: I have not gone ahead with {{ say("name") }}.
    zh: '{{ say("name") }}没有办理。'

refusals:
  rule:
    en: '{{ "%s: " % facts["item"] if "item" in facts }}{{ rule }}'
    zh: '{{ "%s：" % facts["item"] if "item" in facts }}{{ rule }}'
    model: "The shop's rule, which you should tell them: {{ rule }}.{{ ' It turns on whether the item is faulty.' if 'faulty' in facts }}"
  window_closed:
    en: 'its return window{{ " of %d days" % facts.return_days if facts }} has closed{{ ". " ~ rule if rule }}'
    zh: '它已超过{{ " %d 天的" % facts.return_days if facts }}退货期限{{ "。" ~ rule if rule }}'
    model: 'The return window has closed.{{ " %s." % rule if rule }} If the item is faulty and you did not say so, try again; else offer a ticket.'
  not_delivered:
    en: it has not been delivered
    zh: 它还没有签收
    model: It has not been delivered. One that has not shipped can be cancelled or changed.
  unpaid:
    en: it has not been paid for yet
    zh: 它还没有付款
  sold_out:
    en: '{{ facts.get("item", "the new item") }} {{ "has only %d left" % facts.in_stock if "in_stock" in facts else "is out of stock" }}'
    zh: '{{ facts.get("item", "要换的商品") }}{{ "只剩 %d 件" % facts.in_stock if "in_stock" in facts else "目前缺货" }}'
  low_balance:
    en: '{{ "%s has %s on it, and %s is needed" % (facts.method, facts.balance, facts.needed) if facts else "the balance is too low" }}'
    zh: '{{ "%s的余额为 %s，不足以支付 %s" % (facts.method, facts.balance, facts.needed) if facts else "余额不足" }}'
  changed:
    en: its items or the amount have changed since I asked, so please ask again
    zh: 商品或金额在确认前发生了变化，请重新告诉我一次
  one_at_a_time:
    en: another change to it must be settled first, so please ask again after that
    zh: 需要先处理这个订单的另一项修改，请在那之后再告诉我一次
    model: It cannot share a question with the other change to this order. Tell them to ask again once they have answered that.
  withdrawn:
    en: the shop no longer offers that
    zh: 店铺已不再提供这项服务
  same_address:
    en: that is its address already
    zh: 它现在就是这个地址
    model: That is its address already.
  already_shipped:
    en: it has already shipped
    zh: 它已经发货
    model: It has shipped. It can be returned once it arrives.
  already_closed:
    en: it is already cancelled or refunded
    zh: 它已经取消或退款
    model: It is already cancelled or refunded.
  already_refunded:
    en: all that was paid for it has been refunded, or is due to be
    zh: 它的款项已全部退还或正在退还
  gift_card_only:
    en: it was paid by gift card, so the money can only go back to a gift card
    zh: 它是用礼品卡支付的，款项只能退回礼品卡
  already_requested:
    en: 'that has already been requested{{ " (ticket %s)" % facts.ticket_id if facts }}'
    zh: '这项申请之前已经提交过{{ "（工单 %s）" % facts.ticket_id if facts }}'
    model: This has been requested already, and is with the shop.
  was_exchanged:
    en: it was exchanged, and only our staff can take back what was sent in its place
    zh: 这件商品已经换过货，换来的商品需要由人工客服办理退换
    model: It was exchanged. Only staff can take back or exchange what was sent in its place, so offer a ticket.
  outcome_unknown:
    en: an earlier change to it is still being checked
    zh: 之前的一项修改还在核实
    model: An earlier change to it is still being checked with the shop.
  not_found:
    en: it is no longer on your account
    zh: 它已不在您的账号下
  unreachable:
    en: the shop's system did not answer
    zh: 店铺系统没有响应
  by_staff:
    en: our staff declined it
    zh: 人工客服没有同意
  by_shop:
    en: the shop's system refused
    zh: 店铺系统拒绝了这项修改
