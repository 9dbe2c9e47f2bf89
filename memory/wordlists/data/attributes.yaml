# The attributes that are known by name, and the wordings by which rules learn them with no model.
# Each is shown by its name in the language files' section `attribute`.
#   called:  the words that name it outright
#   cue:     words that make it the topic, in a statement or in a question
#   values:  what its values look like
#   hints:   looser signs of it, by which a clause is picked as an answer
#   formal:  words with no such value or sign cannot be the answer
#   many:    it can have several values at once
#   refusal: "not X" is worth keeping by itself
#   liked:   it is a kind of preference, and takes those that match `values` or `cue`
#   pinned:  it is always in the context and never evicted
# Rules learn it only through these three. Each must match all of a clause after its subject.
#   detail:  the form of the value in "my <called> is <value>"
#   says:    wordings, with the group `value`, and perhaps `no`, `thing`, `place` and `me`
#   usually: wordings that count only beside a word such as "always", or "this once"
# {LIST} stands for a phrase and {LAZY_LIST} for the shortest that fits, {HAN} for a Chinese character,
# {NAME} for capitalised words and {N} for a number. lexicon.py has the rest. Line breaks mean nothing.

reply_style:
  called: '回复(?:方式|风格|习惯)|\b(?:reply|answer) style\b|\bhow (?:to|you) (?:reply|answer)\b'
  kind: procedure
  pinned: true
  many: true
  cue: 回复|说话|\b(?:repl(?:y|ies)|answers?)\b
  says:
    - (?P<value>(?:回复|回答|说话)(?:请|尽量)?(?:简[短洁单]|短|详细|直接)(?:一?点|些)?|简[短洁](?:一?点|些)|长话短说|(?:别|不要|少)(?:啰嗦|废话|[发用]表情|叫我亲|推销)|用(?:中文|英文|英语)(?:回复?|回答)我?)
    - '(?:prefers? |likes? )?(?P<value>keep (?:it|things|(?:your )?(?:answers|replies)) (?:short|brief|simple|concise)|be (?:brief|concise|direct)|(?:short|brief|concise|detailed) (?:answers|replies)|no (?:emojis?|small talk)|(?:reply|answer|write)(?: to me)? in (?:english|chinese))'

contact:
  called: '联系(?:方式|偏好)|怎么联系|\bcontact (?:preference|method)s?\b|\bhow to (?:contact|reach)\b'
  kind: procedure
  pinned: true
  refusal: true
  cue: 联系|通知|找我|\b(?:contact\w*|reach|notif\w+|get in touch|get hold of)\b
  values: 电话|短信|邮件|微信|\b(?:phone|text|sms|e-?mail|whatsapp|wechat)\b(?!@)
  says:
    - (?P<no>别|不要|不许|请勿|不接|不方便接)再?(?:给我)?[打发]?(?P<value>电话|短信|邮件)(?:给我)?
    - '(?P<no>never|don''t|do not) (?:ever )?(?P<value>phone|call|ring|text|e-?mail) me(?: again)?'
  usually:
    - (?:有事)?(?:给我)?[发用](?P<value>{VALUES})(?:联系我?)?
    - '(?:(?:contact|reach) me (?:by|on|via) (?=\w{3,8}$)|(?=\w{3,8} me$))(?P<value>{VALUES})(?: me)?'

name:
  called: '名字|姓名|称呼|小名|叫(?:什么|啥)|姓(?:什么|啥)|我是谁|\b(?:(?:first |last |full |real |sur|nick)?name|called|who i am)\b'
  hints: \b(?-i:[A-Z][a-z]+) here\b|\b(?:it's|i'm) (?-i:[A-Z][a-z]+)|我是{HAN}{2,3}$|我家{HAN}{2}
  importance: 0.9
  cue: 名字|姓名|称呼|[我猫狗他她它]叫|叫(?:什么|啥)|姓(?:什么|啥)|我是谁|\b(?:(?:sur)?name[ds]?|called|call me|who am i|who i am|address me)\b
  detail: '{NAME}|(?-i:[a-z]{2,15})(?<!ed)(?<!ing)|{HAN}{2,4}'
  says:
    - (?:名字)?(?:叫我|叫做?(?![个你他她人]|.{2,4}来$)|姓)\s?(?P<value>{HAN}{1,4}|{NAME})
    - (?:(?:you can )?(?P<me>call me)|go(?:es)? by|(?:am|is|'s|'m) (?:called|named)) (?P<value>{NAME})
    - ha(?:ve|s) an? (?P<of>{PERSON}) (?:called|named) (?P<value>{NAME})

allergy:
  called: '过敏[原源史]?|不耐受?|忌口|不能吃|\b(?:food )?(?:allerg\w+|intoleran\w+)|\bcan.?t (?:eat|have)\b'
  hints: 疹|肿|痒|挠|急诊|拉肚子|不吃|不能吃|\b(?:rash|hives|itch\w*|swell\w*|sick|can'?t have|epipen)\b
  pinned: true
  many: true
  importance: 1
  cue: 过敏|不耐受?|忌口|不能[吃碰用沾]|[吃碰]不[了得]|避开|\b(?:allerg\w+|intoleran\w+|react\w*|can'?t (?:eat|have)|avoid|steer clear|stay away)\b
  detail: '{LIST}'
  # These end an allergy. `allergies.yaml` has the words that tell of one.
  says:
    - (?P<no>不)对(?P<value>{LAZY_LIST})(?:过敏|不耐受)
    - 对(?P<value>{LAZY_LIST})(?:也|都|还|是|已经){0,4}(?P<no>不|没有?)(?:过敏|不耐受)
    - (?P<no>not|no longer) (?:allergic|intolerant) to (?P<value>{LIST})
    - '(?P<no>do(?:es)?(?:n''t| not)|no longer) (?:ha(?:ve|s)|suffers? from) (?:an? )?{DEGREE}(?:food )?(?:allerg(?:y|ies)|intolerance) to (?P<value>{LIST})'
    - '(?P<no>do(?:es)?(?:n''t| not)|no longer) (?:ha(?:ve|s)|suffers? from) (?:an? )?{DEGREE}(?P<value>{LAZY_LIST}) (?:allerg(?:y|ies)|intolerance)(?: and .{1,200})?'
    - (?P<no>not|no longer) (?P<value>[a-z]{3,12})[ -]intolerant
    - '(?P<no>not|do(?:es)?(?:n''t| not) have|没有) ?(?:a )?(?P<value>co?eliac|乳糜泻)(?: disease)?'

phone:
  called: '(?:电话|手机)号码?|电话|联系方式|号码|\b(?:(?:phone|mobile|cell|telephone|contact) )?number\b|\b(?:my phone|mobile|cell)\b(?! model)'
  formal: true
  cue: 电话|手机号|号码|尾号|[拨打].{0,2}号|联系方式|\b(?:(?:phone|mobile|cell|contact|my|new) number|reach me|my (?:mobile|cell))\b
  values: (?<![\w-]){POSSIBLE_PHONE}(?![\w-])
  detail: '{POSSIBLE_PHONE}'

email:
  called: '(?:电子)?邮[箱件](?:地址)?|\be-?mail(?: address)?\b'
  formal: true
  cue: 邮箱|\b(?:e-?mails?|inbox)\b
  values: '{EMAIL}'
  detail: '{VALUES}'

tax_number:
  called: '税号|纳税人识别号|(?:统一社会)?信用代码|\b(?:tax|vat) (?:number|no|id)\b'
  formal: true
  cue: 税号|纳税人识别号|信用代码|\b(?:tax|vat) (?:number|no|id)\b
  detail: (?=[A-Z-]{0,20}\d)[0-9A-Z-]{5,25}

invoice_title:
  called: '(?:发票)?抬头|开票(?:信息|资料)?|发票|\b(?:invoic\w+|billing)(?: (?:name|title|company))?\b|\bcompany name\b'
  formal: true
  cue: 抬头|开票|发票|报销|\b(?:invoices?|billed|receipts?|company name)\b
  detail: '{HAN}{2,30}(?:公司|工作室|中心)|{NAME} (?:ltd|limited|inc|llc|gmbh)'

birthday:
  called: '生日|出生(?:日期|年月)?|\b(?:birthday|bday|(?:date of )?birth(?: ?date)?|dob|born)\b'
  formal: true
  cue: 生日|出生|\b(?:birthday|bday|born|birth|dob)\b
  values: &day |-
    {NUMERAL}{1,3}\s*月份?(?:\s*{NUMERAL}{1,3}\s*[日号]?)?|
    \b(?:\d{1,2}(?:st|nd|rd|th)? (?:of )?)?(?:january|february|march|april|(?-i:May)|june|july|august|september|october|november|december)(?: (?:the )?\d{1,2}(?:st|nd|rd|th)?\b)?|
    前天|昨天|今天|\b(?:the day before yesterday|yesterday|today)\b
  detail: (?![前昨今]|.{0,20}day$){VALUES}(?:,? \d{4})?

warranty:
  called: '保修期?|质保期?|\b(?:warranty|guarantee)\b'
  cue: 保修|质保|过保|\b(?:warranty|guarantee|cover(?:ed|age)?)\b
  says:
    - (?:保修|质保)期?[是有为]?(?P<value>(?:{NUMERAL}|半){1,3} ?(?:年|个月))
    - (?:its|the) (?:warranty|guarantee) (?:is|lasts) (?P<value>\w{1,6} (?:years?|months?))

bought:
  called: '购买(?:时间|日期)|什么时候买|\b(?:purchase date|when i (?:bought|got))\b'
  cue: 什么时候买|几月买|\bwhen\b.{0,20}\b(?:buy|bought)\b
  values: *day
  says:
    - (?P<thing>(?:(?![我是在这那]){HAN}){1,6})是我?在?(?P<value>{VALUES})买
    - 'bought (?:the|my|an?) (?P<thing>[a-z]{2,15}(?: [a-z]{3,15})??) (?:in |on |last )?(?P<value>{VALUES})'

arrived:
  called: '到货(?:时间|日期)|\b(?:arrival date|when it (?:arrived|came))\b'
  importance: 0.3
  cue: 哪天到的|什么时候到的|\bwhen did\b.{0,25}\b(?:arrive|come)\b
  says:
    - (?:包裹|快递|(?:it|(?:the|my) parcel) arrived (?:on )?)(?P<value>{VALUES})(?:到|收到)?
  values: *day

height:
  called: '身高|多高|\b(?:height|tall)\b'
  formal: true
  cue: 身高|多高|个子|\b(?:height|tall)\b
  values: \b(?:[5-9]\d|1\d\d|2[01]\d)(?:\s*(?:cm|厘米|公分))?(?![\d斤]|\s*(?:kg|公斤))|一米\S\S?|\b1\.\d\d?\s*[m米]?|\b[4-7]\s*(?:'|ft|foot)\s*\d{0,2}
  detail: '{VALUES}'

weight:
  called: '体重|多重|多少斤|\b(?:weigh[ts]?)\b'
  formal: true
  cue: 体重|多重|多少斤|几斤|[我他她].{0,6}\d\s*(?:斤|公斤|kg)|\b(?:weighs?|weight)\b
  values: '{N}\s*(?:斤|公斤|kg|kilos?|lbs?|pounds|stone)'

age:
  called: '年龄|年纪|几岁|多大了|岁数|\b(?:age|how old)\b'
  formal: true
  cue: 几岁|多大了|年龄|年纪|岁|\b(?:how old|age|years? old|months? old|turn(?:ed|s|ing))\b
  values: '{NUMERAL}{1,3}\s*周?岁半?|\b\w+[ -](?:years?|months?)[ -]old\b|(?<=turned )\w+'

ring_size:
  called: '戒指(?:尺寸|尺码|号)|指围|戒圈|\bring sizes?\b'
  formal: true
  cue: 戒指|指围|戒圈|\brings?\b
  values: \b\d{1,2}(?:\.5)?号?(?!\d)|(?<=size )[a-z]\b
  detail: '{VALUES}'

trouser_size:
  called: '裤子?的?(?:尺码|尺寸|码数?)|腰围|\b(?:(?:trousers?|pants|jeans|waist) sizes?|waist)\b'
  formal: true
  cue: 裤|腰围|\b(?:trousers|pants|jeans|waist|shorts|leggings|chinos)\b
  values: (?<![\w.])(?:W?[234]\d(?:\s*[x/]\s*L?\d\d)?(?![\d岁天元块号])|{LETTERS})
  detail: '{VALUES}'
  says:
    - (?:牛仔)?裤子?我?{WEARS}(?P<value>{VALUES})[码号]?
    - '{WEARS}(?P<value>{VALUES})(?:[码号]?的?裤子?| (?:in )?(?:trousers|pants|jeans))'

shoe_size:
  called: '鞋子?的?(?:尺码|尺寸|码数?|号)|穿?(?:多大|几|多少)码?的?鞋|脚多大|\b(?:shoe|boot|foot|trainer|sneaker)s? sizes?\b|\bsize (?:of )?(?:my )?(?:shoes|feet)\b'
  formal: true
  cue: 鞋|靴|脚|\b(?:shoes?|boots?|sneakers?|trainers?|sandals?|heels|slippers|loafers|feet|foot|footwear|cleats)\b
  values: (?<![\w.$¥])(?:(?:UK|US|EU) ?)?(?:[1-4]\d|[2-9])(?:\.5)?(?![\d%岁天元块个双年月周点公k]|\.\d|\s*(?:pairs?|years?|days?|weeks?|months?|times|miles)\b)
  detail: '{VALUES}'
  says:
    - (?:的?鞋子?(?:{WEARS}|是)|(?:my )?shoes are (?:an? )?(?:size )?|(?=穿 ?(?:3[3-9]|4[0-7]))穿 ?)(?P<value>{VALUES})[码号]?
    - '{WEARS}(?P<value>{VALUES})(?:[码号]?的?鞋子?| (?:in )?(?:shoe|boot|trainer|sneaker)s?)'

size:
  called: '(?:衣服|上衣|服装)的?(?:尺码|尺寸|码数?)|\b(?:clothing|clothes|shirt|dress|top) sizes?\b'
  formal: true
  cue: |-
    尺码|码数|[多大么啥几个少]码|[么啥个大]号|穿|上衣|衣服|衬衫|衬衣|T恤|外套|卫衣|毛衣|裙|羽绒服|
    \b(?:sizes?|wears?|wearing|shirts?|t-shirts?|tees?|tops?|jackets?|hoodies?|sweaters?|jumpers?|coats?|dress(?:es)?|clothes|clothing)\b
  values: '{LETTERS}|\b(?:extra[ -])?(?:small|medium|large)\b(?! [a-z]*[^w\W]\b(?<!in)(?<!for)(?<!these)(?<!please))|[加特]?[大中小均][号码]|(?<=size )\d{1,3}\b|(?<=穿)\s?1\d[05]'
  detail: '{SIZE}'
  says:
    - (?:上衣|衣服|衬[衫衣]|T恤|外套)?我?{WEARS}(?P<value>{SIZE})(?:[码号]| (?:in )?(?:shirts|t-shirts|tops|jackets|dresses|clothes))?
    - (?:(?:(?:moved|gone|went) (?:up|down) to )?(?:an? |(?:an? )?size )|的?尺码是?)(?P<value>{SIZE})[码号]?

carrier:
  called: '快递(?:公司|偏好)|(?:常|爱|喜欢)用?的快递|\b(?:couriers?|carriers?|shipping (?:company|preference))\b'
  formal: true
  cue: 快递|物流|[发走用]哪家|哪家[送发寄]|\b(?:couriers?|carriers?|ship(?:ping|s|ped)? (?:\w+ )?(?:with|by|via|company|service)|delivery (?:company|service|firm))\b
  refusal: true
  values: '顺丰|[圆中申]通|韵达|极兔|京东(?:快递|物流)?|邮政|德邦|百世|\b(?:EMS|SF(?: Express)?|(?-i:UPS)|USPS|FedEx|DHL|DPD|Evri|Hermes|Royal Mail|Yodel|GLS|Parcelforce|Canada Post|Purolator|Australia Post)\b'
  detail: '{VALUES}'
  usually:
    - (?P<no>别|不要)?(?:给我)?[发走用寄要](?P<value>{VALUES})(?:快递)?
    - '(?P<no>never |don''t )?(?:use|prefers?|(?:ship|send|deliver)(?: \w{1,10}){0,2} (?:by|with|via)) (?P<value>{VALUES})'

payment:
  called: '(?:付款|支付)(?:方式|习惯)|怎么付款?|\b(?:payment(?: method| preference)?|how i pay)\b'
  formal: true
  cue: 付款|支付|付钱|结账|怎么付|[用拿]\S{1,5}付|\b(?:pay(?:ing|ment|s)?|checkout|check out)\b
  refusal: true
  values: '支付宝|微信|花呗|白条|云闪付|信用卡|银行卡|货到付款|\b(?:PayPal|Apple Pay|Google Pay|Alipay|WeChat(?: Pay)?|Klarna|Venmo|Amex|Visa|Mastercard|(?:credit|debit|gift) card|bank transfer|cash)\b'
  detail: '{VALUES}'
  usually:
    - (?:用|(?:prefers? to )?pays? (?:by|with|via) )(?P<value>{VALUES})(?:支?付款?)?

delivery_time:
  called: '(?:收货|配送|送货)时间|什么时候在家|\b(?:delivery (?:times?|hours|slot)|when i.?m (?:at )?home)\b'
  cue: |-
    收货|收快递|收件|签收|在家|有人|派送|配送|送货|[再才]送|时间段|方便收|
    \b(?:deliver(?:y|ies|ed)?|(?:am|'m|be|only|is|'s|get) (?:at )?home|receive|take (?:in )?parcels|sign for)\b
  refusal: true
  values: |-
    (?:(?:周末|工作日|(?:周|星期|礼拜)[一二三四五六日天]|[上下中]午|[早晚]上|白天|傍晚|{NUMERAL}{1,2}点半?(?:以?[后前]|之[后前])?) ?){1,4}|
    \b(?:(?:weekends?|weekdays?|(?:mon|tues|wednes|thurs|fri|satur|sun)days?|mornings?|afternoons?|evenings?|(?:after|before) (?:noon|\d{1,2}(?::\d\d)? ?(?:[ap]m)?))\b ?){1,4}
  says:
    - (?:只有)?(?P<value>{VALUES})才(?:能|方便)?(?:收货|收快递|在家)
  usually:
    - (?:deliver|wants? deliveries) (?:on |at |in the )?(?P<value>{VALUES})

address:
  called: '(?:收货|家庭|配送)?[地住]址|住(?:在)?哪[儿里]?|\b(?:(?:home|delivery|shipping|street|postal) )?address(?:es)?\b|\bwhere i live\b'
  importance: 0.7
  cue: |-
    [地住]址|[寄送发放](?:到|去|往|在)?哪[儿里]?(?!家)|往哪|收货地|寄(?!东西)|\b(?:address|where\b.{0,40}\b(?:deliver|ship|sen[dt]|leave|go)\w*|deliver\w*|parcels?|packages?)\b
  values: 公司|单位|办公室|学校|宿舍|家里|\b(?:home|office|work)\b
  detail: '{STREET}'
  says:
    - lives? at (?P<value>{STREET})
  usually:
    - (?:[寄送发放][到去往在]?)我?(?P<value>{VALUES}|门卫室?|前台|驿站|快递柜|{STREET})
    - '(?:deliver|ship|send|leave)(?: \w{1,12}){0,2}? (?:(?:to|at|with) (?:the |my |our )?)?(?P<value>{VALUES}|school|neighbou?r|reception|{STREET})'

city:
  called: '住(?:在)?(?:哪[儿里]?|的?地方)|(?:所在|居住|哪个)?的?城市|居住地|所在地|住址|哪里人|\b(?:where i (?:live|am(?: based)?)|(?:city|town)(?: i live)?|location)\b'
  formal: true
  importance: 0.7
  hints: \b(?:i'm|i am|we're|we are|moved) (?:in|to) (?-i:[A-Z][a-z])
  cue: 住|城市|哪里人|在哪|搬|\b(?:liv(?:e|es|ing)|city|town|based|located|mov(?:e|ed|ing)|where am i)\b
  says:
    - (?P<no>不)?(?:住在|定居在?)(?P<value>{HAN}{2,8}[市县镇区村]|{NAME})
    - (?P<no>不)?(?:住在?|定居在?|搬家?[到去来回]了?|人在|家在|在)(?P<value>(?P<place>(?!京东){HAN}{2,8}?))(?:住|生活|定居)?
    - (?:(?P<no>do(?:es)?n't|no longer) )?(?:lives?|living|based|moved house) (?:in|to) (?:the )?(?P<value>{NAME})

skin:
  hints: 湿疹|皮炎|痤疮|长痘|红血丝|\b(?:acne|eczema|psoriasis|dermatitis|rosacea|vitiligo)\b
  called: '肤质|皮肤(?:状况|问题|类型)?|\bskin(?: type| condition)?\b'
  formal: true
  cue: 肤质|皮肤|[么啥]皮|\bskin\b
  values: (?:混[油干合]|[油干])皮|敏感[肌皮]|痘痘?肌|(?:混合|[油干中])性(?=皮|肤|肌|的|$)|\b(?:oily|dry|sensitive|combination|acne-prone)(?= skin)|(?<=skin is )\w+

diet:
  called: '饮食(?:习惯|偏好)?|\bdiet(?:ary)?(?: needs| requirements| restrictions)?\b'
  importance: 0.8
  cue: 饮食|忌口|吃素|吃肉|\b(?:diet\w*|meat)\b
  values: 吃素|纯素|素食|清真|生酮|控糖|\b(?:vegan|vegetarian|pescatarian|halal|kosher|keto|gluten[- ]free|dairy[- ]free|coeliac|celiac)\b
  says:
    - '(?:(?P<no>not|no longer|不再?是?) ?)?(?:an? |on an? |follows? an? )?(?:strict )?(?!co?eliac)(?P<value>{VALUES})(?: diet|主义者|者)?(?: and .{1,200})?'
    - '(?P<no>was|used to be|stopped being) (?:an? )?(?P<value>{VALUES})(?: (?:until|before|for) .{1,60})?'
    - (?:eats?|keeps?|只?吃) ?(?P<value>{VALUES})

device:
  called: '手机型号|机型|用(?:什么|啥|的)手机|\b(?:phone model|(?:what|which) phone i (?:have|use)|handset)\b'
  cue: 手机(?!号)|机型|钢化膜|\b(?:phone(?! number)|handset)\b
  values: |-
    (?:(?:iPhone|苹果(?=\s?\d)|华为|小米(?![粥椒辣])|红米|荣耀|一加|三星|OPPO|vivo|Pixel|Galaxy|Samsung|OnePlus|Xiaomi|Huawei|Mate(?=\s?\d))\s?)+
    (?:(?:[a-z]{0,5} ?\d{1,3}[a-z]?|SE|XR)(?: ?(?:Pro|Max|Plus|Ultra|mini))*)?

job:
  called: '职业|工作|做什么的|\b(?:job|occupation|profession|for a living|for work)\b'
  hints: 上班|夜班|\b(?:work|shifts?|i'm an? \w{4,})\b
  cue: 职业|工作是|做什么的|干什么的|干啥的|哪一?行|\b(?:job|occupation|profession|for a living|for work)\b

health:
  called: '身体(?:状况|情况)?|健康(?:状况|情况)?|病[情史]?|吃的?药|用药|\b(?:health|medical|medications?|meds|conditions?|illness|diagnosis)\b'
  cue: 身体|健康|病|吃的?药|用药|\b(?:health|medical|medication|meds|condition|illness)\b
  hints: 孕|病|症|炎|手术|药|血[压糖]|\b(?:pregnan\w+|diagnos\w+|diabet\w+|asthma|eczema|surgery|flares?|pills?|i'm on \w{6,}|i take)\b

budget:
  called: '预算|花多少钱?|价位|\b(?:budget|price range|how much i \w+(?: to)?(?: spend| pay)?)\b'
  cue: 预算|\bbudget\b
  hints: (?:预算|最多|顶多|不超过|以内|封顶).{0,4}\d|\d.{0,3}以内|\b(?:budget|spend|afford)\b.{0,20}\d

employer:
  called: '工作单位|公司|单位|在哪[儿里]?(?:上班|工作)|\b(?:employer|workplace|where i work|who i work for)\b'
  cue: 我的?(?:公司|单位)|在哪上班|\b(?:employer|my company|where i work)\b
  hints: 在.{2,20}(?:上班|工作)|\bwork (?:at|for)\b

school:
  called: '学校|幼儿园|在哪[儿里]?(?:上学|读书)|\b(?:school|college|university)\b'
  cue: 学校|幼儿园|\b(?:school|college|university)\b
  hints: 小学|中学|大学|幼儿园|\b(?:primary|elementary|academy|high school|college|university)\b

pet:
  called: '宠物|\bpets?\b'
  hints: 猫|狗|犬|[英美]短|布偶|暹罗|柯基|金毛|泰迪|柴|边牧|比熊|哈士奇|拉布拉多|兔|仓鼠|龟|鹦鹉|\b(?:cat|dog|pup\w*|kitten|rabbit|hamster|terrier|retriever|spaniel)s?\b
  many: true
  refusal: true
  cue: 宠物|养[了的着]|品种|\b(?:pets?|breed|animals?)\b

colour:
  called: '颜色|\bcolou?rs?\b'
  formal: true
  liked: true
  cue: 颜色|[么啥个]色|色系|\b(?:colou?rs?|shades?)\b
  values: '[红橙黄绿青蓝紫黑白灰粉棕驼杏米金银]色|[墨藏军深浅天酒][绿青蓝红灰]|卡其|\b(?:red|orange|yellow|green|blue|purple|black|white|gr[ae]y|pink|brown|beige|navy|teal|olive|burgundy)\b(?! (?:tea|coffee|wine|chocolate|rice))'

drink:
  called: '饮[品料]|喝(?:什么|啥)|\b(?:drinks?|what i drink)\b'
  liked: true
  cue: 喝|咖啡|茶|饮料|饮品|烘焙|\b(?:drinks?|drinking|coffee|tea|roast|brew|beans|thirsty)\b
  values: 美式|拿铁|摩卡|[深浅中]烘|乌龙|普洱|龙井|奶|酒|可乐|\b(?:americano|latte|espresso|cappuccino|mocha|decaf|matcha|oolong|milk|wine|beer|juice|flat white)s?\b

food:
  called: '口味|食物|吃(?:什么|啥)|\b(?:foods?|what i eat)\b'
  liked: true
  cue: 吃|口味|零食|饿|\b(?:eat(?:ing)?|food|flavou?rs?|snacks?|hungry|starving|dinner|lunch)\b
  values: 火锅|辣|甜|香菜|烧烤|海鲜|巧克力|\b(?:hot ?pot|spicy|pizza|sushi|noodles|chocolate|curry|pasta|cilantro|coriander)\b

material:
  called: '面料|材质|\b(?:fabrics?|materials?)\b'
  liked: true
  cue: 面料|材质|料子|\b(?:fabrics?|materials?)\b
  values: 羊毛|羊绒|棉|真丝|亚麻|化纤|涤纶|皮革|真皮|\b(?:wool\w*|cotton|silk|linen|polyester|leather|cashmere|denim|nylon|synthetics?)\b

scent:
  called: '香[味型调]|\b(?:scents?|fragrances?)\b'
  liked: true
  cue: 香[味型调水]|味道|\b(?:scents?|scented|fragrances?|smells?|perfume)\b
  values: 薰衣草|茉莉|柑橘|檀香|\b(?:lavender|vanilla|citrus|sandalwood|jasmine|unscented)\b

preference:
  called: '喜好|偏好|爱好|喜欢(?:什么|啥)|\b(?:preferences?|likes|dislikes|tastes?|what i (?:like|love))\b'
  many: true
  refusal: true
  cue: 喜欢|偏好|喜好|爱好|讨厌|最爱|\b(?:like|love|prefer\w*|favou?rite|hate|dislike|enjoy|stand)\b
  says:
    - (?:(?P<no>不太?(?:喜欢|爱)|不再喜欢|讨厌|受不了|不(?=[吃喝]|穿{HAN}))|[更最]?(?:喜欢|偏爱|偏好|爱(?=[吃喝穿]))|最爱)[吃喝穿用]? ?(?P<value>{LIST})
    - (?P<no>(?:do(?:es)?(?:n'?t| not)|no longer|never) (?:really )?(?:like|love|eat|drink|wear(?!s? (?:size |{LETTERS})))s?|can(?:'?t|not) stand|hates?|dislikes?) (?P<value>{LIST})
    - '(?:likes?|loves?|prefers?|enjoys?) (?:eating |drinking |wearing )?(?P<value>{LAZY_LIST})(?: (?:to|over|instead of|(?:rather|more|better) than) [a-z ]{1,30})?'
    - 'favou?rite(?: [a-z]{1,12})? is (?P<value>{LIST})'
