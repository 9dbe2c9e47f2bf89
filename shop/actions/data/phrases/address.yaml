cue: 地址|收货地|改[寄送发]|[寄送发][到往]|[改换][成为到].{2,12}[市区县路街]|\b(?:add?ress|redirect|(?:send|ship|deliver)\b.{0,30}\bto)\b
unless: 退货(?:的)?地址
statuses: [unpaid, paid]
sure_from: 0.4
zh: 帮我把这单的地址改一下|订单地址填错了要修改|我要改收货地址|把A1234的地址改成南京市玄武区样例路3号|订单A1234改寄到苏州市园区示例街8号|修改订单的地址|地址写错了怎么办|收货地址留成老家的了|地址选错啦|现在还来得及换地址吗|地址要怎样更改|改成成都市武侯区样例街5号|收货地址换到合肥市蜀山区示例路2号|我想换一个收件地址|地址麻烦更正下|地址不用改|能不能帮我换下地址
en: change the address on my order|I put the wrong address on that order|I need to change my delivery address|change the address of B1234 to 4 Sample Road, Leeds|send order B1234 to 12 Mock Street instead|update the shipping address for my order|can you correct my delivery address|how would I amend the address it ships to|I'm having trouble editing the delivery address|help modifying my shipping address|my address is wrong, I want it updated|ship the mug to 9 Test Lane|change the address for the lamp to 30 Demo Avenue, Austin, TX 73301|I'd like to enter a different delivery address|a hand with setting another delivery address up
