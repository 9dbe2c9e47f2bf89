# What customers and shops call each kind of payment method, in lower case. Brands that there are
# several of are not here: "PayPal" does not name a customer's only wallet if that is Alipay.
original: '\b(?:original|same|as paid)\b|原路|原[来先]?的?(?:支付|付款)'
gift_card: '(?:my |the )?(?:gift[ _-]?card|store[ _]credit)|礼品卡|购物卡|礼金卡'
card: '(?:my |the )?(?:credit[ _]|debit[ _]|bank[ _])?card|信用卡|银行卡|储蓄卡|借记卡'
wallet: '(?:my |the )?(?:e-)?wallet|钱包'
