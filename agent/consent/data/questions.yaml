# What a clause that follows a yes is about. The expressions are written as in phrases.yaml.

# The end of a yes that a question may follow without a comma. Not so "confirm what…" or 对你们….
complete: (?:\b(?:y\w+|{ok}|please|thanks|you|ahead|good|great|fine|and|also|btw)|[的吧了谢嗯题错]|另外|顺便|问一?下|[👍👌]) *$

question: |-
  [?¿❓❔]|^(?:(?:and|also|so|but|please|btw) )*(?:{wh}|{auxiliary}|tell me|show me|let me know|{i_want} to know|i wonder)\b|
  [吗么嘛呢]\W*$|什么|啥|多少|多久|多长|怎么|咋|如何|哪|谁|几[点天号时]|是否|有没有|(?P<asked>[\u3400-\u9fff])不(?P=asked)|请问|查一?[下查]|[帮给]我查|告诉我|想知道|推荐

# The change, its money, undoing it, and words that may point at it.
change: |-
  \b(?:cancel|chang|exchang|swap|replac|return(?!s? (?:policy|window))|confirm|request|process|undo|revers|revert|restor|reorder|regret|mistake|happen|affect|approv|
  refund|money|pay|paid|cost|charg|pric|cheap|credit|debit|bank|deposit|coupon|voucher|discount|invoic|receipt|balance|amount|total|penalt|reimburs)|
  \b(?:fees?|free|cash|cards?|visa|tax|bill|points|dollars?|usd|how much|back|again|keep|stop|sure|mean|next(?! (?:week|month))|done|take|notified|bigger|smaller|larger|
  it|it's|them|they|these|those|ones?|same|that|that's|this(?! (?:week|weekend|month|evening))|items?|not|never|don't|doesn't|didn't|won't|can't|isn't|haven't|
  (?<!other )(?<!last )orders?(?! #?[a-z]*-?\d))\b|[$€£¥]|^(?:{wh})(?: \w+)?\W*$|
  取消|退(?!换?货?(?:政策|规则))|[改换撤钱款费账付扣价券税](?<![男女新]款)(?<!退换)|恢复|反悔|后悔|确认|申请|处理|审核|生效|影响|通知|金额|多少[元块]|积分|优惠|红包|发票|银行|余额|原路|包邮|重新|再[买拍下]|为什么|为啥|然后|接下来|[大小]一[码号点]|
  它|[这那](?!边|周|里|儿)|刚才|(?<!其他)(?<!别的)(?<!另一个)订单(?!号? ?#?[a-z]*-?\d)|别(?!的)|(?<!有)没|(?:^|(?P<asked>.))不(?!(?P=asked))

# Asks for something to be done, which may be a change in other words.
request: |-
  \b(?:(?:can|could|would|will) (?:you|u)(?! (?:please |also )?(?:tell|check|show|recommend|suggest|look|track|let me know|be open))|
  (?:can|could|may|shall|should) (?:i|we)(?! (?:call|reach|contact|find|track|see|visit|wash|buy))|possible|{ok}|please (?!tell|check|show|let)|
  (?<!do )(?<!can )(?<!did )(?<!should )i(?!'d like to know| want to know| wonder))\b|
  (?:能|可以)(?![帮给]我[查看推]|告诉|推荐|查|到|[机水手]洗|用洗)|[帮给]我(?![查看推])|(?<![帮给诉])我(?!的|想?问|想知道)|要不|先|^是|怎么样|\d ?呢

# Something else: another order, the shop, or its goods.
elsewhere: |-
  \b(?:[a-z]{1,20}-?\d{3,}|\d{5,}|(?:other|another|last) orders?|your|their|do (?:you|u) (?:also )?(?:sell|have|stock|carry|offer|ship|deliver|do|make|gift)|
  hours|open|opening|close|closing|closed|shop|stores?|phone|contact|website|app|password|newsletter|members?(?:hip)?|loyalty|weather|
  stock|available|recommend|suggest|sizes?|sizing|colou?rs?|materials?|made (?:of|from|in)|comes? in|wash\w*|clean|waterproof|dishwasher|warranty|guarantee|battery|
  policy|(?:standard|express|international) (?:shipping|delivery))\b|
  [a-z]{1,20}-?\d{3,}|\d{5,}|(?:其他|别的|另一个)订单|另一单|你们|你家|店|营业|[上下]班|[开关]门|客服|电话|官网|会员|密码|天气|政策|规则|
  有没有|有.{1,10}卖|卖.{1,10}吗|[有现]货|库存|推荐|新品|上新|尺码|[多什么]{1,2}大?码|颜色|材质|面料|洗|保养|防水|保修|质保|保质期|成分|容量|[男女新]款
  |\bticket\b|工单|\bwhere(?:'s| is| are) (?:my|the) |\bwhen .{0,30}(?:arriv|get here)|.{2}到哪|.{2}什么时候[能会]?到

# A whole question about the shop or another product, although it has a word of `change`.
general: |-
  ^(?:(?:and|also|btw) )*(?:how long does (?:standard |express |your )?(?:shipping|delivery) (?:usually |normally )?take|
  do (?:you|u) (?:accept|take|offer) (?:paypal|amex|\w+ pay|(?:credit|gift) cards|free (?:shipping|delivery))|
  how much (?:is|are) (?:the|your|an?) (?!.*\b(?:refund|fee|charge|difference|total|cost|postage|shipping|delivery|return|exchange|penalty|balance|rest|amount|order|new|other|one|cancell?ation|change|replacement|restocking|deduction|tax)s?\b)[a-z ]{3,40})\W*$|
  ^(?:另外|还有|顺便问一?下|请问){0,6}(?:你们(?:家|店)?(?:满多少)?包邮吗|你们(?:家|店)?(?:支持|能用|可以用).{2,5}吗|
  (?!.*[退费差价扣补收付要这那它换改共总剩还能得是])[\u3400-\u9fff]{2,10}(?:多少钱|怎么卖))\W*$

# A question about how another order stands, whatever the change is.
another_order: |-
  (?:\border #?|订单号? ?)[a-z]*-?\d{3,}|\bwhere(?:'s| is) #?[a-z]*-?\d{4,}|[a-z]{0,20}\d{4,40}+ ?(?:[这那][个单]+)?(?:到哪|发货|的?物流)

# Beside a word of agreement, these show only that they have understood, or are leaving.
acknowledges: |-
  \b(?:o+h+|a+h+)\W*(?:{ok}|right)|\bi see\b|\bbye\b|goodbye|^\W*right\W*$|是这样[啊呀哦]|原来|再见|拜拜

# All of a reply that, after a question of theirs was answered, may be to that answer.
mere: |-
  ^[^\w👍👌]*+(?:(?:{ok}|right|great|good|fine|cool|perfect|thanks|thank you|好++{tone}|[嗯哦行]++|谢谢|[👍👌])\W*+)++$

more_units: |-
  \b(?:both|all|everything)\b|[都全俩两]
