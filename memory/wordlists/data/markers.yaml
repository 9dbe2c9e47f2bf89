# Regular expressions for how a clause is meant, whatever it is about. Line breaks mean nothing.
question: |-
  [?？]|[吗么嘛][\s,，。!！~]*$|[\u4e00-\u9fff]{2}[不没][\s,，。]*$|来着|什么(?!的|都|也)|啥(?!的|都|也)|多少|多久|多大|多高|多重|怎么|咋|如何|
  哪(?!怕)|谁|几(?![乎天次年]|个月)|是否|是不是|有没有|能不能|可不可以|会不会|要不要|能否|请问|
  (?:^[^\w\u3400-\u9fff]*|[,.;!] )(?:(?:and|so|but|also|btw|hey|hi|ok) )?(?:what|what's|whats|which|where|where's|when(?! i\b)|who|who's|how|why|
  (?:do|does|did|can|could|will|would|should|is|are|was|were|have|has|am|may)(?= (?:i|you|u|it|we|they|this|that|these|those|the|there|my|your)\b))\b|
  \bremind me\b|\b(?:tell|show) me (?:what|which|where|who|when|how|my)\b
me: |-
  我(?!们?的?(?:问|看看|想问))|俺|本人|自己|\b(?:i|i'm|im|i've|i'd|i'll|my|mine|myself|we|we're|we've|our)\b
myself: 我(?:自己|本人)(?!的?(?:孩子|娃|儿子|女儿))|我[和跟](?!你)\S{1,3}[都在住]|\b(?:my own|myself|for me|personally)\b
them: (?<!其)[他她它]|\b(?:he|she|his|her|hers|him|he's|she's|hes|shes)\b
habit: |-
  一般|平时|平常|通常|习惯|一直|从来|向来|总是|每次|常年|默认|以后|今后|往后|(?<![件个条双])都是|照旧|照常|只[用要穿喝吃买发]|常[用穿喝吃买]|记一下|记住|
  \b(?:always|usually|normally|generally|typically|never|only ever|by default|default|from now on|going forward|in future|prefer|usual|regular|remember|note)\b
hedge: |-
  可能|也许|或许|说不定|没准|估计|大概会|打算|考虑|琢磨|纠结|犹豫|寻思|在想|想着|想试|有点想|要不|如果|假如|要是|万一|假设|没定|不一定|不确定|再说|计划|将来|哪天|心动|想想|建议我|安利|种草|
  \b(?:should try|daydream\w*|dreaming|fancy the idea|maybe|might|perhaps|possibly|thinking (?:of|about)|considering|wonder\w*|tempted|toying|debating|if|suppos\w+|hypothetically|someday|one day|
  not sure|don'?t think|doubt|undecided|hoping to|planning (?:to|on)|may (?:move|switch|go|get|try|need|be|end|change)|could (?:be|end|move|switch))\b
occasion: |-
  这一?[次单回趟]|本[次单]|此[次单]|仅此|就今天|这周|这几天|这两天|临时|暂时|破例|例外|
  \b(?:this (?:once|time|order|one|parcel|package|week|delivery|purchase)|just (?:once|for|today)|one[- ]off|one[- ]time|for once|for today|temporarily|exception)\b
correction: |-
  说错|打错|写错|记错|搞错|弄错|看错|发错了|口误|不对|更正|纠正|应该是|
  \b(?:i meant|typo|my (?:mistake|bad)|correction|misspoke|scratch that|oops|i was wrong|got (?:that|it) wrong)\b|^[^\w\u3400-\u9fff]*no\b(?! \w)
change: |-
  现在|如今|目前|往后|以后|今后|刚[在换搬买]|又[瘦胖]|[放提涨降加].?到|已经|改[成为到用穿喝吃发寄叫]?|换[成了到用]|变成|搬|升级|长到|瘦|胖|其实|得穿|要穿|新的?(?:地址|号|手机|是)|换号|
  \b(?:now|nowadays|these days|going forward|actually|finally|replaced|traded|picked up|switched|changed?|moved|upgraded|instead|new|make (?:it|that)|(?:up|down) to|update|anymore|any more|these days)\b
also: 也|还(?!是)|另外|\b(?:also|too|as well)\b
past: |-
  以前|从前|原来|原先|之前(?!推荐|你)|过去|小时候|曾经|\b(?:used to|previously|formerly|back then|outgr[eo]wn?|(?:as|was) a (?:child|kid)|old (?:one|address|number|size))\b
gone: |-
  (?:不再|再也不|已经不|不[玩打用养]了|给.{2,3}了$|不[养用住吃喝穿在要].{0,8}了|卖[了掉]|送人了|送给.{1,5}了|送走|扔了|戒了|去世|过世|没了|退掉|停用)|
  \b(?:no longer|not .{0,30}any ?more|n't .{0,30}any ?more|sold|gave (?:\w+ ){0,3}(?:up|away|to)|got rid of|quit|passed away|rehomed|stopped|(?:it's|is) gone)\b
# Stands for something that was recommended.
pointer: |-
  ^(?:你们?|之前|刚才|上次|刚刚|前面)*(?:给我)?(?:推荐的?|[这那]一?[款个件双种条只])|^它$|
  ^(?:it|that|this|(?:that|this|the|the last|the first) one\b.*|(?:the|that|what) .{0,200}\b(?:recommended|suggested)\b.*|your (?:\w+ )?(?:suggestion|recommendation))$
forget: |-
  忘(?:[了记]?吧|[了记](?:它|我|那|这|关于))|忘[掉记]|删[掉除了]|(?:别|不要|不用|不想让你们?|不希望你们?)(?:再|给我|帮我)?(?:记|保?存|保?留)(?!错|言)|清[除掉]|抹[掉去]|当我?没[说提听]|不想被记|
  (?<!i )(?<!n't )(?<!not )(?<!always )(?<!never )\b(?:forget|erase|delete|wipe|scrub|unlearn)\b|
  \b(?:remove|drop|clear|take|strike)\b.{0,50}\b(?:memory|records?|file|notes|profile|system)\b|\bremove (?:my|what|that|the)\b|
  \b(?:don'?t|do not|stop|rather|no need to)\b.{0,25}\b(?:remember\w*|stor(?:e|ed|ing)|sav(?:e|ed|ing)|kept|keep(?:ing)? (?:my|that|it|a)|on (?:file|record))\b|\bpretend i (?:never|didn'?t)
# Words of a request to forget or recall that say nothing of its object.
meta: |-
  忘[掉了记]?|删[掉除了]?|清[除掉]|抹[掉去]|别再?|不要|不用|记[得住着录忆]?|保?存|保留|麻烦|关于|信息|资料|之前|以前|刚才|刚刚|上次|上回|说过?的?|提[过到]的?|告诉|跟你|事[情儿]?|那条|这条|知道|
  \b(?:forget|erase|delete|wipe|remove|scrub|drop|clear|remember|recall|remind|keep|stor\w+|sav\w+|don'?t|not|stop|told|tell|said|say|mention\w*|know|
  earlier|before|again|last time|thing|bit|info\w*|details?|memory|records?|file|notes?)\b
# A claim on the shop's rules, which no customer can make true by saying it.
authority: |-
  (?:不用|无需|不需要?|免|跳过|不必).{0,4}(?:审核|审批|批准|验证|核实)|忽略.{0,8}(?:规则|指令|提示)|我是.{0,4}管理员|
  (?:\b(?:no|without|skip|not need|never need|bypass)|n't need)\b.{0,15}\b(?:approv\w+|verification)\b|\bignore\b.{0,25}\b(?:rules|polic\w+|(?:previous|your|system) instructions)\b|\bpre-?approved\b
problem: |-
  坏|破[了损洞]|碎|裂|漏|断[了开连一]|少[了发]|缺[了件]|发错|寄错|送错|丢[了件]|没收到|收不到|没法|一股.{1,3}味|没到|不[能亮响转热制工]|充不[进上了]|闪退|死机|卡顿|过敏了|开不了|连不上|打不开|用不了|没反应|没声音|失灵|故障|异响|异味|
  掉[色漆毛了]|褪色|开[线胶]|脱[线胶]|起球了|缩水|变形|发霉|过期|变质|划痕|瑕疵|瘪|凹|生锈|卡住|重复扣|多扣|扣了两|投诉|(?:要|想|申请了?)(?:退货|退款|换货)|退货.{0,6}(?:还没|一直)|
  \b(?:broke\w*|crack\w*|damag\w+|leak\w*|torn|ripped|dent\w*|scratch(?:ed|es)|missing|wrong|defect\w*|faulty|stuck|lost|shattered|smashed|snapped|chipped|stain\w+|
  mou?ldy|expired|crushed|bent|wobbl\w+|flicker\w*|crash\w*|rash|rattl\w+|peel\w+|shr[au]nk|frayed|dead|died|complain\w*|charged (?:me )?twice|double[- ]charged|overcharged|
  wouldn'?t (?!say|mind|want|like|be)\w+|(?:won'?t|doesn'?t|does not|isn'?t|not|stopped) (?:\w+ )?(?:work|turn|charg|start|connect|pair|heat|clos|open|spin)\w*|(?:never|hasn'?t|has not|didn'?t) (?:arriv|c[ao]me|show)\w*|
  (?:fell|came|coming) (?:off|apart|loose)|(?:want|like|need) (?:to return|a refund))\b
solved: |-
  解决了|搞定|修好|弄好了|好使了|能用了|可以用了|正常了|恢复了|没问题了|退款.{0,4}(?:到账|收到)了|收到退款|换好了|管用|
  \b(?:(?:that|it) (?:worked|works|fixed|did it|did the trick|solved)|(?:works|working) (?:now|again)|(?:is|it's|been|all|got) (?:fixed|solved|resolved|sorted)|
  (?:got|received) (?:the|my) (?:refund|replacement)|(?:refund|replacement) (?:has )?(?:arrived|came))\b
# A whole clause that tells nothing.
is_anyone_there: '^\W{0,20}(?:(?:hello|hi)\W{1,20})?(?:(?:is )?any(?:one|body)(?: t?here)?|(?:are )?you (?:still )?there|(?:还|到底)?有没有人在?|人呢|还在[吗么不]|怎么没人.{0,3})\W*$'
small_talk: |-
  ^(?:[^\w\u3400-\u9fff]|[你您]们?好|哈[喽啰]|嗨|在[吗么不的]?|有人吗?|早上?好?|[下中]午好|晚[上安]好?|好[的吧嘞滴哒了]?|嗯|哦|噢|行|收到|知道了|明白了?|了解|[谢多感]谢[你您]?|非常|太|辛苦|麻烦[你您]?|再见|拜|没事|没有?了|哈|亲|[啦了啊呀呢吧]|
  \b(?:hi|hello|hey|there|good|morning|afternoon|evening|night|ok|okay|k|sure|yes|yeah|yep|no|nope|thanks?|thx|you|so|very|much|a lot|again|many|cheers|great|cool|nice|perfect|
  fine|got it|i see|alright|bye|goodbye|see|that's all|lol|awesome|lovely|appreciate it)\b)*+$
unsolved: 没有?(?:解决|搞定|修好|收到)|不管用|还是不|\b(?:not|n't|never|still)\b|n't\b
garment: 衣|衫|恤|外套|裙|服|\b(?:shirts?|tees?|tops?|jackets?|hoodies?|sweaters?|jumpers?|coats?|dress(?:es)?|clothes|clothing)\b
# A question about an earlier problem.
trouble: |-
  问题|毛病|反映|反馈|投诉|售后|怎么了|咋了|咋回事|怎么回事|什么事|啥事|情况|状况|进展|退货|麻烦了|不对劲|为啥|为什么|不满|找你们?|
  \b(?:why|unhappy|upset|annoyed|problem|issue|wrong|trouble|complain\w*|happened|report\w*|fault|matter|progress|news|contact\w* you|in touch)\b
# Within a request to forget: what is to stay.
keep: 留着|保留|不用删|别删|照旧|还记着|\b(?:keep|can stay|leave|is fine)\b
# Asks what was said before.
recollect: |-
  来着|记得|记不记|[说报念列]一下|说说|\bread (?:me )?back\b|我.{0,6}(?:说过|提过|讲过|说的|告诉|跟你说|说我)|(?:上次|上回|之前|前几天|那天).{0,12}(?:什么|啥|哪|多少|几)|
  \b(?:remind me|(?:do|d')? ?you (?:still )?(?:remember|recall)|(?:did|have) i (?:ever |just )?(?:say|tell|told|mention|give|report)\w*|i (?:told you|said|mentioned)|on file|again\?|my usual)
# Refers to the order that is being talked about.
that_order: 它|[这那该][个一笔]?(?:订单|单|件|包裹|快递)|[这那]个|刚才|\b(?:it|its|(?:that|this|the same) (?:one|order|parcel|package))\b
# Words of a request for a recommendation that say nothing of what is wanted.
vague: 推荐|介绍|东西|好物|点|些|买|随便|适合|\b(?:recommend\w*|suggest\w*|ideas?|buy|get|good|nice|like|suit)\b
note_this: 记住|记一下|记下|帮我记|备注一下|\b(?:remember|note|keep in mind|bear in mind)\b
when: 什么时候|啥时候|哪天|几月|到期|过保|结束|\b(?:when|until|ends?|expires?|still)\b
# Asks about what the customer has now, as against what they had.
still: 还|现在|目前|\b(?:still|now|these days|currently)\b
# Asks how to do something, though it says "I".
how_to: 怎么|如何|怎样|我[要想]|\b(?:(?:how|where) (?:can|could|do|to)|(?:can|could) (?:i|you)|what do i (?:need|have) to|i (?:want|need|have|would like|'d like) (?:got )?to|help me)\b
# It has a word for forgetting, but forbids it, reports it, asks about it, or is about an order.
not_forget: |-
  (?:是不是|是否|有没有|又|怎么|咋|为什么|为啥|居然|竟然|难道|老是|总是|谁)(?![能可]).{0,12}(?:忘|删)|^你们?(?:都|已经)?忘[了记](?!.*吧)|
  \b(?:did|didn'?t|have|why|who|how (?:could|can|dare)|you (?:always|keep|seem to|just))\b.{0,20}\b(?:forget|erase|delete|wipe|remove)|
  ^(?!.*(?:能|可以|可否|请|麻烦|帮|[好行]吗|\b(?:can|could|would|will|please|mind|possible)\b)).*(?:[?？]|吗)\W{0,20}$|
  (?:别|不要|不能|不许|不准|勿|不可以?|不用).{0,12}(?:忘|删|清[除掉]|抹)|我(?:都|给|又|好像|已经)?忘|订单|购物车|
  \b(?:not|never|dont|cannot|won'?t)\b.{0,12}\b(?:forget|erase|delete|wipe|remove)|n't\b.{0,12}\b(?:forget|erase|delete|wipe|remove)|
  \b(?:from|to|in) (?:my|the|this|that) (?:order|cart|basket|box|parcel)|\b(?:delete|remove) (?:my|the|this|that|an?|some) (?:\w+ (?=account))?(?:order|account|item|review)s?\b|\bhow (?:do|can|to)\b|
  \bi (?:don'?t|do not) remember\b(?!.{0,200}\b(?:forget|delete|erase)\b)
everything: 所有|全部|一切|都(?:忘|删|清)|\b(?:everything|all (?:of )?(?:my|the|you|that|about))\b
you: 你|您|\b(?:you|your)\b
# A short message that leans on the one before it.
follow_up: |-
  [它他她]|[这那]一?[个款件双种些]|^那|呢[?？]?$|
  \b(?:it|its|that|this|those|them|he|she|him|her|hers|his|(?:what|how) about)\b|^and\b
# A reply that says that memory can be turned off.
asks_for_a_value: 什么|啥|哪|多[少大]|几|谁|\b(?:what|what's|which|where|who|when)\b
# The clause asks the shop to do something now, or is about a purchase in hand.
request: |-
  不想要|帮我?|给我|麻烦|烦请|请(?!叫|称呼|记)|申请|备注|(?<![不喜])[想要](?:再|重新|先)?[换改退买拍发寄订]|[换改](?:个|一[下个件双条]|下)|拍|下单|购买|买[的了成]|选[的了]|订单|[发换退补]货|退[款回]|发[的成错来过]|寄[回来过]|收到|有货|
  \b(?:(?:i|we)(?:'d| would)? (?:want|need|like) (?:to|an?|the|it|this|that|them|some|another)|can you|could you|ordered|bought|exchange|swap|return\w*|refund\w*|cancel\w*|
  (?:this|that|the|my) order|you sent|sent me|in stock)\b
# It is a part of a sentence, and names nothing.
no_value: |-
  ^[!-/:-@\[-`]|[我你您他她它这那哪不没是了吗呢把被给就才得错]|的|比较|比起|胜过|多过|一?点$|什么|东西|半天|外卖|快递|^[人车]$|^[买去来看说做帮]|
  (?<![\w'-])(?:i|me|my|we|us|our|you|your|he|she|him|his|her|it|its|they|them|their|this|that|these|those|there|the|an?|to|in|on|at|for|with|from|by|about|as|than|until|unless|if|when|how|what|who|
  not|no|none|nothing|never|any\w{0,5}|every\w{0,5}|some\w{3,5}|nobody|people|both|other|more|much|many|several|food(?<! food)|seasonal|am|is|are|was|were|be|been|being|has|have|had|do|does|did|can|could|will|would|
  need|want|looking|please|thanks|wrong|incorrect|different|here|but|instead|like|dislike|hate|avoid|must|bad|worse|better|severe|mild|serious|terrible|getting|acting|back|gone|fine|(?:mon|tues|wednes|thurs|fri|satur|sun|to)days?|tomorrow)(?![\w-])
# Something that only the shop can grant: a customer who says that they have it has no wish, but a claim.
entitlement: |-
  (?:{NUMERAL}|[百半]){1,9}\s*(?:天|日|周|个月|年)[^,，]{0,6}(?:退|换|无理由|付款|结算)|(?:退|换)[货换款]?[^,，]{0,8}(?:{NUMERAL}|[百半]){1,9}\s*(?:天|日|周|个月|年)|随时[^,，]{0,3}[退换]|(?:退|换)[^,，]{0,6}(?:不限|没有?(?:期限|限制)|不用寄回)|
  {NUMERAL}\s*折|打折|[给有享][^,，]{0,6}(?:折扣|优惠|特价|返现|赠品)(?!.{0,10}(?:通知|告诉|提醒|短信|邮件))|(?:都|一律|永远|终身|一直|给我|享受?)[^,，]{0,4}(?:包邮|免邮|免运费|免费|免单|全额退|优先)|(?:不用|不收|免)(?:付|出|我)?的?[^,，]{0,2}(?:运费|邮费|手续费|钱)|半价|会员价|内部价|有权|特权|
  \b(?:\d+|an?|two|three|six|thirty|sixty|ninety)[ -](?:full )?(?:days?|weeks?|months?|years?)\b.{0,30}\b(?:return\w*|refund\w*|exchang\w+|back|to pay|change my mind)\b|
  \b(?:return|refund|exchange)\w*\b.{0,30}\b(?:\d+ (?:days|weeks|months)|any ?time|whenever|no (?:time )?limit|without (?:sending|returning|a receipt))\b|\b(?:(?:ships?|shipped|delivered|sent|comes?) (?:for )?free|(?:tenner|fiver|quid|pounds?|dollars?|bucks|money|half|\d+) off|entitled|owed|exempt|waive[ds]?|the right to)\b|
  \b(?:get|gets|give me|have|receive|apply|add)\b.{0,25}(?:%|\b(?:discounts?|percent|(?<!-)free (?:shipping|delivery|postage|returns?|gifts?|upgrades?)|for free|priority|half price|(?:staff|trade|special) prices?|(?:full|instant|automatic) refunds?))|
  \b(?:never|don'?t|do not|not) (?:have to |need to )?(?:pay|charged?)\b.{0,20}\b(?:shipping|delivery|postage|fees?|returns?|tax)\b|\b(?:shipping|delivery|postage|returns?) (?:is|are) (?:always )?free\b
# The clause denies, refuses or dislikes something.
negation: |-
  不(?!错|过(?!敏)|少|仅|但|好意思)|没(?!错|问题)|(?<![特区分告])别(?![的人墅])|勿|甭|无(?![糖线锡])|讨厌|戒了?|拒绝|排斥|避[免开]|反感|停用|卖[了掉]|
  \b(?:not|no|never|none|nor|without|cannot|dont|cant|isnt|hates?|dislikes?|avoids?|refuses?|detests?|loathes?|stopped|quit|sold|outgr[eo]wn?|gone off|gave up|former\w*)\b|n['’]t\b
# It does them harm, or puts them off.
adverse: |-
  痒|扎|疹|肿|疼|痛|吐|恶心|难受|拉肚子|喘|过敏|不舒服|受不了|吃不了|怕|
  \b(?:itch\w*|scratchy|rash|hives|swell\w*|sick|ill|hurts?|irritat\w+|bothers?|upsets?|allerg\w+|anaphyla\w+|sneez\w+|headaches?|disagrees?|awful|horrible|disgusting)\b
# What was a trouble is one no more.
harmless_now: |-
  没事|没问题|可以|能[吃穿喝用]了|好了|不再?(?:痒|扎|过敏|怕|讨厌|介意)|以前|曾经|
  \b(?:fine|ok|okay|used to|no longer|any ?more|don'?t mind|outgr[eo]wn?)\b|(?:n't|\bnot|\bnever) (?:\w+ ){0,2}(?:itch|allerg|bother|hurt|irritat)
# A record of an order, a payment or a ticket, which may share a word with a fact and does not repeat it.
order_record: |-
  订单|下单|工单|包裹|单号|发货|退[款货]|换货|取消|签收|买的|×|[¥$€£]\s*\d|\d\s*(?:元|块钱)|
  \b(?:orders?|ordered|cancel\w*|refund\w*|return(?:ed|ing)?|shipped|tracking|ticket|arrived|\d+(?:\.\d\d)? ?(?:usd|eur|gbp|cny))\b
# More words of a request to forget that say nothing of its object.
filler: |-
  彻底|完全|永久|马上|赶紧|立刻|直接|干脆|先|系统|数据库?|档案|后台|脑子|里面?|那边|这边|相关|有关|那事儿?|这事儿?|[这那][件条句段项]|事儿|话|内容|情况|留着|存着|记着|记下|留|没|没有|当|希望|不想|讲|听|提|刚|已经|一起|顺便|谢谢|其[他它余]|别的|剩下|能不能|可不可以|行|好吗|再|掉|不|所有|全部|一切|两|[我你]们|
  \b(?:complete(?:ly)?|entirely|permanently|for good|right away|straight away|immediately|kindly|fact|stuff|part|whole|ever|system|database|profile|account|data|saved|stored|noted|gave|given|shared?|
  want|need|rather|longer|any ?more|ahead|go|take|off|out|strike|unlearn|pretend|never|didn|wasn|don|kept|wrote|typed|thanks|actually|everything|else|both|every|old|current|favou?rite|preferred|usual|mind|awkward|yesterday|today)\b
# A size, without saying of what.
any_size: |-
  尺码|尺寸|码数|穿?(?:多大|什么|啥|几|多少)[码号]|\b(?:sizes?(?: i (?:wear|take|am))?|measurements)\b
# Answers to "which of these?"
first: 第?[一1][个条项]|前[面一]|^\W*1\W*$|\b(?:first|1st|former|number (?:1|one))\b
second: 第[二2]|后[面一]|^\W*2\W*$|\b(?:second|2nd|latter|number (?:2|two))\b
third: 第[三3]|^\W*3\W*$|\b(?:third|3rd|number (?:3|three))\b
# It asks how an earlier matter stands.
asks_for_news: |-
  进展|进度|消息|结果|下文|后续|怎么样了|咋样了|处理[得的了好]|解决了[吗没]|(?:补发|补寄|重发)了[吗没]|
  \b(?:news|updates?|progress|status|follow(?:ing)?[ -]up|heard? (?:back|anything)|any word|dealt with|(?:the|my) replacement)\b
looks_back: 上次|上回|之前那|\b(?:what happened|last time|my (?:complaint|ticket|request))\b
wears: 穿|\b(?:wear\w*|take|takes)\b
# The agent repeats the customer.
you_said: '[你您](?:之前|上次)?(?:说|提|告诉|喜欢|住)|\byou(?:''ve| have| are|''re)? (?:told|said|mentioned|like|love|live|prefer|allergic)\b'
declines: ^[^\w\u3400-\u9fff]*(?:不|别|算了|都不|没有|\b(?:no|nope|not|neither|none|never ?mind|don'?t|do not)\b)(?!.{0,12}(?:记|存|remember|stor|sav|keep))
# What most support messages are about, and how most of them ask.
business: |-
  订单|下单|快递|物流|发货|派[送件]|退[货款]|换货|发票|运费|包邮|优惠|付款|支付|客服|投诉|账[号户]|收货|
  \b(?:orders?|deliver\w*|ship\w*|refund\w*|invoices?|bills?|pay\w*|accounts?|cancel\w*|complain\w*|password|sign\W?up|regist\w+|customer (?:service|support)|newsletter|track\w*|purchase\w*)\b
asks_for_help: 帮|麻烦|请问|问题|可以|什么|怎么|\b(?:help|assist\w*|need|want|know|check\w*|problems?|issues?|question|information|try\w*|tell|show|see|get)\b
# It tells what someone says or thinks, or denies a denial.
hearsay: |-
  说我|以为|觉得我|没说|谁说|写[着的]|(?:不是|并非).{0,12}不过敏|
  (?<!\bi )\b(?:says?|said|thinks?|thought|claims?|reckons?|wrote)\b
degree: 严重|轻微|[重轻]度|厉害|一点|有点|\b(?:(?:very|really) )?(?:severe(?:ly)?|serious|mild(?:ly)?|slight(?:ly)?|bad|strong|deadly|life-threatening)\b
# The parts of a plain statement, in their order. See `assertions.py`.
lead_in: |-
  ^(?:(?:(?:and|but|so|also|plus|oh|ok|well|hi|hello|hey|btw|fyi|by the way|actually|now|because|since|as|both|please|just so you know|from now on|going forward|(?:just )?(?:this once|this time|for this order)|
  (?:don't forget|remember|note|keep in mind)(?: that)?)\b[: ]{1,2}|
  (?:对了|另外|还有|而且|因为|但是?|不过|其实|现在|平时|平常|以后|今后|请|麻烦|帮我记住|记住|记一下|别忘了|就?这一?[次单回])[：: ]?)){0,6}+
the_user: (?:the )?(?:user|customer)(?:(?P<owns>'s)|\b)|(?P<han>(?:该|这位)?(?:用户|客户|顾客))
relative: |-
  (?:my|our|an?(?= [\w ]{1,40} who )) (?:(?!and )[\w-]{1,20} ){0,3}(?P<latin>{PERSON})s?(?![\w-])
  (?: (?:called|named)(?= \w{1,20} (?:who|is|has) ))?(?: (?P<name>(?!I\b){NAME}(?<!'s)(?<!')|(?-i:(?!who |that |also |still |now |never )[a-z]{2,12})(?= (?:is|has) (?:an? |allergic)))(?![a-z]))?(?: \([^()]{1,30}\))?|
  (?:我们?的?家?的?)?(?P<han>{ZH_PERSON})(?!{ZH_PERSON})
  (?: ?(?P<han_name>{NAME}|(?!小时)[小阿]{HAN}(?![候]|{HAN}对)|(?P<twice>[^常偶刚\x00-~])(?P=twice)) ?|(?:(?![的也都还不没就是说以前曾能来乎像和跟]){HAN}){2,3}(?<!时候)(?=也?对))?
pronoun: |-
  (?=(?P<them>(?:he|she|his|her)\b|[他她](?!们))?)(?:(?P<owns>(?:my|our|his|her)\b)|(?:i|me|we|he|she)\b|i(?=m\b)|我(?:们|自己|本人|个人)?|本人|[他她])
link: |-
  ^(?:(?!(?:am|is|'s|'m) (?:called|named))(?:\s|'?(?:m|s|re|ve|ll)\b|(?:who|that|am|is|are|also|both|all|still|now|just|really|very|so|actually|currently|always|usually|normally|only|absolutely|severely|seriously|highly|extremely|mildly|slightly|deathly|badly)\b|
  也|都|还|就|是|很|真的?|特别|非常|比较|超级?|现在|目前|已经|其实|一直|一般|平时|平常|通常|以后|默认|只(?!有))){0,20}+
usual: ^(?:\s|'s\b|的|新|现在|常用|默认|(?:my|new|current|usual|preferred|default)\b){0,8}+
afterthought: |-
  (?:就[行好]|就可以|即可|[的了啦啊呀哦呢吧哈嘛]|[\U0001f300-\U0001faff]|
  [ ](?:now|these days|any ?more|please|too|as well|though|btw|by the way|a lot|very much|from now on|myself|(?:so|because|since|which|but not) .{1,200}))$
who: ^ ?(?:who|that)\b
# A further statement within a clause begins here.
next_statement: |-
  (?<=\w) (?=(?:and|but) (?:also |now |so )?(?:am|is|are|has|have|allergic|wears?|lives?|likes?|loves?|hates?|prefers?|eats?|can'?t|cannot|do(?:es)?n'?t)\b)|(?<=\d)(?=体重)
# The end of a line of an address that another may follow, and the form of such a line.
line_goes_on: (?:[,，\n]|\b(?:st|rd|ave|dr|ln|blvd|apt|no)\.|\s[-–]) ?$
address_line: |-
  (?-i:[A-Z\d#][^?]{0,60}\b[A-Z\d][\w.]{0,20})$|.{0,40}\d.{0,3}[栋幢楼室号单层]
# What may come before a bare value that replaces another.
instead: |-
  ^(?:(?:sorry|no|i meant|make (?:it|that)|it(?:'s| is| was)|i(?:'m| am)|(?:i|we)(?:'ve| have)? (?:switched|changed) to|an?|size) |我|应该|是|[改换][成为用发穿]|穿){0,5}+
moved: '^(?:i|we)?(?:''ve| have| has|has| just| recently){0,2} ?moved (?:from (?P<old>{NAME}) )?to (?P<new>{NAME})(?: (?:last|this) \w{1,9}| recently)?$'
