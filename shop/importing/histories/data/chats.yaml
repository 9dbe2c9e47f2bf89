# A helpdesk's words. Case, spaces and punctuation mean nothing, and Chinese may be traditional.

# Each field's headers, the best first. A person's name is no id, so it is not among them.
columns:
  customer: [customer id, external id, requester id, contact id, buyer id, client id, member id,
    客户id, 客户编号, 顾客id, 顾客编号, 买家id, 会员id, 会员号, 会员编号, external userid, openid,
    customer email, requester email, contact email, 客户邮箱, 客户账号, 买家账号, 买家会员名,
    买家旺旺, 旺旺号, 顾客pin, 客户pin, 买家昵称, customer, requester, buyer, 客户, 顾客, 买家,
    user id, 用户id, 用户编号, visitor id, 访客id, email, 邮箱]
  conversation: [conversation id, ticket id, chat id, session id, thread id, case id, ticket number,
    case number, conversation, ticket, chat, session, thread, 会话id, 会话编号, 对话id, 对话编号,
    工单id, 工单号, 工单编号, 会话, 对话, 工单]
  time: [message time, message created at, comment created at, sent at, send time, 消息时间,
    发送时间, 聊天时间, timestamp, time, datetime, 时间, created at, created, created time,
    created date, created datetime, 创建时间]
  date: [date, message date, sent date, 日期, 发送日期]
  role: [role, author role, sender role, author type, sender type, from type, speaker, 角色,
    发送方类型, 发送者类型, 发送人类型, 发送者角色, 发送人角色, 发送者身份, 身份, direction,
    消息方向, 方向, 发送方, 消息来源, message type, sender, author, from, 发送者, 发送人, 发言人]
  text: [message text, message body, message content, body text, plain body, comment body, text,
    消息内容, 聊天内容, 对话内容, 发送内容, content, body, message, comment, html body, 内容, 消息]

# Every column with one of these headers can mark a row as one that the customer did not see.
marks:
  private: [private, is private, internal, is internal, internal note, is note, private note, 内部,
    是否内部, 内部备注, 是否内部备注, 私密, 是否私密]
  public: [public, is public, comment public, public comment, 公开, 是否公开, 客户可见]
  kind: [type, kind, message type, part type, comment type, event type, visibility, channel, via,
    类型, 消息类型, 可见性]

roles:
  customer: [customer, end user, user, contact, lead, visitor, requester, client, buyer, shopper,
    inbound, incoming, 客户, 顾客, 买家, 用户, 访客, 会员, 消费者, 呼入, 接收]
  agent: [agent, admin, staff, support, support agent, operator, teammate, assistant, bot, chatbot,
    agent bot, ai, ai agent, seller, merchant, shop, outbound, outgoing, 客服, 人工客服, 人工, 坐席,
    座席, 商家, 卖家, 店铺, 机器人, 智能客服, 店小蜜, 接待人员, 呼出]
  skip: [system, system message, note, internal, internal note, private, private note, whisper,
    activity, event, trigger, automation, auto reply, template, tool, 系统, 系统消息, 系统提示,
    系统通知, 备注, 内部, 内部备注, 内部消息, 自动回复, 事件]

# A `kind` that has one of these words is a note, whatever else it says.
note: 'note|internal|private(?!message|chat)|whisper|备注|内部'

# "User" means staff in some helpdesks. Beside a word for customers other than these, it is refused.
beside_user: [user, lead, visitor, 用户, 访客]

# What stands in the customer's column when nobody knows who it was.
nobody: [guest, anonymous, visitor, unknown, none, "null", n/a, nan, "0", "", \N, deleted, deleted user,
  已注销, 已注销用户, 访客, 游客, 匿名,
  匿名用户, 未知, 无]

# A message that only stands for a picture or the like.
attachment: '[\[【](?:image|photo|file|attachment|sticker|图片|表情|文件|语音|视频)[\]】]'

# A customer's request that their data go.
asks_for_erasure:
  - '(?<!n''t )(?<!not )\b(?:delete|erase|remove) (?:all )?(?:of )?my (?:personal )?(?:data|information|details|account)\b(?! (?:from|on|off) (?:the|my|this|an?) (?:\w+ )?(?:phone|device|laptop|tablet|watch)\b)'
  - '(?:^|[.,!] |please )forget (?:about )?(?:me|everything|my (?!last|previous|earlier|question|order|request)\w+)\b|\bright to (?:be forgotten|erasure)\b'
  - '(?<!别)(?<!不要)(?:删除|删掉|清除|忘掉)我的?(?:所有|全部)?的?(?:个人)?(?:信息|数据|资料|账[号户])'
  - '把我的?(?:所有|全部)?的?(?:个人)?(?:信息|数据|资料)[都全部]*(?:删|清除|忘)|注销我?的?账[号户]'
