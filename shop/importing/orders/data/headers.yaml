# Ordinary headers for each field, best first. Dotted ones are paths into JSON.
columns:
  id: [主订单编号, 主订单号, order number, order no, order num, order nr, order id, order name,
       order ref, order reference, order code, order sn, 订单编号, 订单号, 订单号码, 订单id, 订单编码,
       訂單編號, 訂單號, 原始单号, 平台单号, 销售单号, 交易单号, 交易编号, order, 订单, invoice number,
       invoice no, invoice, po number, 单号, reference, ref, number, id, 编号, "no"]
  # A column of people's names comes last, since two customers can share a name.
  customer_id: [customer id, customer number, customer no, customer code, customer.id, cust id,
       client id, user id, buyer id, member id, member number, account id, username, buyer username,
       客户id, 客户编号, 客户号, 客户账号, 顾客id, 顾客编号, 用户id, 用户编号, 用户名, 用户账号, 会员id,
       会员号, 会员编号, 会员卡号, 会员名, 会员账号, 买家id, 买家会员名, 买家账号, 买家帐号, 下单账号,
       下单帐号, 旺旺号, 微信号, 客戶編號, 會員編號, email, email address, customer email, buyer email,
       client email, contact email, billing email, 邮箱, 电子邮箱, 电子邮件, 客户邮箱, 买家邮箱,
       customer, client, buyer, user, account, member, 客户, 顾客, 买家, 会员, 用户, 买家昵称, 客戶]
  status: [order status, 订单状态, 訂單狀態, status, 状态, 狀態, 交易状态, 当前状态, order state,
       fulfillment status, fulfilment status, shipping status, shipment status, delivery status,
       发货状态, 物流状态, 配送状态, stage, 进度]
  payment: [payment status, financial status, 支付状态, 付款状态]
  refund: [refund status, 售后状态, 退款状态]
  cancelled_at: [cancelled at, canceled at]
  placed_at: [order date, order time, placed at, placed on, date placed, placed, ordered at,
       ordered on, date ordered, created at, created on, date created, created, created date,
       purchase date, purchased at, sale date, order datetime, 下单时间, 下单日期, 订单创建时间,
       订单提交时间, 订单时间, 订单日期, 创建时间, 创建日期, 订购时间, 订购日期, 购买时间, 购买日期,
       成交时间, 拍下时间, 交易时间, 下單時間, 訂單日期, date, datetime, timestamp, 日期, 时间, paid at,
       付款时间, 支付时间]
  delivered_at: [delivered at, delivered on, date delivered, delivered date, delivery date,
       received at, received on, 签收时间, 签收日期, 确认收货时间, 收货时间, 收货日期, 送达时间, 送达日期]
  total: [order total, grand total, order amount, order value, total amount, total paid, total,
       amount paid, paid amount, total price, 实付金额, 实付款, 实付, 实际支付金额, 买家实付金额,
       支付金额, 付款金额, 订单金额, 订单总额, 订单总金额, 订单总价, 应付金额, 实收金额, 实收, 成交金额,
       总金额, 总价, 总额, 合计金额, 合计, 总计, 訂單金額, 總金額, amount, sum, value, 金额, 金額]
  line_total: [line total, item total, line amount, 小计, 商品小计]
  price: [unit price, item price, item cost, price, 单价, 商品单价, 商品价格, 价格, 售价]
  currency: [currency, currency code, order currency, 币种, 货币, 币别, 幣別]
  item: [item name, product name, product title, item title, line items, order items, items, item,
       products, product, item description, items ordered, goods, 商品名称, 商品标题, 商品名, 产品名称,
       宝贝标题, 宝贝名称, 货品名称, 商品明细, 商品信息, 购买商品, 商品, 产品, 品名, 货品, 物品, 商品名稱,
       description, title, 标题, sku]
  quantity: [quantity, qty, item quantity, item qty, quantity ordered, qty ordered, units, pcs,
       count, 数量, 购买数量, 商品数量, 订购数量, 件数, 數量]
  kinds: []
  tracking: [tracking number, tracking numbers, tracking no, tracking code, tracking id, tracking,
       tracking.number, shipping.tracking number, shipment.tracking number, waybill, waybill number,
       waybill no, awb, consignment number, shipments, fulfillments, 快递单号, 物流单号, 运单号,
       运单编号, 快递号, 物流编号, 快递编号, 发货单号, 快遞單號, 物流單號]
  carrier: [carrier, courier, shipping carrier, shipping company, shipping provider, carrier name,
       tracking company, tracking provider, tracking.carrier, shipment.carrier, shipped via,
       快递公司, 物流公司, 承运商, 承运公司, 快递, 物流, 快遞公司]
  email: [email, email address, customer email, buyer email, client email, contact email,
       billing email, user email, mail, 邮箱, 电子邮箱, 电子邮件, 客户邮箱, 买家邮箱]
  phone: [phone, phone number, phone no, mobile, mobile number, mobile phone, cell, telephone, tel,
       customer phone, buyer phone, contact phone, contact number, shipping phone, billing phone,
       手机, 手机号, 手机号码, 联系手机, 收件人手机号, 收件人手机, 收货人手机号, 收货人手机, 用户购买手机号,
       买家手机号, 客户手机, 电话, 电话号码, 联系电话, 收件人电话, 收货人电话, 客户电话, 联系方式, 電話, 手機]
  address: []

# A product or customer list has these too, so they name an order only beside a status or a parcel.
weak_ids: [reference, ref, number, id, 编号, "no"]

# These hold the whole order's total, so two rows of one order may not differ in them.
whole_totals: [order total, grand total, order amount, order value, 订单总额, 订单总金额, 订单总价]

# These have every discount taken off. The vague ones are as often what the goods cost before it.
paid_totals: [order total, grand total, total paid, amount paid, paid amount, 实付金额, 实付款, 实付,
       实际支付金额, 买家实付金额, 支付金额, 付款金额, 应付金额, 实收金额, 实收]
vague_totals: [order amount, order value, amount, sum, value, 订单金额, 訂單金額, 总价, 金额, 金額,
       买家应付货款]

# The first of these whose street has a value is the address.
addresses:
  - street: [shipping address1, shipping address.address1, shipping address line 1, shipping street,
         shipping address.street, shipping address.line1, address 1&2 (shipping), shipping address,
         delivery address, ship to address, ship to, address, address1, address line 1,
         address.address1, address.street, address.line1, street, street address, 收货地址, 收件地址,
         收件人地址, 收货人地址, 详细地址, 客户地址, 配送地址, 送货地址, 地址]
    unit: [shipping address2, shipping address.address2, shipping address line 2, address2,
         shipping address.line2, address line 2, address.address2, address.line2]
    district: [区, 区县, 县区]
    city: [shipping city, shipping address.city, city (shipping), address.city, city, town, 市, 城市]
    region: [shipping province, shipping state, shipping address.province code,
         shipping address.province, shipping address.state, state code (shipping), address.state,
         state, province, 省, 省份]
    postcode: [shipping zip, shipping postcode, shipping address.zip, shipping address.postcode,
         postcode (shipping), address.zip, address.postcode, zip, zip code, postcode, postal code]
    country: [shipping country, shipping address.country code, shipping address.country,
         country code (shipping), address.country, country]
  - street: [billing address1, billing address.address1, address 1&2 (billing), billing address]
    unit: [billing address2, billing address.address2]
    city: [billing city, billing address.city, city (billing)]
    region: [billing province, billing state, billing address.province code, state code (billing)]
    postcode: [billing zip, billing postcode, billing address.zip, postcode (billing)]
    country: [billing country, billing address.country code, country code (billing)]

# Items side by side in one row. Patterns over headers in lower case, without punctuation.
numbered:
  item: '(?:lineitem|productitem|item|product|商品|产品)(\d+)(?:name|名称)?'
  quantity: '(?:productitem|item|product|商品|产品)(\d+)(?:quantity|qty|数量)|(?:quantity|qty|数量)(\d+)'

blanks: ["-", "--", "---", —, ——, –, /, n/a, na, "#n/a", "null", none, nan, nat, '\n', "[]", "{}",
         无, 暂无, 空, "0000-00-00", "0000-00-00 00:00:00"]
footers: [total, totals, grand total, subtotal, sum, 合计, 总计, 小计, 汇总, 共计]
