cue: 付|扣|\b(?:pay\w*|paid|charge|card)\b
statuses: [paid]
sure_from: 0.5
zh: 这单改用礼品卡支付|帮我换一下A1234的付款方式|把支付方式改成支付宝|我想换张卡来付这个订单|订单的付款方式选错了，帮我改
en: change the payment method on my order|pay for B1234 with my gift card instead|switch that order to my other card|charge it to my Visa instead|I used the wrong card for this order, please change it
