# What the headers of FAQs and product sheets mean. Each is a regular expression for a whole header,
# in lower case and without its unit or trailing colon. "item_name", "item-name" and "itemName" are
# all "item name". The first that fits wins, and of two columns that mean the same the first counts.
# Line breaks mean nothing.

# Never shown, whatever the table.
personal: |-
  (?:.* )?(?:customer|client|buyer|billing|recipient|reviewer|purchaser|subscriber|winner)(?:'?s)?
  (?:[ -]?(?:(?:first|last|full|user) ?)?(?:name|id|no\.?|number|account|details|info\w*|notes?|company|e-?mail|phone|mobile|tel|address|street|city|zip|postcode).*)?(?<!billing)|
  (?:ship(?:ping|[ -]to)?|member|guest)[ -]?(?:name|street|phone|e-?mail)|(?:member|guest) (?:id|number)|
  (?:first|last|full|given|family|contact|user) ?name|surname|(?:asked|submitted|ordered|created|updated) by|date of birth|dob|ip address|
  .*(?:买家(?!问|提问|咨询|承担|须知|常问)|收[件货]人|购买人|姓名|[客顾][户客](?:名|账号|昵称|地址|编号|id)|会员(?:名|账号)|昵称|身份证|负责人|(?:更新|创建|录入)人|提问人|旺旺).*
# These are personal beside a way to reach someone.
someone: 'who|author|person|member|guest|名字|会员|[客顾][户客]|联系人'
contact: |-
  (?:.* )?(?:e-?mail|phone|mobile|telephone|tel|whatsapp)(?: ?(?:address|number|no\.?))?|.*address(?: line)? ?\d?|street|(?:ship|deliver) to|
  .*(?:邮箱|电话|手机号码?|地址|联系方式|微信号|收货信息)(?<!图片地址)(?<!链接地址)(?<!商品地址)(?<!主图地址)|手机
cost: |-
  (?:default )?(?:unit|variant|item|our) cost|cost (?:per item|price|of goods(?: sold)?)|(?:purchase|buy|trade) price|
  .*(?:supplier|margin|internal|wholesale(?! discount)|profit|staff only|成本|进价|进货|采购|供应商|供货|批发 ?价|内部|利润|毛利|佣金).*
outdated: '(?:old|previous|former|draft) (?:answer|reply|response)|[旧原](?:答案|回复|话术)'

# They tell a customer nothing.
clerical: |-
  (?:(?:question|answer|faq) )?(?:id|no\.?|number|#)|row|(?:sort )?order|sort|position|(?:last )?(?:updated|modified|created)(?: at| on)?|
  序号|(?:问题)?编号|排序|(?:更新|创建|修改)(?:时间|日期)|回复方式|(?:answer|reply|response) (?:type|date|by)
tags: '(?:(?:product|question) )?(?:tags?|categor(?:y|ies)|type|group)|collections?|(?:商品|问题)?(?:标签|分[类组]|类目|类别|类型)|品类'
similar: '(?:similar|alternat\w+|related|other) (?:question|phrasing|wording)s?\d*|相似问[题法]?\d*|扩展问法?|其他问法'
question: '(?:.* )?questions?(?: .{2,7})?|q|faqs?|prompts?|quer(?:y|ies)|[ei]nquiry|(?:.* )?asks?|.{0,4}常问|.{0,4}(?:问题|提问|问法)(?:描述|内容|标题)?|问|标准问|咨询内容'
answer: '(?:.* )?(?:answers?|repl(?:y|ies)|responses?)(?: .{2,7})?|a|completion|solution|what we say|怎么[回答]|.{0,4}(?:答案|回答|回[复覆]|解答|答复|话术)(?:内容)?|答'

name: '(?:(?:product|item) )?(?:name|title)|product|item|(?:商品|产品|宝贝|货品)(?:名称?|标题)?|品名|名称|标题'
handle: '(?:url )?handle|handle id'
parent: 'parent(?: sku| id)?|父级'
sku: '(?:(?:variant|seller|item|product) )?sku(?: ?(?:code|id|编码))?|(?:item|product) (?:code|no\.?|number)|product code/sku|custom label|货号|(?:商家|商品)编[码号]'
list_price: '(?:variant |product )?compare.(?:at|to).price|(?:regular|list|original|old|full|was|strikethrough) price|rrp|msrp|was|常规售价|原价|吊牌价|市场价|划线价'
sale_price: '(?:sale|special|offer|discount(?:ed)?|promo|current) price|now|促销价格?|活动价|特价|折[后扣]价|优惠价|现价'
price: |-
  (?:(?:variant|unit|retail|selling|item|product|our|your|web|online|shop) )?price(?: (?:(?:in|ex)c?l?(?:\.|uding)? (?:tax|vat)|tax (?:in|ex)cl(?:\.|uded)?))?|
  本店价|商城价|售卖价|(?:商品|产品|宝贝|销售)?(?:价格|價格|售价|单价)|一口价|销售价|零售价|价钱
discount_percent: 'discount ?(?:%|percent(?:age)?)|(?:%|percent) (?:off|discount)'
discount_amount: 'discount amount|amount off|优惠金额|立减(?:金额)?'
discount: 'discount(?: value)?|折扣'
discount_kind: 'discount (?:mode|type)'
surcharge: 'surcharge|加价'
currency: 'currency(?: code)?|币种|货币'
on_sale: 'on (?:sale|offer)\??|是否(?:促销|特价)'
sale_starts: '(?:date )?(?:sale|offer|promo|special|discount)(?: price)? (?:starts?|from)(?: date)?|(?:促销|活动)开始(?:日期|时间)?'
sale_ends: '(?:date )?(?:sale|offer|promo|special|discount)(?: price)? (?:ends?|until|to)(?: date)?|(?:促销|活动)(?:结束|截止)(?:日期|时间)?'
sale_dates: '(?:sale|offer|promo) (?:dates|period)|sale price effective date|(?:促销|活动)(?:日期|时间)'
# Of these three, the first that a sheet has is its stock.
sellable: 'available (?:stock|q(?:uanti)?ty)|(?:stock|q(?:uanti)?ty|units) available|quantity to sell on facebook|可[用售](?:库存|数)量?'
stock: '(?:variant )?inventory(?: q(?:uanti)?ty)?|(?:total |current )?stock(?: (?:level|count|q(?:uanti)?ty))?|(?:q(?:uanti)?ty\.?|stock|units|items|pieces|copies|bottles|number) (?:in stock|on hand|left|remaining)|on hand|(?:总|剩余|商品|现有|当前)?库存(?:数?量|数)?|宝贝数量'
quantity: '(?:product )?q(?:uanti)?ty\.?|copies|数量'
sold_out: '(?:sold out|out of stock)\??|(?:是否)?(?:缺货|售罄)'
available: '(?:is )?in stock\??|availab(?:le|ility)\??|stock status|是否有货|有货\?|库存状态'
tracker: '(?:variant )?inventory track(?:er|ing)|track (?:inventory|stock|quantity)|(?:product )?(?:is )?inventory tracked'
back_orders: 'variant inventory policy|continue selling when out of stock|backorders allowed\?|允许缺货下单\?'
status: |-
  (?:(?:product|listing) )?status|published(?: on online store)?\??|(?:is |product )?(?:visible|active|enabled|online)\??|visibility(?: in catalog)?|
  for sale|product is available|allow purchases\??|available for order|(?:商品|上架|销售|上下架|启用)?状态|(?:是否)?(?:上架|在售|启用)|已发布|在列表页可见
withdrawn: '(?:is )?(?:hidden|draft|archived|discontinued|disabled)\??|(?:是否|已)?(?:下架|停售|停用|隐藏)|放入仓库'
image: '(?:(?:product|variant|main|base|hosted) )?(?:images?|photo|picture)(?: (?:src|urls?|link))?(?: ?1)?|(?:商品)?(?:图片|主图)(?:链接|地址|url)?'
url: '(?:(?:product|external) )?(?:url|link|page)|permalink|(?:商品|宝贝|购买)?(?:链接|网址)(?:地址)?|商品地址'
description: 'body|(?:(?:short|long|product|item|plain) )?description|details|about|content|summary|(?:商品|产品|宝贝|简短)?(?:描述|介绍|简介|详情|说明|卖点)|内容'
ingredients: 'ingredients?|allergens?(?: info\w*)?|contains|materials?|fabric|composition|配料表?|成[分份]表?|原料|材[质料]|面料|过敏原(?:信息)?'
option: '(?:shoe |available )?sizes?|colou?rs?|flavou?rs?|scent|style|variant|variation|(?:variant|variation) name|options?|capacity|(?:可选)?(?:尺码|颜色|口味|规格|款式|容量)|码数|鞋码|颜色分类|尺寸|商品规格|销售属性|香型'
# An option in two columns: one for its name, such as "Size", and one for its value.
option_name: '(?:product )?(?:option|variation|attribute) ?(?:\d+ name|name ?\d+)|(?:product )?option name|属性 ?\d+ ?名称'
option_value: '(?:product )?(?:option|variation|attribute) ?(?:\d+ values?|(?:values?|description|choices) ?\d+)|(?:product )?option value|属性 ?\d+ ?值'
option_shown: 'attribute \d+ visible|属性 ?\d+ ?可见'
