cue: 默认.{0,4}地址|账[号户].{0,5}地址|\b(?:default|saved|account)\b.{0,15}\baddress\b|\baddress (?:on|in|of) my (?:account|profile)\b
zh: 修改我的默认地址|把默认收货地址改成南京市玄武区样例路3号|账号里的地址帮我更新一下|默认地址换成新家的|我要设置默认地址
en: change my default address|set my default address to 4 Sample Road|update the address on my account|my saved address needs changing|please change the default shipping address to 12 Mock Street
