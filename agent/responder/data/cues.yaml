# Regular expressions that more than one intent needs. Line breaks mean nothing.
# cues.py has the macros, such as {EMAIL}.

# How a clause is meant.
joint: |-
  (?<=\w)(?= (?:and|plus) (?:also|then|please|tell|show|where|when|how|what|is|do|cancel|return|change|send|track|exchange|give|add|forget|recommend)\b)|(?<=\w)(?= also\b(?<!\band also)(?<!\b[iI] also)(?<!\byou also))|(?<=[^，,\s])(?=另外|顺便|然后|并且)
polite: 帮我|帮忙|给我|麻烦|(?<!申)请(?!问)|\b(?:(?:can|could|would|will) (?:you|u)|help me)\b|^[\s,]*(?:and )?please\b
demands: |-
  我要|我想|想要|需要|申请|^[\s,，]*(?:把|别|不要|快|赶紧|另外|顺便)|[改换][成为到]|一下|吧[\s。，！!~]*$|\b(?:i|we)(?:'d| would)? (?:also )?(?:want|need|have to|demand|wanna)\b|\bi(?:'d| would) like\b|
  ^[\s,]*(?:(?:and|also|then|just|now|plus) )*(?:help|tell|show|give|get|send|track|check|add|remove|put|make|leave|hold|wrap|call|let|find|recommend|suggest)\b
wonders: |-
  为什么|为啥|^[\s,，]*不(?:可以|能)[改换退开]|^[\s,，]*还是我|原来.{0,6}可以|怎么|咋|[问咨]询?一?下.|政策|规则|了[吗么没]有?[\s?？，。]*$|(?:能不能|可不可以)(?![帮给])|^(?:.{0,12}(?<![帮给]我)(?:可以|能)(?![帮给]).{0,12}[吧不])[\s?？，。]*$|
  \b(?:why|how|whether|polic\w+|fees?|penalt\w+|(?:know|tell me|question|information|more) about|what (?:cases|circumstances)|is it possible)\b
supposes: 否则|如果|要是|假如|万一|的话|可能|也许|考虑|\b(?:if(?! (?:possible|you can|you could|so|there|my \w+ (?:has|is)))|unless|otherwise|or else|in case|might|maybe|thinking (?:of|about))\b
# It stands just before the word for a deed.
refuses: |-
  (?:(?<![能可要用])不(?:要|用|想|需要|必|是要?)?|(?<![分特区])别|无需|取消|撤[销回]|没(?:说?要|想|让你))(?:帮我|给我|再|去|转接?|找|叫|申请|办理?|把[^，。,]{0,14})*(?:修?改|更改)?$|
  (?:\b(?:not|never|dont|no need|no longer|no|stop|cancel|undo|withdraw)|(?<!ca|ld)n't)(?: (?:want|need|wish|ask|asking|going|trying|mean|to|you|for|an?|it|the|my|this|that|be|ever|actually|change|delivery|shipping))* $
# It may stand between the two, and changes nothing.
of_an_order: '(?:订单|order )?[a-z#-]{0,20}\d{3,20}(?:的|''s )'
no_longer: |-
  不(?:用|需要)?再?(?:修?改|退|换|取消|开|催)了|(?:本来|原本|原先|之前|先前|起初|起先|当初|一开始)是?(?:想|要|打算)|\b(?:was|were) (?:going|about|planning|meaning) to\b|\bhad (?:wanted|meant|planned) to\b
mere_reason: "^\\W*(?:(?:sorry|as|because|since|just|i|have|ve)\\W+){0,4}changed my mind\\W*$"
already: 被退|改地址了|改了吧|(?:申请|提交)(?:了|退[款货]了|换货了)|[改换退]好了|已经?.{0,4}(?:申请|撤|退|改|换)|(?<![帮给])我就?退[款货]?了|[退改换]了[吗么没]|\bi(?:'ve| have)? (?:already )?(?:returned|cancell?ed|sent)\b

# What it gives for a tool's arguments.
email: '(?P<value>{EMAIL})'
# With no word to announce it, a bare run of digits is taken for an order's number.
phone: |-
  (?:(?:尾号|尾数|后[四4]位|末[四4]位|手机|电话|\b(?:phone|mobile|cell|digits|last (?:four|4)|ends?|ending)\b)(?>[四4]位|4 digits|[^\d]){0,30}?|
  (?<![\w#-])(?=[+(]|1[.-]|\d{3,5}[ .-])(?={PHONE}(?![\w-])))(?P<value>[+(]?\d[\d ().-]{2,20}\d)
bare_digits: '(?:^|[\s,，])(?P<value>\d{4}|\d{10,13})\W*$'
order_number: '(?:订单|单号|\border\b)(?:[号是为 :：#]|number|no\.?|id|is){0,8}(?P<value>[A-Za-z-]{0,20}\d[\w-]{2,})'
after_to: |-
  (?:[改换更][成为到]|改?[寄送发][到往]|新地址[是为]?|地址[是为:：]|应该是|\b(?:address is|to)\b(?! (?:change|update|be|have|send|ship|return|cancel|exchange|get|know|see|buy)\b))
  [\s:：,，]*+(?P<value>.{6,300}?)(?=\s{0,8}+(?:[.。!！?？,，;；吧谢]|please|thanks|instead|$))(?:[,，\s]{0,8}+(?:吧|谢谢|please|thanks|instead)){0,4}(?:[\s.。!！?？,，;；]{0,20}+$|[。！]|(?<=\w{4})\. (?=[A-Z]))
address: |-
  ^(?!.*(?:订单|(?:的|那一?[单个件笔])\W{0,20}$|\border\b|@|\b(?:currently|originally|used to|(?:old|current) (?:address|one)|it was|same)\b|一样|相同|原来|原地址|旧地址|之前|以前|(?:现在|目前)的?是))
  (?:(?:sorry|no|actually|it'?s|it is|it should be|I meant?|make it)\b[\s,:]{1,8}(?<!\bno )|(?:不对|不好意思|是)[\s,，：]*+){0,4}
  (?P<value>(?=.{0,300}(?:\d.{0,300}[A-Za-z]{3}|[A-Za-z]{3}.{0,300}\d|[省市区县镇路街道].{0,300}[\d号室栋楼]))[^?？]{6,300}?)[\s.。!！]*+$
# What may follow an address: the one that it replaces, or whose it is.
after_address: |-
  [\s,，]{0,8}+(?:\b(?:instead of|rather than|(?:and )?not (?:to )?\d|(?<!across )(?<!down )(?<!up )from \d+ (?!.{0,300} to )|(?:for|on) (?:(?:my )?order #?[a-z-]*|#?[a-z]+-?)\d{3,}\W*$)|
  (?:而?不是|不要|不用|别(?=再?[寄送发]))再?[寄送发]?[到往]?[^，,]{0,20}(?:[路街道区].{0,60}\d|(?:原|旧|之前).{0,3}地址)).*
# It names another order only for its address.
like_another: '\bsame (?:\w+ )?as\b.*|[和跟与][^，,]{1,20}(?:一样|相同|同一个)'
# It ends where the words for one order give way to those for the next.
turn: '(?m:^)(?:.*(?:\band\b|[;；。])|.*[,，、和])'
# An order's number, with nothing of its own before the next.
listed: '^[\w#-]{1,60}(?:[\s,，、&#和跟与及]|以及|还有|订单|\b(?:and|also|on|for|of|my|order)\b)*$'
before_another: '(?m:^)(?P<value>.*?)(?: and |(?<![a-z0-9])[a-z]+-?\d{3,})'
# The address is a new one. Without these words it may only say which order is meant.
redirects: '[改换更][成为到]|改[寄送发]|新地址|\b(?:new address|(?:send|ship|deliver|change|move|redirect) (?:it|them) to)\b'
# It ends the words before an address, which then says where the order is going today.
describes: |-
  (?:\b(?:going|heading|headed|on its way|(?:one|that|which|is|was|are|were|\w+'s|been|being|currently|originally|now|I had it) (?:shipp|deliver|address|sen)(?:t|ed|ing)) to|
  (?:原|旧|现在|目前|当前|之前|以前)[^，,。改换]{0,6}(?:地址[是为:：]|[寄送发][到往]))[\s:：]*$
# It names what is to be left as it is.
but_keep: '除了[^,，]{0,40}?(?=(?:都|全|其[他余]|别的)[^,，]{0,20}[退换])|\b(?:but keep|(?<!fine )(?<!ok )(?<!okay )(?<!good )(?<!great )(?<!perfect )except|keeping|(?:but )?not (?=the\b|[a-z#]*\d)).*|(?<![^,，])[^,，]*(?:留着|留下|保留).*'
# Close to a yes, so the question is worth asking again.
near_yes: '^[^\w\u3400-\u9fff]*(?:[好是对行嗯]|可以|确[认定]|\b(?:yes|yeah|yep|y|ok|okay|sure|confirm\w*|go ahead|please do)\b)(?!.*(?:[不别但]|\b(?:but|not|no)\b))'
budget: |-
  (?:(?:\b(?:under|below|less than|up to|at most) [$£€¥]|预算|不超过)|(?=\d{1,7} ?(?:[元块]钱?以[内下])))
  (?P<value>\d{1,7}(?:\.\d\d?)?)(?![\d,]| ?(?:[克斤岁天万千]|k\b))
# How many units are to go back.
count: |-
  (?:\b(?:return(?:ing)?|refund|exchange|swap|send(?: back)?) (?:just |only )?|\b(?=\w+ of (?:the|them|these|those|my)\b)|退(?:掉|回|货)?(?:其中的?)?|其中的?|只?有(?=.[件个双条包盒瓶袋只本套台支张把罐对副箱份顶片根卷桶]))
  (?P<value>\b(?:{ENGLISH_NUMBER}|\d{1,2})\b(?![-.]\d|(?:[ -]{ENGLISH_NUMBER})?[ -](?:day|week|month)s?\b)|{CHINESE_NUMBER}(?=[件个双条包盒瓶袋只本套台支张把罐对副箱份顶片根卷桶])|\d{1,2}(?=[件个双条包盒瓶袋只本套台支张把罐对副箱份顶片根卷桶]))
faulty: |-
  坏|破[了损洞]|碎|裂|漏[水液电气]|失灵|故障|质量(?:有)?问题|瑕疵|发霉|变质|开[线胶]|
  \b(?:broke\w*|crack\w*|damaged|leak\w*|holes?|stain(?:s|ed)?|torn|ripped|defect\w*|faulty|shattered|mou?ldy|(?:won'?t|doesn'?t|does not|stopped) (?:work|turn on|charge|start)\w*)\b
not_faulty: '没有?(?:坏|破|质量问题|瑕疵)|不是质量|\b(?:not|nothing|no|\w+n.?t)(?: \w+)? (?:broke\w*|damaged|defect\w*|faulty|holes?|stain(?:s|ed)?)(?:,? (?:or|nor) (?:holes?|stain(?:s|ed)?))?\b'
tax_number: '(?:税号|识别号|\b(?:tax|vat)(?: (?:number|no\.?|id))?(?: is)?)[是为\s:：#]*(?P<value>(?=[A-Z-]{0,24}\d)[0-9A-Z-]{5,25})'
title: |-
  (?:(?:抬头|公司名称?)(?:是|为|写|开)?|开给|\b(?:made? (?:it )?out to|(?:title|company(?: name)?)(?: is)?|in the name of)\b)[\s:：]*
  (?P<value>[^,，。;；\n@]{2,60}?)(?=[,，。;；\n]|\.? *$|\s*税号|\s*邮箱| (?:and|with|tax|vat)\b)
not_an_order: '(?:投诉|举报|拨?打|\bcall )\D{0,3}\d{5}(?!\d)|\b12315\b|[a-z], (?!id|no)(?-i:[A-Z]{2,3}) \d{4,5}(?:-\d{4})?\b|(?:邮编|\bzip|\bpost(?:al)?)(?: ?code)?(?: is|是)?[ :：]*\d{4,6}\b|(?<![\d#号单])(?<!order )1[3-9]\d{9}(?!\d)|(?<!\d)\d++(?:\.\d++)? ?(?:元|块|k?g\b|ml\b)'
# A model's or an error's code, such as E04.
code: '(?<![a-z0-9])[a-z]{1,3}-?\d{1,2}(?![a-z0-9])'
ticket: '(?<![a-z0-9])T\d{4,9}(?!\d)'
number: '\d+(?:[.,]\d+)*'
after_for: '(?m:^).*(?:[换改]|\b(?:for|to|into|make it|want|need)\b)(?P<value>.+)'
replacement: 换(?:一?[个件双台])?(?:新|一样|同款)|\b(?:replace\w*|a new one|the same)\b
payment_method: '(?m:^).*(?:[改换][成为用到]|(?<!不)用|\b(?:to|with|by|use|onto|on) )(?:my |the |我的)?(?P<value>[^,，。.]{0,8}?(?:卡|支付宝|微信|花呗)|(?:\w+ )?(?:card|visa|mastercard|amex|paypal|apple pay)(?: ending(?: in)? \d{4})?)'
refund_to: '(?:退[到回至](?:我的)?|\b(?:refund|money)\b.{0,25}\b(?:to|onto) (?:my |the |a )?)(?P<value>[^,，。.]{0,8}?(?:卡|支付宝|微信|花呗)|(?:\w+ )?(?:card|visa|mastercard|amex|paypal|apple pay)(?: ending(?: in)? \d{4})?)'
colour: '(?:藏[青蓝]|[黑白灰红蓝绿黄粉紫棕褐米橙](?:色|(?=的)))|\b(?:black|white|gr[ae]y|red|blue|navy|green|yellow|pink|purple|brown|beige|orange)\b(?! tea)'
bare_size: '(?<![\w''-])(?:x{0,3}[sl]|m|small|medium|large)(?![\w''-])|(?<![\w.])\d\d?(?=[\s.。]*$)'
weight: '(?<!\d)\d+ ?(?:k?g|ml)\b'
gift: 送(?:人|给|礼|朋友)|礼物|\b(?:gift|present)\b
this_one: '[这那][两几]?[件个款双条种]|它|\b(?:it|this|that|these|those|them)\b'
contents: '^.*\b(?:in|of)(?= the )|\b(?:contains?|made|ha(?:ve|s))\b.*|(?:里面?|是不是|是否)?(?:含|有没有|是什么|的?配料|的?成分).*'
follows_up: '^那?.{1,6}呢\W*$|^(?:and|what about|how about)\b'
street: '[省市].{1,12}[区县].{1,12}[乡镇路街村]|\b\d{1,5}[a-z]?(?: \w+){1,3} (?:st|street|rd|road|ave|avenue|lane|drive|blvd|boulevard)\b'
house: '[路街道巷]\d+号|\b\d{1,5}[a-z]?(?: \w+){1,3} (?:st|street|rd|road|ave|avenue|lane|drive|blvd|boulevard)\b'
of_the_record: '记|告诉|说过|什么|啥|哪|几|多[少大]|\b(?:what|which|who|when|where|how|remember|recall|know|remind|do i|am i|is my)\b'
whole_order: '整[个笔]?订?单|全部|都|\b(?:whole|entire|all of|everything|order (?:with|for|of)|\w+ order)\b(?<!my order)(?<!the order)(?<!from order)(?<!in order)'
# Whether a product is safe for them, or has something in it.
suits: '[这那它].{0,8}适合我|\w(?<![么啥些])适合我.?吗|(?:能|可以|能不能)[吃喝]|我(?:能|可以|能不能)用[吗么不]|\b(?:can (?:i|we|my \w+) (?:eat|drink)|can i use the(?! (?:\w+ )?(?:coupon|code|card|points|voucher|discount))|(?:safe|ok|okay) for (?:me|my))\b'
has_in: '(?:\bdo(?:es)? (?:the|this|that|it|these|they)\b.{0,40}\bhave\b|(?<=\w\w|[一-龥]{2})(?<![你您]们)(?<!店里)[有含])(?P<value>.+)'
# In a request to forget: what is to stay, and what parts one thing from the next.
spared: |-
  除了[^，。,]{0,40}?(?=其[他它余]|别的|都|[，。,]|$)|(?:但是?|不过)[^，。,]{0,40}(?:留着|保留|留下|别删|不[用要]删)[^，。,]{0,40}|
  \b(?:(?:but|and) (?:please )?(?:keep|not|leave|don'?t)|except|apart from|other than|(?<=everything )but|(?<=all )but)\b[^,.;]{0,100}
and_another: ' and (?=(?:my|his|her|our)\b)|[和跟、](?=我)|还有'
