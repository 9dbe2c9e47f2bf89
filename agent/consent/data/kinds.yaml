# For each kind of change: the `verb` that says it back, and the `topics` that make a question one
# about it, beside those in questions.yaml. The expressions are written as in phrases.yaml.
cancel:
  verb: cancel|取消|退单|退款|退
  topics: \b(?:still|parcel|package|warehouse|shipped|dispatched)\b|包裹|仓库|拦截|还[会能]|发货了
address:
  verb: (?:change|update) (?:the|my) (?:\w+ )?address|change|update|send|ship|deliver|[修更]?改地址|[修更]?改到?|[寄送发]到
  topics: &delivery \b(?:address|deliver|arriv|ship|send|sent|parcel|package|courier|post|zip|recipient)|地址|[寄送]|发[货到]|到货|快递|收[货件]|包裹
default_address:
  verb: (?:change|update) (?:the|my) (?:\w+ )?address|change|update|save|[修更]?改地址|[修更]?改到?|保存
  topics: *delivery
return:
  verb: return|退货|退款|退
  topics: \b(?:return|label|pack|parcel|box|tag|collect|pick|drop|courier|send|post|ship|address|bring)|[退寄]|包装|包裹|吊牌|取件|上门|快递|地址
exchange:
  verb: exchange|swap|换货|更换|换
  topics: &goods \b(?:return|label|pack|collect|courier|send|ship|deliver|arriv|size|colou?r|stock|availab|bigger|smaller|larger|new|have|come|paypal|amex|\w+ pay|cards?)|支持|能用|可以用|[退寄码色]|包装|取件|快递|[发到有]货|新的|尺寸
items:
  verb: (?:change|update) the items?|change|update|swap|[修更]?改|更换|换
  topics: *goods
payment:
  verb: '(?:change|update) (?:the|my) payment(?: method)?|change|update|switch|[修更]?改|更换|换'
  topics: \b(?:method|account|paypal|amex|\w+ pay|cards?)|方式|账户|支持|能用|可以用
invoice:
  verb: (?:issue|send) the invoice|issue|开发?票|开吧
  topics: \b(?:company|title|vat|e-?mail|pdf)|抬头|邮箱|公司|[专普开]票
forget:
  verb: forget|delete|erase|删除|清除|清空|忘记|删|忘
  topics: \b(?:forg[eo]t|delet|eras|remember|memor|data)|[删忘记]|数据
