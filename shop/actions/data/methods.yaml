# What customers and shops call each kind of payment method, in lower case. A brand tells a
# method's kind, and does not name another: "PayPal" is not a customer's only wallet if that is Alipay.
brands:
  card: visa|master ?card|amex|american express|discover|jcb|union ?pay|银联
  wallet: paypal|alipay|wechat|支付宝|微信
# The names that say no more than the kind, and that a customer is shown in their own language.
plain_names:
  gift_card: [gift card, 礼品卡, geschenkkarte, carte cadeau, tarjeta regalo, tarjeta de regalo, ギフトカード]
  card: [card, 银行卡]
original: '\b(?:original|same|as paid)\b|原路|原[来先]?的?(?:支付|付款)'
gift_card: '(?:my |the )?(?:gift[ _-]?card|store[ _]credit)|礼品卡|购物卡|礼金卡|geschenkkarte|carte cadeau|tarjeta (?:de )?regalo|ギフトカード'
card: '(?:my |the )?(?:credit[ _]|debit[ _]|bank[ _])?card|信用卡|银行卡|储蓄卡|借记卡'
wallet: '(?:my |the )?(?:e-)?wallet|钱包'
