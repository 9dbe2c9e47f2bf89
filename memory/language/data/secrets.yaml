# Each pattern's group `secret` is masked. {TOKEN} is a run of visible ASCII, {PHRASE} a few of
# them, {PASSWORD} a word for a password, {ODD} the start of something that looks like one,
# and {GAP} a few characters with no digit. Line breaks mean nothing.
named:
  - '{PASSWORD}\s*[:：=]\s*(?P<secret>{PHRASE})'
  - '(?:密码|口令)\s*[:：]\s*(?P<secret>[^\s，。,]{1,12}\d{2,}[!-~]*)'
  - '(?:密码|口令)[是为：:\s]{0,3}(?P<secret>\d(?: \d){3,7})'
  - (?:密码|口令)(?:是|为|就是|[改设换][成为]了?)?\s*["“'「]?(?P<secret>(?=[!-~]{4}){PHRASE})
  # A password in an address, a key of a well-known shape, and one that is called a key.
  - '\w://[^\s:/@]{0,64}:(?P<secret>[^\s/]{1,128})@'
  - '(?<![\w-])(?P<secret>(?-i:sk-|[sr]k_live_|gh[pousr]_|github_pat_|xox[abps]-|shpat_|AKIA|AIza)(?=[\w-]{0,200}\d)[\w-]{16,256})'
  - '(?:密钥|令牌|(?:api|secret|access|auth)[ _-]?(?:key|token)|\bbearer)(?: is|[是为\s:：="''])+(?P<secret>(?=[\w./+=-]{0,200}\d)[\w./+=-]{15,511}[\w=])'
  # Further on, only something that is no ordinary word.
  - |-
    (?:{PASSWORD}|\b(?:log ?in|sign[ -]?in) (?:with|using|is)\b)[^\n]{0,40}?(?<![!-~])
    (?P<secret>(?=[!-~]{5})(?=[!-~]*[\d@$%^&*_]|(?-i:[A-Za-z]*[a-z][A-Z]))(?![!-~]*@\w+\.\w){TOKEN})
  - |-
    \b(?:password|passcode|passphrase)(?: is| was|'s) (?!\w+(?:ing|ed|ly)\b )(?P<secret>{PHRASE})
  - |-
    (?<![!-~])(?P<secret>(?=[!-~]*\d)[!-~]{5,64})\s*(?:就?是我?的?.{0,4}|is (?:the|my) (?:\w+ )?){PASSWORD}
  - |-
    (?:(?:验证|校验|动态|短信|安全|确认)码|短信.{0,10}(?:码|数字?)|[四六46]位[数码]|背面.{0,4}位|
    \b(?:otp|(?-i:PIN)|my pin|pin (?:code|number)|cv[vc]2?|2fa|(?:verification|security|one[- ]time|login|sms|auth\w*|\w+-digit|text(?:ed)?) (?:pass)?code|
    code (?:you|they|i|that|from|in|on|came|just)|(?:text\w*|sent|got)\b.{0,20}\bcode|the code|on the back)\b)
    {GAP}(?<![A-Za-z#-])(?P<secret>\d{3}[ -]\d{3}|\d{3,8})(?![\dA-Za-z-])
  - |-
    (?<![\w#-])(?P<secret>\d{4,8})\W{0,2}(?:这?就?是.{0,6}验证码|(?:that'?s|is) (?:the|my|your) (?:\w+ )?(?:code|otp|pin)\b)
  - |-
    (?:卡号|[张的个]卡|银行卡|信用卡|储蓄卡|身份证|\b(?:card|visa|mastercard|amex|ssn|social)\b)
    {GAP}(?<![A-Za-z#-])(?P<secret>\d{4}(?:[ .-]\d{4}){3}(?![ -]?\d{1,3}(?![\d/]))|\d(?:[ -]?\d){11,19}X?|\d{3}[ -]\d\d[ -]\d{4})(?!\d)
  # The cue comes after the value, or further away.
  - |-
    {ODD}(?P<secret>{TOKEN})(?=[^\n]{0,70}?{PASSWORD})
  - |-
    {PASSWORD}[^\n]{0,90}?{ODD}(?P<secret>{TOKEN})
  - |-
    (?<![\w#.¥$-])(?P<secret>\d{4,12})(?![\w.-]|\s*[元块年]|\s*(?:usd|eur|gbp)\b)(?=[^\n\d]{0,40}?(?:{PASSWORD}|(?:验证|校验|动态|安全)码|
    \b(?:otp|(?-i:PIN)|my pin|cv[vc]2?|(?:verification|security|one[- ]time|login|sms) code|code (?:you|they) (?:sent|texted))\b))
  - |-
    (?<![\w#-])(?P<secret>\d(?:[ .-]?\d){11,19})(?![\w-])(?=[^\n\d]{0,40}?(?:卡号|[张的个]卡|银行卡|信用卡|储蓄卡|身份证|\b(?:card|visa|mastercard|amex)\b))
  # Six digits, in a message about signing in or paying.
  - |-
    (?:短信|验证|登[录陆]|[六6]位|\b(?:text(?:ed)?|sms|code|digits|(?:sign|log)(?:ging|ing)? ?in)\b)
    [^\n\d]{0,50}?(?<![\w#-])(?P<secret>\d{6})(?![\w-])

# A number that follows one of these is no secret.
harmless: |-
  (?:订单|单号|运单|快递|包裹|手机|电话|邮编|用户名|\b(?:user ?name|works? on(?: my)?|order|tracking|parcel|waybill|ticket|phone)\b|
  \b(?:zip|post(?:al)?|promo|coupon|discount|product) ?code)
  (?:号码?|编号|是|为|的|最?[后末尾][四4]位数?字?|\b(?:number|no|id|is|'s|last|four|4|digits|are|ends|in|with)\b|[\s:：#.])*$|
  最?[后末尾][四4]位数?字?[是为\s:：]*$|\blast (?:four|4)(?: digits)?(?: of (?:my|the) phone)?(?: are| is)?[\s:]*$

# "My password is wrong" gives no password away.
plain_words: >-
  not no too so still the a an being just very now always never on in at
  wrong incorrect invalid expired correct right fine lost forgotten reset changed locked weak
  required missing rejected saved broken gone ok
