# Kinds of goods, and their names. A search for one finds the others, in either language, and `is`
# names the wider kind. Regular expressions over lower case, model-written. Of two names that
# overlap the longer counts, and a product is of the kind that its name ends with.
drink: {zh: '喝的?|饮[料品]|渴', en: 'drink|beverage|thirsty'}
tea: {is: drink, zh: '[红绿白黑花奶]?茶[叶包饮]?|乌龙|普洱|龙井|铁观音|大红袍|碧螺春|毛[尖峰]|正山小种|金骏眉', en: 'tea(?: ?bag)?|matcha|oolong|chai|earl grey|sencha|rooibos'}
coffee: {is: drink, zh: '咖啡[豆粉液]?|拿铁|挂耳', en: 'coffee(?: bean)?|espresso|latte|americano|cappuccino|cold brew'}
juice: {is: drink, zh: '[果橙椰]汁', en: 'juice|smoothie'}
soda: {is: drink, zh: '汽水|气泡水|可乐|苏打水', en: 'soda|cola|sparkling water|lemonade|fizzy'}
milk: {is: drink, zh: '[牛羊豆鲜]奶|燕麦奶|豆浆', en: 'milk'}
alcohol: {is: drink, zh: '[白黄米清]?酒', en: 'alcohol|booze|spirit|whiske?y|gin|vodka|rum'}
wine: {is: alcohol, zh: '红酒|葡萄酒|干红|香槟', en: 'wine|champagne|prosecco'}
beer: {is: alcohol, zh: '啤酒|精酿', en: 'beer|ale|lager|ipa|stout'}

food: {zh: '吃的?|食[品物]|饿|[早午晚][饭餐]|夜宵', en: 'food|eat|hungry|starving|meal|breakfast|lunch|dinner|grocer(?:y|ies)'}
snack: {is: food, zh: '零食|小吃|点心|零嘴|解馋', en: 'snack(?: box)?|nibble'}
jerky: {is: snack, zh: '肉[干脯]', en: 'jerky|biltong'}
popcorn: {is: snack, zh: '爆米花', en: 'popcorn'}
snack_bar: {is: snack, zh: '(?:能量|蛋白|谷物)棒', en: '(?:snack|protein|cereal|energy|granola) bar'}
biscuit: {is: snack, zh: '饼干|曲奇|米饼', en: 'biscuit|cookie|cracker|shortbread'}
crisps: {is: snack, zh: '薯片', en: 'crisps|chips'}
sweets: {is: snack, zh: '糖果|软糖|甜[食品点]', en: 'sweets|cand(?:y|ies)|dessert|fudge'}
chocolate: {is: sweets, zh: '巧克力', en: 'chocolate(?: bar)?'}
cake: {is: snack, zh: '蛋糕|糕点|月饼|蛋卷|酥', en: 'cake|pastr(?:y|ies)|brownie|muffin|croissant'}
nuts: {is: snack, zh: '坚果|干果', en: 'nut|almond|cashew|trail mix'}
bread: {is: food, zh: '面包|吐司', en: 'bread|loaf|bagel'}
ice_cream: {is: sweets, zh: '冰[淇激][淋凌]|雪糕', en: 'ice cream|gelato'}
noodles: {is: food, zh: '面条|[泡挂拉]面|方便面|米[线粉]', en: 'noodle|ramen|pasta|spaghetti'}
hot_pot: {is: food, zh: '火锅(?:底料)?', en: 'hot ?pot(?: base)?'}

clothing: {zh: '衣服|服[装饰]|[男女童]装|穿的', en: 'clothes|clothing|apparel|outfit|(?:men|women|to )s?wear|uniform|suit(?! me)'}
top: {is: clothing, zh: '上衣|背心|打底衫|衫', en: 'top|vest|tank'}
t_shirt: {is: top, zh: 't恤衫?|短袖|体恤', en: 't-?shirt|t shirt|tee|polo'}
shirt: {is: top, zh: '衬[衫衣]', en: 'shirt|blouse'}
sweater: {is: top, zh: '毛衣|羊[毛绒]衫|针织衫|开衫', en: 'sweater|jumper|pullover|cardigan|knitwear'}
hoodie: {is: top, zh: '卫衣|帽衫', en: 'hoodie|hoody|sweatshirt'}
jacket: {is: clothing, zh: '外套|夹克|[大风棉]衣|冲锋衣|羽绒服|西[装服]|马甲', en: 'jacket|(?:rain|over)?coat|parka|blazer|anorak|gilet|outerwear'}
dress: {is: clothing, zh: '(?:连衣)?裙子?|旗袍|汉服', en: 'dress|skirt|gown|jumpsuit'}
underwear: {is: clothing, zh: '内[衣裤]|文胸', en: 'underwear|bra|boxers|briefs|lingerie'}
nightwear: {is: clothing, zh: '睡[衣袍]|家居服', en: 'p[ay]jama|nightwear|(?:bath)?robe'}
swimwear: {is: clothing, zh: '泳[衣装裤]', en: 'swim(?:suit|wear)|bikini'}
trousers: {is: clothing, zh: '(?<!尿)(?<!拉拉)裤子?', en: 'trousers|pants|chino|shorts|leggings|joggers'}
jeans: {is: trousers, zh: '牛仔裤', en: 'jeans'}
shoes: {zh: '鞋子?', en: 'shoe|footwear|loafer|heels|sandal'}
sneakers: {is: shoes, zh: '(?:运动|跑步?|球|板|帆布)(?:[穿用]的)?鞋', en: 'sneaker|trainer|(?:running|tennis|gym) shoe'}
boots: {is: shoes, zh: '靴子?', en: 'boot|wellies'}
slippers: {is: shoes, zh: '拖鞋', en: 'slipper|flip[- ]flop'}
socks: {zh: '袜子?', en: 'sock|tights'}
hat: {zh: '帽子?', en: 'hat|cap|beanie'}
scarf: {zh: '围巾|丝巾|披肩', en: 'scarf|scarves|shawl'}
gloves: {zh: '手套', en: 'glove|mitten'}
belt: {zh: '[皮腰]带', en: 'belt'}
bag: {zh: '包包|[挎提女布]包|托特包', en: '(?:hand)?bag|tote|purse'}
backpack: {is: bag, zh: '[背书]包|双肩包', en: 'backpack|rucksack'}
suitcase: {zh: '(?:行李|拉杆|旅行)箱', en: 'suitcase|luggage'}
wallet: {zh: '钱包', en: 'wallet'}
glasses: {zh: '[墨眼]镜|太阳镜', en: 'sunglasses|shades'}
umbrella: {zh: '雨?伞', en: 'umbrella'}
jewellery: {zh: '首饰|饰品|珠宝', en: 'jewell?e?ry'}
ring: {is: jewellery, zh: '戒指', en: 'ring'}
necklace: {is: jewellery, zh: '项链|吊坠', en: 'necklace|pendant|choker'}
earrings: {is: jewellery, zh: '耳[环钉坠]', en: 'earring'}
bracelet: {is: jewellery, zh: '手[链镯串]', en: 'bracelet|bangle'}
watch: {zh: '[手腕]表', en: '(?:wrist|smart ?)?watch'}

skin_care: {zh: '护肤品?', en: 'skin ?care'}
cleanser: {is: skin_care, zh: '洗面奶|洁面[乳膏]?', en: 'fac(?:e|ial) wash|cleanser'}
moisturiser: {is: skin_care, zh: '[面眼]霜|乳液|身体乳|护手霜|精华液', en: 'moisturi[sz]er|(?:face|hand|eye) cream|lotion|serum'}
sunscreen: {is: skin_care, zh: '防晒[霜乳]', en: 'sun ?(?:screen|cream|block)'}
face_mask: {is: skin_care, zh: '面膜', en: '(?:face|sheet) mask'}
make_up: {zh: '化妆品|彩妆|粉底液?|眼影', en: 'make-?up|cosmetic|mascara|foundation'}
lipstick: {is: make_up, zh: '口红|唇[膏釉]', en: 'lip ?(?:stick|gloss|balm)'}
shampoo: {zh: '洗发[水露]|护发素', en: 'shampoo'}
soap: {zh: '[香肥]?皂|沐浴[露乳]', en: 'soap|body wash|shower gel'}
perfume: {zh: '香水', en: 'perfume|cologne'}
toothbrush: {zh: '牙刷', en: 'toothbrush'}
detergent: {zh: '洗衣[液粉]|洗洁精', en: 'detergent'}
pet_food: {zh: '[猫狗鸟鱼兔鼠]粮|[猫狗]罐头', en: '(?:cat|dog|pet|puppy|kitten|bird|fish|rabbit|hamster) (?:food|treat)'}
nappies: {zh: '纸尿[裤片]|尿不湿|拉拉裤|尿布', en: 'napp(?:y|ies)|diaper'}
formula: {zh: '奶粉', en: '(?:baby|infant) (?:formula|milk)|milk powder'}
pushchair: {zh: '婴儿[推]?车', en: 'pushchair|stroller|pram|buggy'}

cup: {zh: '[茶水]?杯子?', en: 'mug|(?:tea)?cup|tumbler'}
bottle: {zh: '保温[杯壶]', en: 'bottle|flask|thermos'}
kettle: {zh: '(?:[烧热]?水)壶', en: 'kettle'}
teapot: {zh: '茶[壶具]', en: 'teapot|tea set'}
pan: {zh: '锅具?', en: '(?:sauce)?pan|skillet|wok|cookware'}
knife: {zh: '刀具?', en: 'knife|knives'}
coffee_maker: {zh: '咖啡[机壶]|滤杯', en: '(?:coffee|espresso) (?:maker|machine)|french press|cafetiere|dripper'}
grinder: {zh: '磨豆机', en: 'grinder'}
towel: {zh: '[毛浴]巾', en: 'towel'}
blanket: {zh: '毯子?|被子', en: 'blanket|throw|duvet|quilt'}
pillow: {zh: '枕头?|靠垫', en: 'pillow|cushion'}
lamp: {zh: '[台夜]?灯', en: 'lamp'}
candle: {zh: '蜡烛|香薰', en: 'candle'}
table: {zh: '桌子?|茶几', en: 'table|desk'}
chair: {zh: '[椅凳]子?', en: 'chair|stool'}
sofa: {zh: '沙发', en: 'sofa|couch'}
rack: {zh: '[柜架]子?', en: 'rack|cabinet|(?:book)?shelf|hanger'}
cover: {zh: '手机壳|保护[壳套]', en: '(?:phone|laptop|tablet) (?:case|cover|sleeve)'}
phone: {zh: '手机', en: '(?:smart|cell ?)?phone'}
laptop: {zh: '(?:笔记本)?电脑', en: 'laptop|computer'}
headphones: {zh: '耳[机麦]', en: 'headphone|ear(?:bud|phone)|headset'}
speaker: {zh: '音[箱响]', en: 'speaker'}
keyboard: {zh: '键盘', en: 'keyboard'}
mouse: {zh: '鼠标', en: 'mouse'}
charger: {zh: '充电[器宝头]|移动电源', en: 'charger|power ?bank'}
camera: {zh: '相机|摄像[头机]', en: 'camera'}
cable: {zh: '(?:数据|充电)线', en: 'cable'}
vacuum: {zh: '吸尘器|扫地机器?人?', en: 'vacuum cleaner|hoover|vacuum$'}
washer: {zh: '洗衣机', en: 'washing machine'}
fridge: {zh: '冰箱', en: 'fridge|refrigerator'}
hair_dryer: {zh: '吹风机|电吹风', en: '(?:hair|blow) ?dryer'}
rice_cooker: {zh: '电饭[锅煲]', en: 'rice cooker'}
mattress: {zh: '床垫', en: 'mattress'}
mop: {zh: '拖[把布]|墩布', en: 'mop'}
toy: {zh: '玩具', en: 'toy'}
