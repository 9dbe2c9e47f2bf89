cue: 退|\b(?:return\w*|refund\w*|reimburs\w+|send\b.{0,25}\bback|money back)\b
unless: ^(?!.*要退).*退货的?地址
statuses: [delivered]
pages: {en: returns and exchanges, zh: 退货}
instead: cancel
zh: 我要退货|A1234的面膜退一盒|毛巾退两条就行|牙刷退一支|A1234除了袜子都退掉|除了杯子其他的全退|给我退款|订单A1234申请退货|我想把水壶退了|帮我退掉收到的那件|这个不合适，我要退|帮我办理退货 20261234567|东西不喜欢，申请退货退款|穿着偏小，想退了|那就办退货吧|我要退其中一件|麻烦把这单退了|不用退了|那我申请退款好了|不太满意，我要办退货|这双鞋我打算退回去
en: I want to return this|refund my order please|return order B1234|I'd like to send the kettle back|start a return for me|I'm returning it|please arrange a return of 20261234567|I want my money back for that order|I want to return two of them|return the scarf|help me obtain a refund|I need a hand getting refunded|how would I get a refund|some help with getting my refunds|I expect to be reimbursed|I need to ask for my money back|what are the steps to request a refund|could you help me with having my money refunded|what must I do to be refunded|where do I apply for a refund|I wish to return the coat B1234
