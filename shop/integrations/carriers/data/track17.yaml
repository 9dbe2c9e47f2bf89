# A sub-status wins over its status. NotFound and Expired say nothing of where a parcel is.
statuses:
  awaiting_carrier: [InfoReceived]
  in_transit: [InTransit]
  customs: [InTransit_CustomsProcessing]
  out_for_delivery: [OutForDelivery]
  ready_for_pickup: [AvailableForPickup]
  delivered: [Delivered]
  problem: [DeliveryFailure, Exception]
  returning: [Exception_Returning]
  returned: [Exception_Returned]
errors:
  -18010001: this IP address is not allowed for REGULARS_TRACK17_KEY
  -18010002: the key is wrong; check REGULARS_TRACK17_KEY
  -18010004: the account of REGULARS_TRACK17_KEY is disabled
  -18010012: the number is not a tracking number; correct the order
  -18010013: the number is not a tracking number; correct the order
  -18010018: this carrier needs the destination's country and postcode; add them to the order
  -18010019: this carrier needs the destination's postcode; add it to the order
  -18010020: this carrier needs the phone's last four digits; add the phone
  -18010022: this carrier needs more, such as the shipping date; register the number on 17TRACK's site
  -18019903: it cannot tell the carrier; register the number on 17TRACK's site
  -18019907: the daily cap of REGULARS_TRACK17_KEY is reached
  -18019908: the quota of REGULARS_TRACK17_KEY is used up
  -18019911: it takes no new numbers of this carrier for now
