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

  memory_on: 开启记忆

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
  card_ending: "{method}（尾号 {digits}）"
  up_to: 最多{amount}
  the_difference: 差价{amount}
  share: "{amount}退回{method}"
  share_with_time: "{amount}退回{method}（{time}）"
  shares: "{first}，{last}"
  refund: 我们会把{amount}退回{method}。
  refund_on_return: 收到退回的商品后，我们会把{amount}退回{method}。
  split_refund: 我们会把{shares}。
  split_refund_on_return: 收到退回的商品后，我们会把{shares}。
  unknown_refund: 我们会核算退款金额，退回{method}。
  unknown_refund_on_return: 收到退回的商品后，我们会核算退款金额，退回{method}。
  refund_in_doubt: 是否有应退款项、具体退多少，会由人工客服为您核实。
  fee: "退款需扣除退货费{fee}，以下金额已扣除该费用。"
  fee_to_come_off: "退款需扣除退货费{fee}。"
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
  rules_out_kinds: 请留意：办理之后，这笔订单就不能再{kinds}了。
  requested: "{name}申请已提交给人工客服（工单 {ticket}），有结果我们会第一时间告诉您。"
  granted: "{name}申请已审核通过（工单 {ticket}）。"
  denied: 很抱歉，{name}申请未能通过审核（工单 {ticket}），没有做任何改动。
  taken_back: 已按您的要求撤回{name}申请（工单 {ticket}），没有做任何改动。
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
    next: 寄回方式我们会另行通知您。
    name: 订单 {order} 的退货
    noun: 退货
    for_staff: 订单 {order} 退货

  exchange:
    question: 我们可以为订单 {order} 办理换货：
    request: 我们可以为订单 {order} 申请换货：
    done: 订单 {order} 已登记换货：
    next: 原商品的寄回方式我们会另行通知您。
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
    done: 关于您的记忆和聊天记录已经全部删除了。
    name: 全部记忆的删除

  forget_memories:
    question: 确认后，我们会删除以下信息及相关聊天记录，且无法恢复：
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
  forgotten: 已为您删除以下记录：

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
  reopened: 工单 {ticket} 已重新打开，您的消息已转给人工客服。如果说的是别的事，请再告诉我们一次。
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

  cannot_help: 很抱歉，这件事我们在这里暂时处理不了。
  leave_contact: 请留下手机号或邮箱，方便人工客服联系您。
  memory_on: 记忆已重新开启。
  copy_requested: 人工客服会把您的数据副本发给您（工单 {ticket}）。
  looking_into_it: 感谢您的耐心等待，我们正在为您处理（工单 {ticket}）。

ticket:
  charge: 补收：{money}
  refund: 退款：{money}
  difference: 差价：{money}
  due: 新总价：{money}
  amount_unknown: 金额待核算
  fee: "退货费（已扣除）：{fee}"
  fee_to_take_off: "退货费（尚待扣除）：{fee}"
  faulty: 质量问题或发错货
  reason: 原因：{reason}
  title: 抬头：{title}
  tax_number: 税号：{tax_number}
  email: 邮箱：{email}
  reference: 编号：{reference}
  asked_again: 再次提出：{reason}
  withdrawn: 顾客已撤回这项申请。
  replaces: 以此条为准，上面的申请作废。
  unconfirmed: 店铺系统未确认这项修改，请先核实再操作。
  photo: 顾客发来了照片。
  answer: 顾客回复：{message}
  contact: 联系方式：{message}
  unverified_order: （订单 {order}，未核实）
  export: 请把顾客的数据发给本人，可在工作台的顾客页面下载。

  not_answered: 未答复：{message}
  unreadable: 顾客 {at}（UTC）的来信有内容未能读取，请查看原件：{message}
  left_out: |-
    这封来信的主题、签名、引用或附件里另有内容：{message}
    {words}
  answers_another: 回复的是别人发出的消息：{message}
  no_reply_to: 没有回复地址，来信人不明，请在邮箱里回复：{message}
  maybe_a_form: 未向回复地址（{address}）发信。如来自联系表单，请在邮箱里回复，并请服务器管理员把发件地址登记为表单地址：{message}
  undelivered: 有回复未送达，请查看发件箱。
  handed_over: 已转给渠道的人工客服。
  session_lapsed: 渠道的人工客服在会话超时前没有回复，请在这里回复。
  taken_back: 已不在渠道的人工客服那里。
  remembered: 关于这位顾客的记忆：
  webhook:
    ticket_opened: 新工单 {ticket}：{note}
    ticket_updated: 工单 {ticket} 有更新：{note}
    hand_off: 有顾客在等人工客服（工单 {ticket}）：{note}

attribute:
  reply_style: 回复方式
  contact: 联系方式
  name: 称呼
  allergy: 过敏
  phone: 电话
  email: 邮箱
  tax_number: 税号
  invoice_title: 发票抬头
  birthday: 生日
  warranty: 保修期
  bought: 购买时间
  arrived: 到货时间
  height: 身高
  weight: 体重
  age: 年龄
  ring_size: 戒指尺寸
  trouser_size: 裤子尺码
  shoe_size: 鞋码
  size: 衣服尺码
  carrier: 快递
  payment: 付款方式
  delivery_time: 收货时间
  address: 收货地址
  city: 居住地
  skin: 肤质
  diet: 饮食习惯
  device: 手机型号
  job: 职业
  health: 健康状况
  budget: 预算
  employer: 工作单位
  school: 学校
  pet: 宠物
  colour: 颜色
  drink: 饮品
  food: 口味
  material: 面料
  scent: 香味
  preference: 喜好

person:
  mother_in_law: 婆婆
  father_in_law: 公公
  mother: 妈妈
  father: 爸爸
  parents: 父母
  grandmother: 奶奶
  grandfather: 爷爷
  wife: 妻子
  husband: 丈夫
  partner: 伴侣
  girlfriend: 女朋友
  boyfriend: 男朋友
  son: 儿子
  daughter: 女儿
  child: 孩子
  elder_child: 大宝
  younger_child: 二宝
  grandson: 孙子
  granddaughter: 孙女
  sister: 姐妹
  elder_sister: 姐姐
  younger_sister: 妹妹
  brother: 兄弟
  elder_brother: 哥哥
  younger_brother: 弟弟
  nephew: 侄子
  niece: 侄女
  aunt: 姑姑
  uncle: 叔叔
  cousin: 表亲
  friend: 朋友
  colleague: 同事
  boss: 领导
  roommate: 室友
  neighbour: 邻居
  godchild: 干儿子
  pet: 宠物
  cat: 猫
  dog: 狗

memory:
  forgotten: "[已忘记]"
  fact: "{label}：{value}"
  negated_fact: "{label}：不是{value}"
  warranty_ends: "{thing}的保修到{month}结束"
  unclear: 没有改动：看不出“{old}”是否还成立。请照原句的说法写明，或者删除这一条。
  about_the_rules: 这涉及店铺规则，不能通过记忆来更改。

hours:
  source: "店铺服务时间"
  title: "人工客服时间"
  days: "{first}至{last}"
  open: "{days}：{times}"
  closed: "{days}：休息"
  closed_on: "{dates}也休息"
  zone: "以上时间均为{zone}。"

card:
  order: "[订单号 {details}]"
  product: "[商品] “{details}”"
  link: "[链接] “{details}”"
  mini_program: "[小程序] “{details}”"
  location: "[位置] “{details}”"

source:
  staff_answers: 客服解答

chat:
  title: 在线客服
  language: 语言
  guest: 访客
  demo: 演示店铺，当前身份
  built_in: 模板回复，非语言模型
  assistant: 智能客服
  welcome: 有什么可以帮您？
  welcome_more: 查订单、查物流、办退货，都可以问我们。
  remembers: 我们会记住您说过的话，方便下次服务。点上方的书签图标可以查看或关闭。
  try_order: 我的订单到哪了？
  try_policy: 退货政策是什么？
  try_person: 转人工
  message: 请输入消息
  send: 发送
  doing_orders: 正在查询订单…
  doing_parcel: 正在查询物流…
  doing_pages: 正在查阅店铺说明…
  doing_products: 正在查找商品…
  doing_other: 正在处理…
  new: 新对话
  attach: 添加照片
  photo: 照片
  remove_photo: 移除照片
  bad_photo: 最多 4 张照片，格式为 JPEG、PNG、HEIC、WebP 或 GIF，每张不超过 10 MB。超过 2500 万像素的可能需要先缩小。
  photo_lost: 照片没有发出，请重新添加。
  link: 获取关联码
  link_help: 想让我们在微信、WhatsApp 或邮件里也认出您？请在那里把关联码发给我们。
  link_code: 10 分钟内一次有效。不要给别人，凭它可以查看您的订单。
  unlink: 解除关联（{channels}）
  unlink_sure: 确定全部解除吗？之后在那些渠道里，我们将无法认出您。
  channel_wechat: 微信
  channel_email: 邮件
  channel_chatwoot: 聊天应用
  end: 结束对话
  end_sure: 结束并删除这段对话吗？如有未结的工单，人工客服会保留一份记录，但无法再在这里回复您。
  not_deleted: 对话已从这台设备上清除，但我们这边的记录还没能删除。联网并打开本网站时，我们会自动重试。
  news: 人工客服在另一段对话里回复了您。
  open_news: 查看
  unread: 新回复
  cancel: 取消
  go_ahead: 确定
  delete_sure: 确定删除“{memory}”吗？删除后无法恢复。
  allergy_sure: 这会去掉过敏记录，之后我们不再为此检查商品是否含有{allergens}。确定吗？
  unclear: 我们不确定这条记录该怎么改，所以没有改动。请只写现在的情况，或者取消后删除这一条。
  memory_gone: 这条内容我们已经删除了。
  not_changed: 没有改动成功，请重试。
  unreachable: 暂时无法连接客服。
  already_answered: 这个问题已经答复过，或已失效。
  history: 历史对话
  no_history: 还没有对话。
  memory: 记忆
  memory_title: 我们记得您的这些信息
  memory_on: 在不同对话之间记住我
  changed_by_staff: 客服更正过
  changed_by_customer: 您更正过
  no_memory: 我们还没有记下任何内容。
  correct: 更正
  save: 保存
  delete: 删除
  export: 下载我的数据
  erase: 全部删除
  erase_sure: 确定删除全部对话和记忆吗？删除后无法恢复，订单不受影响。
  close: 关闭
  confirm: 确认
  decline: 不用了
  helpful: 有帮助
  unhelpful: 没帮助
  source: 来源：{sources}
  staff: 人工客服
  with_staff: 人工客服会在这里回复您。
  retry: 重试
  failed: 没有发送成功。
  too_fast: 消息太频繁了，请稍等一分钟。
  signed_out: 登录已过期，请刷新店铺页面。
  sold_out: 已售罄
  as_of: 数据截至 {at}
  status_unpaid: 待付款
  status_paid: 待发货
  status_shipped: 已发货
  status_delivered: 已签收
  status_cancelled: 已取消
  status_refunded: 已退款
  placed: "{date}下单"
  exchange: 换货 · {swap}
  exchange_requested: 已申请换货
  exchange_registered: 已登记换货
  return: 退货 · {item}
  return_requested: 已申请退货
  return_registered: 已登记退货
  price_range: "{lowest}–{highest}"
  fact: "{name}：{value}"

widget:
  label: 在线客服
  news: 有新回复
  wait: 正在连接…
  down: 暂时无法连接在线客服。
  not_deleted: 对话已从这台设备上清除，但我们这边的记录还没能删除。联网并打开本网站时，我们会自动重试。
  retry: 重试
  close: 关闭

responder:
  standing_in: （智能客服暂时无法作答，以下是自动回复。）
  hello: 您好！
  hello_by_name: "{name}，您好！"
  can_help: 查订单、查物流、问售后政策，都可以找我们。
  not_understood: 抱歉，我们不太确定您的意思，所以还没有做任何处理。
  not_a_yes: 我们不确定您是否同意。如果还需要，请再告诉我们一次。
  heard: 谢谢您告诉我们。如果需要处理，可以为您转人工。
  you_wrote: 您刚才说的是：“{text}”
  quoted: “{text}”

  thanks: 不客气，有需要随时找我们。
  goodbye: 再见，欢迎再来！
  agreement: 还有其他可以帮您的吗？
  preamble: 在的，请问有什么可以帮您？
  solved: 太好了，解决了就好。有需要随时找我们。
  repeat: 这是您在本次对话里的第一条消息。
  for_staff: 这件事需要人工客服来处理。
  identity: 这里是本店的自动客服，按固定内容作答，不是语言模型。我们可以查订单和物流、取消订单、改地址、催单、申请退换货和发票、解答店铺政策、推荐商品，也可以为您转人工。

  status:
    unpaid: 订单 {order} 还没有付款。
    paid: 订单 {order} 已付款，等待发货。
    shipped: 订单 {order} 已发货。
    delivered: 订单 {order} 已签收。
    cancelled: 订单 {order} 已取消。
    refunded: 订单 {order} 已退款。
  order:
    all: 您的订单如下：
    none: 您还没有这样的订单。
    choice: "{order}：{items}"
    items: 商品是{items}。
    returning: 您已申请退货。
    placed: 下单日期是{day}。
    total: 合计{total}。
    placed_and_total: 下单日期是{day}，合计{total}。
    address: 收货地址是“{address}”。
    verified: 谢谢，核对无误。
    give_number: 要查具体的某一单，请告诉我们订单号，也可以请同事核实。
  payment:
    made: 您已支付{amount}。
    made_by: 已通过{method}支付{amount}。
    pending: 还需补款{amount}。
    pending_by: 我们会从{method}收取{amount}。
  refund:
    made: 已退款{amount}。
    made_by: 已把{amount}退回{method}。
    pending: 我们会退款{amount}。
    pending_by: 我们会把{amount}退回{method}。
  change:
    other: 订单 {order} 的这项
    none: 这里没有查到您的退换或修改记录，可以请同事核实。
    exchange: 订单 {order} 的换货已登记。这里还查不到新商品的物流，可以请同事核实。
    done: "{name}申请已由人工客服办理。"
    requested: "{name}申请已提交，正在等待人工客服处理。"
    declined: "{name}申请未能通过审核。"
    unknown: "{name}申请是否成功，我们还在核实。"
    closed: "{name}申请已由人工客服结单，但订单上还没有显示完成。"
  parcel:
    number: 快递单号是 {number}。
    with_carrier: 快递单号是 {number}（{carrier}）。
    none: 目前没有物流信息。
    latest: 最新动态如下：
    event: "{at} {text}"
    no_events: 暂时还没有物流动态。
    unreachable: 我们暂时联系不上快递公司。
    as_of: 以上动态截至{at}。

  action:
    offer: 需要现在为您的订单{verb}吗？
    offer_for_account: 需要现在为您{verb}吗？
    which_order: 请问要为哪个订单{verb}？
    no_order: 您的账号下目前没有可以{verb}的订单。如果有订单号，请告诉我们。
    too_late: 很抱歉，现在没法为它{verb}。
    only_whole: 订单 {order} 里还有别的商品，这里只能整单{verb}。需要的话，请告诉我们要为 {order} {verb}；只涉及部分商品，需要人工客服来办。
    not_wanted: 好的，我们没有做任何改动。如果之前已经提交过申请，需要人工客服来撤回。
    refused: 很抱歉，订单 {order} 没法这样处理。
    return_it_later: 签收后可以申请退货。
  verb:
    address: 改地址
    cancel: 办理取消
    default_address: 修改默认地址
    exchange: 办理换货
    invoice: 开发票
    items: 改尺码或颜色
    payment: 改付款方式
    return: 办理退货
    urge: 催一催
    request: 申请“{title}”
  ask:
    address:
      address: 请告诉我们订单 {order} 完整的新地址。
    default_address:
      address: 请告诉我们完整的新默认地址。
    exchange:
      items: 订单 {order} 里要换的是哪一件？
      new_items: 想换成什么尺码或颜色？也可以换同款。
    invoice:
      title: 发票抬头写什么？
      tax_number: 税号是多少？
      email: 发票发到哪个邮箱？
    items:
      items: 订单 {order} 里要改的是哪一件？
      new_items: 想改成什么尺码或颜色？
    payment:
      payment_method: 订单 {order} 要改用哪种付款方式？
    return:
      items: 订单 {order} 里要退的是哪一件？
      refund_to: 退款要退到哪里？
    field: 请告诉我们：{label}
    field_of_request: 申请“{title}”还需要您告诉我们：{label}

  ticket:
    sorry: 很抱歉给您添麻烦了。
    opened: 已为您创建工单 {ticket}，人工客服会跟进。
    opened_for_order: 已为订单 {order} 创建工单 {ticket}，人工客服会跟进。
    added: 已补充到您的工单 {ticket}，人工客服会跟进。
    added_for_order: 已补充到订单 {order} 的工单 {ticket}，人工客服会跟进。
    not_changed_yet: 订单暂时保持原样。
    open: 工单 {ticket} 还在人工客服处理中。
    closed: 工单 {ticket} 已经结单。
    reopened: 人工客服已重新开启工单 {ticket}。
    staff_wrote: 人工客服的回复是：“{text}”
    none: 您目前没有工单。

  page:
    passage: 【{title}】{text}
    answer: 【{title}】{text}
    source: （来源：{source}）
    doubt: 不确定这能否解答您的问题，供您参考：
    none: 抱歉，店铺资料里没有查到，我们不能确定。

  product:
    suggestion: 推荐{name}。
    with_price: "{name}（{price}）"
    their_size: 有合适的 {size} 码。
    nearest: 没有找到和您说的完全一致的商品，最接近的是{name}。
    nothing: 店里暂时没有找到合适的商品。可以再说说您想要什么，也可以请同事帮您挑。
    nothing_else: 店里暂时没有找到其他合适的商品。可以再说说您想要什么，也可以请同事帮您挑。
    not_found: 抱歉，没有找到您说的商品。可以告诉我们商品名称，也可以请同事答复。
    which: 请问您说的是哪款商品？请告诉我们名称，也可以转人工。
    listing: "{name}的商品介绍里写着：“{text}”"
    not_said: "{name}的商品介绍里没有查到这一点。"
    only_variant: "{name}的价格是{price}，{stock}。"
    variants: 价格和库存如下：
    variant: "{name}：{price}，{stock}"
    more: 另有其他规格可选。
    too_many_variants: "{name}的规格太多，我们在这里没能查全。"
    not_in: "{name}没有您问的规格（{options}）。"
    sold_out: "{name}已售罄。"
    size_sold_out: "{name}的 {size} 码已售罄。"
    variant_sold_out: "{name}您要的规格已售罄。"
    size_not_made: "{name}没有 {size} 码。"
    variant_not_made: "{name}没有您要的规格。"
    over_budget: "{name}不在您的预算范围内。"
    made_of: "{name}标注的成分是：{ingredients}。"
    no_ingredients: "{name}没有标明成分，我们不能确定。"
    unchecked: 这款没有标明成分，我们无法确认是否适合您提到的情况（{needs}）。
    has_allergen: 按商品资料，和您说的最接近的那款含有{allergen}，不建议选它。可以请同事再确认。
    unsuitable: 按商品资料，和您说的最接近的那款不符合您提到过的要求，不建议选它。可以请同事再确认。
    some_left_out: 不适合的已经帮您排除了。
  price:
    range: "{low}～{high}"
    reduced: "{price}（原价{was}）"
    unknown: 未标价
  stock:
    units: 库存 {units} 件
    in_stock: 有货
    sold_out: 已售罄
    on_back_order: 可预订
    unknown: 库存未知
    as_of: 库存数据截至{at}。

  memory:
    you_said: 您说过“{text}”。
    yours: 您的{label}是{value}。
    theirs: 您{person}的{label}是{value}。
    concluded: 按您之前说的，{thought}。
    disputed: 这两个说法不一致，请问以哪个为准？
    no_record: 这个我们没有记录。
    not_used: 记忆关闭期间，我们不会使用您之前说过的内容。需要的话请说“{memory_on}”。
    tell_us: 您告诉我们，我们就记下来。
    noted: 好的，记住了：{facts}。
    noted_for_now: 好的，这次对话里我们会记着：{facts}。
    changes_no_order: 这不会改动订单 {order}，需要修改的话请告诉我们。
    all: 我们记得这些，想删掉哪条都可以说：
    stored: 记忆已关闭，但之前记下的这些还保存着，想删掉哪条都可以说：
    nothing_yet: 我们还没有记下关于您的信息。
  issue:
    last_time: 上次您说“{text}”。
    any_news: 这件事有进展吗？
    open: 这件事还没有了结。
    unanswered: 这个问题当时没能答复您。
    settled: 这件事已经解决了。

  error:
    failed: 抱歉，这件事我们没能办成。
    guest: 请先登录，或者告诉我们订单号，以及下单邮箱或收货手机号的后四位。
    which_order: 请问您的订单号是多少？
    sign_in: 修改订单需要先登录下单的账号。
    unlinked: 这里还没有关联您的店铺账号。请登录店铺网页，在在线客服里获取关联码，再发到这里。
    or_verify: 也可以告诉我们订单号，以及下单邮箱或收货手机号的后四位。
    no_match: 信息没有对上，请核对订单号，以及邮箱或手机号后四位。
    locked: 核对失败的次数太多了，请明天再试。
    no_orders: 您的账号下还没有订单。
    not_found: 您的账号下没有找到这个订单，请核对一下订单号。
    only_sees:
      other: 这里只能查到最近 {count} 天的订单。
    no_ticket: 您的账号下没有这个工单，请核对一下编号。
    missing: 还差一点信息。
    bad_address: 这个地址好像不完整。
    bad_email: 邮箱的格式好像不对。
    bad_tax_number: 税号的格式好像不对。
    bad_quantities: 请在一条消息里告诉我们订单号、商品和件数。
    too_many: 订单 {order} 里这件商品还能退 {left} 件。请再告诉我们一次要退什么。
    no_such_item: 我们不确定您说的是哪一件。订单里有{items}。
    which_variant: 没有找到这个规格，现在可以选{choices}。
    no_variant: 没有找到这个规格，其他规格目前也没有货。
    no_such_method: 只能使用您账号里已有的付款方式：{methods}。
    secret: 为了您的安全，请不要发送密码、验证码或卡号。我们已将其隐去，不会保存。还有什么可以帮您？
    memory_off: 您已关闭记忆，所以这只在本次对话里有效。需要的话请说“{memory_on}”。
    refused: 这涉及店铺规则，记下来也不会改变它。
    no_such_memory: 没有找到这条记录，所以没有删除任何内容。可以先问问我们记得什么，再一条一条地删；要全部删除，请说“{forget_everything}”。

terminal:
  customer: "{customer}，对话 {thread}"
  guest: 访客，对话 {thread}
  guest_prompt: 访客
  welcome: 输入 /help 查看命令。
  try_the_demo: 试试：“我喜欢美式咖啡”，输入 /new，再说“给我推荐一款咖啡”或“我的订单到哪了？”
  switch_to: 中文请输入 /customer {customer}
  help: |-
    /new            开始新对话
    /customer [ID]  切换顾客，不填则为访客
    /photo 文件     发送照片，后面可以跟文字
    /memories       查看这位顾客的记忆
    /export         以 JSON 导出全部记忆
    /help           显示本列表
    /quit           退出，也可以按 Ctrl-D
  from_staff: "[人工客服] {text}"
  recalled: 想起（{kind}）：{text}
  ran: 调用了 {call}
  built_in: 由内置应答器回答
  with_staff: 人工客服交还对话之前，助手不会回复；请查看 `regulars tickets`
  date: 日期
  text: 内容
  nothing_remembered: 还没有任何记忆。
  stopped: 已停止。
  error: 错误：{error}
  no_such_command: 没有 {command} 这个命令。
  no_file: 请指定文件：/photo 文件，后面可以跟文字。
  unreadable_file: 无法读取 {path}：{cause}。

console:
  languages: 语言
  languages_help: 这里是确认、通知、按钮等固定文案。点开一条即可改写，占位符请保持原样。
  add_language: 添加语言
  language_code: 语言代码，如 it 或 pt-BR
  write_missing: 让模型补写
  done_writing: 模型正在补写缺少的文案，需要几分钟。刷新页面可查看进度。
  model_wrote: 这种语言里有模型撰写的文案，请找懂这种语言的人看一遍。
  shops_language: 店铺语言
  not_in_use: 未启用
  messages_missing:
    other: 缺少 {count} 条文案，暂以其他语言显示。请在下方补上。
  language_unfinished:
    other: 这种语言还缺 {count} 条文案，尚未启用。请在下方补上。
  search_messages: 搜索文案
  message_section: 分类
  all_sections: 全部分类
  which_messages: 文案范围
  view_reworded: 已改写
  view_to_fix: 缺少或未生效
  section_word: 单个词语
  section_answer: 顾客输入的词
  section_item: 商品
  section_option: 商品规格
  section_money: 款项
  section_action: 确认
  section_notice: 通知
  section_ticket: 工单记录
  section_attribute: 信息类别
  section_person: 人物称谓
  section_memory: 记忆
  section_source: 来源
  section_chat: 聊天页面
  section_widget: 网页挂件
  section_console: 工作台
  section_error: 错误提示
  section_responder: 内置应答
  section_terminal: 终端
  message_missing: 缺少
  saved_text_unused: 已存文案未生效
  why_unused: 升级改动了这条文案，所以下面的内容没有生效。{fault}
  source_text: 英文
  original_text: 原文案
  placeholders: 占位符
  answer_words_help: 顾客的整条消息只是其中一个词时，就算作答复；表示同意的词会执行变更。多个写法用“|”分隔。
  restore: 恢复原文案
  sure_restore: 放弃你对这条文案的改写？
  done_restore: 已放弃改写。
  remove_language: 删除这种语言
  sure_remove_language: 删除 {language} 及其中所有改写的文案？此操作无法撤销。
  act_reworded: "{who} 改写了文案 {about}"
  act_restored: "{who} 恢复了原文案 {about}"
  act_removed_language: "{who} 删除了语言 {about}"

  translate: 翻译
  translate_into: 译成{language}
  model_translation: 模型的{language}译文
  your_original: 你写的原文
  read_before_sending: 模型已把你的回复译成{language}，尚未发送。
  figures_lost: 请核对：译文里没有原文中的 {figures}。
  figures_added: 请核对：译文里有原文没有的 {figures}。

  new_item: 换成
  like_for_like: 同款同规格
  item_wanted: 顾客的描述
  price_each: 单价 {price}

  title: 客服工作台
  language: 语言
  queue: 收件箱
  customers: 顾客
  draft: 代写回复
  data: 店铺数据
  insights: 数据概览
  sign_in: 登录
  sign_out: 退出
  password: 密码
  wrong_password: 用户名或密码不正确。
  no_password: 还没有人设置密码，工作台暂未开放。请联系服务器管理员开通，服务启动时会提示方法。
  failed: 操作没有成功
  back: 返回
  empty_queue: 这里没有工单。
  guest: 访客
  erased_customer: 已删除的顾客
  waiting: 等待回复
  answered: 人工接待中
  missed: 已超时
  open: 未解决
  closed: 已关闭
  settled: 已解决
  complaint: 投诉
  request: 申请
  question: 咨询
  order: 订单
  summary: 摘要
  conversation: 对话
  conversations: 对话数
  thread_gone: 该对话已被删除。
  reply: 回复顾客
  send: 发送
  release: 交还给智能客服
  close: 关闭工单
  user: 顾客
  assistant: 智能客服
  staff: 人工客服
  how: 回复依据
  recalled: 调用的记忆
  tools: 使用的工具
  model: 模型
  none: 无
  since_forgotten: （已遗忘）
  customer_id: 顾客 ID
  recent: 最近的对话
  nothing_yet: 暂无。
  profile: 档案
  name: 称呼
  complaints: 投诉次数
  tickets: 工单
  orders: 订单
  memory_off: 已关闭记忆
  changed_by_staff: 客服更正过
  changed_by_customer: 顾客更正过
  no_answer: 未答复
  facts: 记住的事实
  fact: 事实
  save: 保存
  forget: 遗忘
  from: 来自
  was: 曾经是“{text}”
  until: 截至 {at}
  episodes: 经历
  graph: 关系图
  self: 顾客
  erase: 删除该顾客
  erase_help: 将永久删除其对话、记忆和工单内容，订单保留。请输入顾客 ID 以确认。
  erased: 已删除 {memories} 条记忆与消息、{conversations} 个对话和 {tickets} 张工单的内容，保留 {orders} 个订单。
  draft_help: 适用于淘宝、京东等平台的买家：粘贴买家消息，再把回复复制到平台的聊天窗口。
  buyer: 买家 ID 或订单号
  their_message: 买家消息
  make_draft: 生成回复
  copy_reply: 复制
  copied: 已复制
  demo: 当前是演示店铺。添加第一个文件后，演示数据将被永久替换。
  orders_help: 支持 Shopify、WooCommerce、淘宝、京东、拼多多、抖店导出的 CSV、Excel、JSON，以及自制表格。
  dry_run: 只检查，不导入
  import: 导入
  imported:
    other: 共 {count} 个订单：新增 {added}，更新 {updated}，未变 {unchanged}。
  accounts_imported: 顾客账户：{count}
  not_saved: 未做任何改动。
  no_buyer: 没有顾客 ID 的订单：{count}
  unidentifiable: 无法核实买家的订单：{count}
  options_help: 请填写下方标出的选项，再提交一次。
  notes_help: 如需改变读取方式，请填写下方标出的选项，再提交一次。
  knowledge: 知识库
  knowledge_help: 政策、常见问题和商品表：Markdown、文本、HTML、PDF、Word、CSV、Excel 或 Google Merchant 商品数据源。
  files: 文件
  add: 添加
  remove: 移除
  read_questions:
    other: "{count} 个问答"
  read_sections:
    other: "{count} 个章节"
  read_tables:
    other: "{count} 个表格"
  read_products:
    other: "{count} 件商品"
  read_variants:
    other: "{count} 个规格"
  read_not_for_sale: "{count} 件未上架"
  skipped: 已跳过：{what}
  withheld:
    other: "{count} 行个人信息，已停用，请删除。"
  passages:
    other: "{count} 段"
  last_days: 最近 14 天
  satisfaction: 满意度
  memory_use: 用到记忆的回复
  tokens: 回复消耗的 token
  unanswered: 没能回答、被点踩或有句子被拦下的问题
  unpaid: 待付款
  paid: 待发货
  shipped: 已发货
  delivered: 已签收
  cancelled: 已取消
  refunded: 已退款

  the_owner: 店主
  your_name: 用户名
  name_help: 使用共用密码时留空
  owners_only: 只有店主可以修改。
  unsaved: 尚未保存或发送。
  saved_now: 当前已保存的内容：
  discard_changes: 放弃我的修改
  sure_discard: 确定放弃在这里输入的内容吗？
  left_over: 以下是您输入过的内容，尚未保存，对应的表单已不在本页。
  model_fault: 模型服务商拒绝了我们的请求，顾客目前只能收到简单的自动回复。请把服务商的提示转告服务器管理员：{cause}
  lost: 无法连接服务器，页面内容可能不是最新的。已输入的内容会保留。
  expired: 登录已过期，已输入的内容会保留。
  cancel: 取消
  go_ahead: 确定
  search: 搜索
  no_match: 没有符合条件的结果。
  pages: 分页
  page: 第 {number} 页
  previous: 上一页
  next: 下一页
  drop_allergy: 保存，并去掉过敏记录
  sure_forget: 确定遗忘“{memory}”吗？此操作无法撤销。
  sure_remove: 确定移除“{name}”吗？智能客服将不再使用它。
  done_reply: 已发送。
  done_repeat: 这条回复刚才已经发出，没有重复发送。
  done_release: 已交还给智能客服。
  done_close: 工单已关闭。
  done_reopen: 工单已重新打开。
  done_remark: 备注已添加。
  done_assign: 已保存。
  done_granted: 已标记为办理完成。
  done_denied: 已标记为不同意。
  done_withdrawn: 已标记为顾客撤回。
  done_save: 已保存。
  done_forget: 已遗忘。
  done_remove: 已移除。
  done_rules: 规则已生效。
  done_teach: 智能客服已学会这条解答。
  done_dismiss: 已从列表中移除。

  view_open: 未解决
  view_to_answer: 待回复
  view_mine: 我负责的
  view_unassigned: 未分配
  view_closed: 已关闭
  view_all: 全部
  search_tickets: 工单号、顾客、订单号或内容
  search_all: 在全部工单中搜索
  kind: 类型
  any_kind: 全部类型
  customer_spoke: 顾客最后发言
  staff_spoke: 客服最后发言
  assignee: 负责人
  assign: 分配
  reopen: 重新打开
  remarks: 内部备注
  remark_help: 顾客看不到这些内容
  add_remark: 添加备注
  kept_story: 访客结束前的对话
  another_thread: 另一段对话
  not_read_yet: 顾客还没有查看。
  in_a_marketplace: 这位买家在电商平台上联系，请把回复和处理结果复制到平台的聊天窗口。
  out_of_reach: 这位访客已结束对话，只能通过摘要或备注里的联系方式联系。
  sure_typed: 会先把已输入的回复发给顾客，是否继续？
  decide_help: 请先在店铺后台办理。标记后会通知顾客；已输入的回复会先发出。
  overtaken: 提出申请后，订单已从“{then}”变为“{now}”。请确认是否还能办理。
  maybe_withdrawn: 顾客可能已撤回或更改这项申请，办理前请先阅读：
  written_since: 提出申请后，顾客又说（最新的在前）：
  status_now: 当前状态
  status_unknown: 未能从店铺系统取得该订单，请到店铺后台查看。
  mark_granted: 已办理
  mark_granted_anyway: 仍标记为已办理
  mark_denied: 不同意
  mark_withdrawn: 顾客已撤回
  sure_granted: 确定告诉顾客已办理吗？已输入的回复会一并发出，此操作无法撤销。
  sure_denied: 确定告诉顾客不予办理吗？已输入的回复会一并发出，此操作无法撤销。
  sure_withdrawn: 告知顾客申请已按其要求撤回？已输入的回复也会一并发出。此操作无法撤销。
  granted: 已办理
  denied: 未同意
  withdrawn: 已撤回
  kind_cancel: 取消订单
  kind_address: 修改收货地址
  kind_default_address: 修改默认地址
  kind_return: 退货
  kind_exchange: 换货
  kind_items: 修改商品
  kind_payment: 修改付款方式
  kind_invoice: 开发票
  kind_urge: 催单
  field_items: 商品
  field_address: 新地址
  field_reason: 原因
  field_faulty: 质量问题
  field_title: 抬头
  field_tax_number: 税号
  field_email: 邮箱
  field_phone: 电话
  field_payment_method: 付款方式
  field_refund_to: 退款至
  money_charge: 补收
  money_refund: 退款
  money_difference: 差价
  money_due: 新总价
  to_work_out: 待核算

  outbox: 发件箱
  photo: 顾客的照片
  channel_wechat: 微信
  channel_email: 邮件
  channel_chatwoot: Chatwoot
  goes_by: 回复将通过{channel}发出。
  handed_over: 该会话已转给微信客服的接待人员，请在那边回复。从这里发出的回复要等会话结束后才能送达。
  unsent:
    other: "{count} 条未送达，请查看发件箱。"
  all_sent: 全部已发出。
  out_draft: 待审核
  out_held: 顾客再来消息时发出
  out_unsure: 可能未送达
  out_failed: 未送达
  out_dropped: 已从发件箱放弃
  the_transfer: （转给渠道的人工客服）
  asks_a_yes: 这条在请顾客确认一项修改。一旦改动文字，顾客的确认将不再生效。
  send_again: 重新发送
  drop: 放弃
  sure_again: 顾客可能已经收到，确定再发一次吗？
  sure_drop: 确定放弃吗？这条消息将不会发出。
  done_send: 已提交发送。
  done_drop: 已放弃。
  passed_over: 最近 {days} 天未回复的消息
  passed_over_help: 这些消息仍在原来的邮箱或收件箱里。每行的时间是最近一条的时间。
  passed_auto_reply: 自动回复，如休假通知
  passed_bounce: 退信
  passed_list: 订阅邮件、邮件列表等群发邮件
  passed_notice: 系统通知和 no-reply 地址的来信
  passed_own: 本店地址或员工发出的邮件
  passed_no_author: 没有发件人或有多个发件人的邮件
  passed_before_start: 接入之前已有的邮件
  passed_too_old: 移入收件箱的旧邮件
  passed_unreadable: 无法读取的消息
  passed_not_fetched: 服务器一直拒绝提供的邮件，六天内取到仍会回复
  passed_with_staff: 员工已在邮箱里回复的邮件及其后续回复，留给员工处理
  passed_too_many: 超出发件人每小时上限的消息，已转为工单

  act_released: "{who} 从发件箱发出了一条消息"
  act_dropped: "{who} 放弃了一条消息"
  activity: 操作记录
  act_replied: "{who} 回复了顾客"
  act_assigned: "{who} 分配给了 {about}"
  act_unassigned: "{who} 取消了分配"
  act_gave_back: "{who} 交还给了智能客服"
  act_closed: "{who} 关闭了工单"
  act_reopened: "{who} 重新打开了工单"
  act_granted: "{who} 办理了申请"
  act_denied: "{who} 未同意申请"
  act_withdrawn: "{who} 将申请标记为已撤回"
  act_corrected: "{who} 更正了一条记忆"
  act_forgot: "{who} 删除了一条记忆"
  act_erased: "{who} 删除了一位顾客"
  act_exported: '{who} 下载了顾客的数据'
  act_added_language: '{who} 添加了 {about} 的文案'
  act_imported: "{who} 导入了 {about}"
  act_added: "{who} 添加了 {about}"
  act_removed: "{who} 移除了 {about}"
  act_set_rules: "{who} 修改了规则"
  act_taught: "{who} 添加了一条解答"
  act_untaught: "{who} 移除了一条解答"

  search_customers: 姓名、ID、邮箱、电话或订单号
  order_count:
    other: "{count} 个订单"
  orders_without_customer: 买家没有 ID 的订单
  more_orders_match: 还有更多订单符合，请缩小搜索范围。
  recent_guests: 访客最近的对话
  old_index: 旧索引（{indexes}）可能仍有该顾客的向量，请联系服务器管理员清除旧索引。
  download_data: 下载该顾客的数据
  buyer_help: 只问店铺政策时可以留空
  maybe_an_order: 有一个订单号是 {order}。如果消息说的是这个订单，请把它填入买家一栏，再重新生成。
  no_buyer_named: 未指定买家

  rules: 规则
  products: 商品
  answers: 客服解答
  uploaded: 已完成，智能客服即刻开始使用。
  checked: 文件可以导入，未做任何改动。
  data_as_of: 数据截至 {at}。
  source_added: 添加于 {at}
  source_saved: 文件日期 {at}
  source_overlaps: 与 {names} 重叠
  remove_source: 移除 {name}
  read_as_before: 已沿用上次的列名和状态设置：{lines}。
  options: 选项
  option_exported_on: 导出日期（与文件日期不同时填写）
  option_map: 列名
  option_map_help: 每行一条，写成“字段=表头”。
  option_status: 状态
  option_status_help: 每行一条，写成“文件中的写法=含义”。
  option_default_status: 没有状态的订单视为
  option_dates: 日期的顺序
  option_decimal: 小数点
  option_currency: 币种，如 CNY
  option_encoding: 编码，如 gb18030
  option_overwrite: 即使文件较旧也以它为准
  example_map: id=单据号
  example_status: 已打包=paid
  example_product_map: price=门店价
  example_product_status: 暂缓=not_for_sale
  dmy: 日/月/年
  mdy: 月/日/年
  ymd: 年/月/日
  point: 点：1,234.50
  comma: 逗号：1.234,50
  rules_example: |-
    rules:
      # 有质量问题的一年内可退换。特殊情况写在前面。
      - if: {request.faulty: yes}
        days: 365
      # VIP 顾客免退货费。
      - if: {customer.tags: vip}
        for: return
        fee: 0
      # 退款超过 500 的由人工审核。
      - for: [return, cancel]
        if: {request.refund: {over: 500}}
        then: staff

    # 退款多久到账。
    refund_times:
      card: 3至5个工作日到账

    # 遇到某种情况时，智能客服该怎么做。
    guidance:
      - when: 包裹迟迟未到
        do: 先道歉，再送上优惠码 SORRY10。
  rules_help: 这里是全部规则，包括表单无法显示的部分。检查通过后才会生效。
  rules_yaml: 规则文本（YAML）
  rules_examples: 可参考的示例
  rules_of_the_demo: 当前是演示店铺的规则。保存后它们都会成为您的规则并一直保留，不需要的请从规则文本中删除。
  rules_window: 退换期限
  rules_final_sale: 不退不换商品
  rules_final_sale_help: 带有这些标签的商品不能退换。多个标签用逗号分隔，例如：特价，清仓。
  rules_fee: 退货费
  rules_hours: 人工客服时间
  rules_hours_help: 请写成 09:00-18:00，或 09:00-12:00, 13:00-18:00。休息日留空。全部留空则视为人工客服随时在线。
  rules_more_in_yaml:
    other: 规则文本中还有{count}条相关规则（第{lines}行），表单无法显示，也不会改动。
  rules_only_in_yaml:
    other: 此项由表单无法显示的{count}条规则决定（第{lines}行），请在规则文本中修改。
  rules_say_in_yaml: 对顾客的说明是按语言分别填写的，表单无法显示，也不会改动。请在规则文本中修改。
  rule_is: "{name}：{value}"
  rule_days: 签收后可退换的天数
  rule_days_if_empty: 留空则为{days}天
  rule_no_limit: 不限时间
  rule_final_tags: 不退不换商品的标签
  rule_final_say: 对顾客的说明
  rule_final_even_if_faulty: 有质量问题的也不退不换
  rule_fee: 每次退货从退款中扣除的金额
  rule_fee_if_empty: 留空则不收取
  rule_fee_even_if_faulty: 有质量问题的也收取退货费
  rule_closed: 休息日期，例如 2027-10-01, 2028-01-01
  rule_monday: 星期一
  rule_tuesday: 星期二
  rule_wednesday: 星期三
  rule_thursday: 星期四
  rule_friday: 星期五
  rule_saturday: 星期六
  rule_sunday: 星期日
  section_hours: 人工客服时间
  save_rules: 检查并保存
  search_products: 名称、标签或 SKU，也可以像顾客那样提问
  no_products: 还没有商品。请在“文件”里添加商品表。
  variant: 规格
  price: 价格
  usual_price: 原价
  tags: 标签
  sale_from: '{at} 起 {price}'
  sale_until: 截至 {at}
  variants_shown: 共 {total} 个规格，这里是前 {shown} 个。
  all_variants: 查看全部
  all_products: 全部商品
  stock: 库存
  sold_out: 已售罄
  not_for_sale: 未上架

  conversation_count:
    other: "{count} 个对话"
  ended_resolved: 已解决
  ended_unanswered: 未能解答
  ended_with_staff: 转人工
  ended_abandoned: 中途离开
  means_resolved: 智能客服给出了答复或完成了操作，且不属于其他三类。
  means_unanswered: 智能客服没有找到答案或被点踩，且没有转人工。
  means_with_staff: 产生了工单、申请或转接。
  means_abandoned: 顾客只打了招呼，或被问到确认、细节后没有再回复。
  thumbs_down: 被点踩
  held_back: 已拦下
  checks: 因记录中没有依据而被拦下部分内容的回复：{held_back} 条。因模型没有给出结论而只经过代码核对的回复：{unchecked} 条。
  lesson_questions: 问题（每行一种问法，不要包含个人信息）
  lesson_answer: 解答（适用于所有顾客）
  teach: 教给智能客服
  publish_anyway: 不是个人信息，照常发布
  gap_help: “…”处原本的内容像是个人信息，已被略去。如果只是品牌、优惠码等，请补回去。
  dismiss: 忽略
  sure_dismiss: 不作解答，直接从列表中移除吗？
  approve: 采纳
  proposals: 从已关闭工单中整理的问答
  new_answer: 新的解答
  see_answers: 已有的解答
  scenario: 保存为评测场景
  all_scenarios: 全部保存为评测场景

error:
  language:
    no_such_language: "{code} 不是语言代码。请填写 de、it、pt-BR 这样的代码。"
    no_such_message: 没有名为 {key} 的文案。
    in_message: "{key}：{fault}"
    empty: 内容不能为空。
    too_long: 每条文案最多 {most} 个字符。
    missing: 文案里必须保留 {placeholders}。
    unknown: 这条文案里不能使用 {placeholders}。
    braces: 花括号只能用于列出的占位符。
    yes_and_no: “{word}”不能既表示同意又表示拒绝。

    no_words: 这条文案必须包含顾客可以输入的词。
    alternatives: 其他文案会引用这一条，所以不能有多个写法（“|”）。
    not_added: 还没有添加语言 {code}。请在“店铺数据 > 语言”中添加。
    built_in: "{language}是内置语言，不能删除。"

  memory:
    secret: 密码、验证码和卡号一律不保存。
    is_off: 顾客已关闭记忆，因此不会记下任何内容。
    allergy_stands: 没有改动：无法确认过敏已经消除，因此仍然保留。顾客可以要求忘记这一条，客服也可以更正。

    gone: 这条记忆已经不存在了。
    empty: 内容为空，没有可以记住的信息。

  outbox:
    dealt_with: 这条消息已经处理过了。
    stopped: 发送过程中服务中断
    not_delivered: 未送达
    too_many:
      other: 顾客上次来消息后已发满 {count} 条
    too_late:
      other: 顾客上次来消息已超过 {count} 小时
    status: "{service} 返回了 {status}"
    no_json: "{service} 返回了 {status}，但内容不是 JSON"
    unreachable: 无法连接 {service}：{cause}
    silent: "{service} 没有响应：{cause}"
    wechat:
      error: 微信错误 {code}：{cause}
      busy: 系统繁忙
      check_setting: 请联系服务器管理员检查微信客服的配置
      too_many_calls: 调用过于频繁
      not_allowed: 请把应用加入“可调用接口的应用”
      not_managed: 请在“通过API管理微信客服账号”中允许应用管理该客服账号
      quota: 未验证企业可接待的客户数已用完，请在企业微信完成验证
      no_account: 该客服账号已被删除，或属于其他企业
      other_edition: 该 Secret 属于另一个版本的微信客服（企业微信内的版本或独立版），请联系服务器管理员检查
      api_off: 请在微信客服的设置中开启 API
      no_staff: 该微信客服账号没有接待人员，请在工单里回复
      untrusted_address: 请把本服务器的地址加入应用的可信 IP
      ended: 会话已结束
      with_staff: 会话正由微信里的人工接待，或已结束
      unknown: 请查阅微信的错误码列表
    mail:
      no_reply_to: 表单没有提供回复地址，请在邮箱里回复
      not_ascii: 地址含有非 ASCII 字符
      status: SMTP 服务器返回了 {status}
      silent: SMTP 服务器没有响应：{cause}
      failed: "{server} 服务器出错：{cause}"
      login: '{server} 服务器拒绝登录。请联系服务器管理员检查邮箱密码，多数邮箱要填授权码'
      certificate: '{server} 服务器的证书不受信任（{cause}）。如果是私有证书，请联系服务器管理员添加'
      no_host: 找不到 {server} 服务器 {host}。请联系服务器管理员检查其名称
      needs_oauth: "{server} 服务器拒绝了密码。Microsoft 365 不接受任何密码（包括应用密码），请联系服务器管理员设置 OAuth"
      no_token: Microsoft 登录服务拒绝了本应用：{cause}
      no_access: "{server} 服务器拒绝了应用的令牌。应用需要经管理员同意的 {permission} 权限、Exchange 中的服务主体以及对该邮箱的完全访问权限，且该邮箱须已开启 {server}"
      smtp_off: Microsoft 365 已对该邮箱关闭 SMTP。请在管理中心为它开启“经过身份验证的 SMTP”

  at: '{place}：{cause}'

  place:
    sheet: '{file} 的工作表 {title}'
    row: '{table} 第 {number} 行'
    line: '{file} 第 {number} 行'
    order: '{file} 第 {number} 个订单'
    row_alone: 第 {number} 行
    order_alone: 第 {number} 个订单
    with_path: '{line}（{path}）'

  option:
    wrong_form: '{given} 这一行应写成“名称=含义”，请参照输入框中的示例。'
    currency: “币种”应为 CNY 这样的代码，而不是 {given}。
    no_such_choice: '{given} 不在可选范围内。可选：{choices}。'
    encoding: 没有名为 {given} 的编码。请填写 gb18030、big5、cp1252 等。
    no_such_field: 没有 {field} 这个字段。“列名”的每一行应以这些字段之一开头：{choices}。
    no_such_column: '{files}：没有 {header} 这一列。请在“列名”中修改或删除 {field} 那一行。'

  encoding:
    wrong: 文本不是 {encoding} 编码，请修改或清空“编码”。
    unknown: 文本已损坏或编码未知。请另存为 UTF-8，或填写“编码”。
    cut_off: 文件在一个字符的中间被截断，请重新导出。
    guessed: '{file}：读取时使用的编码是 {guess}。如有误，请填写“编码”。'
    one_of_two: '{file}：读取时使用的编码是 {guess}，也可能是 {other}。如有误，请填写“编码”。'
    with_sample: '{encoding}（读出 {word}）'

  file:
    not_a_file: '{file} 不是文件。'
    empty: '{file} 是空的。'
    too_large: '{file} 超过了 {most}，请拆分后再试。'
    unreadable: '{file} 无法读取：{cause}。'
    too_large_unpacked: '{file} 解压后超过了 {most}，请拆分后再试。'
    binary: '{file} 既不是文本文件，也不是表格。'
    damaged: '{file} 已损坏或不完整（{cause}），请重新保存。'
    markup: '{file} 其实是网页或 XML。请用 Excel 打开，另存为 xlsx。'
    no_delimiter: '{file}：sep= 一行没有给出可用的分隔符。'
    cut_off: '{place}：文件不完整，这一行应有 {expected} 格，却只有 {found} 格。请重新导出。'
    open_quote: '{place}：有一个引号没有闭合，文件不完整或已损坏。请重新导出。'
    none: 请至少选择一个文件。

  workbook:
    unreadable: '{file} 无法作为表格读取（{cause}）。如果是压缩包请先解压，否则请另存为不带密码的 xlsx。'
    vast_comment: '{file} 有一条批注覆盖了极大的单元格范围，请删除它。'
    stray_cell: '{file} 已损坏，或有单元格远离其余内容。请删除表格以外的内容，或把表格复制到新的 xlsx 工作簿中。'
    sparse: '{file} 几乎全是空白，却一直延伸到单元格 {cell}。请删除表格以外的内容，或把表格复制到新的 xlsx 工作簿中。'
    long_merge: 工作表 {sheet} 有一段长文本合并了 {rows} 行，请取消合并。

  skipped:
    hidden_sheet: 隐藏的工作表 {sheet}
    file_is_large: 文件太大
    formats: 单元格格式（{reason}），因此隐藏的行和带删除线的文字也会照常读取
    struck_cells: 工作表 {sheet} 中带删除线的文字：{cells}
    hidden_rows: 工作表 {sheet} 中隐藏的行：{rows}
    hidden_columns: 工作表 {sheet} 中隐藏的列：{columns}
    and_more: '{listed}，另有 {more} 处'
    blank_pages: 没有文字的第 {pages} 页。如果是扫描件，请先做文字识别（OCR）
    struck_text: 带删除线的文字
    hidden_text: 隐藏的文字
    unknown_signs: 第 {page} 页中字体无法还原的一些符号
    boilerplate: 菜单、横幅和页脚
    comments: 注释
    draft: 全部内容，因为它被标记为草稿
    unpublished_row: 未发布的第 {row} 行
    empty_sheet: 只有表头的工作表 {sheet}
    unused_sheet: 工作表 {sheet}，它的名称表明已不再使用
    above_header: '{sheet} 中表头上方的第 {row} 行（{text}）'
    unheaded_cells: '{sheet} 中没有表头的单元格'
    columns: 以下各列：{columns}
    no_product: 第 {row} 行（{text}），它不是商品
    json_keys: 其中的 {keys}
    orphan_variation: 第 {row} 行，它是 {parent} 的规格，而文件里没有这件商品
    store_view: 店铺视图 {view} 的各行
    private_columns: 不应让顾客看到的列：{columns}

  note:
    more: 还有更多类似的提示，未全部列出。
    date_assumed: 日期 {cell} 按 {day} 处理。如有误，请选择“日期的顺序”。
    no_order_header: '{sheet}：没有订单表头，已跳过。'
    sign_assumed: 以 {sign} 标注的金额已按 {currency} 处理。如有误，请填写“币种”。
    currency_assumed: 没有币种的金额已按 {currency} 处理。如有误，请填写“币种”。
    several_phones: 有 {ids} 个顾客 ID 对应多个电话，可能不是同一个人，例如 {example}。
    undone: 以下订单客服已标记办理，但这份文件与之不符：{orders}。
    older_file: 这份文件似乎比已有数据旧，以下订单保留了原有内容（共 {total} 个）：{orders}。如果文件无误，请勾选“即使文件较旧也以它为准”。
    status_assumed: 状态 {cell} 按 {status} 处理。如有误，请在“状态”中说明它的含义。
    repeated_rows: 以下行是重复的，已跳过：{rows}。
    other_rows: 以下行不是订单，已跳过：{rows}。
    unreadable_detail: '{field} 中无法读取的内容已跳过'
    with_example: '{problem}（共 {total} 处），例如{row}：{cause}'
    refund_or_sum: 退款可能是 {once}，也可能是 {sum}。每笔退款请只写一次合计金额。
    total_left_out: 可能未扣除优惠的订单总额已跳过
    before_discount: '{column} 为 {amount}。如果某一列是实付金额，请在“列名”中填写“total=该列的表头”。'
    repeated_refund: 订单的每一行都写了同一笔退款，只计算了一次
    excess_payments: 超过订单总额的付款已跳过
    excess_refunds: 超过订单总额的退款已跳过
    excess: 金额为 {amount}，而总额为 {total}。
    unruled_table: 有一个表格没有边框线，各列是推测的。用 Word 或 HTML 更可靠。
    column_shown: “{column}”这一列会展示给顾客。如需隐藏，请把表头写成“内部”。
    column_as_text: “{column}”这一列不作为价格、库存或状态读取，只作为文字展示。
    stock_column: “{column}”这一列按库存处理。
    unknown_price: 价格 {cell} 不作为金额读取。
    unknown_stock: 库存 {cell} 按“未知”处理。
    heading_obeyed: '{heading} 下面的商品按不可购买处理。如果可以购买，请修改这个标题。'
    note_obeyed: 备注为 {cell} 的商品按不可购买处理。如果备注不应影响商品，请在“列名”中填写“text={column}”。
    no_prices: '{table} 中没有可识别的价格列，因此商品都没有价格。如果有，请在“列名”中填写“price=该列的表头”。'
    may_be_a_page: '{table} 已作为商品读取。如果它列的是服务或费用，请在“列名”中填写“page={column}”。'
    discount_taken: 已从价格中减去“{column}”。如果价格已经是折后价，请在“列名”中填写“ignore={column}”。
    surcharge_added: 已把“{column}”加到价格上。如果价格已经包含它，请在“列名”中填写“ignore={column}”。
    expires_later: 有些商品的失效日期还没到。到期后要重新添加数据源，它们才会下架。
    prices_on_a_page: '{table} 含有价格，已作为页面读取。如果它是商品表，请在“列名”中填写“name=商品名称列的表头”。'

  cell:
    keep_as_text: 请重新导出；除非该列是文本格式，否则不要用 Excel 保存。
    name:
      order_number: 订单号
      tracking_number: 快递单号
      customer_id: 顾客编号
      id: 编号
    scientific: '{name} {cell} 是科学计数法：它被存成了数字，位数已经丢失。{advice}'
    not_an_id: '{cell} 不是有效的{name}。'
    not_a_quantity: 数量 {cell} 不是整数。
    not_an_amount: '{cell} 不是有效的订单金额。'
    ambiguous_amount: 金额 {cell} 有歧义，可能是 {low}，也可能是 {high}。请选择“小数点”。
    not_a_date: '{cell} 不是日期。请写成 2026-10-31 14:05，或留空。'
    ambiguous_date: 日期 {cell} 有歧义，可能是 {days}。请选择“日期的顺序”。
    not_a_price: '{cell} 不是有效的价格。请写成 12.50 这样的数字，或留空。'

  orders:
    unequal_lists: 有 {items} 件商品，却有 {quantities} 个数量。
    no_item_name: 有一件商品没有名称。
    json_too_deep: '{file} 的嵌套超过了 {most} 层。'
    not_an_object: 它不是 JSON 对象。
    none: '{file} 里没有订单。'
    json_cut_off: JSON 不完整。
    json_broken: JSON 格式错误或不完整（{cause}）。
    no_status: 订单 {order} 没有状态，之前也没有导入过。请同时导入它的订单文件，或在“列名”中填写“status=状态列的表头”，或选择“没有状态的订单视为”。
    of_another_customer: 订单 {order} 已从 {platform} 的文件导入，属于另一位顾客。请给其中一家店的订单号加前缀，或更正顾客。
    unknown_status: 无法识别状态 {cell}。请在“状态”中说明它的含义，例如 {example}（可选：{choices}）。
    no_header: '{file}：没有找到含订单号和订单信息的表头（现有的列：{found}）。请在“列名”中填写“id=订单号列的表头”，再另起一行填写“status=状态列的表头”。'
    no_columns: 无
    only_header: '{file} 只有表头，没有订单。'
    too_many_cells: '{place}：这一行有 {found} 格，而表头只有 {expected} 格。含有 {delimiter} 的内容请加上引号。'
    rounded_number: '{place}：订单号 {order} 和其他订单号一样，丢失了末尾几位。{advice}'
    no_number: 缺少订单号。
    other_status: 订单 {order} 在{first_row}的状态与此不同，请只保留一个。
    other_customer: 订单 {order} 在{first_row}的顾客与此不同，请只保留一个。
    other_total: 订单 {order} 在{first_row}的金额与此不同，请只保留一个。

  document:
    no_text: 文件里没有文字，请添加有文字的文件。
    old_word: 无法读取旧版 .doc 格式，请另存为 .docx。
    unknown_kind: 无法读取这种文件。请另存为以下格式之一：{kinds}。
    unopened: 文件无法打开（{cause}），请检查路径。
    empty: 文件是空的，请添加有文字的文件。
    damaged: 文件已损坏，或者其实不是 {kind} 文件（{cause}）。请重新导出。
    encrypted_pdf: 这个 PDF 已加密，请另存一份不带密码的。
    scanned_pdf: 这个 PDF 没有文字，可能是扫描件。请先做文字识别（OCR）。
    unknown_fonts: 第 {page} 页的字体无法还原成文字。请重新导出 PDF，或做文字识别（OCR）。
    encrypted_word: 文件已加密，或是改了名的 .doc。请另存为不带密码的 .docx。
    not_text: 无法识别文件的编码，请另存为 UTF-8。
    too_deep: 网页的区块嵌套超过了 {most} 层，请补上未闭合的标签。

  personal_data:
    this_file: 这份文件
    a_table: 有一个表格
    table_under: '{heading} 下面的表格'
    orders: 订单导出文件
    people: 人员或订单名单
    platform_orders: 来自 {platform} 的订单导出文件
    has_people: '{name}看起来是{kind}，任何访客都可能问到其中的内容。如果这是店铺自己的联系方式，请把表头写成“门店”或“部门”。'
    has_orders: '{name}看起来是{kind}，任何访客都可能问到其中的内容。订单请在“订单”处导入。'
    it: 其内容

  knowledge:
    no_question: '{place}没有填写问题。'
    no_answer: '{place}没有填写答案。'
    same_name: 有两个文件都叫 {file}，请给其中一个改名。
    empty_folder: '{folder} 里没有可以添加的文件。'
    only_header: '{file} 只有表头，没有内容。'
    answer_runs_on: '{place}：答案似乎延续到了下一列。请加上双引号，或以句号结尾。'
    too_many_cells: '{place}的格数比表头多。含有 {delimiter} 的内容请加上双引号，或给这一列加上表头。'
    no_such_source: 没有名为 {name} 的资料，可能已被移除。

  products:
    no_name: '{place}没有商品名称。'
    shopify_inventory: '{file} 像是 Shopify 的库存导出文件，没有价格。请改为导出商品。'
    too_many_in_row: '{place}（{product}）列出了 {variants} 个规格，而每行最多 {most} 个。请减少选项，或拆成多行。'
    too_many_in_table: '{place}：到这一行为止，列出的规格已超过 {most} 个。请拆分文件。'
    invalid_json: '{file} 不是有效的 JSON（{cause}）。'
    other_json: '{file}：JSON 文件只支持 tau2 的 db.json。商品请导出为 CSV，订单请在“订单”处导入。'
    invalid_xml: '{file} 不是有效的 XML（{cause}），请重新导出。'
    other_xml: '{file}：XML 文件只支持含有商品的 Google Merchant 或 Facebook 数据源。请导出为这种格式或 CSV。'
    no_name_column: '{table} 像是商品表，但不知道哪一列是商品名称，请在“列名”中填写“name=该列的表头”。{how}如果它不是商品表，请填写“page={column}”。'
    no_header: '{table} 像是没有表头的商品表。请在第一行写上列名，如“商品名称”和“价格”。如果它不是商品表，请在“列名”中填写“page={column}”。'
    unclear_columns: '{table} 有些列无法识别，而它们可能影响价格或是否在售。{how}'
    how_to_map: 请在“列名”中按“字段=表头”逐行说明这些列：{columns}。字段有 {fields}。字段 text 把该列原样展示给顾客，ignore 跳过该列。“ignore=*”跳过其余各列，但可能影响价格或是否在售的列必须逐个指定。
    no_parent_column: '{table} 有些规格找不到所属的商品。请在“列名”中用“parent=表头”和“sku=表头”指定关联它们的列。'
    unknown_statuses: '{table}：“{column}”中有无法识别的状态：{words}。请在“状态”中逐行说明，写成 状态=for_sale（在售）、状态=sold_out（售罄）或 状态=not_for_sale（不出售）。'
    unknown_kind: '{table} 有类型为 {kind} 的行，这些行无法读取，而它们可能影响价格或是否在售。请删除这些行，或改用店铺的 Google Merchant 商品数据源。'
    unclear_discount: 无法确定“{column}”中的 {cell} 要减去多少。如果是减去的百分比，请在“列名”中填写“discount_percent={column}”；如果是减去的金额，请填写“discount_amount={column}”；也可以把它写成“8折”，或填写“ignore={column}”。
    unusable_amount: 无法用“{column}”中的 {cell} 算出价格。请写成 25% 或 5.00 的形式，或在“列名”中填写“text={column}”或“ignore={column}”。
    columns_disagree: “{first}”和“{second}”对折扣的说法不一致。如果以“{first}”为准，请在“列名”中填写“ignore={second}”；如果以“{second}”为准，请填写“ignore={first}”。
    listed_twice: '{file} 中 {item} 出现了两次，价格或库存不同（见 {sheets}）。请删除或隐藏过时的行或工作表。如果是不同的商品，请分别填写不同的名称和 SKU，或在“列名”中用“option=表头”指定区分它们的列。'
    side_by_side: '{table} 的表头重复出现了名称或价格，像是几个表格左右并排。请改为上下排列；如果只是一个表格，请给每一列不同的表头。'
    mapped_twice: '{table}：{field} 只能对应一列，而“列名”中指定了 {columns}。请只保留一列，其余的改用字段 text 或 ignore。'
    reserved: '{table}：无法确定库存是否包含“{column}”中的数量。如需从库存中减去，请在“列名”中填写“reserved={column}”；如果库存已是剩余数量，请填写“ignore={column}”。'
    unclear_note: '{place}：备注 {cell} 可能影响价格或是否在售。请把它的意思写到“状态”或“促销结束”列。写好后，或者如果它没有影响，请在“列名”中填写“text={column}”展示备注，或填写“ignore={column}”跳过。'
    yes_or_no: “{column}”中的 {cell} 既不是“是”也不是“否”。请改成其中之一；如果所有优惠价都有效，请在“列名”中填写“ignore={column}”。

  warning:
    live_catalog: 这些商品已保存，但顾客看到的仍是在线商品目录。
    mixed_currencies: '{file}：{product} 的价格使用了多种货币（{currencies}），请统一为一种。'
    prices_with_sign: 以 {sign} 标注的价格
    bare_prices: 未注明币种的价格
    no_shop_currency: '{file}：无法确定{prices}是哪种货币，差价将由客服核算。请添加“币种”列并填写 CNY 这样的代码，或联系服务器管理员设置店铺的币种。'
    unknown_currency: '{file}：无法确定{prices}是哪种货币，差价将由客服核算。请添加“币种”列并填写 CNY 这样的代码。'
    currency_assumed: '{file}：{prices}按 {currency} 处理。'
    other_return_period: '{file} 写的是“{sentence}”，但目前的退货期限是 {days} 天。请在“规则”中改为 {stated} 天，或修改页面。'
    rules_return_period: '{file} 写的是“{sentence}”，但规则中的退货期限是 {days} 天。请在“规则”中改为 {stated} 天，或修改页面。'
    rare_return_period: '{file} 写的是“{sentence}”，但规则只在部分情况下给出这个期限，其余是 {days} 天。请确认页面已写明。'
    no_return_period: '{file} 写的是“{sentence}”，但规则没有限制退货期限。请修改规则或页面。'
    no_returns: '{file} 写的是“{sentence}”，但规则拒绝所有退货。请修改规则或页面。'
    added_on: '{name}（{date}添加）'
    new_version: '{new} 像是 {old} 的新版本。移除其中一份之前，两份都会用于回答。'
    same_products: '{new} 包含 {old} 中的大部分商品，这些以新文件为准。其余商品在旧文件移除之前仍会推荐给顾客。'
    two_return_periods: '{new} 写的退货期限是 {new_days} 天，而 {old} 写的是 {old_days} 天。两份都可能用于回答。'
    same_subject: '{new} 和 {old} 都写到了“{subject}”，但说法不同。两份都可能用于回答。'

  photo:
    not_a_photo: 照片必须是完整的 JPEG、PNG、HEIC、WebP 或 GIF 文件。
    too_costly: 读取这张照片所需的内存或时间过多，请缩小后再发送。
    too_large: 照片不能超过 {most} MB。
    unreadable: 这张照片无法读取，请换一张。
    progressive_jpeg: 渐进式 JPEG
    too_many_pixels: '{kind} 照片最多 {most} 百万像素，这张是 {width}×{height} 像素。请缩小后再发送。'
    too_long: 照片的边长最多 {most} 像素，这张是 {width}×{height} 像素。请缩小后再发送。
    gone: 这张照片已经不存在了。

  faq:
    incomplete: 请同时填写问题和解答。
    too_long: 问题最多 {question} 个字，解答最多 {answer} 个字。
    personal: 这些内容像是个人信息：{details}，而任何访客都可能看到。请删除；如果只是品牌、优惠码等，可以照常发布。
    theirs: '{theirs} 出自该顾客本人的资料。{warning}'

  console:
    no_such_member: 没有名为 {name} 的客服。
    changed_meanwhile: 未做任何修改：已有人保存了另一个版本。请对照当前已保存的内容，如确需覆盖，请再提交一次。
    memory_changed: 未做任何修改：这条记忆刚被更正或删除。本页显示的是当前的记忆。
    too_many_passwords: 密码错误次数过多，请{minutes}分钟后再试。
    no_such_page: 没有这个页面。
    no_such_customer: 没有这个 ID 的顾客。
    nobody_to_erase: 没有删除任何内容：没有这个 ID 的顾客。
    drops_an_allergy: 尚未改动。这会去掉过敏记录，之后不再检查商品是否含有{allergens}。如果确实如此，请在这条记录旁确认。
    wrong_id_typed: 没有删除任何内容：输入的 ID 与这位顾客不符。
    stale_form: 表单已失效，请刷新页面。
    owners_only: 只有店主可以进行这项操作。
    no_such_thread: 没有这个对话：{id}。

  request:
    unavailable: 服务暂时不可用，请稍后再试。
    unstorable_id: ID 中含有无法保存的字符。
    no_such_conversation: 没有这个对话。
    too_many: 尝试次数过多，请稍后再试。
    too_large: 上传的内容超过了 {most} MB。

  rules:
    is_a_number: '{input} 是数字，请写成比较，如 {over: 100}。'
    is_text: '{input} 的值应是一个词、一个列表、{not: ...} 或 {contains: ...}。'
    impossible_value: '{input} 不可能是 {given}。可选：{choices}。'
    no_such_condition: 没有名为 {given} 的条件。是不是想写 {choices}？
    hours_form: '请写明星期和时间，如 mon-fri: 09:00-18:00。'
    dates_off_alone: 请至少给一天填上工作时间，或者把休息日期也清空。
    no_hours: 没有任何一天有工作时间。
    no_such_day: '{given} 不是星期。请写 mon、sat-sun 或 daily。'
    not_a_span: '{given} 不是时间段，请写成 09:00-18:00。'
    ambiguous_span: '{given} 有歧义，请使用两位数的 24 小时制。'
    days_form: days 应是整数或 unlimited。
    no_effect: 规则需要 `then`、`days` 或 `fee`。
    fee_is_for_returns: '退货费只能用于 `for: return`，且该规则不能是拒绝。'
    fee_unreachable: 前面已有规则为所有退货设定了退货费，请把这条移到它前面。
    not_an_amount: '{given} 不是金额。请只写数字，例如 6.95。'
    not_days: '{given} 不是天数。请写整数，例如 30。'
    not_a_date: '{given} 不是日期。请写成 2027-10-01。'
    days_or_no_limit: 请填写天数或勾选“不限时间”，二者只能选一。
    no_tags: 请至少填写一个标签。
    say_form: 请写一句话，不超过{most}个字符。
    in_field: 未保存。“{field}”：{cause}
    cannot_edit: 未保存：表单无法在不影响其他规则的情况下完成这项修改，请在规则文本中修改。
    no_kinds: '请写明适用的操作，如 `for: [return, exchange]`。'
    refuses_with_days: 一条规则不能既拒绝又设置 `days`。
    no_say: 拒绝时需要 `say`，即告诉顾客的话。
    no_trigger: 指引需要 `when` 或 `if`。要对每条消息生效，请联系服务器管理员把它加入店铺的通用指令。
    not_for_guidance: 指引只能判断顾客和订单，不能判断 {input}。
    too_long: '{file} 超过了 {most} 个字符。'
    broken_yaml: YAML 格式有误（{cause}）。请用空格缩进，含冒号的文字要加引号。
    not_yaml: '{file} 不是 YAML 文本。'
    too_many_values: 内容超过了 {most} 项。
    lost_comment: '# 之后的内容会被当作注释，请加上引号。'
    given_twice: 这一项出现了两次，是不是少了 `- `？
    no_such_name: 这里没有这个名称。{ } 里含逗号的文字需要加引号。
    missing: '`{name}` 未填写。'
    no_value: '没有填写值。以 # 开头的值需要加引号。'
    not_a_mapping: '应写成 `名称: 值`，使用英文冒号，后面加一个空格。'
    not_a_list: 这里应是列表，每项前面加 `- `。
    not_a_text: 这里应是一段文字。
    name_form: 名称只能包含小写英文字母、数字和 _。
    not_a_choice: 这里应填写 {choices}。
    action_exists: 智能客服已经有这项操作。
    name_taken: 这个名称已被占用，请换一个。
    no_such_change: 没有名为 {given} 的操作。是不是想写 {choices}？
    has_no_window: 只有退货和换货可以设置期限。
    window_unreachable: 上面已有适用于所有人的期限，请把这条放在前面。
    lifts_nothing: '`allow` 只能豁免它下面的规则。要设置期限，请写 `days`。'
    no_such_country: 没有名为 {given} 的国家或地区。请填写两个字母的代码，例如 DE。

  ticket:
    empty_note: 备注不能为空。
    request_changed: 顾客已更改这项申请，因此没有办理，也没有发送。请重新查看。
    already_decided: 这项申请已有其他处理结果，您输入的回复没有发出。
    unseen_news: 订单有变化或顾客有新消息，因此没有办理，也没有发送。请重新查看这项申请。
    undecided: 请先把申请标记为已办理或不同意。
    would_be_masked: 没有发送：其中有一串数字像银行卡号或身份证号，会被隐去。如果是券码，请紧挨着在它前面写上“券码”。
    conversation_deleted: '{ticket} 的对话已被删除。'
    customer_erased: '{ticket} 的顾客已被删除。'
    empty_reply: 回复不能为空。
    no_such_ticket: 没有这个工单：{id}。

  draft:
    no_message: 请粘贴买家的消息。
    several_buyers: 有多位买家叫 {name}，请改填订单号。
    no_such_buyer: 没有找到买家或订单 {name}。请先导入订单，或者留空。

  translation:
    no_model: 翻译需要语言模型，请联系服务器管理员配置。
    message_gone: 对话里已经没有这条消息了。
    empty: 没有可翻译的内容。
    too_long: 超过 {most} 个字符的内容无法翻译。
    budget_spent: 今天的模型额度已用完，明天才能继续翻译。
    no_answer: 模型没有响应，请稍后再试。
    unusable: 模型没有给出可用的译文，请重试。
    unchanged: 这条文案仍然是英文。
