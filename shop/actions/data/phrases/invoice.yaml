cue: 开.{0,8}票|[要补请].{0,6}(?:发票|收据)|\b(?:invoices?|bills?|receipts?)\b
statuses: [paid, shipped, delivered]
sure_from: 0.4
zh: 帮我开一张发票|订单A1234要开发票|这单给我开个票|我需要这个订单的发票|麻烦把发票开一下发我邮箱|给水壶那单补开发票|记得给我开票|报销要用，我要发票|不用开票了|掌柜的，开张发票|我想申请一张发票|请把收据一起开给我
en: I need an invoice for order B1234|please send me an invoice for that order|issue an invoice for the kettle|could you invoice B1234 to my company|help me download the bill for what I bought|I'd like to look over my invoices from March|where do I find my invoice|I want a copy of last month's bills|assistance obtaining an invoice|let me view the receipt of my latest purchase
