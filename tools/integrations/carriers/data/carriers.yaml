# Carriers by Kuaidi100's code. A name is compared in lower case, without spaces, punctuation or
# these endings. `number` is a waybill's shape, where it belongs to one carrier alone.
endings: [快递, 速递, 速运, 物流, 标快, 特快, 包裹, express, logistics]
carriers:
  shunfeng: {names: [顺丰, 順豐, 順豐速運, sf], number: 'SF\d{12,13}', needs_phone: true}
  shunfengkuaiyun: {names: [顺丰快运, sffreight], needs_phone: true}
  zhongtong: {names: [中通, zto], needs_phone: true}
  yuantong: {names: [圆通, yto], number: 'YT\d{13}'}  # YunExpress has YT and 16 digits
  shentong: {names: [申通, sto]}
  yunda: {names: [韵达]}
  jtexpress: {names: [极兔, jt, jt极兔, jitu], number: 'JT\d{13}'}
  jd: {names: [京东, jdl, jingdong], number: 'JD(?:[A-Z]{1,2}\d{11,12}|\d{13})'}
  ems: {names: [邮政ems, 中国邮政ems, ems特快专递, chinaems], number: 'E[A-Z]\d{9}CN'}
  youzhengguonei: {names: [邮政, 中国邮政, 邮政国内小包, chinapost]}
  debangkuaidi: {names: [德邦, deppon], number: 'DPK\d{12}'}
  huitongkuaidi: {names: [百世, 百世汇通, best]}
  zhaijisong: {names: [宅急送, zjs]}
