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

source:
  staff_answers: 客服解答

ticket:
  not_answered: 未答复：{message}
  unreadable: 顾客 {at}（UTC）的来信有内容未能读取，请查看原件：{message}
  left_out: |-
    这封来信的主题、签名、引用或附件里另有内容：{message}
    {words}
  answers_another: 回复的是别人发出的消息：{message}
  no_reply_to: 没有回复地址，来信人不明，请在邮箱里回复：{message}
  maybe_a_form: 未向回复地址（{address}）发信。如来自联系表单，请在邮箱里回复，并把发件地址加入 REGULARS_EMAIL_FORMS：{message}
  undelivered: 有回复未送达，请查看发件箱。
  handed_over: 已转给渠道的人工客服。
  remembered: 关于这位顾客的记忆：
  webhook:
    ticket_opened: 新工单 {ticket}：{note}
    ticket_updated: 工单 {ticket} 有更新：{note}
    hand_off: 有顾客在等人工客服（工单 {ticket}）：{note}

error:
  memory:
    secret: 密码、验证码和卡号一律不保存。
    is_off: 顾客已关闭记忆，因此不会记下任何内容。
    allergy_stands: 没有改动：无法确认过敏已经消除，因此仍然保留。顾客可以要求忘记这一条，客服也可以更正。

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
      check_setting: 请检查 {setting}
      too_many_calls: 调用过于频繁
      not_allowed: 请把应用加入“可调用接口的应用”，并允许它管理该客服账号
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
      login: "{server} 服务器拒绝登录。请检查 REGULARS_EMAIL_PASSWORD，多数邮箱要填授权码"
      certificate: "{server} 服务器的证书不受信任（{cause}）。如果是私有证书，请设置 REGULARS_EMAIL_CA_FILE"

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
