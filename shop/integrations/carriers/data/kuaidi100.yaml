# States and fine codes. A code's first digit does not give its state: 1001 belongs to 0.
statuses:
  awaiting_carrier: [101, 102]
  in_transit: [0, 1, 7, 12, 103, 1001, 1002, 1003]
  customs: [8, 10, 11]
  out_for_delivery: [5]
  ready_for_pickup: [501]
  delivered: [3, 301, 302, 303, 304]
  problem: [2, 13, 14, 201, 202, 203, 204, 205, 206, 207, 208, 209, 210, 401]
  returning: [6]
  returned: [4]
# These send a parcel to 17TRACK. A wrong phone does not, since it would be as wrong there.
cannot_serve: ["400", "503", "601"]
errors:
  "400": the carrier code is wrong or the account of REGULARS_KUAIDI100_CUSTOMER has no funds
  "408": the order's phone is not the one on the waybill
  "501": its server failed
  "502": its server is busy
  "503": the signature is wrong; check REGULARS_KUAIDI100_KEY and REGULARS_KUAIDI100_CUSTOMER
  "601": REGULARS_KUAIDI100_KEY has expired or has no queries left
