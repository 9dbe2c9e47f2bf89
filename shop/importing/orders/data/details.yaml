# Ordinary headers for an order's details, best first. They play no part in finding the header row,
# and a cell of theirs that cannot be read is left out.
columns:
  sku: [sku, lineitem sku, item sku, product sku, variant sku, sku code, item code, product code,
       商家编码-规格维度, 商家编码, 商家编码-商品维度, sku编码, 商品编码, 货号, 外部系统编号, 貨號]
  product_id: [product id, item product id, 商品id, 宝贝id, 产品id, 商品编号]
  variant_id: [variant id, variation id, sku id, 样式id, 规格id]
  options: [options, variant title, variant, variant name, variation, product variation,
       item options, product options, 商品属性, 商品规格, 规格, 规格名称, 规格型号, 销售属性, 規格]
  item_tags: [item tags, product tags, 商品标签]
  # Before discounts: for one, for one or for the line, and for the line.
  price: [unit price, price each, price per unit, price per item, lineitem price, 成交单价, 单价,
       商品单价, 單價]
  vague_price: [item price, product price, price, 商品价格, 价格, 售价, 價格]
  line_subtotal: [line subtotal]
  line_discount: []
  # After discounts: for the line, and for the line and its shipping.
  line_total: [line total, item total, line amount, 小计, 商品小计]
  line_with_shipping: []
  subtotal: [subtotal, order subtotal, order subtotal amount]
  discount: [discount, discounts, discount amount, discount total, total discount, total discounts,
       order discount, cart discount, cart discount amount, line discount, item discount,
       coupon amount, 优惠, 优惠金额, 优惠总金额, 折扣, 折扣金额, 店铺优惠, 平台优惠, 商家优惠, 优惠券金额,
       红包, 满减, 優惠]
  coupon: [discount code, coupon, coupon code, promo code, voucher, voucher code, 优惠券, 优惠码]
  shipping: [shipping total, shipping cost, shipping fee, shipping amount, shipping charge,
       order shipping amount, delivery fee, delivery charge, postage, shipping, 运费, 运费金额, 邮费,
       买家应付邮费, 快递费, 運費]
  tax: [taxes, tax, tax total, total tax, tax amount, order total tax amount, sales tax, vat, 税费, 税额]
  prices_include_tax: []
  payment_method: [payment method title, payment method, payment type, payment gateway, paid by,
       paid with, paid via, 支付方式, 付款方式, 支付渠道]
  paid_at: [date paid gmt, paid at, paid on, paid date, date paid, payment date, payment time,
       订单付款时间, 付款时间, 支付时间, 支付完成时间, 付款确认时间, 付款日期, 支付日期, 付款時間]
  amount_paid: [amount paid, paid amount, total paid, 已付金额]
  payments: [payments]
  refunds: [refunded amount, refund amount, amount refunded, total refunded, order refund amount,
       refunds, refund items, 退款金额, 已退款金额, 退款金額]
  refunded_items: []
  updated_at: []
  tags: [order tags, tags, 订单标签, 标签]
  customer_tags: [customer tags, customer tag, tier, customer tier, loyalty tier, member tier,
       membership tier, customer level, member level, membership level, vip level, customer group,
       会员等级, 会员级别, 客户等级, 客户级别, 用户等级, 客户标签, 会员标签, 用户标签, 會員等級]
  default_address: []
  buyer_name: [customer name, buyer name, billing name, billing address.name, shipping name,
       shipping address.name, recipient name, recipient, full name, 客户姓名, 客户名称, 买家姓名,
       收货人姓名, 收件人姓名, 收货人, 收件人, 姓名]

# A column with one of these in its header, which is none of the above, may change what was paid.
about_prices: [price, disc, promo, coupon, voucher, rebate, markdown, 价, 價, 优惠, 優惠, 折, 减, 抵扣]

# Patterns over headers in lower case, without punctuation. A column that is `any` gives a discount:
# as a `code`, as a `rate` (which its cell may show instead), on `shipping`, or else on the goods.
discount_headers:
  any: 'discount|^disc(?:amt|amount)?$|coupon|promo|voucher|rebate|markdown|rabatt|gutschein|remise|descuento|[优優]惠|折[扣让讓]|[抵满滿立][扣减減]|减免|[红紅]包|[割値]引|クーポン'
  other_amount: 'before|after|discounted|price|[惠扣][前后後价價]'
  code: 'code|name|id$|[码碼]|名称'
  rate: '%|percent|rate|率|\d折'
  shipping: 'ship|delivery|postage|freight|[运運邮][费費]'

# Those that --map can name, beside price and line_total.
mappable: [sku, product_id, variant_id, options, item_tags, discount, shipping, tax, payment_method,
     paid_at, amount_paid, refunds, tags, customer_tags]

# The company of each of the `addresses` in headers.yaml.
companies:
  - [shipping company, shipping address.company, company (shipping), address.company, ship to company,
     company, company name, 收货单位, 公司名称]
  - [billing company, billing address.company, company (billing)]

# The keys of `regulars orders list --json`, whose `price` is surely for one.
our_list: [id, customer_id, status, total, currency, items, tracking]

# Each of these columns is an option, named by its header.
options: [size, colour, color, material, style, flavour, flavor, 尺码, 尺寸, 颜色,
     颜色分类, 款式, 口味, 型号, 尺碼, 顏色]

# The same details as the keys of an item: in JSON, or in WebToffee's name:Mug|sku:M-1.
attributes:
  sku: [sku]
  product_id: [product id]
  variant_id: [variant id, variation id]
  options: [options, variant title, attributes, meta data, 规格]
  item_tags: [tags]
  price: [unit price, 单价]
  vague_price: [price, 价格]
  line_subtotal: [subtotal]
  line_total: [line total, total, 小计]
  item_discount: [discount, discount amount, total discount, 优惠]

# And of items side by side in one row.
numbered:
  sku: '(?:productitem|item|product)(\d+)sku'
  product_id: '(?:productitem|product)(\d+)id'
  price: '(?:item|product|商品|产品)(\d+)(?:unitprice|单价)|(?:unitprice|单价)(\d+)'
  vague_price: '(?:item|product|商品|产品)(\d+)(?:price|价格)|(?:price|价格)(\d+)'
  line_total: '(?:productitem|item|product)(\d+)total'

# The keys of a payment or a refund in JSON.
payment:
  amount: [amount, total]
  method: [method, payment method id, gateway]
  at: [at, processed at, created at, date]
  kind: [kind, type, transaction type]
  status: [status]
  pending: [pending]
  currency: [currency]
refund_kinds: [refund, refunded, chargeback, reversal, 退款]

# The keys of a customer's default address.
address:
  street: [address1]
  unit: [address2]
  city: [city]
  region: [province code, province, state]
  postcode: [zip]
  country: [country code, country]

method_names: {paypal: PayPal, gift_card: Gift card, credit_card: Card, stripe: Stripe,
     shopify_payments: Shopify Payments, cod: Cash on delivery, bacs: Bank transfer}
method_kinds: {credit_card: card, gift_card: gift_card, paypal: wallet}
# Any payment method whose name, in lower case, holds one of these.
paid_on_delivery: '\bc\.?o\.?d\b|(?:on|upon|at)[ _-](?:delivery|collection|pick-?up)|到付|取[货貨]付款|代金引換|代引|nachnahme|contra ?reembolso|la livraison|contrassegno'
partly_paid: [partially paid]
# The statuses of money that has moved, and of money that has yet to.
moved: [success, succeeded, completed, complete, done, paid, refunded, fully refunded,
     partially refunded, partial, 退款成功, 退款完成, 已退款, 部分退款, 全额退款]
pending: [authorized, authorised, pending]
partly_refunded: [partially refunded, 部分退款]
zeros: [free, "no", 包邮, 免运费, 免邮, 无优惠, 无退款申请, 没有申请退款]
no_options: [default title, default, 默认, 默认规格, 无规格]
