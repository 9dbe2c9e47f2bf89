# The words that all actions share. Each action has a file named after its kind, which adds to these
# or replaces them:
#
#   parts      Jinja templates for the customer, in each language. `question` says what a yes will
#              do. `done`, `requested`, `refused`, `unknown`, `expired` and `declined` say what came
#              of it. They see `p` (the proposal), `change` (its arguments), `ticket` and `why`, and
#              say("name") gives another part. An action on an order needs only `question`, `done`
#              and `name`, which is what it is called in a sentence.
#   for_staff  The ticket's note, in both languages, since staff may read either.
#   refusals   Why a change was not made: for the customer, and for the model, which else reads `en`.

parts:
  order:
    en: order {{ change.order_id }}{{ " (%s%s)" % (say("items"), say("total")) if p.before["items"] }}
    zh: 订单 {{ change.order_id }}{{ "（%s%s）" % (say("items"), say("total")) if p.before["items"] }}
  items:
    en: '{% for item in p.before["items"] %}{{ item.name }} ×{{ item.quantity }}{{ ", " if not loop.last }}{% endfor %}'
    zh: '{% for item in p.before["items"] %}{{ item.name }} ×{{ item.quantity }}{{ "、" if not loop.last }}{% endfor %}'
  total:
    en: '{{ ", %s %s" % (p.before.total, p.before.currency) if p.before.total and p.before.currency }}'
    zh: '{{ "，%s %s" % (p.before.total, p.before.currency) if p.before.total and p.before.currency }}'
  will:
    en: '{{ "I will" if p.direct else "I will ask our staff to" }}'
    zh: '{{ "我将" if p.direct else "我将申请由人工客服" }}'
  not_yet:
    en: '{{ " Nothing changes until they do." if not p.direct }}'
    zh: '{{ "在他们处理之前，订单不会变动。" if not p.direct }}'
  requested:
    en: I have requested {{ say("name") }} (ticket {{ ticket }}). The order stays as it is until our staff act on it.
    zh: 已申请：{{ say("name") }}申请已提交给人工客服（工单 {{ ticket }}）。在他们处理之前，订单保持原样。
  refused:
    en: "Order {{ change.order_id }} was not changed: {{ why }}. You can ask for a person."
    zh: 订单 {{ change.order_id }} 没有改动：{{ why }}。需要的话可以说“转人工”。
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

refusals:
  already_shipped:
    en: it has already shipped
    zh: 它已经发货
    model: It has shipped. It can be returned once it arrives.
  already_closed:
    en: it is already cancelled or refunded
    zh: 它已经取消或退款
    model: It is already cancelled or refunded.
  already_requested:
    en: that has already been requested
    zh: 这项申请之前已经提交过
    model: This has been requested already, and is with the shop.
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
  by_shop:
    en: the shop's system refused
    zh: 店铺系统拒绝了这项修改
