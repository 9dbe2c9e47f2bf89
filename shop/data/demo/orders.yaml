# Invented. A time is [days ago, "hh:mm"]. An item is a variant in products.yaml.
- {id: A1006, customer_id: xiaowang, status: unpaid, placed_at: [1, "21:40"], total: "129.00", currency: CNY,
   items: [{name: 陶瓷手冲滤杯套装, variant_id: pour-over-set-zh-1}], address: &wang 浙江省杭州市西湖区示例路18号2幢501}
- {id: A1005, customer_id: xiaowang, status: paid, placed_at: [1, "12:05"], total: "199.00", currency: CNY,
   items: [{name: 纯棉连帽卫衣, variant_id: cotton-hoodie-zh-3}], address: *wang}
- id: A1004
  customer_id: xiaowang
  status: shipped
  placed_at: [3, "10:18"]
  total: "176.00"
  currency: CNY
  items: [{name: 云南日晒咖啡豆 250g, variant_id: yunnan-coffee-zh-1, quantity: 2}]
  address: *wang
  shipments:
    - carrier: 顺丰速运
      number: SF0000418826
      events:
        - [3, "17:32", 顺丰速运已在昆明揽收]
        - [2, "06:10", 快件已从昆明转运中心发出]
        - [1, "14:47", 快件已到达杭州转运中心]
        - [1, "22:15", 快件已到达西湖区营业点，等待派送]
- id: A1003
  customer_id: xiaowang
  status: delivered
  placed_at: [8, "20:02"]
  delivered_at: [5, "11:26"]
  total: "269.00"
  currency: CNY
  items: [{name: 控温电热水壶, variant_id: kettle-zh-1}]
  address: *wang
  shipments:
    - carrier: 中通快递
      number: ZT0000730915
      events:
        - [7, "15:20", 中通快递已在佛山揽收]
        - [6, "19:05", 快件已到达杭州中转部]
        - [5, "08:40", 快递员正在派送]
        - [5, "11:26", 已签收，签收人：本人]
- {id: A1002, customer_id: xiaowang, status: cancelled, placed_at: [21, "09:33"], total: "59.00", currency: CNY,
   items: [{name: 每日坚果礼盒, variant_id: nut-box-zh-1}], address: *wang}
- id: A1001
  customer_id: xiaowang
  status: refunded
  placed_at: [46, "13:51"]
  delivered_at: [43, "16:08"]
  total: "399.00"
  currency: CNY
  items: [{name: 轻量跑鞋, variant_id: running-shoes-zh-6}]
  address: *wang
  shipments:
    - carrier: 圆通速递
      number: YT0000552074
      events:
        - [45, "18:12", 圆通速递已在泉州揽收]
        - [43, "16:08", 已签收，签收人：前台]

- {id: B2006, customer_id: alice, status: unpaid, placed_at: [1, "19:12"], total: "24.00", currency: USD,
   items: [{name: Ceramic pour-over set, variant_id: pour-over-set-en-1}], address: &alice "18 Example Street, Portland, OR 97205"}
- {id: B2005, customer_id: alice, status: paid, placed_at: [1, "08:47"], total: "18.00", currency: USD,
   items: [{name: Jasmine green tea, variant_id: jasmine-tea-en-1, quantity: 2}], address: *alice}
- id: B2004
  customer_id: alice
  status: shipped
  placed_at: [4, "16:25"]
  total: "119.00"
  currency: USD
  items: [{name: Down winter jacket, variant_id: down-jacket-en-1}]
  address: *alice
  shipments:
    - carrier: UPS
      number: UP0000664130
      events:
        - [3, "11:02", "Picked up in Reno, NV"]
        - [2, "04:38", "Departed the Sacramento, CA hub"]
        - [1, "20:51", "Arrived at the Portland, OR delivery depot"]
- id: B2003
  customer_id: alice
  status: delivered
  placed_at: [9, "21:14"]
  delivered_at: [5, "13:40"]
  total: "49.00"
  currency: USD
  items: [{name: Gooseneck electric kettle, variant_id: kettle-en-1}]
  address: *alice
  shipments:
    - carrier: FedEx
      number: FX0000281957
      events:
        - [8, "14:30", "Picked up in Reno, NV"]
        - [5, "07:55", Out for delivery]
        - [5, "13:40", "Delivered, left at the front door"]
- {id: B2002, customer_id: alice, status: cancelled, placed_at: [19, "10:09"], total: "69.00", currency: USD,
   items: [{name: Merino wool sweater, variant_id: merino-sweater-en-2}], address: *alice}
- id: B2001
  customer_id: alice
  status: refunded
  placed_at: [52, "18:36"]
  delivered_at: [48, "12:19"]
  total: "79.00"
  currency: USD
  items: [{name: Lightweight running shoes, variant_id: running-shoes-en-2}]
  address: *alice
  shipments:
    - carrier: USPS
      number: US0000907342
      events:
        - [51, "09:44", "Accepted in Reno, NV"]
        - [48, "12:19", Delivered to the parcel locker]
