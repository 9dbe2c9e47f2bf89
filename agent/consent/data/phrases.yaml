# The grammar of an answer, as regular expressions over lower-case, simplified text.
# An answer is a run of phrases, and at each place the longest phrase wins: "no problem" beats "no".
# Of two as long, the earlier role wins. Within one expression, put the longer wording first.
# A role has one expression a line. Apostrophes are optional.
# {verb} is a verb of kinds.yaml. {name} is an asked order, an item or one of the `ordinals`.

ordinals:
  - '(?:first|1st)(?: one| order| change)?|第[一1][个单笔项条]'
  - '(?:second|2nd)(?: one| order| change)?|第[二2][个单笔项条]'
  - '(?:third|3rd)(?: one| order| change)?|第[三3][个单笔项条]'

# A part may use those above it.
parts:
  end: (?= *(?:[^\w ']|$))
  one_named: '(?:the |my )?(?:order (?:number )?|订单号? ?)?#?{name}(?: order| one| ?(?:的|[这那]个)?订单| ?[这那]一?[个单笔件])?'
  named: '{one_named}(?:(?: and | or | nor | ?[&/、和跟与] ?| ?还有 ?| ){one_named}){0,5}'
  an_order: order|单
  singular: \b(?:it|one|order|address)\b(?! all)|[这那]一?[个单笔件]|它
  it: it all|it|them all|them|everything|all of it|all of that|that|this
  subject: |-
    all of (?:that|this|it)|(?:that|this|it) all|all that|that|this|it|everything|all|these|those|they|
    (?:all )?(?:the|that|those|these|your) (?:details|information|info|plan|address)(?: you have)?
  seems: '(?:sounds?|looks?|seems?)(?: to be)?'
  is: "'s|'re|'d be|'ll be| is| are| (?:would|will) be| was| {seems}"
  very: (?:(?:all|very|so|really|just(?! great)|quite|absolutely|totally|perfectly|exactly|completely|100%) ){0,2}
  right: correct|right|accurate|perfect|great|good|fine|excellent|ideal|acceptable|spot on|wonderful|fantastic|awesome
  ok: o{1,12}k{1,12}(?:a{1,12}y{1,12}|ey|ie|i)?|o\.k|alrighty?|all right
  nice: nice|lovely|cool|super|brilliant|amazing|terrific|splendid|superb|sweet
  for_me: '(?: (?:to|for|with|by) (?:me|us)(?: too)?)?'
  i_want: (?:i|we)(?:'d| would) (?:like|love)|(?:i|we) (?:do |really )?(?:want|need|wish)
  you_may: "(?:you (?:can|may)|let's|please|pls|plz|kindly|just|go ahead and|{i_want}(?: you)? to)"
  wh: what's|where's|who's|when's|how's|what|where|when|which|who|why|how
  auxiliary: (?:do|does|did|is|are|was|has|have|will|would|can|could|should|may|am) (?:i|you|u|we|it|they|there|th(?:e|is|at|ese|ose)|my|your)
  tone: '[的滴哒嘞咧呀啊哇啦哈哟哦噢喔呢呐耶]{0,3}'
  zh_it: '[这那]一?[个单笔]?订单|[这那]一?[个单笔件]|订单|它'
  enough: 就[行好]了?|就可以了?|好了|即可|了?[吧呗]|了
  for_you: (?:(?:那就|那|就|还是|请|麻烦[你您]?们?|[帮给替]我|帮忙|直接|赶紧|尽快|把它|我要|我想|要)){1,4}
  # What a request may gain or lose, and still be the same.
  courtesy: |-
    \b(?:please|pls|plz|kindly|thanks|thank you|(?:can|could) you|{i_want}(?: you)? to|the|my|order)\b|{for_you}|谢谢|的?订单

roles:
  # May give up the goods, or the change.
  unwanted: |-
    (?:i )?(?:(?:don't|do not|no longer) (?:want|need)) (?:it|them|this|that)(?: any ?more)?
    我?都?(?:不想?要|不想买|不买)[了啦]
    cancel (?:that|this)
  # Keep a message from being a yes.
  "no": |-
    no{1,12}(?:,? (?:thanks|thank you|thx|way|need))?(?={end}| (?:no|yes|{ok}|{verb}|i|it|that|please|sorry|don't|do|not|keep|leave|just|wait|the|my|can|make|change|actually|{wh})(?:'?[smd])?\b)
    no{1,12}pe|nah{1,12}|naw|n{end}|negative|neither(?: of them| one)?|none of them|never ?mind|nvm|stop|abort|decline|wrong|incorrect
    (?:{subject}{is} |(?:absolutely|definitely|certainly|of course) )?(?:not {very}(?:{right}|{ok}|it|what i \w+)|wrong|incorrect)
    {subject} (?:isn't|aren't) {very}(?:{right}|{ok}|it)|{subject} (?:doesn't|does not|won't|will not) work
    (?:absolutely|definitely|certainly|of course|(?:i'd |i would )?rather|better) not|not (?:yes|now|yet|really|quite|today|anymore)
    (?:i )?(?:don't|do not)(?: want(?: you)? to)?(?: (?:{verb}|do|go ahead|proceed|confirm|agree|bother)(?: {it}| anything| (?:the|my) order)?|{end})
    (?:(?:i'll|i will|{i_want} to|i'd rather) )?(?:keep|leave) (?:{it}|(?:the|my) order)(?: as(?: it)? is| alone)?
    (?:forget|scratch|skip) (?:about )?(?:it|that)|(?:i |i've |i have )?changed my mind|cancel the (?:cancellation|request)
    不{1,12}[了啦]?(?={end}|谢| )|否{end}|算[了啦]吧?|拒绝|错了|有误|取消(?:确认|操作|申请)|(?:还是|我){0,6}(?:先?留着|保留)吧?|[👎❌🚫🙅✖]
    (?:我|先|暂时|暂|还是|都|全){0,6}(?:不[用要必想]|不需要|不|别)再?(?:[帮给]我)?(?:{verb}|[弄动办搞]){zh_it}?[了啦]?吧?
    (?:我|先|暂时|暂|还是|都){0,6}(?:不用|不必|不需要|不要|别{1,12})[了啦]?[吧啊呀哦]?(?={end}|谢| )
    (?:我|地址|信息)?(?:不太?(?:对|行|好(?!意思)|可以|同意|确认|正确)|没有?(?:确认|同意))[了啊呀哦的]?|不是(?:{zh_it}|这样)?的?
  doubt: |-
    maybe|perhaps|probably|possibly|whatever|dunno|idk|hm{1,12}|u{1,12}m{1,12}|u{1,12}h{1,12}(?!.huh)|erm*|meh|really{end}|kind of|sort of
    i (?:guess|suppose|think|believe|reckon)|(?:guess|think|hope) so|should be {very}(?:{right}|{ok})|i'm (?:good|fine|{ok})(?! with)|you sure
    (?:not|n't) (?:so |too |quite )?(?:sure|certain)|unsure|(?:don't|do not) (?:know|understand)|no idea|undecided
    wait|hold (?:on|off)|hang on|(?:one|a) (?:sec|second|moment|minute)|let me (?!know)\w+|think (?:about|it over)|i(?:'ll| will) (?:think|check|ask|see|confirm|let you know|get back)
    (?:and|also|no) {named}|not (?:both|all)|(?:and|so|also)\W*$|one of (?:them|those|these)|(?:\.\.{1,12}|…{1,12}|。。{1,12}) *$|[🤔😕🤷🙄]
    应该|大概|可能|也许|或许|好像|似乎|估计|随便|无所谓|再说|不确定|不知道|不清楚|没想好|考虑|犹豫|商量|想一?想|想一下|再看看|我看看|我问问|呃|额{end}
    等一?[等下会]|稍等|且慢|慢着|我?[再先]?确[认定]一?下|[再待]确认|[你您请]确[认定]|(?:是|对|可以|没错|没问题|确定)吧|真的(?:吗|假的)|(?:只要|还有){named}|{verb}一个
    (?:好|是|对|行|可以|确定|确认|没错|没问题)(?:了?[吗么嘛]|不{end})|(?:对不对|行不行|好不好|是不是|可不可以){end}
  correction: |-
    instead|(?<!\bi )(?<!\bit )(?<!\bwe )(?<!\byou )actually|rather|make (?:it|that)(?= (?!so\b))|i meant?|(?:change|switch|swap) (?:it |that )?(?:to|for)|(?:how|what) about
    改[成为]|换[成为]|[改换]个|说错|搞错|弄错|其实|而是|也(?:改|换|取消|退)
  # So is a verb of a kind that was not asked.
  another_change: |-
    (?:send|ship|deliver) (?:it |them )?to|[寄送发]到(?! ?{name})
  condition: |-
    if|only|just|unless|provided|providing|assuming|(?:as|so) long as|on condition|but|though|although|however|except|without|until|after|before|once|later|tomorrow|first{end}
    如果|假如|要是|只|仅|除非|前提|(?<=的)话|但是?|不过|可是|必须|除了|再{verb}|(?<=[^\W那的好])[就才]{verb}|就行|才行|之后|以后再
  # Of several changes, those to leave out and those to keep.
  without: |-
    (?:but |and |just |please ){0,6}(?:not|no to|except(?: for)?|all but|keep|leave|(?:don't|do not) {verb}) {named}
    {named}:? no{end}
    (?:但是?|不过)?(?:(?:先?(?:不要|不用|不|别){verb}|保留|除了) ?{named}|{named} ?[先就]?(?:(?:不要|不用|不|别)(?:{verb}|动)|不用|留着|保留)[了吧]?)
  only: |-
    (?:but )?(?:only|just) (?:(?:{verb}|do|for|confirm) )?{named}|{named} only
    (?:但是?|不过)?(?:只|仅|就)(?:{verb}|确认)? ?{named}(?:就[行好]了?|吧)?
  # May be a yes, and may be "never mind". It does no harm beside a real one.
  weak: |-
    (?:it|that)(?:'s| is) (?:{ok}|all good)|it(?:'s| is) fine|all good|no worries|got it|i see|understood|noted|why not|k|{nice}|(?:it|that) (?:is|does)|i (?:do|am|would)
    yeah,? right{end}|oh,? (?:great|wonderful)|please confirm|是[哦噢喔]|[嗯恩]|那?(?:好|行)[吧了]|也[行好]|还行|不错|收到|(?:知道|明白|了解)了?|没事|1{end}
  # Agreement. Only `explicit` is enough for forgetting.
  explicit: |-
    y{1,12}e{1,12}s{1,12}(?: (?:to|for)(?= ))?|(?:i |i do |{i_want} to )?confirm(?:ed)?(?: {it}| the (?:cancell?ation|change|return|exchange|request))?
    我?(?:确认|确定)(?:无误|了)?{tone}|是(?!的话){tone}
  agreement: |-
    y{1,12}e{1,12}a{1,12}h*|y{1,12}e{1,12}h|y{1,12}[eu]{1,12}p{1,12}|ya{1,12}h?|y{end}|aye|yessir|uh.huh|ok(?:ey|ie).?do(?:key|kie|ke)|{ok}|kk{1,12}|su{1,12}re{1,12}(?: thing|ly)?|for sure|affirmative
    absolutely|definitely|certainly|of course|exactly|precisely|indeed|by all means|no problems?|not a problem|(?:it's a )?deal|bingo
    (?:i )?(?:agreed?|approved?|accept(?:ed)?)(?: (?:to |with |of )?{it})?|(?:i'd|i would) (?:like|love) that|(?:i'm|i am) {very}(?:sure|certain|positive)|(?:i'm|i am) (?:{ok}|fine|good|happy) with {it}
    (?:{subject}{is} |{seems} )?{very}{right}{for_me}
    (?:{subject} )?{seems} (?:{very}(?:{ok}|{nice})|about right|like a (?:good )?plan){for_me}|{subject}{is} {very}(?:{nice}|confirmed|{ok} (?:with|by|for) me){for_me}
    (?:that|this|it)(?:'s| is) (?:{very}(?:it|what (?:i|we) (?:want(?:ed)?(?: to do)?|need(?:ed)?|asked for|said|meant))|the (?:right |correct )?(?:order|address))
    (?:{subject}(?: will| would| should|'ll|'d)? (?:works?|suits? (?:me|us))|works)(?: out)?(?: {very}(?:{right}|well|perfectly|nicely))?{for_me}|that(?:'ll| will) do
    you(?:'re| are) {very}(?:right|correct)|you(?:'ve| have)? got (?:it|that|everything)(?: {very}(?:right|correct))?|you have (?:it|that) (?:right|correct)
    (?:{you_may} ){0,6}(?:go (?:right )?ahead|proceed|continue|carry on|go on|go for it|do (?:it|that|so)|make it so)(?: with (?:{it}|the (?:cancell?ation|change|return|exchange)))?|please do|good to go
    那?(?:好{1,12}(?!麻烦|辛苦|快)|行|对(?!了)|可以了?|阔以|[可成中]{end}|妥了?|要得|要的|欧克|是这样|没意见|得嘞|同意|我同意|当然|必须的|没有?问题|没有?错|没毛病|正确|无误|ok)(?!的话){tone}|[嗯恩]{2,}{tone}|[嗯恩][呢呐哒]|太好了|很好
    (?:地址|信息)?(?:都|全|完全){0,6}是?(?:对|正确|没有?错|没有?问题|无误){tone}|那?就?(?:按|照)?这[样么](?:办|做|处理|定)[了吧]?|就是?这样[吧的]?
    {for_you}?(?:提交|办理|处理|操作|继续|执行|办|弄)(?:一下)?吧|[👍👌✅✔☑🆗]
  # The change said back. A bare verb agrees to nothing by itself: "cancel" may mean "stop".
  echo: |-
    (?:{you_may} ){0,6}{verb} (?:(?:for |(?:it )?to )?{named}|it|them(?: all)?|all(?: of them)?|everything|both(?: orders| of them)?|(?:the|my|this|that|these|those) orders?|order)
    (?:{you_may} ){1,6}{verb}(?: {it})?
    {for_you}{verb}(?:掉|一下|下)?(?: ?{named}|{zh_it})?{enough}?
    (?:都|全部|全都)?{verb}(?:掉|一下)?(?:(?: ?{named}|{zh_it}){enough}?|(?!了{end}){enough})|(?:都|全部|全都){verb}|{verb}掉
    (?:{for_you}?把)?{named} ?{verb}掉?了?吧?
  verb: |-
    {verb}
  both: |-
    both(?: of them| orders)?|[这那]?[两俩][个单笔]?(?:订单)?都要?
  every: |-
    all of them|(?:to )?all{end}|全部|全都|都
  named: |-
    {named}
  this_one: |-
    (?:that's|that is) the one|(?:that|this) one|就?是?(?:这个地址|{zh_it})
  thanks: |-
    (?:many )?(?:thanks{1,12}|thank (?:you|u)|thankyou|thanx|thx|tks|ty|ta|cheers)(?: (?:so|very) much| a (?:lot|bunch|million)| again| kindly)?(?: for (?:(?:all )?(?:your|the) (?:help|assistance|time)|helping(?: me)?|that|everything))?
    (?:i )?(?:really |much )?appreciated?(?: it| that| (?:your|the) help)?|that(?:'s| is|'ll be| will be) all(?: i need(?:ed)?)?(?: for now)?|(?:good ?)?bye|good (?:night|day)|have a (?:good|nice|great) (?:day|one)
    (?:非常|十分|太(?!麻烦))?(?:谢谢|多谢|感谢|谢|辛苦|麻烦|有劳|拜托)(?:[你您]们?)?了?{tone}|再见|拜拜|3q|[🙏😊🙂😀😄😁☺❤🌹]|:-?\)
  filler: |-
    p{1,12}l{1,12}e{1,12}a{1,12}s{1,12}e{1,12}|pls|plz|o{1,12}h{1,12}|ah{1,12}|well|so|then|and|also|btw|by the way|one more (?:thing|question)|sorry|hi|hello|hey|good (?:morning|afternoon|evening)
    right (?:now|away)|now|asap|as soon as possible|for me|sir|ma'am|mate|i said
    [你您]好|亲{1,12}|亲爱的|小姐姐|老板|[哦噢喔啊哈]+|那|请|不好意思|对了|另外|还有|顺便|(?:再|我?想)?问一?下|(?:麻烦|请)?(?:尽快|赶紧|快点)(?:处理)?[的吧]?
    ["'“”‘「」*()\ufe0f\U0001F3FB-\U0001F3FF]
  # Where a question may begin without a comma.
  opener: |-
    (?:(?:can|could) you )?(?:tell me|let me know|check|(?:do you|{i_want} to) know)(?: if| whether)?|{wh}|{auxiliary}
    你们|请问|[帮给]我[查看]|有没有
  question_mark: |-
    [?¿❓❔]+
  pause: |-
    [,.!;:。、~\n…—–-]
    (?<=[\u3400-\u9fff]) +(?=[\u3400-\u9fff])
