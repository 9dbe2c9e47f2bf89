# The words of a textile's composition. Regular expressions over lower case, model-written. Line
# breaks mean nothing.

# If one of these is a substance in substances.yaml, it must be found there by the same word.
fibre:
  zh: |-
    棉(?![麻绒感])花?|亚麻|[苎汉]麻|羊[毛绒]|[真蚕]丝|涤纶|聚酯(?:纤维)?|尼龙|[锦腈氨丙]纶|莱卡|[粘黏]胶(?:纤维)?|[粘黏]纤|
    莫代尔|莱赛尔|天丝|竹纤维|醋[酯酸]纤维|[真牛羊]皮|羽[绒毛]|[鸭鹅]绒
  en: |-
    cotton|linen|flax|hemp|ramie|jute|(?:merino |lambs)?wool|merino|cashmere|mohair|alpaca|silk|polyester|nylon|
    polyamide|acrylic|elastane|spandex|lycra|polypropylene|viscose|rayon|modal|lyocell|tencel|cupro|acetate|bamboo|
    leather|down|feather
# What may stand between a percentage and its fibre.
grade:
  zh: '有机|精梳|新疆|长绒|天然|再生|优质|美利奴|[纯全桑山绵白]'
  en: |-
    organic|recycled|certified|gots|bci|combed|ring-?spun|ring spun|brushed|washed|pre-?shrunk|mercerised|mercerized|pure|natural|
    premium|soft|fine|extra|heavyweight|lightweight|breathable|long-staple|virgin|genuine|pima|supima|egyptian|turkish|
    french|european|belgian|irish|mulberry|bamboo|tencel|duck|goose
# Before a fibre, it means 100%.
pure: {zh: '[纯全]', en: 'pure|all(?=-)'}
blend: {zh: '混纺|混织|棉[麻涤]|[涤毛]棉|含棉(?!量?:? ?\d)', en: 'blend(?:ed)?|mix(?! (?:and|&) match)|poly-?cotton|(?<=-)rich|other fib(?:re|er)|non-textile'}
# Before or after a composition, it shows that this is not what the product is made of.
unlike_before:
  zh: '(?:[非仿似像比]|不是|堪比|媲美|搭配|赠送?|附带?)'
  en: |-
    (?:not|\w{1,8}n't|like|as|than|unlike|(?<!made )(?<!crafted )(?<!knitted )(?<!woven )with|contains?|includ(?:es|ing)|
    up to|also in|available in|over|under|see|try)(?: an?| the| our)?
unlike_after:
  zh: '般|[手质触]?感|[款版]可选'
  en: 'feel|look|like|touch|effect|free|version|option|alternative'
# Beside a fibre, these only liken the product to it.
likened_before:
  zh: '仿|像|堪比|媲美'
  en: '(?:feels?|looks?|warm|soft),? (?:just )?like|(?:warm|soft) as|(?:warmer|softer|lighter) than|unlike|faux'
likened_after:
  zh: '般|[手质触]感'
  en: 'like|look|feel|effect|alternative'

# The parts that may each have a composition. A label that names a lining, a filling or a trim must
# give its composition. Since "100% polyester" is the same in many languages, a few of their words
# for those are here too.
parts:
  shell: {zh: '外[层壳]|表[布层]|[鞋帮]面', en: 'shell|outer(?: fabric| layer)?|exterior|upper|(?<!duvet )(?<!cushion )(?<!quilt )(?<!pillow )cover'}
  lining: {zh: '里[料布衬子地]|内[衬里层]|衬里|[加抓]绒', en: 'lining|lined|liner|inner|interior|backing|fleecy inside|fleece[ -](?:inside|backed)|insole|(?:innen)?futter|gefüttert|doublure'}
  filling: {zh: '填充[物料]?|内[胆芯]|夹棉|中绵', en: 'fill(?:ing|ed)?|padd(?:ing|ed)|wadding|stuff(?:ing|ed)|insulat(?:ion|ed)|quilted|insert|füllung|garnissage'}
  trim:
    zh: '毛领|[饰镶]边|拼接|羊羔[毛绒]|毛毡'
    en: |-
      trim(?:med|ming)?|fur|sherpa|shearling|sheepskin|pom-?pom|(?:contrast|knit(?:ted)?|felt) (?:panel|fabric|sleeve|collar|cuff)|
      (?:sleeve|collar|cuff)s?: knit(?:ted)?
  other_goods: {zh: '礼[盒包]', en: 'gift (?:set|box)|bundle|kit|hamper'}
  small_part:
    zh: '[罗螺]纹|袖[口子]|领[口子]|口袋|[底内]?裆部?|鞋[底带垫]|收纳袋|包装'
    en: |-
      (?:rib(?:bing)?|cuff|collar|hood|(?<!long.)(?<!short.)sleeve|pocket|waistband|gusset|lace|embroidery|thread(?! count)|
      drawstring|strap|sole|label|patch|panel|pouch|dust bag|packaging)(?! (?:t-?shirt|tee|top|shirt|dress|shorts|trousers))
# Goods that have a lining or a filling, even if the label names none.
layered:
  zh: '枕头|枕芯|[抱靠]枕|被[子芯]|[棉冬夏凉]被|[床坐靠]垫|棉[服袄衣]|睡袋|玩偶|[鞋靴]'
  en: |-
    (?:pillow|duvet|quilt|cushion|mattress)(?!s? ?(?:case|cover|slip))|comforter|puffer|parka|sleeping bag|sofa|plush toy|soft toy|
    shoe|boot(?![ -]cut)|sneaker|trainer|slipper
