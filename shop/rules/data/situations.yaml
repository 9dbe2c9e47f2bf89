# The situations that guidance is most often for. A merchant describes one, and a customer shows it,
# in words that an embedder does not find alike. `called` is matched in a `when`, and `shown` in the
# message. Both are regular expressions over lower-case text, in which line breaks mean nothing.
late:
  called: \b(?:late|delay\w*|overdue|slow|not (?:yet )?arrived)\b|延[误迟期]|晚到|迟迟|[慢催]|没[收到发]|未[收到发]|超时
  shown: |-
    \b(?:(?<!my )(?<!the )late(?! reply)|delay\w*|overdue|so (?:long|slow)|forever|stuck|still (?:waiting|no|not|hasn|haven)\w*|(?:has|have|did)(?:n't| not) (?:yet )?(?:arriv|c[ao]me|mov|ship|receiv|got|turn)\w*|supposed to|should have|been (?:\w+ ){1,2}(?:days|weeks?))\b|
    [太好真么]慢|还[没不][有给]?(?:收到|到|发|送)|一直[没不]|[没不](?:动|更新)|延[误迟]|催|等了|[天周期]了
angry:
  called: \b(?:angry|upset|furious|annoyed|frustrated|rude|unhappy|complain\w*|threat\w*|(?:bad|negative) review)|生气|愤怒|不满|情绪|投诉|差评|威胁|骂
  shown: |-
    \b(?:angry|upset|furious|annoy\w+|frustrat\w+|fed up|worst|terrible|awful|useless|ridiculous|disgrace\w*|disgust\w+|unacceptable|a joke|scam\w*|complain\w*|never (?:again|order|buy|shop)\w*|(?:one|1).star|(?:bad|negative) review|lawyer|sue)\b|
    气死|生气|差评|投诉|曝光|垃圾|骗[子人]|太[差烂过]|什么(?:破|态度|玩意)|无语|失望|再也不|12315
haggles:
  called: \b(?:expensive|haggl\w*|bargain\w*|discounts?|cheaper|too (?:high|dear)|coupons?)\b|贵|还价|砍价|议价|便宜|优惠|折扣
  shown: \b(?:expensive|pricey|overpriced|cheaper|discounts?|coupons?|promo|better price|best price|knock|price.match|too much)\b|[太好点么真]贵|便宜|少[点一]|优惠|打[个几]?折|最低|抹[个零]
gift:
  called: \b(?:gifts?|presents?)\b(?! card)|礼物|送礼|送人
  shown: \b(?:gifts?(?! card)|(?:a|birthday|christmas) presents?|for my (?:mum|mom|mother|dad|father|wife|husband|\w*friend|sister|brother|son|daughter))\b|礼物|送礼|送人|送给?我?(?:妈|爸|朋友|[男女]朋?友|老[婆公师]|同事|长辈)
damaged:
  called: \b(?:damag\w+|broken|faulty|defect\w*)\b|破损|损坏|坏了|质量问题|瑕疵
  shown: \b(?:damag\w+|broke\w*|crack\w*|faulty|defect\w*|leak\w*|torn|ripped|dent\w*|smashed|shattered|crushed|scratched|(?:doesn't|won't|not|stopped) work\w*)\b|[坏破碎裂漏瘪]|瑕疵|质量|开[线胶]|划痕|不能用
