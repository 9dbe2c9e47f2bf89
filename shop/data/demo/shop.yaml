# Invented. The demo shop has a customer and a version of each product in each of these languages.
languages:
  zh:
    customer: xiaowang
    contact: {phone: 138****2468, email: xiaowang@example.com}
    currency: CNY
    options: {size: 尺码, colour: 颜色, weight: 规格}
  en:
    customer: alice
    contact: {phone: 503-555-0135, email: alice@example.com}
    currency: USD
    options: {size: Size, colour: Colour, weight: Weight}
# Who speaks where no language is known.
default_customer: xiaowang
