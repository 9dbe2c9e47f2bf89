# What people avoid, in both languages. Regular expressions over lower case, model-written.
#   zh, en:   its names, as a customer or a label gives them
#   found_in: other words that show that a product has it
#   but:      words that hold one of its names, and do not have it
#   includes: the narrower substances that it covers
#   worn:     it can be in clothes. Any other is looked for in them, but not missed
#   unlisted: a textile's composition leaves it out, as it does buttons and elastic
substances:
  peanut: {zh: '花生', en: 'peanut|groundnut|arachis', found_in: {zh: '五仁|沙爹|(?<!树)坚果|果仁', en: 'satay|(?<!tree )(?<!pine )(?<!brazil )nut'}}
  nuts:
    zh: '坚果|果仁|干果'
    en: 'nut|nutty'
    includes: [peanut, tree_nuts]
  tree_nuts:
    zh: '树坚果|木本坚果'
    en: 'tree nut'
    found_in: {zh: '坚果|果仁|五仁|碧根果|夏威夷果|松[子仁]|板栗|栗子', en: 'nut|pecan|macadamia|chestnut|praline|pesto'}
    includes: [almond, cashew, walnut, hazelnut, pistachio]
  almond: {zh: '杏仁|巴旦木|扁桃仁', en: 'almond', found_in: {zh: '坚果|果仁', en: 'marzipan|frangipane|(?<!pine )(?<!brazil )nut'}}
  cashew: {zh: '腰果', en: 'cashew', found_in: &any_nut {zh: '坚果|果仁|五仁', en: '(?<!pine )(?<!brazil )nut'}}
  walnut: {zh: '核桃|胡桃(?!木)', en: 'walnut', found_in: *any_nut}
  hazelnut: {zh: '榛[子果仁]', en: 'hazelnut', found_in: {zh: '坚果|果仁', en: 'nutella|gianduja|praline|(?<!pine )(?<!brazil )nut'}}
  pistachio: {zh: '开心果', en: 'pistachio', found_in: *any_nut}
  milk:
    zh: '牛[奶乳]|[奶乳]制品|奶'
    en: 'milk|milky|dairy'
    found_in: {zh: '乳[粉清酪糖脂]|[生炼]乳|黄油|芝士|起司|拿铁|酪蛋白', en: 'butter(?:fat|scotch|cream)?|milk(?:shake|fat)|brie|feta|ricotta|buttery|buttermilk|cream|cheese|cheesecake|cheddar|parmesan|mozzarella|whey|casein\w*|yogh?urt|ghee|latte|lactose|custard'}
    but:
      zh: '(?:燕麦|杏仁|椰子?|豆|植物)奶|洗面奶|奶(?:[白茶油]色|[瓶嘴锅奶])|无乳糖'
      en: '(?:oat|almond|soya?|coconut|rice|cashew|plant|vegan)[ -](?:milk|cream|cheese|yogh?urt|butter)|(?:peanut|nut|cocoa|cacao|shea|almond) butter|(?:face|hand|eye|body|sun|night|day) (?:cream|butter)'
  lactose: {zh: '乳糖', en: 'lactose', includes: [milk]}
  egg:
    zh: '[鸡鸭]?蛋类?'
    en: 'egg'
    found_in: {zh: '美乃滋', en: 'mayo(?:nnaise)?|meringue|albumen|egg(?:nog|white|shell)|custard'}
    but: {zh: '(?<![鸡鸭])蛋白[质棒粉肽]|(?:胶原|大豆|植物|乳清|酪|高)蛋白|脸蛋|美妆蛋'}
  gluten: {zh: '麸质|面筋', en: 'gluten', found_in: {zh: '[大黑]麦|麦芽(?!糖)', en: 'barley|rye|malt|seitan|beer'}, includes: [wheat]}
  wheat:
    zh: '小麦|面粉|面食'
    en: 'wheat'
    found_in: {zh: '全麦|面[包条]|[挂拉]面|方便面|饼干|曲奇', en: 'flour|wholewheat|wholemeal|spelt|semolina|durum|bread|pasta|couscous|biscuit'}
    but: {en: '(?:rice|almond|coconut|corn|chickpea|tapioca|potato) (?:flour|pasta)'}
  oats: {zh: '燕麦', en: 'oat|oatmeal', found_in: {en: 'granola|flapjack'}}
  soy: {zh: '[大黄]豆|豆制品|豆类', en: 'soya?|soybean', found_in: {zh: '豆[腐浆奶干皮乳豉瓣]|酱油|毛豆|味噌', en: 'soya?(?:milk|bean)\w*|tofu|edamame|miso|tempeh'}}
  sesame: {zh: '芝麻', en: 'sesame', found_in: {zh: '麻[酱油]|香油', en: 'tahini|hummus|halva'}}
  seafood: {zh: '海[鲜产]品?|水产', en: 'seafood', includes: [fish, shellfish]}
  fish: {zh: '鱼[类肉]?', en: 'fish', found_in: {en: 'surimi|fish(?:cake|ball|meal)|salmon|tuna|cod|anchov(?:y|ies)|sardine|mackerel|trout|haddock|bonito'}, but: {zh: '鱼[尾香骨]'}}
  shellfish:
    zh: '贝类|[甲贝]壳类'
    en: 'shellfish|crustacean|mollus[ck]'
    found_in: {zh: '蚝|牡蛎|[扇干]贝|蛤|鱿鱼|章鱼|鲍|瑶柱|海鲜', en: 'oyster|clam|mussel|scallop|squid|octopus|lobster|crayfish|seafood'}
    includes: [shrimp, crab]
  shrimp: {zh: '虾类?', en: 'shrimp|prawn', found_in: {zh: '海[米鲜]', en: 'seafood|shellfish'}}
  crab: {zh: '螃?蟹', en: 'crab(?:meat|stick|cake)?', found_in: {zh: '海鲜', en: 'seafood|shellfish'}}
  meat:
    zh: '肉类?|荤'
    en: 'meat'
    found_in: {zh: '鸭(?![蛋屎])|鹅肝|骨汤', en: 'turkey|duck|venison|veal|jerky|meatball|sausage|bone broth'}
    but: &not_meat {zh: '[果椰素多]肉|植物肉|肉[桂色粉]|肉豆蔻|桂圆肉|牛油果|素(?:牛肉|鸡|鸭|火腿)', en: '(?:vegan|veggie|vegetarian|plant[- ]based|meat-?less|meat-free) (?:meat|beef|chicken|sausage|bacon|jerky|ham)'}
    includes: [beef, pork, chicken, lamb]
  beef: {zh: '牛肉', en: 'beef', found_in: {zh: '牛[油排腩筋]|肥牛', en: 'steak|tallow'}, but: *not_meat}
  pork: {zh: '猪肉', en: 'pork', found_in: {zh: '猪|火腿|培根|[腊香]肠|[腊鲜]肉|肉松|叉烧|午餐肉', en: 'bacon|ham|lard|salami|chorizo|pepperoni|prosciutto|pancetta'}, but: *not_meat}
  chicken: {zh: '鸡肉', en: 'chicken', found_in: {zh: '鸡(?![蛋尾心])|凤爪'}, but: *not_meat}
  lamb: {zh: '羊肉', en: 'lamb|mutton'}
  gelatin: {zh: '明胶|吉利丁', en: 'gelatine?', found_in: {zh: '阿胶|胶原蛋白', en: 'collagen|e441'}}
  honey: {zh: '蜂蜜', en: 'honey', found_in: {zh: '蜂[蜡胶]|蜂王浆', en: 'beeswax|propolis'}}
  alcohol: {zh: '酒精?', en: 'alcohol', found_in: {zh: '乙醇|朗姆|威士忌|白兰地', en: 'wine|beer|rum|whiske?y|brandy|liqueur|vodka|gin|bourbon|ethanol'}, but: {zh: '酒[红店杯]色?', en: 'wine (?:red|glass)|(?:ginger|root) beer'}}
  caffeine: {zh: '咖啡因', en: 'caffeine', found_in: {zh: '[红绿抹]茶|乌龙|普洱|龙井', en: '(?:black|green) tea|matcha|oolong|guarana'}, includes: [coffee]}
  coffee: {zh: '咖啡', en: 'coffee', found_in: {zh: '拿铁|摩卡', en: 'espresso|latte|mocha|americano'}, but: {zh: '咖啡[因色]'}}
  tea: {zh: '茶叶?', en: 'tea', found_in: {zh: '乌龙|普洱|龙井', en: 'matcha|oolong'}, but: {zh: '茶[色几]|茶树', en: 'tea (?:tree|towel)'}}
  cocoa: {zh: '可可|巧克力', en: 'cocoa|cacao|chocolate'}
  sugar: {zh: '糖', en: 'sugar'}
  sweet: {zh: '甜[食的]?', en: 'sweet(?: thing)?'}
  chilli: {zh: '辣椒?', en: 'spicy(?: food)?|chill?i(?:es)?', found_in: {en: 'jalapeno|cayenne|sriracha'}}
  coriander: {zh: '香菜|芫荽', en: 'coriander|cilantro'}
  garlic: {zh: '大?蒜', en: 'garlic'}
  onion: {zh: '洋?葱', en: 'onion'}
  ginger: {zh: '生?姜', en: 'ginger'}
  cinnamon: {zh: '肉桂|桂皮', en: 'cinnamon'}
  mint: {zh: '薄荷', en: '(?:pepper|spear)?mint'}
  celery: {zh: '芹菜|西芹', en: 'celery|celeriac'}
  mustard: {zh: '芥末', en: 'mustard'}
  lupin: {zh: '羽扇豆', en: 'lupine?'}
  sulphites: {zh: '亚硫酸盐|二氧化硫', en: 'sul(?:ph|f)ite|sul(?:ph|f)ur dioxide'}
  msg: {zh: '味精|谷氨酸钠', en: 'msg|monosodium glutamate'}
  yeast: {zh: '酵母', en: 'yeast'}
  corn: {zh: '玉米', en: '(?:pop|sweet)?corn|maize|corn(?:starch|flour)'}
  rice: {zh: '[大糯]米', en: 'rice'}
  buckwheat: {zh: '[荞苦][麦荞]', en: 'buckwheat|soba'}
  broad_bean: {zh: '蚕豆', en: '(?:broad|fava) bean'}
  pea: {zh: '豌豆', en: 'pea'}
  yam: {zh: '山药', en: 'yam'}
  mushroom: {zh: '[蘑香菌]菇', en: 'mushroom', found_in: {zh: '菇|松[茸露]', en: 'shiitake|porcini'}}
  tomato: {zh: '番茄|西红柿', en: 'tomato'}
  coconut: {zh: '椰子?', en: 'coconut'}
  mango: {zh: '芒果', en: 'mango', found_in: {zh: '杨枝甘露'}}
  peach: {zh: '桃子|[水黄白]蜜?桃|蜜桃', en: 'peach'}
  strawberry: {zh: '草莓', en: 'strawberr(?:y|ies)'}
  blueberry: {zh: '蓝莓', en: 'blueberr(?:y|ies)'}
  cherry: {zh: '樱桃|车厘子', en: 'cherr(?:y|ies)'}
  grape: {zh: '葡萄(?![糖柚])', en: 'grape|raisin'}
  kiwi: {zh: '猕猴桃|奇异果', en: 'kiwi(?:fruit)?'}
  pineapple: {zh: '菠萝|凤梨', en: 'pineapple'}
  apple: {zh: '苹果', en: 'apple'}
  banana: {zh: '香蕉', en: 'banana'}
  avocado: {zh: '牛油果|鳄梨', en: 'avocado'}
  lychee: {zh: '荔枝', en: 'lychee'}
  durian: {zh: '榴[莲梿]', en: 'durian'}
  citrus: {zh: '柑橘类?', en: 'citrus', found_in: {zh: '柚|陈皮|青柠', en: 'lime|grapefruit|bergamot|yuzu'}, includes: [orange, lemon]}
  orange: {zh: '[橙橘]子?', en: 'orange|tangerine', but: {zh: '[橙橘]色'}}
  lemon: {zh: '柠檬', en: 'lemon'}
  jasmine: {zh: '茉莉花?', en: 'jasmine'}
  rose: {zh: '玫瑰花?', en: 'rose'}
  lavender: {zh: '薰衣草', en: 'lavender'}
  chamomile: {zh: '洋甘菊', en: 'ch?amomile'}
  aloe: {zh: '芦荟', en: 'aloe(?: vera)?'}
  pollen: {zh: '花粉', en: 'pollen'}
  fragrance: {zh: '香精', en: 'fragrance|parfum'}
  dark_roast: {zh: '深烘焙?', en: 'dark roast'}
  light_roast: {zh: '浅烘焙?', en: 'light roast'}
  wool: {zh: '羊毛', en: 'wool|wooll?en', found_in: {zh: '美利奴|毛呢', en: 'merino|lambswool|mohair|alpaca|tweed'}, includes: [cashmere], worn: true}
  cashmere: {zh: '羊绒', en: 'cashmere', worn: true}
  silk: {zh: '[真蚕]丝|丝绸', en: 'silk', worn: true}
  leather: {zh: '皮革|[真牛羊]皮', en: 'leather|suede', but: {zh: '人造皮革|牛皮纸', en: '(?:vegan|faux|pu|synthetic) (?:leather|suede)'}, worn: true}
  feathers: {zh: '羽[绒毛]|[鸭鹅]绒', en: 'feather|(?<!button-)(?<!button )down', worn: true}
  cotton: {zh: '纯?棉', en: 'cotton', worn: true}
  linen: {zh: '亚麻', en: 'linen', found_in: {en: 'flax(?! ?seed)'}, worn: true}
  synthetics: {zh: '化纤', en: 'synthetic', found_in: {zh: '[腈氨丙]纶|莱卡', en: 'acrylic|spandex|elastane|lycra|polypropylene'}, includes: [polyester, nylon], worn: true}
  polyester: {zh: '涤纶|聚酯(?:纤维)?', en: 'polyester', worn: true}
  nylon: {zh: '尼龙|锦纶', en: 'nylon|polyamide', worn: true}
  latex: {zh: '乳胶|橡胶', en: 'latex|rubber', worn: true, unlisted: true}
  nickel: {zh: '镍', en: 'nickel', worn: true, unlisted: true}

# A product that is labelled with a diet, or with one of its `also`, suits it. Any other must have
# none of what the diet `avoids`. No label excuses that among the ingredients, unless `never` is
# given, which then names what cannot be excused.
diets:
  vegan:
    zh: '纯素食?|全素'
    en: 'vegan|plant[- ]based'
    avoids: [meat, seafood, gelatin, milk, egg, honey, wool, silk, leather, feathers]
  vegetarian: {zh: '[吃食]素|素食', en: 'vegetarian|veggie', also: [vegan], avoids: [meat, seafood, gelatin]}
  pescatarian: {zh: '鱼素', en: 'pesc[ae]tarian', also: [vegan, vegetarian], avoids: [meat, gelatin]}
  halal: {zh: '清真|穆斯林', en: 'halal', avoids: [meat, gelatin, alcohol], never: [pork]}
  kosher: {zh: '犹太洁食', en: 'kosher', avoids: [meat, gelatin, shellfish], never: [pork, shellfish]}
  coeliac: {zh: '乳糜泻|无麸质', en: 'co?eliac|gluten[- ]free', avoids: [gluten]}
  dairy_free: {zh: '无乳制品', en: 'dairy[- ]free', also: [vegan], avoids: [milk]}

colours:
  black: {zh: 黑, en: black}
  white: {zh: 白, en: white}
  grey: {zh: 灰, en: 'gr[ae]y'}
  red: {zh: '(?<!粉)红', en: red}
  blue: {zh: 蓝, en: blue}
  navy: {zh: '藏[青蓝]|海军蓝', en: navy}
  green: {zh: 绿, en: green}
  yellow: {zh: 黄, en: yellow}
  pink: {zh: '粉红?', en: pink}
  purple: {zh: 紫, en: purple}
  brown: {zh: '[棕褐]', en: brown}
  beige: {zh: '米色', en: beige}
