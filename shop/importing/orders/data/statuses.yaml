# Case, spaces and punctuation make no difference. A layout's own words come first.
words:
  unpaid: [unpaid, not paid, awaiting payment, pending payment, payment pending, payment due,
       waiting for payment, partially paid, 待付款, 待支付, 未付款, 未支付, 等待付款, 等待支付,
       等待买家付款, 待买家付款, 待付尾款, 未付]
  paid: [paid, authorized, partially refunded, payment received, processing, in progress, confirmed,
       unfulfilled, unshipped, not shipped, not yet shipped, awaiting shipment, awaiting dispatch,
       awaiting fulfillment, awaiting fulfilment, pending shipment, ready to ship, to ship, packed,
       packing, preparing, backordered, 已付款, 已支付, 已付, 支付成功, 付款成功, 待发货, 未发货,
       等待发货, 等待卖家发货, 买家已付款, 买家已付款等待卖家发货, 已付款待发货, 已付款未发货, 已支付待发货,
       等待出库, 待出库, 备货中, 配货中, 处理中, 正在处理, 已确认, 待成团, 待發貨, 待出貨]
  shipped: [shipped, fulfilled, partial, partially fulfilled, partially shipped, processed, sent,
       dispatched, despatched, posted, in transit, on the way, on its way, out for delivery, 已发货,
       已发出, 已寄出, 已出库, 已揽收, 部分发货, 卖家部分发货, 部分发货中, 卖家已发货,
       卖家已发货等待买家确认, 卖家已发货等待买家确认收货, 等待买家确认收货, 等待确认收货, 已发货待收货,
       已发货待签收, 待收货, 待签收, 运输中, 配送中, 派送中, 派件中, 在途, 已發貨, 已出貨]
  delivered: [delivered, completed, complete, received, done, finished, collected, picked up,
       return requested, 已签收, 签收, 已收货, 已送达, 已妥投, 已完成, 完成, 交易成功, 交易完成,
       已确认收货, 待评价, 已评价, 已簽收, 已收貨]
  cancelled: [cancelled, canceled, cancel, void, voided, expired, restocked, 已取消, 取消, 订单取消,
       交易取消, 已关闭, 关闭, 交易关闭, 订单关闭, 已作废, 作废, 已删除, 已關閉]
  refunded: [refunded, refund, fully refunded, returned, 已退款, 退款, 退款成功, 退款完成, 全额退款,
       已全额退款, 已退货, 已退货退款, 退货退款, 退货退款成功, 未发货退款成功, 已发货退款成功, 已收货退款成功]

# Shops use these both before and after payment. The summary says how they were read.
doubtful:
  unpaid: [pending, on hold, new, open, placed, ordered, 待处理, 已下单, 待确认]

# A prefix either decides the status, or (null) is dropped.
prefixes: {(删除): cancelled, (锁定): null, (暂停): null, wc-: null}
