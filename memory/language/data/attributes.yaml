# What the rules can read without a language model. The first attribute that fits a clause wins.
#   label:   its name in Chinese and English
#   called:  the words that name it outright. Only these let a request to forget mean it
#   own:     wordings by which people tell it of themselves. Without one it is a passing mention
#   cue:     words that make it the topic, in a statement or in a question
#   says:    patterns that state it, with the group `value`, and perhaps `thing`, `no` and `place`
#   values:  what its values look like; one counts when a cue is near, or anywhere if `alone`
#   hints:   looser signs of it, by which a clause is picked as an answer but no fact is made
#   formal:  words with no such value or sign cannot be the answer
#   many:    it can have several values at once
#   refusal: "not X" is worth keeping by itself
#   liked:   it is a kind of preference, and takes those that match `values` or `cue`
#   needs:   a marker that the sentence must have, unless it speaks of someone, a change or an occasion
#   pinned:  it is always in the context and never evicted
# {X} stands for a phrase, {LIST} for one with commas, {HAN} for a Chinese character and {N} for a
# number. Line breaks mean nothing.

reply_style:
  label: [回复方式, reply style]
  called: '回复(?:方式|风格|习惯)|\b(?:reply|answer) style\b|\bhow (?:to|you) (?:reply|answer)\b'
  kind: procedure
  pinned: true
  many: true
  cue: 回复|说话|\b(?:repl(?:y|ies)|answers?)\b
  says:
    - (?P<value>(?:回复|回答|说话|说得?|讲)[^,，]{0,4}(?:简[短洁单]|短|详细|直接)[^,，]{0,3}|简[短洁](?:一?点|些)|长话短说|(?:别|不要|少)(?:啰嗦|废话|发表情|用表情|叫我亲|推销)|用(?:中文|英文|英语)(?:回复?|回答|跟我))
    - '\b(?P<value>keep (?:it|things|(?:your )?\w+s) (?:short|brief|simple|concise)|be (?:brief|concise|direct)|(?:short|brief|detailed) (?:answers|replies)|no (?:emojis?|small talk|upsell\w*)|(?:reply|answer|write|speak)(?: to me)? in (?:english|chinese))\b'

contact:
  label: [联系方式, way to be contacted]
  called: '联系(?:方式|偏好)|怎么联系|\bcontact (?:preference|method)s?\b|\bhow to (?:contact|reach)\b'
  kind: procedure
  pinned: true
  refusal: true
  cue: 联系|通知|找我|\b(?:contact\w*|reach|notif\w+|get in touch|get hold of)\b
  says:
    - (?P<no>别|不要|不许|请勿|不接|不方便接)[^,，]{0,4}?(?P<value>电话|短信|邮件)
    - (?:有事|只|以后)[^,，]{0,3}发(?P<value>短信|邮件|微信)
    - '\b(?P<no>never|don''?t|do not|no) (?:ever )?(?P<value>phone|call|ring|text|e-?mail)(?: me(?! [A-Z])|s\b| calls)'
    - \b(?:only|just|always) (?P<value>text|e-?mail|whatsapp) me\b
  values: 电话|短信|邮件|微信|\b(?:phone|text|sms|e-?mail|whatsapp|wechat)\b(?!@)

name:
  label: [称呼, name]
  called: '名字|姓名|称呼|小名|叫(?:什么|啥)|姓(?:什么|啥)|我是谁|\b(?:(?:first |last |full |real |sur|nick)?name|called|who i am)\b'
  hints: \b(?-i:[A-Z][a-z]+) here\b|\b(?:it's|i'm) (?-i:[A-Z][a-z]+)|我是{HAN}{2,3}$|我家{HAN}{2}
  importance: 0.9
  cue: 名字|姓名|称呼|[我猫狗他她它]叫|叫(?:什么|啥)|姓(?:什么|啥)|我是谁|\b(?:(?:sur)?name[ds]?|called|call me|who am i|who i am|address me)\b
  says:
    - (?:(?:^|(?:我|他|她|它|{PERSON})的?)名字(?:是|叫)|(?:^|我|他|她|它|{PERSON}|小名|改名?)叫做?|(?<!你)(?:叫|喊|称呼)我)(?!帮|我|你|他|她|人|了|个|快递|外卖|车|醒|去|来|等)\s*(?P<value>{HAN}{1,5}?|[A-Za-z][A-Za-z ]{1,20}?)(?:就[行好]了?|就可以了?|即可|好了|吧|啦|哦|呀|了)?$
    - 我姓(?P<value>{HAN}{1,2})$
    - '(?:(?:^|\b(?:my|his|her|its|their|whose|and|but|the|{PERSON}(?:''s)?) )(?:(?:first|last|full|real|given|family|preferred|new) )?name(?: is|''s)|\bi go by|\bcall me|(?:^|\b(?:i|he|she|it|who|{PERSON}))(?: ?(?:is|am|''s|''m))? ?(?:called|named)(?<!\bi called)(?<!he called))\s+(?!(?:back|later|at|on|when|if|tomorrow|after|before|not|wrong|the|a|an|in|please)\b)(?P<value>(?:(?:mrs?|ms|dr)\.? )?[^\s,]+(?-i:(?: [A-Z][a-z]+)?))'
    - ^(?P<value>(?-i:[A-Z][a-z]+))(?<!same)(?<!new) here$
    - '^(?:i''m|i am|this is) (?P<value>(?-i:[A-Z][a-z]+(?: [A-Z][a-z]+)?))(?: here| by the way| btw)?$'
    - \b(?:my|our) {PERSON}(?:'s| is)? (?P<value>(?-i:[A-Z][a-z]+))\b

allergy:
  label: [过敏, allergy]
  called: '过敏[原源史]?|不耐受?|忌口|不能吃|\b(?:food )?(?:allerg\w+|intoleran\w+)|\bcan.?t (?:eat|have)\b'
  hints: 疹|肿|痒|挠|急诊|拉肚子|不吃|不能吃|\b(?:rash|hives|itch\w*|swell\w*|sick|can'?t have|epipen)\b
  pinned: true
  many: true
  importance: 1
  cue: 过敏|不耐受?|忌口|不能[吃碰用沾]|[吃碰]不[了得]|避开|\b(?:allerg\w+|intoleran\w+|react\w*|can'?t (?:eat|have)|avoid|steer clear|stay away)\b
  says:
    - (?P<no>不)?对(?P<value>{LIST}?)(?=[也都还有严特很会重轻不没过])(?:也|都|还|有点|有些|严重|特别|很|会|重度|轻微){0,4}(?P<no2>不|没有?)?过敏
    - (?:^本人|^|我|他|她|它|{PERSON})(?:也|还|是|有|一?吃|一?碰|一?喝)*(?P<value>(?:(?![我他她它不没也对会很有容皮除]){HAN}){1,8}?)(?:就|会|也|都|严重)*(?:过敏|不耐受?|起疹子)
    - 一[吃碰沾喝](?P<value>{HAN}{1,6}?)就.{0,4}(?:疹|肿|痒|过敏|喘)
    - (?:不能[吃碰喝]|[吃碰喝]不[了得])(?P<value>(?![辣亏苦太]){X})
    - (?:(?P<no>not|n't|no longer) (?:\w+ )?)?\b(?:allergic|intolerant|allerg(?:y|ies)) to (?P<value>{LIST})
    - \b(?:(?P<no>no|n't have an?) )?(?!(?:an?|the|my|his|her|any|no|food|severe|bad|have|has)\b)(?P<value>(?:tree )?[a-z]+)[ -](?:allergy|intoleran(?:t|ce))\b
    - \b(?P<value>[a-z]+) (?:gives?|brings?) (?:me|him|her) (?:out in )?(?:hives|a rash)
    - \bcan'?t (?:eat|have|digest|tolerate) (?!(?:it|an?|the|been|my|this|that|them|you|any ?more)\b)(?P<value>{X})

phone:
  label: [电话, phone number]
  called: '(?:电话|手机)号码?|电话|联系方式|号码|\b(?:(?:phone|mobile|cell|telephone|contact) )?number\b|\b(?:my phone|mobile|cell)\b(?! model)'
  own: '[我他她](?:的|现在的?|新的?){0,2}(?:电话|手机|号码|联系)|(?<!更)换号|\b(?:my|his|her|our|new) (?:\w+ )?(?:number|phone|mobile|cell)\b|\b(?:reach|call|text|ring) me\b'
  formal: true
  cue: 电话|手机号|号码|尾号|[拨打].{0,2}号|联系方式|\b(?:(?:phone|mobile|cell|contact|my|new) number|reach me|my (?:mobile|cell))\b
  says: ['^(?!.*(?:订单|单号|order|tracking)).*?(?<![\w-])(?P<value>1[3-9]\d{9})(?![\w-])']
  values: (?<![\w-])\+?\(?\d[\d ()-]{5,16}\d(?![\w-])

email:
  label: [邮箱, email]
  called: '(?:电子)?邮[箱件](?:地址)?|\be-?mail(?: address)?\b'
  formal: true
  cue: 邮箱|\b(?:e-?mails?|inbox)\b
  alone: true
  values: '[\w.+-]{1,64}@[\w-]{1,64}(?:\.[\w-]{1,64})+'

tax_number:
  label: [税号, tax number]
  called: '税号|纳税人识别号|(?:统一社会)?信用代码|\b(?:tax|vat) (?:number|no|id)\b'
  formal: true
  cue: 税号|纳税人识别号|信用代码|\b(?:tax|vat) (?:number|no|id)\b
  says:
    - (?:税号|纳税人识别号|信用代码)(?:是|为|[改换][成为]?|[:：])?\s*(?P<value>(?=[A-Za-z]*\d)[0-9A-Za-z]{15,20})
    - \b(?:tax|vat) (?:number|no\.?|id)(?:\sis(?:\snow)?|:)? (?P<value>(?=[A-Za-z-]*\d)[0-9A-Za-z-]{5,25})

invoice_title:
  label: [发票抬头, invoice name]
  called: '(?:发票)?抬头|开票(?:信息|资料)?|发票|\b(?:invoic\w+|billing)(?: (?:name|title|company))?\b|\bcompany name\b'
  own: '抬头(?:是|[:：])|[票头](?:一般|都|就)?开给|\b(?:go(?:es)? to|made out to|name is|under)\b'
  formal: true
  cue: 抬头|开票|发票|报销|\b(?:invoices?|billed|receipts?|company name)\b
  says:
    - 抬头(?:一般|以后|现在|都|就|要|请|还是|统一)*(?:是|写|开|用|填|[改换][成为]?|[:：])\s*(?P<value>(?![错反漏好不得了]){X})
    - 票(?:一般|以后|都|就)*开给?(?P<value>(?![错好票不了的具]){X})
    - \b(?:invoices?|receipts?)\b.{0,25}?\b(?:to|under|name is) (?P<value>{X})

birthday:
  label: [生日, birthday]
  called: '生日|出生(?:日期|年月)?|\b(?:birthday|bday|(?:date of )?birth(?: ?date)?|dob|born)\b'
  formal: true
  cue: 生日|出生|\b(?:birthday|bday|born|birth|dob)\b
  values: &day |-
    [\d一二三四五六七八九十]{1,3}\s*月份?(?:\s*[\d一二三四五六七八九十]{1,3}\s*[日号]?)?|
    \b(?:\d{1,2}(?:st|nd|rd|th)? (?:of )?)?(?:january|february|march|april|(?-i:May)|june|july|august|september|october|november|december)(?: (?:the )?\d{1,2}(?:st|nd|rd|th)?\b)?|
    前天|昨天|今天|\b(?:the day before yesterday|yesterday|today)\b

warranty:
  label: [保修期, warranty]
  called: '保修期?|质保期?|\b(?:warranty|guarantee)\b'
  cue: 保修|质保|过保|\b(?:warranty|guarantee|cover(?:ed|age)?)\b
  says:
    - ^(?:[这那]个?|我的)?(?P<thing>(?:(?!了){HAN}){0,6}?)的?(?:保修|质保)期?(?:是|有|为)?(?P<value>[\d一二两三四五六半十]+\s*(?:年|个月))
    - '(?:\bthe (?P<thing>[a-z]+)''s |\b)(?:warranty|guarantee) (?:is|lasts|runs)(?: for)? (?P<value>\w+ (?:years?|months?))'
    - (?:\bthe (?P<thing>[a-z]+) |\bit )(?:has|came with|comes with) an? (?P<value>\w+[ -](?:year|month)) (?:warranty|guarantee)

bought:
  label: [购买时间, date bought]
  called: '购买(?:时间|日期)|什么时候买|\b(?:purchase date|when i (?:bought|got))\b'
  cue: 什么时候买|几月买|\bwhen\b.{0,20}\b(?:buy|bought)\b
  says:
    - ^我?的?(?:[这那][个台把只])?(?P<thing>(?:(?![我是在]){HAN}){1,6}?)是?我?在?(?P<value>{VALUES})买的
    - 我是?在?(?P<value>{VALUES})买[的了](?:一?[个台把只])?(?P<thing>{HAN}{1,6})
    - \b(?:bought|purchased|got) (?:the|my|an?|this|that) (?P<thing>[a-z ]{2,25}?) (?:in |on |back in |last )?(?P<value>{VALUES})
    - \b(?:the|my) (?P<thing>[a-z ]{2,25}?) was (?:bought|purchased) (?:in |on )?(?P<value>{VALUES})
  values: *day

arrived:
  label: [到货时间, date of arrival]
  called: '到货(?:时间|日期)|\b(?:arrival date|when it (?:arrived|came))\b'
  importance: 0.3
  cue: 哪天到的|什么时候到的|\bwhen did\b.{0,25}\b(?:arrive|come)\b
  says:
    - ^(?:我的)?(?P<thing>(?:(?![我是它]){HAN}){0,6}?)它?是?(?P<value>{VALUES})[就才刚]?(?:收|送)?到[的了货]
    - \b(?:(?:the|my) (?P<thing>[a-z ]{2,25}?)|it|they) (?:arrived|came|was delivered) (?:on |in )?(?P<value>{VALUES})
  values: *day

height:
  label: [身高, height]
  called: '身高|多高|\b(?:height|tall)\b'
  own: '身高|个子|^[我他她]\S{2,6}$|\b(?:height|tall)\b'
  formal: true
  cue: 身高|多高|个子|\b(?:height|tall)\b
  says: ['(?:我|他|她)(?P<value>1[4-9]\d(?:\s*cm)?|一米[五六七八九]\S?)$']
  values: \b(?:[5-9]\d|1\d\d|2[01]\d)(?:\s*(?:cm|厘米|公分))?(?![\d斤]|\s*(?:kg|公斤))|一米\S\S?|\b1\.\d\d?\s*[m米]?|\b[4-7]\s*(?:'|ft|foot)\s*\d{0,2}

weight:
  label: [体重, weight]
  called: '体重|多重|多少斤|\b(?:weigh[ts]?)\b'
  own: '体重|[我他她](?:现在|才|有|大概)*\s*\d|\b(?:weighs?|my weight)\b'
  formal: true
  cue: 体重|多重|多少斤|几斤|[我他她].{0,6}\d\s*(?:斤|公斤|kg)|\b(?:weighs?|weight)\b
  values: '{N}\s*(?:斤|公斤|kg|kilos?|lbs?|pounds|stone)'

age:
  label: [年龄, age]
  called: '年龄|年纪|几岁|多大了|岁数|\b(?:age|how old)\b'
  formal: true
  cue: 几岁|多大了|年龄|年纪|岁|\b(?:how old|age|years? old|months? old|turn(?:ed|s|ing))\b
  values: '[\d一二两三四五六七八九十]{1,3}\s*周?岁半?|\b\w+[ -](?:years?|months?)[ -]old\b|(?<=turned )\w+'

ring_size:
  label: [戒指尺寸, ring size]
  called: '戒指(?:尺寸|尺码|号)|指围|戒圈|\bring sizes?\b'
  own: '穿|脚|腰围|[我他她](?:的.{0,4})?(?:尺?码|号|鞋子?)(?:数)?是|[我他她]的?(?:鞋|尺)码|\b(?:wears?|takes?|(?:my|his|her|\w+.s) (?:\w+ )?(?:sizes?|shoes|feet|waist)|(?:.m|am|.s|is) (?:\w+ )?(?:an?|size)|sizes? is)\b|戴|指围'
  formal: true
  cue: 戒指|指围|戒圈|\brings?\b
  values: \b\d{1,2}(?:\.5)?号?(?!\d)|(?<=size )[a-z]\b

trouser_size:
  label: [裤子尺码, trouser size]
  called: '裤子?的?(?:尺码|尺寸|码数?)|腰围|\b(?:(?:trousers?|pants|jeans|waist) sizes?|waist)\b'
  own: '穿|脚|腰围|[我他她](?:的.{0,4})?(?:尺?码|号|鞋子?)(?:数)?是|[我他她]的?(?:鞋|尺)码|\b(?:wears?|takes?|(?:my|his|her|\w+.s) (?:\w+ )?(?:sizes?|shoes|feet|waist)|(?:.m|am|.s|is) (?:\w+ )?(?:an?|size)|sizes? is|(?:up|down) to)\b'
  formal: true
  cue: 裤|腰围|\b(?:trousers|pants|jeans|waist|shorts|leggings|chinos)\b
  values: (?<![\w.])(?:W?[234]\d(?:\s*[x/]\s*L?\d\d)?(?![\d岁天元块号])|{LETTERS})

shoe_size:
  label: [鞋码, shoe size]
  called: '鞋子?的?(?:尺码|尺寸|码数?|号)|穿?(?:多大|几|多少)码?的?鞋|脚多大|\b(?:shoe|boot|foot|trainer|sneaker)s? sizes?\b|\bsize (?:of )?(?:my )?(?:shoes|feet)\b'
  own: '穿|脚|腰围|[我他她](?:的.{0,4})?(?:尺?码|号|鞋子?)(?:数)?是|[我他她]的?(?:鞋|尺)码|\b(?:wears?|takes?|(?:my|his|her|\w+.s) (?:\w+ )?(?:sizes?|shoes|feet|waist)|(?:.m|am|.s|is) (?:\w+ )?(?:an?|size)|sizes? is|(?:up|down) to)\b'
  formal: true
  cue: 鞋|靴|脚|\b(?:shoes?|boots?|sneakers?|trainers?|sandals?|heels|slippers|loafers|feet|foot|footwear|cleats)\b
  says:
    - (?:穿|是)\s*(?P<value>(?:3[3-9]|4[0-7])(?:\.5)?)\s*(?:码|号|的|了|$)
  values: (?<![\w.$¥])(?:(?:UK|US|EU) ?)?(?:[1-4]\d|[2-9])(?:\.5)?(?![\d%岁天元块个双年月周点公k]|\.\d|\s*(?:pairs?|years?|days?|weeks?|months?|times|miles)\b)

size:
  label: [衣服尺码, clothing size]
  called: '(?:衣服|上衣|服装)的?(?:尺码|尺寸|码数?)|\b(?:clothing|clothes|shirt|dress|top) sizes?\b'
  own: '穿|脚|腰围|[我他她](?:的.{0,4})?(?:尺?码|号|鞋子?)(?:数)?是|[我他她]的?(?:鞋|尺)码|\b(?:wears?|takes?|(?:my|his|her|\w+.s) (?:\w+ )?(?:sizes?|shoes|feet|waist)|(?:.m|am|.s|is) (?:\w+ )?(?:an?|size)|sizes? is|(?:up|down) to)\b'
  formal: true
  cue: |-
    尺码|码数|[多大么啥几个少]码|[么啥个大]号|穿|上衣|衣服|衬衫|衬衣|T恤|外套|卫衣|毛衣|裙|羽绒服|
    \b(?:sizes?|wears?|wearing|shirts?|t-shirts?|tees?|tops?|jackets?|hoodies?|sweaters?|jumpers?|coats?|dress(?:es)?|clothes|clothing)\b
  says:
    - '\b(?:i''m|i am|he''s|she''s|is) (?:now |usually |normally |actually |always )?(?:an? )(?P<value>{LETTERS}|(?:extra[ -])?(?:small|medium|large))(?: now| in\b.{0,300}| these days)?$'
    - \b(?:moved|gone|went|sized|dropped) (?:up|down) to (?:an? |size )*(?P<value>{LETTERS}|(?:extra[ -])?(?:small|medium|large))\b
    - (?P<value>{LETTERS})\s*[码号]
  values: '{LETTERS}|\b(?:extra[ -])?(?:small|medium|large)\b(?! [a-z]*[^w\W]\b(?<!in)(?<!for)(?<!these)(?<!please))|[加特]?[大中小均][号码]|(?<=size )\d{1,3}\b|(?<=穿)\s?1\d[05]'

carrier:
  label: [快递, carrier]
  called: '快递(?:公司|偏好)|(?:常|爱|喜欢)用?的快递|\b(?:couriers?|carriers?|shipping (?:company|preference))\b'
  own: '(?<!不)喜欢|偏好|最好|只[用要发走]|都[用发走]|(?:快递|物流|付款|支付)(?:就|都|请)?[走用](?!.{0,100}或)|\b(?:prefer\w*|best|rather|only|i (?:use|pay)|favou?rite)\b'
  formal: true
  cue: 快递|物流|[发走用]哪家|哪家[送发寄]|\b(?:couriers?|carriers?|ship(?:ping|s|ped)? (?:\w+ )?(?:with|by|via|company|service)|delivery (?:company|service|firm))\b
  alone: true
  refusal: true
  values: '顺丰|[圆中申]通|韵达|极兔|京东(?:快递|物流)?|邮政|德邦|百世|\b(?:EMS|SF(?: Express)?|(?-i:UPS)|USPS|FedEx|DHL|DPD|Evri|Hermes|Royal Mail|Yodel|GLS|Parcelforce|Canada Post|Purolator|Australia Post)\b'

payment:
  label: [付款方式, way to pay]
  called: '(?:付款|支付)(?:方式|习惯)|怎么付款?|\b(?:payment(?: method| preference)?|how i pay)\b'
  own: '(?<!不)喜欢|偏好|最好|只[用要发走]|都[用发走]|(?:快递|物流|付款|支付)(?:就|都|请)?[走用](?!.{0,100}或)|\b(?:prefer\w*|best|rather|only|i (?:use|pay)|favou?rite)\b'
  formal: true
  cue: 付款|支付|付钱|结账|怎么付|[用拿]\S{1,5}付|\b(?:pay(?:ing|ment|s)?|checkout|check out)\b
  refusal: true
  says: ['(?:用|走|\b(?:use|using|with|to) )(?P<value>支付宝|花呗|云闪付|PayPal|Apple Pay|Google Pay|Klarna|Venmo)']
  values: '支付宝|微信|花呗|白条|云闪付|信用卡|银行卡|货到付款|\b(?:PayPal|Apple Pay|Google Pay|Alipay|WeChat(?: Pay)?|Klarna|Venmo|Amex|Visa|Mastercard|(?:credit|debit|gift) card|bank transfer|cash)\b'

delivery_time:
  label: [收货时间, delivery time]
  called: '(?:收货|配送|送货)时间|什么时候在家|\b(?:delivery (?:times?|hours|slot)|when i.?m (?:at )?home)\b'
  own: '在家|有人|方便|才能?[收签]|\b(?:home|only|can)\b'
  cue: |-
    收货|收快递|收件|签收|在家|有人|派送|配送|送货|[再才]送|时间段|方便收|
    \b(?:deliver(?:y|ies|ed)?|(?:am|'m|be|only|is|'s|get) (?:at )?home|receive|take (?:in )?parcels|sign for)\b
  refusal: true
  values: |-
    (?:(?:周末|工作日|(?:周|星期|礼拜)[一二三四五六日天]|[上下中]午|[早晚]上|白天|傍晚|[\d一二三四五六七八九十]{1,2}点半?(?:以?[后前]|之[后前])?)\s*)+|
    \b(?:(?:weekends?|weekdays?|(?:mon|tues|wednes|thurs|fri|satur|sun)days?|mornings?|afternoons?|evenings?|(?:after|before) (?:noon|\d{1,2}(?::\d\d)? ?(?:[ap]m)?))\b ?)+

address:
  label: [收货地址, delivery address]
  called: '(?:收货|家庭|配送)?[地住]址|住(?:在)?哪[儿里]?|\b(?:(?:home|delivery|shipping|street|postal) )?address(?:es)?\b|\bwhere i live\b'
  own: '(?:[我他她](?:家|们)?的?|新|收货|常用|默认)(?:收货|新)?地址(?:现在|已经)?(?:是|在|[:：])|\b(?:my|our|his|her|new) (?:\w+ )?address\b'
  importance: 0.7
  cue: |-
    [地住]址|[寄送发放](?:到|去|往|在)?哪[儿里]?(?!家)|往哪|收货地|寄(?!东西)|\b(?:address|where\b.{0,40}\b(?:deliver|ship|sen[dt]|leave|go)\w*|deliver\w*|parcels?|packages?)\b
  says:
    - 地址(?:现在|以后|已经|还|也|就|要|帮我|请)*(?:是|在|为|写|填|用|[改换](?:成|为|到)?了?|[:：])\s*(?P<value>(?![错反漏不得下为到]|成(?!都)|一下)(?:{X}))
    - (?P<no>别|不要|不用)?再?(?:寄|送|发|放)(?:到|去|往|在)?我?(?P<value>公司|单位|办公室|学校|宿舍|家里?|老家|门卫室?|前台|门口|(?:\S{0,4})?(?:驿站|快递柜|丰巢|物业))(?!人|的)
    - (?P<no>别|不要|不用)?再?(?:寄到|送到|寄往|寄去|[都就改]寄)(?P<value>(?![了的时后货])(?:{X}))
    - \baddress (?:is now|is|has changed to|to|will be)[:]? (?P<value>{X})
    - '(?:\b(?P<no>don''?t|never|not|stop) (?:\w+ )?)?\b(?:deliver|ship|send|sent|leave|left|go(?!t))\w*\b(?: \w+){0,4}? (?:to|at|with|in|on) (?:the |my |our )?(?!(?:me|us|you|be|get|see|buy|order|know)\b)(?P<value>{X})'
    - \b(?:deliver|ship|send)\w* (?:\w+ ){0,2}(?P<value>home)\b
  needs: habit
  values: 公司|单位|办公室|学校|宿舍|家里|\b(?:home|office|work)\b

city:
  label: [居住地, place of residence]
  called: '住(?:在)?(?:哪[儿里]?|的?地方)|(?:所在|居住|哪个)?的?城市|居住地|所在地|住址|哪里人|\b(?:where i (?:live|am(?: based)?)|(?:city|town)(?: i live)?|location)\b'
  formal: true
  importance: 0.7
  cue: 住|城市|哪里人|在哪|搬|\b(?:liv(?:e|es|ing)|city|town|based|located|mov(?:e|ed|ing)|where am i)\b
  says:
    - (?P<no>不)?(?:(?:^|(?<=[我他她们家也还都直在前爸妈姐哥不儿子]))住在?|定居在?|搬家?(?:到|去|来|回)了?|人在|(?<![商卖买店厂])家在|坐标)(?![了的着院得])(?P<value>{X}?)(?:这边|那边|住|定居|生活|工作|上班)?$
    - (?:我|他|她|{PERSON})(?:现在|目前|一直)?在(?P<value>(?P<place>{HAN}{2,4}?))(?:这边|生活|定居|上班|工作|上学|读书)$
    - '(?:\b(?P<no>don''?t|no longer|not) )?\b(?:(?:live|lives|living|based|located|settled) (?:\w+ )?in|(?:moved|relocated)(?! (?:up|down) to (?-i:[a-z]))(?: \w+){0,3}? to) (?P<value>(?!(?:an?|size|(?-i:(?:the|your|another) [a-z]+))\b|{LETTERS}){X})'
    - '\b(?:i''m|i am|we''re|we are|he''s|she''s) (?:now |still |up |down |over |out |here )*in (?P<value>(?-i:[A-Z][a-z]+(?: [A-Z][a-z]+)?))'
    - ^我(?:现在|目前)?在(?P<value>(?P<place>{HAN}{2,4}))$

skin:
  label: [肤质, skin type]
  hints: 湿疹|皮炎|痤疮|长痘|红血丝|\b(?:acne|eczema|psoriasis|dermatitis|rosacea|vitiligo)\b
  called: '肤质|皮肤(?:状况|问题|类型)?|\bskin(?: type| condition)?\b'
  formal: true
  cue: 肤质|皮肤|[么啥]皮|\bskin\b
  alone: true
  values: (?:混[油干合]|[油干])皮|敏感[肌皮]|痘痘?肌|(?:混合|[油干中])性(?=皮|肤|肌|的|$)|\b(?:oily|dry|sensitive|combination|acne-prone)(?= skin)|(?<=skin is )\w+

diet:
  label: [饮食习惯, diet]
  called: '饮食(?:习惯|偏好)?|\bdiet(?:ary)?(?: needs| requirements| restrictions)?\b'
  importance: 0.8
  cue: 饮食|忌口|吃素|吃肉|\b(?:diet\w*|meat)\b
  alone: true
  values: 吃素|纯素|素食|清真|生酮|控糖|\b(?:vegan|vegetarian|pescatarian|halal|kosher|keto|gluten[- ]free|dairy[- ]free|coeliac|celiac)\b

device:
  label: [手机型号, phone model]
  called: '手机型号|机型|用(?:什么|啥|的)手机|\b(?:phone model|(?:what|which) phone i (?:have|use)|handset)\b'
  cue: 手机(?!号)|机型|钢化膜|\b(?:phone(?! number)|handset)\b
  alone: true
  values: |-
    (?:(?:iPhone|苹果(?=\s?\d)|华为|小米(?![粥椒辣])|红米|荣耀|一加|三星|OPPO|vivo|Pixel|Galaxy|Samsung|OnePlus|Xiaomi|Huawei|Mate(?=\s?\d))\s?)+
    (?:(?:[a-z]{0,5} ?\d{1,3}[a-z]?|SE|XR)(?: ?(?:Pro|Max|Plus|Ultra|mini))*)?

job:
  label: [职业, job]
  called: '职业|工作|做什么的|\b(?:job|occupation|profession|for a living|for work)\b'
  hints: 上班|夜班|\b(?:work|shifts?|i'm an? \w{4,})\b
  cue: 职业|工作是|做什么的|干什么的|干啥的|哪一?行|\b(?:job|occupation|profession|for a living|for work)\b
  says:
    - 我是一?[个名位]?(?P<value>{HAN}{0,5}(?:师|员|医生|护士|学生|司机|会计|警察|教练))$
    - \b(?:i work as|my job is) (?:an? )?(?P<value>{X})
    - \bi(?:'m| am) an? (?P<value>(?:\w+ )?(?:nurse|teacher|doctor|student|engineer|driver|chef|developer|designer|lawyer|accountant))\b

# These four are never made into facts by rule. They are here to be asked for, or forgotten.
health:
  label: [健康状况, health]
  called: '身体(?:状况|情况)?|健康(?:状况|情况)?|病[情史]?|吃的?药|用药|\b(?:health|medical|medications?|meds|conditions?|illness|diagnosis)\b'
  cue: 身体|健康|病|吃的?药|用药|\b(?:health|medical|medication|meds|condition|illness)\b
  hints: 孕|病|症|炎|手术|药|血[压糖]|\b(?:pregnan\w+|diagnos\w+|diabet\w+|asthma|eczema|surgery|flares?|pills?|i'm on \w{6,}|i take)\b

budget:
  label: [预算, budget]
  called: '预算|花多少钱?|价位|\b(?:budget|price range|how much i \w+(?: to)?(?: spend| pay)?)\b'
  cue: 预算|\bbudget\b
  hints: (?:预算|最多|顶多|不超过|以内|封顶).{0,4}\d|\d.{0,3}以内|\b(?:budget|spend|afford)\b.{0,20}\d

employer:
  label: [工作单位, employer]
  called: '工作单位|公司|单位|在哪[儿里]?(?:上班|工作)|\b(?:employer|workplace|where i work|who i work for)\b'
  cue: 我的?(?:公司|单位)|在哪上班|\b(?:employer|my company|where i work)\b
  hints: 在.{2,20}(?:上班|工作)|\bwork (?:at|for)\b

school:
  label: [学校, school]
  called: '学校|幼儿园|在哪[儿里]?(?:上学|读书)|\b(?:school|college|university)\b'
  cue: 学校|幼儿园|\b(?:school|college|university)\b
  hints: 小学|中学|大学|幼儿园|\b(?:primary|elementary|academy|high school|college|university)\b

pet:
  label: [宠物, pet]
  called: '宠物|\bpets?\b'
  hints: 猫|狗|犬|[英美]短|布偶|暹罗|柯基|金毛|泰迪|柴|边牧|比熊|哈士奇|拉布拉多|兔|仓鼠|龟|鹦鹉|\b(?:cat|dog|pup\w*|kitten|rabbit|hamster|terrier|retriever|spaniel)s?\b
  many: true
  refusal: true
  cue: 宠物|养[了的着]|品种|\b(?:pets?|breed|animals?)\b
  says:
    - (?P<no>不|没有?)?养[了的着]?是?(?:[一两三]?[只条个])?(?P<value>(?![生成胃颜护肤]){X})
    - \b(?:i|we)(?:'ve)? (?:(?P<no>don'?t|no longer) )?(?:have|got|have got|own|adopted) (?:an?|two|three) (?P<value>(?:[\w-]+ ){0,3}?(?:cat|dog|puppy|kitten|rabbit|hamster|parrot|retriever|labrador|beagle|poodle|corgi|terrier|spaniel|collie|husky)s?)\b

colour:
  label: [颜色, colour]
  called: '颜色|\bcolou?rs?\b'
  formal: true
  liked: true
  cue: 颜色|[么啥个]色|色系|\b(?:colou?rs?|shades?)\b
  values: '[红橙黄绿青蓝紫黑白灰粉棕驼杏米金银]色|[墨藏军深浅天酒][绿青蓝红灰]|卡其|\b(?:red|orange|yellow|green|blue|purple|black|white|gr[ae]y|pink|brown|beige|navy|teal|olive|burgundy)\b(?! (?:tea|coffee|wine|chocolate|rice))'

drink:
  label: [饮品, drink]
  called: '饮[品料]|喝(?:什么|啥)|\b(?:drinks?|what i drink)\b'
  liked: true
  cue: 喝|咖啡|茶|饮料|饮品|烘焙|\b(?:drinks?|drinking|coffee|tea|roast|brew|beans|thirsty)\b
  values: 美式|拿铁|摩卡|[深浅中]烘|乌龙|普洱|龙井|奶|酒|可乐|\b(?:americano|latte|espresso|cappuccino|mocha|decaf|matcha|oolong|milk|wine|beer|juice|flat white)s?\b

food:
  label: [口味, food]
  called: '口味|食物|吃(?:什么|啥)|\b(?:foods?|what i eat)\b'
  liked: true
  cue: 吃|口味|零食|饿|\b(?:eat(?:ing)?|food|flavou?rs?|snacks?|hungry|starving|dinner|lunch)\b
  values: 火锅|辣|甜|香菜|烧烤|海鲜|巧克力|\b(?:hot ?pot|spicy|pizza|sushi|noodles|chocolate|curry|pasta|cilantro|coriander)\b

material:
  label: [面料, material]
  called: '面料|材质|\b(?:fabrics?|materials?)\b'
  liked: true
  cue: 面料|材质|料子|\b(?:fabrics?|materials?)\b
  values: 羊毛|羊绒|棉|真丝|亚麻|化纤|涤纶|皮革|真皮|\b(?:wool\w*|cotton|silk|linen|polyester|leather|cashmere|denim|nylon|synthetics?)\b

scent:
  label: [香味, scent]
  called: '香[味型调]|\b(?:scents?|fragrances?)\b'
  liked: true
  cue: 香[味型调水]|味道|\b(?:scents?|scented|fragrances?|smells?|perfume)\b
  values: 薰衣草|茉莉|柑橘|檀香|\b(?:lavender|vanilla|citrus|sandalwood|jasmine|unscented)\b

preference:
  label: [喜好, preference]
  called: '喜好|偏好|爱好|喜欢(?:什么|啥)|\b(?:preferences?|likes|dislikes|tastes?|what i (?:like|love))\b'
  many: true
  refusal: true
  cue: 喜欢|偏好|喜好|爱好|讨厌|最爱|\b(?:like|love|prefer\w*|favou?rite|hate|dislike|enjoy|stand)\b
  says:
    - (?:(?P<no>不太?|不怎么|不再|再也不)(?:喜欢|爱|想要)|(?P<no2>讨厌|受不了|不能接受|吃不了|吃不惯|喝不惯|戒了|从不|(?<![吃喝穿])不(?=[吃喝穿])))(?:[吃喝穿用买])?(?P<value>{X})
    - (?:喜欢|偏爱|偏好|钟爱|最爱|[只就超]爱|爱(?=[吃喝穿用看])|(?:只|常|改|习惯|一直|都|一般|平时|现在)(?=[吃喝](?![不了完光掉])))上?(?:的{HAN}{0,3}是)?(?:[吃喝穿用买])?(?P<value>{X})
    - ^(?:我对?)?(?P<value>{HAN}{1,8}?)我?(?:是真的?|实在|真的?|现在|也|都)*(?P<no>受不了|不喜欢|不感兴趣)了?$
    - \b(?P<no>(?:don'?t|do not|doesn'?t|no longer|never) (?:really |much )?(?:like|love|enjoy|wear|eat|drink)s?|can(?:'?t|not) (?:stand|bear)|hates?|dislikes?|not (?:a (?:big )?fan of|keen on|into)|gone off) (?P<value>{LIST})
    - '(?<!would )(?<!''d )\b(?:(?:i|we|he|she|{PERSON}) (?:\w+ly |just |also |do |still |now |always |much )*(?:like|love|prefer|enjoy|adore)s?|(?:big|huge|a) fan of|favou?rite(?: \w+)? is|(?:''m|''s|am|is) (?:really )?into|(?:only|always|usually|now|i) (?:drink|eat)s?) (?:to (?:eat|drink|wear) |eating |drinking |wearing )?(?P<value>{LIST})'
    - ^(?:loves?|prefers?) (?P<value>{X})
    - ^(?P<no>no) (?P<value>[a-z ]{3,20}?) (?:please|for me)$
