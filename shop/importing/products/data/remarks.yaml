# What a heading, a sheet's name or a note may say of goods. Each is a regular expression in lower
# case and simplified Chinese. Line breaks mean nothing.

withdrawn: |-
  \b(?:drafts?|discontinued|archived?|delisted|recalled|withdrawn|retired|inactive|unpublished|coming soon|
  not (?:yet )?for sale|no longer (?:sold|made|available|stocked|for sale)|(?:do not|don['’]t) (?:sell|publish|list)|
  (?:old|previous|outdated|last year['’]?s) price(?:s| ?lists?)|brouillons?|entwurf|borrador)\b|
  下架|停[售产]|草稿|[待未]上架|不再销售|不出售|即将上[市架]|(?:旧版?|历史|往年)(?:价格|价目|报价)[表单]?
sold_out: '\b(?:sold ?out|out of stock)\b|[缺无断]货|售罄|已[售卖]完'
# These may stand around one of those, and leave it as plain.
before: '(?:currently|temporarily|now) |已经?|暂时?|目前'
after: ' (?:yet|items|products|goods|lines|stock|(?:by|since|until) .*)| ?\d{4}|了|中|[商产]品'

# A note with this is asked about, since the row's price may not be today's.
dated_price: |-
  \b(?:sale|offer|promo|promotion|discount|price) (?:has |is )?(?:ended|ends|expire[ds]|over|finished|starts|until|valid)\b|
  (?:活动|促销|特价|优惠)价?已?(?:结束|截止|到期|过期|未开始)
