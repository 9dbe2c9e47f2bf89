# What shops' help pages are about, and the words in which shops and shoppers speak of each. A
# question and a passage that share a topic share a search term, in whichever language they are.
# Regular expressions over lower case, model-written. An English one may be the start of a word.
# `is` names a wider topic, and `in_place_of` those whose words it borrows.
return:
  zh: '退货|退换|退回去|[能可想要给么]退(?![款钱差订])|退[掉了吗不]|可以退(?![款钱差订])|无理由|寄回|退的'
  en: 'returns?\b|return(?:ed|ing|able)|send(?:ing)? (?:\w+ ){0,3}back|changed? (?:of|my|your) mind|take (?:\w+ )back|(?:mail|post|ship)\w* (?:it|them) back'
exchange:
  zh: '换货|退换|调换|换[一个成]*(?:[大小]|尺?码|号|颜?色|款)|不合[身脚]|码.{0,3}[大小]了'
  en: 'exchang|swap|(?:another|different|wrong|bigger|smaller) size|too (?:big|small|tight|large|loose)|size (?:up|down)'
refund:
  zh: '退款|退钱|到账|原路|钱.{0,6}(?:退|回来)'
  en: 'refund|money back|reimburs'
non_returnable:
  is: return
  zh: '不支持.{0,4}退|不[予可能]退|[拆开]封|拆[开了]|吊牌|例外|概不'
  en: 'final sale|non-?returnable|can(?:no|.)t be returned|opened|unopened|hygiene|tags?\b|exclu[ds]'
postage:
  zh: '运费|邮费|快递费|配送费|包邮|免邮'
  en: 'postage|(?:shipping|delivery|return) (?:\w+ (?:and|&) )?(?:costs?|fees?|charges?|rates?|prices?|is free)|free (?:\w+ )?(?:shipping|delivery|returns?)|(?:pay|charge|cost|much)\w* (?:\w+ ){0,2}(?:shipping|delivery|to ship|to post)|p&p'
dispatch:
  zh: '发货|出库|发出|寄出|[能会]发[吗么]|截单'
  en: 'd[ie]spatch|(?:ship|ships|shipped|send|sent|go|goes) out|processing time|cut-? ?off|leaves? (?:\w+ )?warehouse|same day'
transit_time:
  zh: '时效|[几多][天久].{0,4}[到收]|送达|到货|能到'
  en: 'delivery (?:times?|estimates?|speed)|how (?:long|soon|fast|quick\w*|many days).{0,30}(?:deliver|ship|arriv|come|get (?:here|it|to))|arrive (?:by|before|in time)|transit|how long.{0,25}(?:gets? to|take to (?:get|come))|how long does it take'
express:
  zh: '加急|急用|次日达|当日达'
  en: 'express|next[- ]day|overnight|expedit|rush|urgent|tomorrow'
carrier:
  zh: '哪家|什么快递|啥快递|指定快递|快递公司|默认发|顺丰|[圆中申]通|韵达|邮政'
  en: 'courier|carrier|ups\b|usps|fedex|dhl|dpd|royal mail|evri'
destination:
  zh: '[寄送发][到往至](?![付货了])|配送(?:范围|区域|地区)'
  en: '(?:ship|deliver|post|send)\w* (?:only |\w+s )?(?:to|within)\b|delivery (?:areas?|zones?)'
abroad:
  zh: '海外|国外|境外|国际|港澳|香港|澳门|台湾|美国|日本|加拿大|澳洲|英国|新加坡'
  en: 'international|overseas|abroad|worldwide|outside (?:of )?the|countr(?:y|ies)|canada|australia|europe|germany|france|ireland|spain|japan|mexico|new zealand|united (?:kingdom|states)'
remote:
  zh: '偏远|新疆|西藏|内蒙|青海|宁夏|海南|乡镇|村里'
  en: 'remote|islands?\b|highlands|alaska|hawaii|rural|p\.?o\.? box'
customs:
  zh: '关税|清关|海关'
  en: 'customs\b|dut(?:y|ies)|import (?:tax|fee|charge)'
tracking:
  zh: '物流|单号|追踪|(?<![退打])到哪'
  en: 'track|where.{0,5} my (?:order|parcel|package)|where.{0,12} (?:my )?(?:stuff|delivery|shipment)'
lost:
  zh: '丢[了件失]|没收到|未收到|不更新|没.{0,2}更新|没动|停滞|不动'
  en: 'lost (?:parcel|package|in|or)|(?:parcel|package|order) (?:is |was |got )?(?:lost|late)|stolen|never (?:came|arrived|showed|turned)|(?:hasn|didn).?t (?:arrive|come|move|turn)|(?:says|marked|shows) (?:as |it.s |it was )?delivered|delay|missing parcel'
not_home:
  zh: '不在家|没人收|驿站|快递柜|代收|送货上门'
  en: '(?:not|nobody|no one|won.?t be)\W{1,2}(?:\w+ ){0,2}(?:home|in\b)|missed deliver|safe place|neighbou?r|signature|sign for|redeliver|locker'
collection:
  zh: '自提|自取|门店|实体店|线下|到店|体验店'
  en: 'collect|pick(?:ing)?[- ]?(?:\w+ )?up|in[- ]store|in person|showroom|physical (?:shop|store)|visit'
damage:
  zh: '破损|损坏|碎|破了|坏[了的]|漏[液了气]|压[扁坏]|瘪|瑕疵|质量问题|发霉|变质|开线|凹|洒|裂'
  en: 'damag|broken|broke\b|crack|smash|shatter|chipped|dent|faulty|defect|torn|ripped|leak|scratch|bent|rip\b'
wrong_item:
  zh: '发错|错发|[少漏]发|少了|只[来收有到]+了?[一两\d]'
  en: 'wrong (?:item|colou?r|thing|product|one)|missing|incorrect item|only (?:got|received)'
warranty:
  zh: '保修|质保|维修|修理|能修|故障|不转|不能用|开不了机|充不[进上]'
  en: 'warrant|guarantee|repair|stopped working|won.?t (?:turn on|charge|work)|died|stopped \w+ing|covered|breaks? down'
cancel:
  zh: '取消|撤单|不想要|不要了|拍错'
  en: 'cancel|by (?:mistake|accident)|accidentally|call (?:it )?off|stop (?:my |the )?order'
amend:
  zh: '修改订单|改订单|加[一购]件|合并|一起发'
  en: '(?:chang|edit|amend|modif)\w* (?:\w+ ){0,2}order|add (?:\w+ ){0,4}to (?:my|an|the) order|combine|merge'
address:
  zh: '地址|收[货件]信息|收件人|搬家'
  en: 'address(?:es)?\b|postcode|zip code|moved house|(?:house|flat|apartment|street) number|(?:old|wrong|new) (?:house|flat|apartment)'
payment:
  zh: '[付支][款付]方式|怎么付|支付宝|微信[支付]|花呗|信用卡|银行卡|货到付款|云闪付|到付|代付|扫码'
  en: 'payment (?:method|option)|ways? to pay|pay (?:by|with|using|on)|paypal|visa\b|mastercard|amex|american express|(?:apple|google) pay|cash|bank transfer|crypto|cheque|bitcoin|debit'
instalments:
  zh: '分期|免息|白条|分.{1,3}[月期]'
  en: 'instal+ment|financ|klarna|afterpay|clearpay|affirm|pay (?:later|monthly|in \w+)|spread|split (?:the |my )?(?:pay|cost)|payment plan'
payment_failed:
  zh: '[付支][款付]?(?:失败|不了|不成功)|重复[扣支付]|扣了两'
  en: 'declin|reject|(?:charged|billed|paid|taken) (?:me )?twice|double charg|duplicate charg|payment (?:fail|error)|(?:won|didn).?t go through|pending charge'
invoice:
  zh: '发票|开.{0,2}票|专票|普票|抬头|税号|报销'
  en: 'invoice|receipt|expenses?\b|proof of purchase'
tax:
  zh: '含税|税点'
  en: 'vat\b|tax'
price_drop:
  in_place_of: [return, refund]
  zh: '价保|保价|价格保护|降价|差价|[便宜降]了\d|便宜了|买贵'
  en: 'price (?:match|drop|protect|adjust|promise|guarantee|went down|fell)|cheaper|(?:went|gone|now|it.s) on sale|(?:refund|back|get) the difference|reduced|lower price'
coupon:
  zh: '券|优惠码|折扣码|满减|叠加|红包'
  en: 'coupon|voucher|promo|discount code|codes?\b'
discount:
  zh: '优惠(?![券码])|折扣|打折|活动|便宜点'
  en: 'discount(?! code)|deals?\b|offers\b|% off|percent off'
student:
  zh: '学生|教师|军人'
  en: 'student|military|teacher|nhs|key worker|veteran|senior'
points:
  zh: '积分'
  en: 'points?\b|rewards?\b'
membership:
  zh: '会员|等级|[金银黑]卡'
  en: 'member|loyalty|vip\b|tiers?\b'
birthday:
  zh: '生日'
  en: 'birthday'
referral:
  zh: '邀请|推荐.{0,2}(?:朋友|好友)|介绍朋友|拉新'
  en: 'refer(?:ral|ring|s|\b)|invite|recommend (?:you|a friend)'
gift_card:
  zh: '礼品卡|购物卡|储值|余额'
  en: 'gift ?(?:card|voucher|certificate)|store credit|balance'
gift_wrap:
  zh: '礼[盒袋]|礼品包装|贺卡|送[人礼]'
  en: 'gift ?(?:wrap|box|note|message|receipt)|wrap|presents?\b|as a gift'
packaging:
  zh: '包装|隐私发货|保密发货'
  en: 'packaging|plastic|recycl|discreet'
sign_in:
  zh: '密码|登[录陆不]|验证码|换绑'
  en: 'password|log ?(?:in|on)|sign ?in|locked out'
register:
  zh: '注册'
  en: 'regist|sign ?up|guest|(?:create|make|need|open|without) an account'
close_account:
  zh: '注销|销号|删除.{0,3}账[号户]|销户'
  en: '(?:delet|clos|remov|eras)\w* (?:\w+ ){0,2}(?:account|data|details|profile)'
privacy:
  zh: '隐私|个人信息|泄露'
  en: 'privacy|personal (?:data|info)|gdpr|third part|my data|my (?:info|details)|advertiser'
newsletter:
  zh: '退订|短信|推送|营销|广告'
  en: 'unsubscrib|newsletter|marketing|mailing list|spam|stop (?:\w+ ){0,3}(?:e-?mail|text)'
subscription:
  zh: '订阅|定期购|周期购'
  en: 'subscription|recurring|auto-?(?:ship|renew)'
hours:
  zh: '[营工服上][业作务班]时间|客服时间|[上下]班|几点.{0,3}(?:在|有人|开|关)|在线|营业'
  en: '(?:opening|business|office|service|support|working|your) (?:hours|times)|(?:you|shop|store|lines?) (?:\w+ )?(?:open|closed?)\b|open (?:on|until|till|from)|what time|when (?:are|is|do) .{0,20}(?:open|close)'
contact:
  zh: '联系.{0,2}(?:你们|我们|方式)|客服电话|热线|拨打|人工|真人|活人'
  en: 'contact(?:ing)? (?:us|you|details)|phone (?:number|us|line)|(?:call|e-?mail|ring|reach) (?:us|you|someone)|get in touch|hotline|real person|human|(?:speak|talk) to|number (?:\w+ ){0,3}(?:call|ring)'
complaint:
  zh: '投诉'
  en: 'complain|escalat'
holiday:
  zh: '节假日|春节|过年|国庆|假期|放假'
  en: 'holiday|christmas|xmas|easter|thanksgiving'
weekend:
  zh: '周末|周[六日天]|双休'
  en: 'weekend|saturday|sunday'
restock:
  zh: '补货|缺货|没货|断货|售罄|卖[完光]|到货[通提]|有货了'
  en: 'restock|(?:out of|back in) stock|sold out|waitlist|when .{0,25}(?:available|back) again'
pre_order:
  zh: '预[售定订]|定金|尾款'
  en: 'pre-? ?order|back-? ?order'
sizing:
  zh: '尺码|码数|[偏多]大|偏小|[选穿什么]码|身高|体重'
  en: 'siz(?:e|es|ing)\b|fits?\b|measurement|runs? (?:small|big|large)'
care:
  zh: '洗|保养|缩水|[掉褪]色|起球|熨|烘干'
  en: 'wash|clean|care\b|caring|shrink|iron(?:ing)?\b|tumble|dryer|dishwasher|stain'
storage:
  zh: '保存|储存|存放|冷藏|冰箱|受潮'
  en: 'stor(?:age|ing)|fridge|refrigerat|freez'
shelf_life:
  zh: '保质期|有效期|过期|临期|生产日期|新鲜|放多久'
  en: 'expir|shelf life|best before|use by|fresh'
allergens:
  zh: '过敏|配料|成分|添加剂'
  en: 'allerg|ingredient'
authentic:
  zh: '正品|真假|假货|防伪|授权|是真的|假的|正版'
  en: 'genuine|authentic|fake|counterfeit'
custom:
  zh: '定[制做]|订做|刻字'
  en: 'personali[sz]|engrav|monogram|bespoke|custom(?:i[sz]|\b)|made to (?:order|measure)'
bulk:
  zh: '批发|团购|批量|企业采购|公司采购|大量|量大|买[得的]多|单位|员工福利'
  en: 'wholesale|bulk|trade (?:account|discount|price)|corporate|business (?:order|account|customer)|large (?:order|quantit)'
samples:
  zh: '试用|小样|试[喝吃饮]|样品|赠品'
  en: 'samples?\b|swatch|freebie|free gift'
assembly:
  zh: '安装|组装'
  en: 'assembl|install(?:ation|ing|ed|\b)|set ?up'
spares:
  zh: '配件|零件|替换|耗材'
  en: 'spare|replacement parts?|parts\b'
trade_in:
  zh: '以旧换新|回收'
  en: 'trade[- ]?in|buy ?back'
reviews:
  zh: '评价|好评|差评|晒[单图]'
  en: 'reviews?\b|ratings?\b'
origin:
  zh: '产地|哪里[产发]|发货地|仓库在'
  en: 'made in|where .{0,20}(?:made|based)|manufactur|sourced|ethic|sustainab'
