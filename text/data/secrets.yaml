# Each pattern's group `secret` is masked. {TOKEN} is a run of visible ASCII, {PHRASE} a few of
# them, {PASSWORD} a word for a password, {ODD} the start of something that looks like one, {CODE}
# a name for a one-time or security code, and {GAP} a few characters with no digit.
# Line breaks mean nothing.
named:
  - '{PASSWORD}\s*[:：=]\s*(?P<secret>{PHRASE})'
  - '(?:密码|口令)\s*[:：]\s*(?P<secret>[^\s，。,]{1,12}\d{2,}[!-~]*)'
  - '(?:密码|口令)[是为：:\s]{0,3}(?P<secret>\d(?: \d){3,7})'
  - (?:密码|口令)(?:是|为|就是|[改设换][成为]了?)?\s*["“'「]?(?P<secret>(?=[!-~]{4}){PHRASE})
  # A password in an address, a key of a well-known shape, and one that is called a key.
  - '\w://[^\s:/@]{0,64}:(?P<secret>[^\s/]{1,128})@'
  - '(?<![\w-])(?P<secret>(?-i:sk-|[sr]k_live_|gh[pousr]_|github_pat_|xox[abps]-|shpat_|AKIA|AIza)(?=[\w-]{0,200}\d)[\w-]{16,256})'
  - '(?:密钥|令牌|(?:api|secret|access|auth)[ _-]?(?:key|token)|\bbearer)(?: is|[是为\s:：="''])+(?P<secret>(?=[\w./+=-]{0,200}\d)[\w./+=-]{15,511}[\w=])'
  # With no "is", only something that is no ordinary word.
  - |-
    (?:{PASSWORD}|\b(?:log ?in|sign[ -]?in) (?:with|using|is)\b)(?: (?:to|as|now|is|was|should be)){0,2} ["']?
    (?P<secret>(?=[!-~]{5})(?=[!-~]*[\d@$%^&*_]|(?-i:[A-Za-z]*[a-z][A-Z]))(?![!-~]*@\w+\.\w){TOKEN})
  - |-
    \b(?:password|passcode|passphrase)(?: is| was|'s) (?!\w+(?:ing|ed|ly)\b )(?P<secret>{PHRASE})
  - |-
    (?<![!-~])(?P<secret>(?=[!-~]*\d)[!-~]{5,64})\s*(?:就?是我?的?.{0,4}|is (?:the|my) (?:\w+ )?){PASSWORD}
  - |-
    {CODE}{GAP}(?<![A-Za-z#-])(?P<secret>\d{3}[ -]\d{3}|\d{3,8})(?![\dA-Za-z-])
  - |-
    (?<![\w#-])(?P<secret>\d{4,12})\W{0,2}(?:这?就?是.{0,6}?|(?:that'?s|is) (?:the|my|your) )(?:{CODE}|{PASSWORD})
  - |-
    (?:卡号|[张的个]卡|银行卡|信用卡|储蓄卡|身份证|\b(?:card|visa|mastercard|amex|ssn|social)\b)
    {GAP}(?<![A-Za-z#-])(?P<secret>\d{4}(?:[ .-]\d{4}){3}(?![ -]?\d{1,3}(?![\d/]))|\d(?:[ -]?\d){11,19}X?|\d{3}[ -]\d\d[ -]\d{4})(?!\d)
  # The cue comes after the value, or further away.
  - |-
    {ODD}(?P<secret>{TOKEN})(?=[^\n]{0,70}?{PASSWORD})
  - |-
    {PASSWORD}[^\n]{0,90}?{ODD}(?P<secret>{TOKEN})
  - |-
    (?<![\w#-])(?P<secret>\d(?:[ .-]?\d){11,19})(?![\w-])(?=[^\n\d]{0,40}?(?:卡号|[张的个]卡|银行卡|信用卡|储蓄卡|身份证|\b(?:card|visa|mastercard|amex)\b))

# These are secrets unless the message speaks of one of the `other_codes`.
likely:
  - |-
    \bcode (?:that )?(?:you|they|i) (?:just )?(?:sent|texted|got|received)(?: me)?(?: is| was|:) ?(?P<secret>\d{3}[ -]\d{3}|\d{4,8})(?![\w-])
  - |-
    (?:短信|[六6]位|\b(?:texted me|sms|the code is))[^\n\d]{0,6}?(?<![\w#-])(?P<secret>\d{6})(?![\w-])
other_codes: |-
  取件|取货|提货|自提|快递柜|驿站|丰巢|优惠|兑换|邮编|
  \b(?:pick[ -]?up|collect\w{0,3}|locker|promo\w{0,6}|coupon|voucher|discount|(?:post(?:al)?|zip) ?code)\b

# Beside one of these, a word that looks like a password is one.
signing_in: |-
  登[录陆入]|登不[上进了]|{PASSWORD}|\b(?:(?:log|sign)(?:g?ing|g?ed|s)?[ -]?(?:me )?(?:in|on)(?:to)?|locked out|(?:access|into) my account)\b
# After such talk these are secrets too, unless the message speaks of one of the `other_codes`.
when_signing_in:
  - |-
    (?:(?<![\w-])(?<!gate )(?<!door )(?<!area )(?<!item )(?<!status )code\b|(?<![号编代条尺])码)[^\n\d.!?]{0,20}?(?<![\w#-])(?P<secret>\d{3}[ -]\d{3}|\d{4,8})(?![\w-]|[ -]\d)
  - |-
    (?:\b(?:log ?in|credentials|details|user ?name|e-?mail)\b|[账帐][号户]|用户名)[^\n/|]{0,60}?[!-~](?: ?[/|] ?| and )(?<!:/)(?<!://)
    (?P<secret>(?=[!-~]{6})(?=[!-~]{0,127}[A-Za-z])(?=[!-~]{0,127}[\d@$%^&*_!])(?![!-~]{0,127}[/@]\w)(?!(?-i:[A-Z]{1,3})[#-]?\d{1,20}\b){TOKEN})
  - |-
    \b(?:credentials|typed?|typing|enter(?:ed|ing)?)\b[^\n.!?]{0,40}?{ODD}(?=[!-~]{0,127}(?-i:[a-z@$%^&*]))(?P<secret>{TOKEN})

# A number that follows one of these is no secret.
harmless: |-
  (?:订单|单号|运单|快递|包裹|手机|电话|邮编|用户名|型号|(?:取件|取货|提货|自提|快递柜|优惠|兑换)密?码|
  \b(?:user ?name|works? on(?: my)?|order|tracking|parcel|waybill|ticket|phone|model|sku)\b|
  \b(?:zip|post(?:al)?|promo|coupon|discount|voucher|product|error|pick[ -]?up|collection|locker) ?(?:code|pin))
  (?:号码?|编号|是|为|的|最?[后末尾][四4]位数?字?|\b(?:number|no|id|is|was|'s|last|four|4|digits|are|ends|in|with)\b|[\s:：#.])*$|
  最?[后末尾][四4]位数?字?[是为\s:：]*$|\blast (?:four|4)(?: digits)?(?: of (?:my|the) phone)?(?: are| is)?[\s:]*$
# A short number is an amount after one of these, or before a unit.
price: '(?:付了?|花了|扣了|金额|[$€£¥￥]|\b(?:paid|charged(?: me)?|costs?|spent|total(?: is| was)?)) ?$'
unit: '(?:[.,]\d\d\b| ?(?:[元块件个天次年%€]|(?:usd|eur|gbp|cny|rmb|yen|yuan|dollars?|euros?|pounds?|bucks|quid|times|days|minutes)\b))'
# A bare number may be the answer to a reply that has one of these.
asks_for_a_number: 订单|单号|手机|电话|邮编|\b(?:order|tracking|phone|(?:post|zip) ?code)\b

# "My password is wrong" gives no password away.
plain_words: >-
  not no too so still the a an being just very now always never on in at
  wrong incorrect invalid expired correct right fine lost forgotten reset changed locked weak
  required missing rejected saved broken gone ok
