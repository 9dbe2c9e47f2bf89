chat:
  title: 在线客服
  language: 语言
  guest: 访客
  demo: 演示店铺，当前身份
  built_in: 模板回复，非语言模型
  assistant: 智能客服
  welcome: 有什么可以帮您？
  welcome_more: 查订单、查物流、办退货，都可以问我们。
  remembers: 我们会记住您说过的话，方便下次服务。可在“记忆”里查看或关闭。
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
  bad_photo: 最多 4 张照片，格式为 JPEG、PNG、WebP 或 GIF，每张不超过 10 MB。超过 2500 万像素的可能需要先缩小。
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
  news: 人工客服在另一段对话里回复了您。
  open_news: 查看
  unread: 新回复
  cancel: 取消
  go_ahead: 确定
  delete_sure: 确定删除“{memory}”吗？删除后无法恢复。
  unclear: 我们没太明白，所以没有改动。请用一句完整的话说明您的情况。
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
  price_range: "{lowest}–{highest}"
  fact: "{name}：{value}"

widget:
  label: 在线客服
  news: 有新回复
  wait: 正在连接…
  down: 暂时无法连接在线客服。
  retry: 重试
  close: 关闭

console:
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
  no_password: 工作台未开放。请运行 regulars staff add，或设置 REGULARS_STAFF_PASSWORD 后重新启动服务。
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
  knowledge: 知识库
  knowledge_help: 政策、常见问题和商品表：Markdown、文本、HTML、PDF、Word、CSV 或 Excel。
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
  unanswered: 没能回答或被点踩的问题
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
  sure_forget: 确定遗忘“{memory}”吗？此操作无法撤销。
  sure_remove: 确定移除“{name}”吗？智能客服将不再使用它。
  done_reply: 已发送。
  done_release: 已交还给智能客服。
  done_close: 工单已关闭。
  done_reopen: 工单已重新打开。
  done_remark: 备注已添加。
  done_assign: 已保存。
  done_granted: 已标记为办理完成。
  done_denied: 已标记为不同意。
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
  mark_granted: 已办理
  mark_denied: 不同意
  sure_granted: 确定告诉顾客已办理吗？已输入的回复会一并发出，此操作无法撤销。
  sure_denied: 确定告诉顾客不予办理吗？已输入的回复会一并发出，此操作无法撤销。
  granted: 已办理
  denied: 未同意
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
  the_transfer: （转给渠道的人工客服）
  asks_a_yes: 这条在请顾客确认一项修改。一旦改动文字，顾客的确认将不再生效。
  send_again: 重新发送
  drop: 放弃
  sure_again: 顾客可能已经收到，确定再发一次吗？
  sure_drop: 确定放弃吗？这条消息将不会发出。
  done_send: 已提交发送。
  done_drop: 已放弃。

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
  act_corrected: "{who} 更正了一条记忆"
  act_forgot: "{who} 删除了一条记忆"
  act_erased: "{who} 删除了一位顾客"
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
  recent_guests: 访客最近的对话
  old_index: 旧索引（{indexes}）可能仍有该顾客的向量，请运行 regulars doctor --clear-old-indexes。
  buyer_help: 只问店铺政策时可以留空
  no_buyer_named: 未指定买家

  rules: 规则
  products: 商品
  answers: 客服解答
  uploaded: 已完成，智能客服即刻开始使用。
  checked: 文件可以导入，未做任何改动。
  data_as_of: 数据截至 {at}。
  options: 选项
  option_exported_on: 导出日期（与文件日期不同时填写）
  option_map: 列名对应关系，每行一条
  option_status: 状态的含义，每行一条
  option_default_status: 没有状态的订单视为
  option_dates: 日期的顺序
  option_decimal: 小数点
  option_currency: 币种，如 CNY
  option_encoding: 编码，如 gb18030
  example_map: id=单据号
  example_status: 已打包=paid
  dmy: 日/月/年
  mdy: 月/日/年
  ymd: 年/月/日
  point: 点：1,234.50
  comma: 逗号：1.234,50
  rules_help: 店铺的规则、工作时间、答复指引和申请类型，使用 YAML 格式（见 docs/rules.md）。保存前会先检查。
  rules_example: "hours:\n  daily: 09:00-21:00\nrules:\n  - for: [return, exchange]\n    days: 7"
  save_rules: 检查并保存
  search_products: 像顾客那样搜索
  no_products: 还没有商品。请在“文件”里添加商品表。
  variant: 规格
  price: 价格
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
  means_unanswered: 智能客服不知道、办不了或被点踩，且没有转人工。
  means_with_staff: 产生了工单、申请或转接。
  means_abandoned: 顾客只打了招呼，或被问到确认、细节后没有再回复。
  thumbs_down: 被点踩
  held_back: 已拦下
  checks: 因记录中没有依据而被拦下部分内容的回复：{held_back} 条。因模型没有给出结论而只经过代码核对的回复：{unchecked} 条。
  lesson_questions: 问题（每行一种问法，不要包含个人信息）
  lesson_answer: 解答（适用于所有顾客）
  teach: 教给智能客服
  dismiss: 忽略
  sure_dismiss: 不作解答，直接从列表中移除吗？
  approve: 采纳
  proposals: 从已关闭工单中整理的问答
  new_answer: 新的解答
  see_answers: 已有的解答
  scenario: 保存为评测场景
  all_scenarios: 全部保存为评测场景
