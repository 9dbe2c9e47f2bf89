cue: 改|换|[拍选买]错|\b(?:chang\w+|switch|swap|make (?:it|that|the)|modify\w*|edit\w*|amend|wrong)\b
statuses: [unpaid, paid]
instead: exchange
sure_from: 0.4
zh: 帮我把这单的尺码改一下|卫衣改成L码|A1234改成黑色|颜色选错了，帮我改一下|这个订单换个颜色|那条裙子给我改为S号|尺码拍错了想改|还没发的话改成大号|我想改一下订单里的规格|衬衫改发白色的
en: change the size on my order|make the hoodie a large instead|change B1234 to the black one|I picked the wrong colour, please change it|switch the tea to the 200g pack|change the shirt to size S|swap the colour on my order|I ordered the wrong size
