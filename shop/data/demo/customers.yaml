# Invented.
- id: xiaowang
  address: 浙江省杭州市西湖区示例路18号2幢501
  payment_methods:
    - {id: alipay, name: 支付宝, kind: wallet}
    - {id: gift-card, name: 礼品卡, kind: gift_card, balance: "150.00"}
- id: alice
  address: 18 Example Street, Portland, OR 97205
  payment_methods:
    - {id: visa-4242, name: Visa ending 4242, kind: card}
    - {id: gift-card, name: Gift card, kind: gift_card, balance: "25.00"}
