# Regular expressions over lower case. Line breaks mean nothing.

# What a shopper says of any product, and so tells none from another.
filler:
  zh: |-
    推荐|介绍|随便|适合我的?|东西|好物|商品|产品|店里|你们家?|请问|你好|有没有|有什么|有啥|有卖|有货|没货|现货|库存|
    多少钱|怎么卖|什么价|价[格钱]|便宜[点些]?的?|(?:想要?|要|帮我|给我)?(?:买|找|挑|看看)|卖|来(?=[点个一份杯瓶包])|
    (?:一|[这那哪])[件双条款个份些斤盒瓶]|(?<![甜糕早茶圆波])点(?![心茶])|好(?=[吃喝])|别的|其他|再|换|今[天晚]
  en: |-
    recommend\w*|suggest\w*|idea|buy|get|got|good|best|nice|(?:would|.d) like|suits? me|need|want|sell|carry|
    look(?:ing)? for|show|find|pick|help|hi|hello|hey|thank|thing|stuff|product|item|(?:in |out of )?stock|available|
    how much|price|cost|cheap\w*|new|pair of|another|other|else|one|tonight|today|still|left
# What follows it is a list of what the product is made of.
ingredients:
  zh: '(?:配料表?|成[分份]表?|原料|材[质料]|面料|过敏原(?:信息)?|致敏物质?)\s*[:：]'
  en: '(?:ingredient|allergen|material|composition|fabric)s?(?=\s*:)|made (?:only )?(?:of|from)(?= \S)'
# After the name of a kind, it makes the thing something else: a shoe rack is no shoe.
accessory:
  zh: '(?:替换|充电|消毒|清洁|保护)?(?:垫|带(?![帽盖绒])|刷|架|套(?!装)|壳|膜|线|机(?![洗能])|器|内胆|盖|油|配件|滤[芯纸网])'
  en: 'lace|polish|sleeve|case|cover|filter|stand|holder|pad|protector|strap|cable|refill|lid|liner|insole|cleaner|brush|part|accessor(?:y|ies)'
# In the place of a list of ingredients.
not_given:
  zh: '.{0,4}(?:见|参考).*|[未不]详|未知|待[定补]充?|暂?无|略'
  en: '(?:please )?(?:see|refer|check|ask|as per|on (?:the )?(?:pack|label)).*|n/?a|none|tb[acd]|unknown|various|not (?:listed|given|known|available)'
# Whom a product is for, if not a grown person.
pet:
  zh: '宠物|(?<!热)狗|犬|(?<!熊)猫'
  en: 'pet|(?<!hot )dog|pupp(?:y|ies)|cat|kitten'
child:
  zh: '[儿男女]童|童[装鞋]|婴|宝宝'
  en: 'kid|child(?:ren)?|bab(?:y|ies)|toddler|boy|girl'
# The size that is spoken of is the wrong one.
misfit:
  zh: '[太偏点][大小紧松]|[大小紧]了|不合[身脚适]|穿不[下上]'
  en: 'too (?:small|big|large|tight|loose)|(?:not|n.t) fit'
