# The headers of FAQ and product sheets, in lower case. A product's other columns join its text.
question: [question, questions, q, faq, 问题, 问, 常见问题, 标准问题, 买家问题, 用户问题]
answer: [answer, answers, a, reply, response, 答案, 答, 回答, 回复, 解答, 回复内容, 标准答案]
name: [name, title, product, product name, product title, item, item name, 商品名称, 商品名, 商品, 商品标题, 宝贝标题, 产品名称, 产品, 品名, 名称, 标题]
price: [price, variant price, regular price, unit price, 价格, 售价, 单价, 一口价, 销售价, 零售价]
sizes: [size, sizes, 尺码, 码数, 可选尺码]
# Shopify gives a product's later variants rows of their own, with no title.
handle: [handle]

# What customers must not be told, and what tells them nothing.
hidden: 'cost|supplier|margin|internal|wholesale|成本|进价|进货|供应商|内部|利润|image|图片|url|seo|google|barcode|inventory|published|fulfillment|tax|grams|handle|\bid\b'
shoes: '鞋|靴|\b(?:shoes?|boots?|sneakers?|trainers?|sandals?|loafers?|slippers?)\b'
