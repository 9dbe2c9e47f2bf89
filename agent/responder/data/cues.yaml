# Regular expressions that find a tool's arguments in a message. Line breaks mean nothing.
email: '(?P<value>[\w.+-]{1,64}@[\w-]{1,64}(?:\.[\w-]{1,24})+)'
phone: |-
  (?:尾号|尾数|后[四4]位|末[四4]位|手机|电话|\b(?:phone|mobile|cell|digits|last (?:four|4)|ends?|ending)\b)
  (?:[四4]位|4 digits|[^\d]){0,30}?(?P<value>\d[\d ()-]{2,16}\d)
bare_digits: '(?:^|[\s,，])(?P<value>\d{4}|\d{10,13})\W*$'
order_number: '(?:订单|单号|\border\b)(?:[号是为 :：#]|number|no\.?|id|is){0,8}(?P<value>[A-Za-z-]*\d[\w-]{2,})'
address: |-
  (?:[改换][成为到]|改?[寄送发][到往]|新地址[是为]?|地址[是为]|\b(?:address is|to)\b(?! (?:change|update|be|have|send|ship)\b))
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
