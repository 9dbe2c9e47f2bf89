# The attributes of a Google Merchant or Facebook feed, with spaces for underscores. Those that any
# sheet may have, such as title, price and size, are in files/data/columns.yaml.

# Beside id and title, one of these shows that a table is a feed.
signs: [item group id, image link, sale price effective date, google product category,
        fb product category, product highlight, product detail, identifier exists, structured title]

meanings:
  sku: [id]
  handle: [item group id]
  name: [structured title]
  description: [structured description, rich text description]
  tags: [brand]
  option: [variant option, additional variant attribute]
  clerical: [item group title, expiration date]
  text: [pattern, gender, age group, size type, size system, condition, multipack, is bundle, adult,
         product highlight, product detail, availability date, product length, product width,
         product height, product weight, energy efficiency class, certification, installment,
         subscription cost, unit pricing measure, question and answer, document link]
  # They concern advertising or delivery, and change neither the shop's price nor what it sells.
  ignore: [additional image link, lifestyle image link, mobile link, canonical link, ads redirect,
           virtual model link, video link, google product category, fb product category, gtin, mpn,
           identifier exists, promotion id, pause, excluded destination, included destination,
           shopping ads excluded country, external seller id, auto pricing min price,
           maximum retail price, loyalty program, loyalty points, unit pricing base measure,
           min energy efficiency class, max energy efficiency class, shipping, carrier shipping,
           shipping label, shipping weight, shipping length, shipping width, shipping height,
           ships from country, free shipping threshold, min handling time, max handling time,
           minimum order value, return policy label, tax, tax category, short title, pickup method,
           pickup sla, store code, link template, mobile link template, popularity rank,
           custom label 0, custom label 1, custom label 2, custom label 3, custom label 4]

# These are options where the variants of a product differ in them.
variant_attributes: [material, pattern, gender, age group, size type, size system, condition,
                     multipack]

# The parts of the attributes that have several, in the order in which a text feed joins them.
parts:
  product detail: [section name, attribute name, attribute value]
  variant option: [name, value]
  additional variant attribute: [label, value]
  structured title: [digital source type, content]
  structured description: [digital source type, content]
  installment: [months, amount, downpayment, credit type]
  subscription cost: [period, period length, amount]
