# Invented. Each language has [name, price, description, ingredients]. Each variant has
# [options, stock, what the price is multiplied by], and an option may have a value in each language.
dark-roast:
  zh: [深烘美式拼配咖啡豆, 78, 黑巧和焦糖风味，低酸，最适合做美式咖啡。, 咖啡豆]
  en: [Dark roast Americano blend, 14, "Coffee beans with cocoa and caramel notes, made for an Americano or espresso.", coffee beans]
  variants: [[{weight: 250g}, 40, 1], [{weight: 500g}, 18, 1.8]]
yunnan-coffee:
  zh: [云南日晒咖啡豆, 88, 浅烘，莓果香，适合手冲咖啡。, 咖啡豆]
  en: [Yunnan natural coffee beans, 16, "A light roast with berry notes, for pour-over coffee.", coffee beans]
  variants: [[{weight: 250g}, 25, 1], [{weight: 500g}, 9, 1.8]]
hazelnut-latte:
  zh: [榛果拿铁速溶咖啡, 49, 奶香浓郁的甜口拿铁，热水一冲就能喝。, 咖啡、乳粉、白砂糖、榛子]
  en: [Hazelnut latte sachets, 9, "Sweet, milky instant coffee to drink anywhere.", "coffee, milk powder, sugar, hazelnuts"]
  variants: [[{}, 60, 1]]
jasmine-tea:
  zh: [茉莉绿茶, 56, 清香的散装茶叶，热泡冷泡都好喝。, 绿茶、茉莉花]
  en: [Jasmine green tea, 9, "Fragrant loose-leaf tea to drink hot or cold.", "green tea, jasmine flowers"]
  variants: [[{weight: 100g}, 35, 1], [{weight: 200g}, 20, 1.8]]
spicy-hot-pot:
  zh: [麻辣自热火锅, 36, 牛油锅底配牛肉和蔬菜，饿了15分钟就能吃上。, 牛肉、牛油、蔬菜、辣椒、大豆、芝麻]
  en: [Self-heating spicy hot pot, 8, "A hotpot meal of beef and vegetables, ready to eat in 15 minutes when you are hungry.", "beef, tallow, vegetables, chilli, soy, sesame"]
  variants: [[{}, 48, 1]]
tomato-base:
  zh: [番茄菌菇火锅底料, 19, 不辣的纯素锅底，在家吃火锅或煮面都行。, 番茄、蘑菇、大豆油、食盐]
  en: [Tomato and mushroom hot pot base, 5, "A mild vegan broth for hotpot or noodles; food for a night in.", "tomato, mushroom, soy oil, salt"]
  variants: [[{}, 70, 1]]
nut-box:
  zh: [每日坚果礼盒, 59, 花生、腰果和核桃的小包零食，随手就能吃。, 花生、腰果、核桃]
  en: [Mixed nut snack box, 12, "Snack packs of peanuts, cashews and walnuts.", "peanuts, cashews, walnuts"]
  variants: [[{}, 32, 1]]
rice-crackers:
  zh: [海盐米饼, 18, 只用大米和海盐烤成的零食，吃着清淡。, 大米、海盐]
  en: [Sea salt rice crackers, 4, A light baked snack of rice and sea salt., "rice, sea salt"]
  variants: [[{}, 90, 1]]
merino-sweater:
  zh: [美利奴羊毛衫, 359, 柔软保暖的圆领毛衣，秋冬的上衣。, 羊毛]
  en: [Merino wool sweater, 69, "A soft, warm crew-neck top for autumn and winter.", wool]
  variants:
    - [{size: "S"}, 4, 1]
    - [{size: "M"}, 11, 1]
    - [{size: "L"}, 7, 1]
cotton-hoodie:
  zh: [纯棉连帽卫衣, 199, 宽松保暖的上衣，可以代替毛衣。, 棉]
  en: [Cotton hoodie, 39, "A roomy, warm top to wear in place of a sweater.", cotton]
  variants:
    - [{colour: {zh: 灰色, en: Grey}, size: "S"}, 6, 1]
    - [{colour: {zh: 灰色, en: Grey}, size: "M"}, 14, 1]
    - [{colour: {zh: 灰色, en: Grey}, size: "L"}, 12, 1]
    - [{colour: {zh: 灰色, en: Grey}, size: "XL"}, 8, 1]
    - [{colour: {zh: 灰色, en: Grey}, size: "XXL"}, 3, 1]
    - [{colour: {zh: 藏青色, en: Navy}, size: "S"}, 5, 1]
    - [{colour: {zh: 藏青色, en: Navy}, size: "M"}, 0, 1]
    - [{colour: {zh: 藏青色, en: Navy}, size: "L"}, 9, 1]
    - [{colour: {zh: 藏青色, en: Navy}, size: "XL"}, 2, 1]
down-jacket:
  zh: [羽绒外套, 699, 防风保暖的冬季外套。, 羽绒、尼龙]
  en: [Down winter jacket, 119, "A warm, windproof coat for winter.", "down, feathers, nylon"]
  variants:
    - [{size: "M"}, 6, 1]
    - [{size: "L"}, 5, 1]
    - [{size: "XL"}, 0, 1]
running-shoes:
  zh: [轻量跑鞋, 399, 透气缓震的运动鞋，适合日常跑步。, 网布、橡胶]
  en: [Lightweight running shoes, 79, "Breathable, cushioned trainers for everyday runs.", "mesh, rubber"]
  variants:
    - [{size: "37 (US 6)"}, 3, 1]
    - [{size: "38 (US 7)"}, 6, 1]
    - [{size: "39 (US 7.5)"}, 8, 1]
    - [{size: "40 (US 8)"}, 10, 1]
    - [{size: "41 (US 8.5)"}, 9, 1]
    - [{size: "42 (US 9)"}, 12, 1]
    - [{size: "43 (US 10)"}, 5, 1]
    - [{size: "44 (US 11)"}, 0, 1]
kettle:
  zh: [控温电热水壶, 269, 细嘴，0.8升，温度可调，保修一年。, 不锈钢]
  en: [Gooseneck electric kettle, 49, "0.8 litres, with temperature control and a one-year warranty.", stainless steel]
  variants: [[{colour: {zh: 黑色, en: Black}}, 15, 1], [{colour: {zh: 白色, en: White}}, 7, 1]]
pour-over-set:
  zh: [陶瓷手冲滤杯套装, 129, 滤杯、分享壶和40张滤纸，适合当礼物。, 陶瓷]
  en: [Ceramic pour-over set, 24, "A dripper, a jug and 40 filters; a good gift.", ceramic]
  variants: [[{}, 21, 1]]
