# The first layout with all the headers of one of its `signs` is used. A field reads the first of
# its columns that has a value. A field with no column here is looked for in headers.yaml, except
# customer_id. Case, spaces, punctuation and a unit in brackets make no difference to a header.
#
# details, attributes: these replace the entries of the same name in details.yaml.
# amounts: on an order's several rows, its total is `repeated`, or comes in `parts` that add up.
# shop_currency: its amounts are in the shop's currency, whatever the buyer paid in.
# supplement: another report of the platform knows the order's total better.
- name: Shopify JSON
  platform: shopify
  signs: [[name, financial_status, line_items]]
  reports_delivery: false
  columns:
    id: [name]
    customer_id: &shopify_email [email, contact_email, customer.email]
    email: *shopify_email
    status: [fulfillments.shipment_status, fulfillment_status]
    payment: [financial_status]
    cancelled_at: [cancelled_at]
    placed_at: [created_at]
    total: [total_price]
    item: [line_items]
    tracking: [fulfillments]
    phone: [shipping_address.phone, phone, billing_address.phone, customer.phone]
  details:
    subtotal: [subtotal_price]
    tax: []
    payment_method: [payment_gateway_names, gateway]
    refunds: [refunds.transactions]
    refunded_items: [refunds.lines]
    updated_at: [updated_at]
    default_address: [customer.default_address.whole]
  attributes:
    price: [price]
    line_discount: [discount_allocations, total_discount]
    item_discount: []
  statuses: &shopify
    unpaid: [pending]

- name: Shopify CSV
  platform: shopify
  signs: [[Name, Financial Status, Created at], [Name, Financial Status, Fulfillment Status],
          [Name, Lineitem name]]
  shop_currency: true
  reports_delivery: false
  columns:
    id: [Name]
    customer_id: [Email]
    status: [Fulfillment Status]
    payment: [Financial Status]
    cancelled_at: [Cancelled at]
    placed_at: [Created at]
    total: [Total]
    item: [Lineitem name]
    quantity: [Lineitem quantity]
    phone: [Shipping Phone, Phone, Billing Phone]
  details:
    line_discount: [Lineitem discount]
  statuses: *shopify

- name: WooCommerce (WebToffee)
  platform: woocommerce
  signs: [[order_id, order_total, billing_email], [order_number, order_total, billing_email],
          [order_id, order_currency, order_total], [order_id, line_item_1], [wt_import_key]]
  dates: mdy
  columns:
    id: [order_number, order_id]
    customer_id: &webtoffee_email [billing_email, customer_email]
    email: *webtoffee_email
    status: [status]
    total: [order_total]
    item: [item_name]
    quantity: [item_quantity]
    tracking: ["meta:_wc_shipment_tracking_items", "meta:ywot_tracking_code"]
    phone: [billing_phone, shipping_phone]
  # A line's total already has its share of every coupon taken off.
  details: {discount: [], subtotal: []}
  attributes: &woocommerce_item {vague_price: [], line_subtotal: [], line_tax: [total_tax]}
  statuses: &woocommerce
    unpaid: [pending, on-hold, checkout-draft, draft, 保留]
    cancelled: [failed, trash, 失败]

- name: WooCommerce (Advanced Order Export)
  platform: woocommerce
  signs: [[Order Number, Email (Billing)], [Order Number, Order Total Amount]]
  columns:
    id: [Order Number]
    customer_id: [Email (Billing)]
    email: [Email (Billing)]
    total: [Order Total Amount]
    item: [Item Name, Product Name]
    quantity: [Quantity (- Refund), Quantity]
    phone: [Phone (Billing), Phone (Shipping)]
  details:
    price: [Item Cost]
  statuses: *woocommerce

- name: WooCommerce JSON
  platform: woocommerce
  signs: [[line_items, billing.email], [line_items, order_key]]
  columns:
    id: [number, id]
    customer_id: [billing.email]
    placed_at: [date_created_gmt]
    item: [line_items]
    tracking: [meta_data._wc_shipment_tracking_items, meta_data.ywot_tracking_code]
    phone: [billing.phone, shipping.phone]
  details: {discount: [], prices_include_tax: [prices_include_tax], updated_at: [date_modified_gmt]}
  attributes: *woocommerce_item
  statuses: *woocommerce

- name: Douyin
  platform: douyin
  signs: [[主订单编号, 选购商品], [子订单编号, 选购商品], [主订单编号, 订单应付金额]]
  <<: &china {zone: Asia/Shanghai, currency: CNY}
  amounts: parts
  columns:
    id: [主订单编号, 子订单编号]
    total: [订单应付金额]
    item: [选购商品]
    price: [商品单价, 商品金额]
    tracking: [快递信息, 快递单号]
    delivered_at: [订单完成时间]
  details:
    vague_price: [商品金额]
    line_with_shipping: [订单应付金额]

- name: Taobao/Tmall items
  platform: taobao
  signs: [[订单编号, 购买数量, 外部系统编号], [订单编号, 购买数量, 商品属性, 商家编码],
          [订单编号, 标题, 价格, 购买数量], [主订单编号, 子订单编号, 购买数量]]
  <<: *china
  amounts: parts
  supplement: true
  columns:
    id: [主订单编号, 订单编号]
    customer_id: [买家会员名]
    total: &taobao_total [买家实际支付金额, 买家实付金额, 总金额, 买家应付货款]
    item: &taobao_title [宝贝标题, 商品标题, 标题]
    quantity: [购买数量]
  details:
    price: [价格, 商品价格]
    line_subtotal: [买家应付货款]
    line_total: [买家实际支付金额, 买家实付金额]

- name: Taobao/Tmall orders
  platform: taobao
  signs: [[订单编号, 买家应付货款], [订单编号, 宝贝总数量], [订单编号, 买家会员名],
          [订单编号, 宝贝标题], [订单编号, 买家实际支付金额]]
  <<: *china
  columns:
    id: [订单编号]
    customer_id: [买家会员名]
    total: *taobao_total
    item: *taobao_title
    quantity: [宝贝总数量]
    kinds: [宝贝种类]
    address: [修改后的收货地址, 收货地址]
    phone: [联系手机, 联系电话]
  details:
    line_subtotal: [买家应付货款]
    subtotal: [买家应付货款]

- name: JD
  platform: jd
  signs: [[订单号, 京东价], [订单号, 订购数量, 下单帐号], [订单号, 订购数量, 下单账号]]
  <<: *china
  columns:
    id: [订单号]
    customer_id: [下单帐号, 下单账号]
    total: [应付金额, 结算金额, 订单金额]
    delivered_at: [订单完成时间]
  details:
    price: [京东价]
  statuses:
    paid: [锁定, 暂停]

- name: Pinduoduo
  platform: pinduoduo
  signs: [[订单号, 多多支付立减金额], [订单号, 用户实付金额], [订单号, 商家实收金额, 订单成交时间]]
  <<: *china
  columns:
    id: [订单号]
    total: [用户实付金额]
    placed_at: [订单成交时间, 支付时间]
  details:
    line_with_shipping: [用户实付金额]

- name: tau-bench retail
  platform: tau-bench
  signs: [[order_id, user_id, payment_history]]
  currency: USD
  columns:
    id: [order_id]
    customer_id: [user_id]
    total: [payment_history.paid]
  details:
    payments: [payment_history.payment]
    refunds: [payment_history.refund]
  attributes:
    variant_id: [item_id]
  statuses:
    paid: [pending, pending (item modified), pending (items modified)]
    delivered: [exchange requested]
