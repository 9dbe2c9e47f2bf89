# Words in headers that are not recognised, in many languages. They show that a table lists goods,
# that a column holds notes, or that the merchant must be asked about it. Each is a regular expression
# for a part of a header, in lower case with spaces between its words. Line breaks mean nothing.

price: |-
  pric(?:e|ing)|\bprix|\btarifa?s?\b|preis|precio|prezz[oi]|pre[çc]o|\bpre[țţt]\b|\bpreu\b|prijs|pris\b|hinta|\bhind\b|\bcen[ay]\b|
  cijena|kaina|\b(?:eladási |bruttó |nettó )?ár\b|fiyat|harga|\bgiá\b|\bpvp\b|\bvk\b|цена|ціна|стоимость|τιμ[ήη]|מחיר|سعر|قیمت|मूल्य|कीमत|ราคา|
  价|[価價]|値段|가격|판매가
discount: |-
  discount|\bsale\b|promo|\boffers?\b|\bdeal\b|rebate|^reduc|price reduc|mark ?(?:down|up)|(?:sur|up|extra )charge|^supplement$|^custom options|(?:%|percent|amount|money) ?off|^savings?$|
  remise|réduc|\bsoldes?\b|rabat|angebot|\baktion|aufschlag|descuento|rebaja|oferta|recargo|scont[oi]|offerta|desconto|korting|aanbieding|sleva|
  alennus|indirim|diskon|скидк|акци|знижк|折扣|打折|促销|优惠|[立满]减|加价|割引|セール|할인
# These say whether something is for sale, whatever their cells are.
status: |-
  stat(?:us|ut|o)\b|\bestado\b|visib|sichtbar|zichtbaar|veröffentlicht|publié|publicado|pubblicato|gepubliceerd|opublikowan|
  статус|опубликован|видимость|状态|状態|ステータス|公開|상태
# These may say so, if their cells are flags, statuses or dates.
switch: |-
  publish(?!er)|\bhid(?:e|den)\b|a[ck]ti(?:[fv]|ef)|attiv|\bativo|enable|disable|draft|archiv|discontinu|delet|availab|disponib|verfügbar|lieferbar|
  \b(?:online|offline|live|listed|show|shown|display(?:ed)?|sell|selling|sellable|purchasable|orderable|sold)\b|актив|наличи|[上下]架|在售|停售|可售|隐藏
stock: |-
  \bstock\b|inventor|quantit|\bqty\b|bestand|vorrätig|\blager|existencias|cantidad|giacenza|magazzino|estoque|voorraad|\bstok|varasto|sklad|
  остаток|запас|количество|库存|在庫|재고
# These may count goods that the stock includes.
reserved: '\b(?:reserved|allocated|committed)\b|预留|锁定|占用'
sold: '^(?:(?:q(?:uanti)?ty|units|number) )?sold$|已售|售出'
# What these say of a row is read: see remarks.yaml.
notes: '\b(?:notes?|remarks?|comments?|memo|info|remarques?|bemerkung(?:en)?|notiz|hinweis|notas?|observaciones)\b|备注|備考'
# These may date a sale.
period: '\b(?:starts?|begins?|ends?|from|to|until|till|valid)\b|expir|有效期|开始|结束|截止'

# Only a list of goods has one of these, or a column of stock.
code: |-
  \b(?:sku|ugs|ean|upc|gtin|isbn|asin|mpn)(?:\b|\d)|barcode|artikeln(?:umme)?r|art\.? ?nr|varenummer|tuotenumero|référence|referencia|referência|
  codice (?:articolo|prodotto)|артикул|货号|条码|品番|商品コード|商品番号|상품코드
# A list of goods may have one of these, and so may a table of fees.
name: |-
  \b(?:name?|naam|navn|namn|nom|nome|nombre|nume|nimi|nazwa|název|név|nama|tên|titel|titre|t[ií]tulo|titolo|title|model|modelo|brand|marque|marke|marca)\b|
  produ[ckt]|produi|prodott|produs|art[ií]c[lou]|artikel|bezeichnung|désignation|libellé|descri|beschreibung|tuote|termék|ürün|sản phẩm|
  названи|наименовани|назва|товар|όνομα|προϊόν|מוצר|منتج|สินค้า|商品|製品|品名|名前|型号|상품|제품

# These suggest a table of policies, fees or sizes.
policy: |-
  \b(?:fees?|days?|deliver\w{0,4}|shipping|postage|returns?|warranty|hours|chest|waist|bust|hips?|policy|content|answer|refund\w{0,4}|exchang\w{0,5}|
  conditions|topic|repair|turnaround|zones?|zona|postcodes?|destination|carrier|courier|services?|
  livraison|délai|frais|poitrine|hanches|versand\w{0,10}|liefer(?:ung|zeit|dauer)|gebühr|brust\w{0,10}|hüfte|
  env[ií]o|entrega|plazo|pecho|cintura|spedizione|consegna|frete|prazo|verzend\w{0,10}|levertijd|dostawa|доставк\w|срок)\b|
  主题|维修|换货|运费|费用|时效|天数|退|保修|时间|[胸腰臀]围|肩宽|衣长|规则|内容|送料|配送|배송
fee: '\b(?:costs?|charges?|rates?|method)\b|邮费|收费|方式'
# Delivery rates are by place, and so are wines.
place: '\b(?:country|region|pays|land|país)\b|地区'

# These are shown as text, although they have one of the words above.
remarks: |-
  final sale|\b(?:members?|club|vip|student|loyalty)\b|active ingredient|(?:date|year) publish|publish\w{0,3} (?:date|year)|sold (?:by|in|as)\b|
  \b(?:shipping|delivery) price|price per\b|gift wrap|back in stock|\b(?:pack|box|case|order|net) q(?:uanti)?ty|q(?:uanti)?ty per\b|
  会员价|评价|性价比
# These are a platform's settings, which change neither the price nor what is for sale.
settings: |-
  ^meta:|metafields\.|google|^use config |\btax (?:status|class|code|rule)|\b(?:low|min|max|minimum|maximum|minimal|notify on|safety) (?:stock|q(?:uanti)?ty|cart|price|discount)|
  \bunit price |\bprice (?:type|view)|^(?:msrp|map) |^(?:price|compare.at.price|included) / |calculated price|\bwill ship|
  ^(?:display|show) (?:product|price)|^(?:deferred stock|manage stock|enable qty|is qty|qty increments|out of stock qty)|gift message|weight unit|
  sold individually|stock (?:value|alert|location)|\b(?:label|text) when|\boffer id|^bundle |^(?:cross|up) ?sell|库存金额|税状态
# These are of no use to a customer.
internal: |-
  \bcost|image|图片|url|seo|barcode|条码|inventory|fulfil|\btax|grams|\bid\b|gift card|requires shipping|^option\d|\bbin\b|
  ^(?:asin|upc|ean|gtin)(?:\b|\d)|^(?:token|ribbon)$|(?:option|variation) ?(?:\d type|type ?\d)|^custom text|^meta |page title|search keywords|
  ^(?:store view|attribute set) code|product websites|^custom (?:design|layout)|page layout|^is decimal|allow backorders|^(?:related|associated) (?:skus|position)|
  ^new (?:from|to) date|^(?:open|creation) date|^date (?:added|modified)|sort order|configurable variation|marketplace|^zshop|^hide from product page|expedited shipping|shipping group|^channels$|featured|^(?:has|required) options|
  库位|销量|total value|reorder|committed|[入出]库|模板|^(?:total|合计)$
