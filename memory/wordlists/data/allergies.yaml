# Regular expressions by which `allergies.py` finds an allergy. Line breaks mean nothing.
cue: '[过過]敏|不耐|疹|乳糜|[吃碰喝]|allerg|intoleran|anaphyla|c[oe]{1,2}liac|hives|rash|\bcan'

# The phrases that name one.
allergen_after: |-
  \b(?:allergic(?: reactions?)?|allerg(?:y|ies)|intoleran(?:t|ces?)|anaphyla(?:xis|ctic(?: reactions?| shock)?))(?: (?:to|towards)\b:?|:| (?:is|are) to| includes?) ?
allergen_before: |-
  [ -](?:allerg(?:y|ies)|intoleran(?:t|ces?)|anaphylaxis|(?<=-)allergic)\b(?! to\b(?! my\b))|
  [ ](?:gives?|brings?|causes?) (?:me|him|her) (?:out in )?(?:hives|a rash|anaphylaxis)\b|
  (?:[也都就会會还還是很]|有[点點些]|[严嚴]重|特别|非常|[重轻輕][度微]){0,4}(?:[过過]敏|不耐受?|起疹子)(?![原源性])
allergen_within: |-
  [对對](?<![绝不针][对對])(?![了不])(?P<value>[^对對;；]{1,60}?)(?:[也都还還是很会會就]|已[经經]|一直|有[点點些]?|[严嚴]重的?|特[别別]|非常|容易|[重轻輕][度微]){0,4}(?:[过過]敏|不耐受)
allergen_alone: |-
  (?P<loose>\bcan(?:'?t| ?not) (?:eat|have|digest|tolerate) (?!an? |the )|(?:不能[吃碰喝]|[吃碰喝]不[了得])(?![辣亏苦太热冷凉多]))(?P<value>[^;；]{1,120})
condition: |-
  (?P<value>\bco?eliac|乳糜[泻瀉])(?:'?s)?(?: disease)?(?![a-z])

# Where the name of an allergen begins and ends.
determiner: ^(?:(?:an?|the|any|all|some|most|certain|your|anything (?:with|containing)|both|also|(?:kinds|types|sorts) of) ){1,3}
around: ^(?:the|any|all) | (?:but|in|from|that|like|such as|especially|including|due to|of (?:any|all))\b.{0,200}|[类類]?的?(?:东西|食物|食品)$
not_a_name: |-
  since|so|because|which|though|although|too|also|now|again|still|just|only|yet|even|ever|always|last|all|of|after|before|during|due|except|such|including|while|where|
  very|really|quite|right|lol|haha|btw|fyi|tho|ok|okay|pls|sorry|im|ive|get|got|(?!jelly|fly|lily)\w{2,20}ly|\w{1,20}'(?:m|ve|re|t|ll|d)|(?:it|he|she|that|there)'s
qualifier: |-
  (?!\w{0,20}[sw]eed$)\w{2,20}(?:ed|ing)|known|new|old|own|slight|major|minor|big|huge|strong|nasty|awful|acute|extreme|real|little|possible|potential|common|lifelong|childhood|
  life-threatening|note|warning|important|hi|hello|hey|hav|became|become|forget|remember|add|remove|drop|mind|suffers?|{PERSON}(?<!cat)(?<!dog)(?<!pet)(?:'?s)?|(?!cow|goat|sheep|hen)\w{1,20}'s|(?:cat|dog)'s
# The words before this are no allergen, as in "and carry an EpiPen".
in_a_clause: is|are|was|were|has|have|had|an?|the|my|it|them|this|that|some\w{0,5}|to|on|for|you|up|out
zh_boundary: |-
  [我他她它有是吃喝碰沾穿戴：: ]|本人|自己|[这那]个?人|(?:{ZH_PERSON})(?![毛粮皮])|[从從自]小就?|天生|一直|最近|[严嚴]重的?|[查测]出来?|[发發][现現]|确诊了?|因[为為]|由于|患|注意|备注|提醒一下|[也还就]
# What comes before 过敏 and is no allergen.
body: '[对對防抗易脸臉身手眼鼻季用涂擦会會很除无無低致引导總总常又再能]|皮[肤膚]|有[点點]|[今昨前每春夏秋冬]天|[今去]年|[早晚]上|[之以][后前]|突然|好像|^[这那全都]|^(?:skin|eye|spring|summer|zero)$'

# What comes before this has no bearing on the allergy.
new_start: \b(?:because|cos|since|as(?! (?:an?|if|someone|somebody)\b)|but|however|until|helps|matters|mention|you know|(?:can|could|will|would) you (?:please )?(?:remember|note))\b|因[为為]|但是?
denied: |-
  (?:\b(?:not|no|never|without|neither|nor|dont|doesnt|isnt|free of|negative for|ruled out|no longer)|n't)
  (?: (?:am|is|are|be|been|have|has|had|got|an?|any|really|actually|even|ever|known|at all|that|very|severely|suffer from|diagnosed with|developed|true|saying|say|said|mean|like|i|i'm|he's|she's|my \w{1,20})){0,6} ?$|
  \b(?:nobody|no[ -]one|none of|neither)\b|(?:不|不是|[没沒]有?|[并並]非|不再|不[会會]|[没沒]说)[我他她]?$|[没沒]有?人
# All that is left of a note such as "Not allergic to nuts" without its allergen.
bare_denial: '(?:not|no longer) allergic to(?: any ?more)?|no allergy(?: to)?|对? ?(?:已经)?不再?过敏了?'
denied_after: ' ?(?:(?:test )?(?:was|is|came back) (?:negative|ruled out|wrong|a mistake)|是(?:假|误诊))'
supposed: |-
  \b(?:whether|unless|in case(?! )|pretend|imagine|may|could|would be|possibl[ey]|potential|suspected|test(?:ed|ing)? for|afraid of|worried about)\b|
  (?<!\bi )\b(?:thinks?|reckons?|claims?)\b|\bthought\b(?! (?:i'd|i should|you))|以[为為]|怀疑|担心|怕|万一|若|["“「](?:i\b|我)
# It is talked about, and is not said to be anybody's.
topic: |-
  \b(?:labels?|reviews?|reviewer|packet|packaging|box|site|website|page|listing|description|article|ad|it) (?:says?|said|warns?|claims?|mentions?|states?)\b|
  \b(?:delet|eras|remov|wip)(?:e|ed|ing)\b|\b(?:forgetting|kept|stored)\b|\b(?:about|on|of|causes?|triggers?|treats?|prevents?) $|^(?:(?:just|only|yes) )?(?:the|that) $|
  \b(?:suitable|safe|good|great|ideal|unsuitable) for (?:an? )?$|[评評][论价論]|包装|说明|[写寫][着的著]|删|导致|引起
product: |-
  [ -]?(?:tablets?|pills?|medic\w{1,9}|relief|tests?|warnings?|labels?|info\w{0,9}|advice|policy|friendly|free|safe|sufferers|clinic|awareness|society|(?:is|are) (?:common|rare))\b|
  的?(?:人|者|药|藥|患者|顾客|用户|话)
was: |-
  \b(?:used to|previously|formerly|once had|outgr[eo]wn?|grew out of|grown out of|got over|cured of|(?:as|was) a (?:child|kid|baby) (?:i|he|she))\b|
  \b(?:was|were|(?<!ve )(?<!has )(?<!'s )had)(?: (?:an?|very|severely|mild|bad|severe|once)){0,3} ?$|以前|从前|原先|过去|小[时時]候|曾[经經]
ended: |-
  .{0,40}?(?:\b(?:(?:is|has|'s) (?:now )?(?:gone|over|cured|cleared)|went away|cleared up|outgr[eo]wn?|grew out|not any ?more|no longer|years ago but)\b|好了$|好$|治好|脱敏)
lasts: |-
  \b(?:still|found out|learn(?:t|ed)|discovered|reali[sz]ed|told|said|mentioned|knew|know|turned out|always)\b[^|]{0,60}\||\bstill (?:am|is|do|does|have)\b|
  \|.{0,60}\breacti|(?:候|前)就|一直|至今
# In a question: it is somebody's, and something else is asked.
granted: |-
  (?:(?:^ ?|\b(?:with|for|given|despite|considering|of|suit|affect|trigger) )(?:my|our|his|her)(?: \w{1,20}'s)?|\b(?:my|our) [\w -]{1,40}(?: who(?:'s| is| has)?| with)|\w(?<!\bdo)(?<!ould)(?<!\bcan)(?<!\bmay) (?:i'm|i am|i have|i've got))(?: (?:an?|severe|severely|bad|mild|very)){0,3} ?$
next_question: \b(?:right|what|which|so|can|do|does|is|are|any\w{0,5})\b|能|可以|[该推适]|有[没什啥]|怎

# Whose it is.
subject: (?<!\bone of )\b(?:i|im|me|my|our|we|he|she|his|her|an?)\b|(?<![和跟对给的其])[我他她]|(?<=给)我(?={ZH_PERSON}|[妈爸的家])
anybody: |-
  (?<=.)(?<!\bas )(?<!'m )(?<!\bam )\b(?:some(?:one|body)|a person)\b|^some(?:one|body) (?!with|who)|\b(?:any(?:one|body)|every(?:one|body)|people|those|they|their|customers?|users?|(?<!my )(?<!our )kids|you're|you are|you have|your)\b|有些?人|[别客]人|很多人|用户|顾客|你
unknown: \b(?:he|she|his|her)\b|(?<!其)[他她它]
person: (?:\b|(?<![ -~]))(?P<person>{PERSON})(?:s?\b|(?<![ -~]))
stranger: |-
  ^ ?(?:the |other )?(?P<name>[a-z]{2,20}(?<!ly))(?: (?:has|have)(?: an?)?| is| are|'s)(?: (?:\w{1,20}ly|very|also|severe|mild|bad))? ?$|^(?P<han>[小老阿]{HAN})$
# The clause says only that the allergy of the clause before is somebody's: "my son is".
likewise: |-
  (?:(?:only|just|it's) )?(?P<first>[\w' -]{1,40}?) (?:is|am|are|does|do|has|have)(?: one)?|(?:is|am|are|does|do|has|have) (?P<last>[\w' -]{1,40})|
  是(?P<han>{HAN}{1,6}?)(?:[过過]敏)?|(?P<too>{HAN}{1,6}?)(?:也是|也?[过過]敏)
