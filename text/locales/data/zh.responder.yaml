answer:
  memory_on: 开启记忆

notice:
  cannot_help: 很抱歉，这件事我们在这里暂时处理不了。
  leave_contact: 请留下手机号或邮箱，方便人工客服联系您。
  memory_on: 记忆已重新开启。
  copy_requested: 人工客服会把您的数据副本发给您（工单 {ticket}）。
  looking_into_it: 感谢您的耐心等待，我们正在为您处理（工单 {ticket}）。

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
  upset: 很抱歉让您不满意。可以告诉我们具体出了什么问题，也可以请同事来处理。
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
    nearest_option: 没有找到您要的颜色、尺码或材质，最接近的是{name}。
    nothing: 店里暂时没有找到合适的商品。可以再说说您想要什么，也可以请同事帮您挑。
    nothing_else: 店里暂时没有找到其他合适的商品。可以再说说您想要什么，也可以请同事帮您挑。
    not_found: 抱歉，没有找到您说的商品。可以告诉我们商品名称，也可以请同事答复。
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
    tell_us: 您告诉我们，我们就记下来。
    noted: 好的，记住了：{facts}。
    noted_for_now: 好的，这次对话里我们会记着：{facts}。
    changes_no_order: 这不会改动订单 {order}，需要修改的话请告诉我们。
    all: 我们记得这些，想删掉哪条都可以说：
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
