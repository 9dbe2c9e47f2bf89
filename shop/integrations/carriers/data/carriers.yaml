# A name is compared in lower case, without spaces or punctuation, then also without what is in
# brackets, and then without these endings.
endings: [快递, 速递, 速运, 物流, 标快, 特快, 包裹, express, logistics]

# `kuaidi100` is that service's code, and `track17` the key in 17TRACK's apicarrier.all.json. For a
# carrier that has both, they hold within China, and those with `_abroad` beyond it. `number` is a
# waybill's shape, where it belongs to one carrier alone.
# A name that several firms share (DHL, DPD, GLS) is left out: 17TRACK then detects the carrier,
# whereas a wrong key costs a credit and finds nothing.
carriers:
  - {names: [顺丰, 順豐, 順豐速運, sf], kuaidi100: shunfeng, track17: 190766,
     track17_abroad: 100012, number: 'SF\d{12,13}', needs_phone: true}
  - {names: [顺丰快运, sffreight], kuaidi100: shunfengkuaiyun, needs_phone: true}
  - {names: [中通, zto], kuaidi100: zhongtong, track17: 190455, needs_phone: true}
  # YunExpress has YT and 16 digits.
  - {names: [圆通, yto], kuaidi100: yuantong, track17: 190157, number: 'YT\d{13}'}
  - {names: [申通, sto], kuaidi100: shentong, track17: 190324}
  - {names: [韵达], kuaidi100: yunda}
  - {names: [极兔, jt, jt极兔, jitu], kuaidi100: jtexpress, track17: 190442, number: 'JT\d{13}'}
  - {names: [京东, jdl, jingdong], kuaidi100: jd, track17: 191121,
     number: 'JD(?:[A-Z]{1,2}\d{11,12}|\d{13})'}
  - {names: [邮政ems, 中国邮政ems, ems特快专递, chinaems], kuaidi100: ems, track17: 3013,
     number: 'E[A-Z]\d{9}CN', kuaidi100_abroad: emsguoji}
  - {names: [邮政, 中国邮政, 邮政国内小包, chinapost], kuaidi100: youzhengguonei, track17: 3011,
     number: '[A-DF-Z][A-Z]\d{9}CN', kuaidi100_abroad: youzhengguoji}
  - {names: [德邦, deppon], kuaidi100: debangkuaidi, track17: 190174, number: 'DPK\d{12}'}
  - {names: [百世, 百世汇通, best], kuaidi100: huitongkuaidi}
  - {names: [宅急送, zjs], kuaidi100: zhaijisong}

  - {names: [4px, 递四方], track17: 190094}
  - {names: [cainiao, 菜鸟], track17: 190271}
  - {names: [yanwen, 燕文], track17: 190012}
  - {names: [yunexpress, 云途], track17: 190008}

  - {names: [anpost], track17: 9051}
  - {names: [australiapost, auspost], track17: 1151}
  - {names: [canadapost], track17: 3041}
  - {names: [colissimo, lapostecolissimo], track17: 6051}
  - {names: [dhlexpress], track17: 100001}
  - {names: [dhlecommerceasia], track17: 7048}
  - {names: [dhlpaket], track17: 7041}
  - {names: [dpdde], track17: 100007}
  - {names: [dpduk], track17: 100010}
  - {names: [fedex, 联邦], track17: 100003}
  - {names: [hongkongpost, 香港邮政], track17: 8011}
  - {names: [japanpost], track17: 10021}
  - {names: [ontrac], track17: 100049}
  - {names: [parcelforce], track17: 11033}
  - {names: [posteitaliane], track17: 9071}
  - {names: [purolator], track17: 100042}
  - {names: [royalmail], track17: 11031}
  - {names: [swisspost], track17: 19251}
  - {names: [ups], track17: 100002}
  - {names: [usps], track17: 21051}
  - {names: [yodel], track17: 100017}
