# Regular expressions that find a tool's arguments in a message. Line breaks mean nothing.
email: '(?P<value>[\w.+-]{1,64}@[\w-]{1,64}(?:\.[\w-]{1,24})+)'
phone: |-
  (?:尾号|尾数|后[四4]位|末[四4]位|手机|电话|\b(?:phone|mobile|cell|digits|last (?:four|4)|ends?|ending)\b)
  (?:[四4]位|4 digits|[^\d]){0,30}?(?P<value>\d[\d ()-]{2,16}\d)
bare_digits: '(?:^|[\s,，])(?P<value>\d{4}|\d{10,13})\W*$'
order_number: '(?:订单|单号|\border\b)(?:[号是为 :：#]|number|no\.?|id|is){0,8}(?P<value>[A-Za-z-]*\d[\w-]{2,})'
address: |-
  (?:[改换][成为到]|改?[寄送发][到往]|新地址[是为]?|地址[是为]|\b(?:address is|to)\b(?! (?:change|update|be|have|send|ship|return|cancel|exchange|get|know|see|buy)\b))
  [\s:：,，]*(?P<value>.{6,300}?)(?:[,，\s]*(?:吧|谢谢|please|thanks|instead))*(?:[\s.。!！?？]*$|[。！]|(?<=\w{4})\. (?=[A-Z]))
whole_address: '^(?P<value>(?=.*(?:\d.*[A-Za-z]{3}|[A-Za-z]{3}.*\d|[省市区县镇路街道].*[\d号室栋楼]))[^?？]{6,300}?)[\s.。!！]*$'
first: 第[一1][个单笔]|前面那|最[新近]|\b(?:first|latest|newest|most recent)\b
second: 第[二2][个单笔]|后面那|\bsecond\b
# Asks whether something is allowed, which is no request to do it.
wonders: |-
  (?:可以|可不可以|能不能|能否|能|支持|是不是|会不会).{0,12}[吗么嘛不吧?？]|能不能|可不可以|政策|规则|运费|邮费|多久|如果|要是|万一|了[吗么没]|为什么|为啥|怎么被|被取消|可能|也许|会员|订阅|关注|不[要想用](?:取消|退|改)|别(?:取消|退|改)|
  \b(?:why|might|maybe|is .{0,30}(?:cancell?|return|refund)ed|where|subscription|membership|account|newsletter|polic\w+|rules?|fees?|how long|what if|if i|when (?:can|do|will)|has .{0,30}been|was .{0,30}(?:cancel|return|refund)\w*|(?:don'?t|do not|not) (?:want to )?(?:cancel|return|change))\b
polite_request: 帮我|给我|麻烦|\b(?:can|could|would|will) you\b|\bplease\b
# What follows it in a request for a return is to be kept.
but_keep: '(?P<value>\b(?:but keep|except|keeping|not the)\b.*|[^,，]*(?:留着|留下|不退).*)'
# Close to a yes, so the question is worth asking again.
near_yes: '^[^\w\u3400-\u9fff]*(?:[好是对行嗯]|可以|确[认定]|\b(?:yes|yeah|yep|y|ok|okay|sure|confirm\w*|go ahead|please do)\b)(?!.*(?:[不别但]|\b(?:but|not|no)\b))'
# Asks what something costs, or whether it is in stock.
price_or_stock: |-
  多少钱|几[块多]钱|什么价|啥价|怎么卖|价[格钱](?:是?多少|呢|[?？]|$)|有(?:现)?货|[没缺]货|库存|卖[完光]|有.{0,12}码的?[吗么没]|
  \b(?:how much (?:is|are|for|does|do)|price (?:of|for|on)|what (?:does|do) .{1,60} cost|(?:in|out of) stock|sold out|(?:available|come|have .{1,50}) in (?:an? |size )?(?:x*[sml]|\d+|small|medium|large)\b)
not_of_goods: |-
  运费|邮费|包邮|免邮|快递|配送|订单|退[货款]|一共|花了|付了|我买的|维修|
  \b(?:ship\w*|deliver\w*|postage|fees?|orders?|refunds?|returns?|paid|spent|my|repairs?)\b
budget: |-
  (?:(?:\b(?:under|below|less than|up to|at most) [$£€¥]|预算|不超过)|(?=\d+ ?(?:[元块]钱?以[内下])))
  (?P<value>\d{1,7}(?:\.\d\d?)?)(?![\d,]| ?(?:[克斤岁天万千]|k\b))
# How many units are to go back.
count: |-
  (?:\b(?:return(?:ing)?|refund|send(?: back)?) (?:just |only )?|\b(?=\w+ of (?:the|them|these|those|my)\b)|退(?:掉|回|货)?(?:其中的?)?|其中的?|只?有(?=.[件个双条包盒瓶袋只本套台]))
  (?P<value>\b(?:one|two|three|four|five|six|seven|eight|nine|ten|\d{1,2})\b(?![-.]\d)|[一两二三四五六七八九十](?=[件个双条包盒瓶袋只本套台])|\d{1,2}(?=[件个双条包盒瓶袋只本套台]))
faulty: |-
  坏|破[了损洞]|碎|裂|漏[水液电气]|失灵|故障|质量(?:有)?问题|瑕疵|发霉|变质|开[线胶]|
  \b(?:broke\w*|crack\w*|damaged|leak\w*|torn|ripped|defect\w*|faulty|shattered|mou?ldy|(?:won'?t|doesn'?t|does not|stopped) (?:work|turn on|charge|start)\w*)\b
not_faulty: '没有?(?:坏|破|质量问题|瑕疵)|不是质量|\b(?:not|nothing|no|\w+n.?t)(?: \w+)? (?:broke\w*|damaged|defect\w*|faulty)\b'
tax_number: '(?:税号|识别号|\b(?:tax|vat)(?: (?:number|no\.?|id))?(?: is)?)[是为\s:：#]*(?P<value>(?=[A-Z-]*\d)[0-9A-Z-]{5,25})'
invoice_title: |-
  (?:抬头(?:是|为|写|开)?|开给|\b(?:made out to|title(?: is)?|in the name of)\b)[\s:：]*
  (?P<value>[^,，。;；\n@]{2,60}?)(?=[,，。;；\n]|\.? *$|\s*税号|\s*邮箱| (?:and|with|tax|vat)\b)
