# 简体中文. A model wrote it. en.yaml explains the messages.

money_patterns:
  CNY: 0.00元

word:
  "true": 是
  "false": 否
  date_and_time: "{date} {time}"

answer:
  confirm: 确认
  decline: 不用了
  confirm_spellings: 確認
  also_confirm: 确定 | 是 | 是的
  also_decline: 不 | 不要 | 不用 | 不确认 | 算了
  ok: 好 | 好的
  memory_off: 关闭记忆
  forget_everything: 忘掉所有记忆

item:
  with_options: "{name}（{options}）"
  option: "{name}：{value}"
  quantity: "{item} ×{count}"
  more:
    other: 另外 {count} 种商品
  everything: 全部商品
  swap: "{item}：{changes}"
  changed_option: "{name} {old} → {new}"
  other_item: "{item} → {new}"
  described: "{item} → “{description}”"
  replacement: "{item}：换同款新品"
  new_price: "{swap}，新价格{price}"
  new_price_each: "{swap}，新价格每件{price}"

option:
  size: 尺码
  colour: 颜色
  material: 材质
  style: 款式
  weight: 重量

money:
  method: 您的{name}
  gift_card: 您的礼品卡
  card: 您的银行卡
  original_method: 原支付账户
  up_to: 最多{amount}
  the_difference: 差价{amount}
  refund: 我们会把{amount}退回{method}。
  refund_on_return: 收到退回的商品后，我们会把{amount}退回{method}。
  unknown_refund: 我们会核算退款金额，退回{method}。
  unknown_refund_on_return: 收到退回的商品后，我们会核算退款金额，退回{method}。
  refund_in_doubt: 是否有应退款项、具体退多少，会由人工客服为您核实。
  refund_time: 退款{time}。
  charge: 我们会从{method}收取{amount}。
  unknown_charge: 我们会从{method}收取这笔订单的款项。
  unknown_difference: 如有差价，会由人工客服为您核算。
  unknown_difference_by: 如有差价，会由人工客服为您核算，通过{method}结算。
  no_difference: 没有差价。
  new_total: 订单应付金额将变为{amount}。
  unknown_total: 新的总价会由人工客服为您核算。

action:
  how_to_confirm: 请回复“{confirm}”；不需要的话，请回复“{decline}”。
  asked_again: 目前还没有做任何改动。
  order_with_items: "{order}（{items}）"
  needs_approval: 需要人工客服审核通过后才会生效，有结果我们会告诉您。
  reason: 原因会登记为“{reason}”。
  faulty: 我们会按质量问题或发错货登记。
  besides: 此前已申请退换的{items}不在其中。
  rules_out: 请留意：{rule}
  rules_out_kinds: 请留意：办理之后，这笔订单就不能再{kinds}了。
  requested: "{name}申请已提交给人工客服（工单 {ticket}），有结果我们会第一时间告诉您。"
  granted: "{name}申请已审核通过（工单 {ticket}）。"
  denied: 很抱歉，{name}申请未能通过审核（工单 {ticket}），没有做任何改动。
  refused: 很抱歉，{name}没能办理。
  offer_a_person: 需要的话，可以为您转人工。
  unknown: 系统没有及时响应，暂时无法确定{name}是否成功。我们会去核实，如果没有成功就转给人工客服处理。请过几分钟再来问问。
  expired: 距离上次请您确认已超过一小时，所以我们没有做任何改动。如果还需要，请再告诉我们一次。
  declined: 好的，那就保持原样。
  left_out: "{name}没有办理。"

  refusal:
    rule_for_item: "{item}：{rule}"
    window_closed: 已经过了退换货期限。
    window_of_days_closed:
      other: 已经过了 {count} 天的退换货期限。
    not_delivered: 订单还没有签收。
    unpaid: 订单还没有付款。
    sold_out: 要换的商品目前缺货。
    item_sold_out: "{item}目前缺货。"
    few_left: "{item}只剩 {count} 件。"
    low_balance: 余额不足。
    balance_short: "{method}的余额为{balance}，不足以支付{needed}。"
    changed: 商品或金额在您确认前发生了变化，请再告诉我们一次您的需求。
    one_at_a_time: 需要先处理这笔订单的另一项修改，请在那之后再告诉我们一次。
    withdrawn: 我们已不再提供这项服务。
    same_address: 订单现在就是这个地址。
    same_variant: 订单里已经是这个规格。
    same_method: 订单就是用这种方式支付的。
    already_shipped: 订单已经发货。
    already_delivered: 订单已显示签收。
    already_closed: 订单已经取消或退款。
    already_refunded: 订单的款项已全部退还或正在退还。
    gift_card_only: 订单是用礼品卡支付的，款项只能退回礼品卡。
    already_requested: 这项申请之前已经提交过。
    already_on_ticket: 这项申请之前已经提交过（工单 {ticket}）。
    was_exchanged: 这件商品已经换过货，换来的商品需要由人工客服办理退换。
    outcome_unknown: 这笔订单之前的一项修改还在核实。
    not_found: 这笔订单已不在您的账号下。
    unreachable: 订单系统暂时没有响应。
    by_staff: 申请未能通过审核。
    by_shop: 订单系统没有接受这项修改。

  cancel:
    question: 我们可以为您取消订单 {order}。
    request: 我们可以为您申请取消订单 {order}。
    not_charged: 这笔订单尚未扣款。
    final: 取消后无法恢复。
    done: 订单 {order} 已取消，不会再发货。
    name: 订单 {order} 的取消
    noun: 取消
    for_staff: 取消订单 {order}

  address:
    question: 我们可以把订单 {order} 的收货地址改为“{address}”。
    request: 我们可以为您申请把订单 {order} 的收货地址改为“{address}”。
    company: 收货单位仍为“{company}”。
    done: 订单 {order} 的收货地址已改为“{address}”，我们会按新地址发货。
    name: 订单 {order} 的地址修改
    noun: 改地址
    for_staff: 订单 {order} 的收货地址改为：{address}

  default_address:
    question: 我们可以把您的默认地址改为“{address}”，已下的订单不受影响。
    request: 我们可以为您申请把默认地址改为“{address}”，已下的订单不受影响。
    done: 您的默认地址已改为“{address}”，下次下单就会用这个地址。
    name: 默认地址的修改
    for_staff: 默认地址改为：{address}
    refusal:
      same_address: 这已经是您的默认地址。

  return:
    question: 我们可以为订单 {order} 中的{items}办理退货。
    request: 我们可以为订单 {order} 中的{items}申请退货。
    done: 订单 {order} 中的{items}已登记退货。
    next: 接下来我们会告诉您如何寄回。
    name: 订单 {order} 的退货
    noun: 退货
    for_staff: 订单 {order} 退货

  exchange:
    question: 我们可以为订单 {order} 办理换货：
    request: 我们可以为订单 {order} 申请换货：
    done: 订单 {order} 已登记换货：
    next: 接下来我们会告诉您如何寄回原商品。
    name: 订单 {order} 的换货
    noun: 换货
    for_staff: 订单 {order} 换货

  items:
    question: 我们可以在发货前这样修改订单 {order}：
    request: 我们可以为您申请在发货前这样修改订单 {order}：
    done: 订单 {order} 已修改，我们会按下面的内容发货：
    name: 订单 {order} 的商品修改
    noun: 改商品
    for_staff: 订单 {order} 发货前改商品

  payment:
    question: 我们可以为订单 {order} 更换支付方式。
    request: 我们可以为订单 {order} 申请更换支付方式。
    done: 订单 {order} 的支付方式已更换。
    name: 订单 {order} 的支付方式更换
    noun: 更换支付方式
    for_staff: 订单 {order} 更换支付方式

  invoice:
    question: 我们可以为订单 {order} 开具发票，抬头“{title}”，发送到 {email}。
    request: 我们可以为订单 {order} 申请开具发票，抬头“{title}”，发送到 {email}。
    tax_number: 税号为 {tax_number}。
    done: 已收到订单 {order} 的开票申请。
    next: 发票会发送到 {email}。
    requested: 订单 {order} 的开票申请已提交给人工客服（工单 {ticket}），开好后会发送到 {email}。
    name: 订单 {order} 的开票
    noun: 开票
    for_staff: 订单 {order} 开发票

  urge:
    question: 我们可以为您催一下订单 {order}。
    done: 已为您催促订单 {order}，不过具体时间还无法保证。
    requested: 已请人工客服为您催促订单 {order}（工单 {ticket}），不过具体时间还无法保证。
    granted: 人工客服已为您催过订单 {order}（工单 {ticket}）。
    name: 订单 {order} 的催单
    for_staff: 订单 {order} 催单

  forget:
    question: 我们可以删除关于您的全部记忆和聊天记录，删除后无法恢复。订单和工单会保留。
    done: 关于您的记忆已经全部删除了。
    name: 全部记忆的删除

  forget_memories:
    question: 我们可以删除下面的记忆，连同您的这次请求和提到它的消息，删除后无法恢复：
    done: 已经为您删除了。
    name: 这条记忆的删除
    refusal:
      changed: 这条记忆在您确认前发生了变化，请再告诉我们一次要删除什么。

  memory_off:
    question: 我们可以为您关闭记忆，之后不再记新的内容，也不再使用旧的内容。
    done: 记忆已关闭。如果还想删除已有的内容，请说“{forget_everything}”。
    name: 关闭记忆

  request:
    name: “{title}”
    name_with_order: 订单 {order} 的“{title}”
    question: 我们可以把{name}申请提交给人工客服。
    requested: "{name}申请已提交给人工客服（工单 {ticket}），有结果我们会告诉您。"
    done: "{name}已办理。"
    field: "{label}：{value}"

  host:
    name: 这项操作
    name_with_order: 订单 {order} 的这项操作
    needs_approval: 这需要人工客服审核通过后才会生效，有结果我们会告诉您。

notice:
  nothing_pending: 目前没有需要您确认的操作。
  as_of: 这是 {at} 的订单信息，之后可能已有更新。
  remembers: 另外，我们会记住您说过的情况，方便下次为您服务。不需要的话，说“{memory_off}”就可以。
  remembers_at_start: 欢迎回来。我们会记住您说过的情况，方便为您服务。不需要的话，说“{memory_off}”就可以。
  forgotten: 已为您删除下面的内容：

  handed_off:
    other: 已为您转接人工客服（工单 {ticket}），他们会在这里回复您。如果 {count} 分钟内没有人回复，智能客服会继续为您服务。
  transferred: 已为您转接人工客服（工单 {ticket}），他们会在这里回复您。
  passed_on: 已为您转给专人处理（工单 {ticket}），会尽快答复您。
  staff_are_away: 人工客服现在不在线，{back} 上班。我们已为您留言（工单 {ticket}），他们会在这里回复您，您也可以留下手机号或邮箱。现在先由智能客服继续为您服务。
  back_today: 今天 {time}
  back_tomorrow: 明天 {time}
  back_on: "{day} {time}"
  just_missed: 很抱歉，人工客服没能及时回复。您可以留下手机号或邮箱，我们会记到工单 {ticket} 里，方便联系您。现在先由智能客服继续为您服务。
  contact_taken: 谢谢，您的联系方式已记到工单 {ticket} 里，人工客服会联系您。
  answers_staff: 谢谢，您的回复已转给人工客服（工单 {ticket}）。如果说的是别的事，请再告诉我们一次。
  asks_too: 您的消息也已转给人工客服（工单 {ticket}）。
  given_back: 人工客服已离开对话，接下来由智能客服为您服务。工单 {ticket} 仍在跟进中。
  closed: 工单 {ticket} 已关闭。如果问题还没有解决，请随时告诉我们。
  photo: 照片已收到，人工客服会为您查看（工单 {ticket}）。

  unconfirmed: 这件事有些内容我们还没法确认。
  shall_we_pass_on: 需要为您转给人工客服吗？
  ask_for_a_person: 需要的话，随时可以转人工。

  unsuitable_allergy: 请注意：{product}含有您提到过的过敏原（{need}）。
  unsuitable_diet: 请注意：{product}可能不符合您提到过的饮食要求（{need}）。
  unsuitable_avoided: 请注意：{product}可能含有您想避开的成分（{need}）。
  some_versions: "{product}的部分款式"
  whose_need: "{person}：{need}"

  linked: 已关联到您的账号，现在我们可以查到您的订单和您说过的话。如需解除，请到店铺网页的在线客服里操作。
  not_linked: 这个关联码不正确、已用过或已过期。请登录店铺网页，在在线客服里重新获取。
  not_read: 抱歉，我们打不开您发来的内容。请用文字说明，或发送 10 MB 以内的 JPEG、PNG 照片。
  passed_on_unread: 您邮件里有无法自动打开的内容，已转给人工客服查看（工单 {ticket}）。
  passed_on_answer: 您回复的是我们同事发出的消息，已把您的回复转给人工客服（工单 {ticket}）。
  no_condition: |-
    您的邮件里还有这些内容：
    “{words}”
    它们不属于这次变更，也不是变更的条件。如果您确认，即使邮件里仍带着这些内容，我们也只按所说的办理。
  passed_on_left_out: "{no_condition}这些内容已转给人工客服（工单 {ticket}）。"

ticket:
  charge: 补收：{money}
  refund: 退款：{money}
  difference: 差价：{money}
  due: 新总价：{money}
  amount_unknown: 金额待核算
  faulty: 质量问题或发错货
  reason: 原因：{reason}
  title: 抬头：{title}
  tax_number: 税号：{tax_number}
  email: 邮箱：{email}
  reference: 编号：{reference}
  asked_again: 再次提出：{reason}
  replaces: 以此条为准，上面的申请作废。
  unconfirmed: 店铺系统未确认这项修改，请先核实再操作。
  photo: 顾客发来了照片。
  answer: 顾客回复：{message}
  contact: 联系方式：{message}
  unverified_order: （订单 {order}，未核实）
  export: 请把顾客的数据导出给本人（regulars memory export）。

error:
  language:
    no_such_language: "{code} 不是语言代码。请填写 de、it、pt-BR 这样的代码。"
    no_such_message: 没有名为 {key} 的文案。
    in_message: "{key}：{fault}"
    empty: 内容不能为空。
    too_long: 每条文案最多 {most} 个字符。
    missing: 文案里必须保留 {placeholders}。
    unknown: 这条文案里不能使用 {placeholders}。
    yes_and_no: “{word}”不能既表示同意又表示拒绝。
