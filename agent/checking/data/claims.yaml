# How a reply claims that something has been done, or is being done now. These are regular
# expressions over one sentence in lower case, in which line breaks mean nothing.
parts:
  adverbs: |-
    (?: (?:just|now|already|also|successfully|immediately|(?:gone|went|go) ahead and))*
  did: |-
    \b(?:i|we)(?:'ve| have)?{adverbs}
  will: |-
    \b(?:i(?:'ll| will|'m going to| am going to)|let me){adverbs}
  doing: |-
    \b(?:i'm|i am|we're|we are){adverbs}
  been: |-
    (?:'s been|'s now| (?:has|have){adverbs} been| is being| are being| is| was){adverbs}
  gap: '[^,;]{0,40}?'
  an_order: |-
    \b(?:(?:your|the|this|that) (?:[\w-]+ ){0,3}order|order|it|that|#?[a-z]*\d{3,})\b(?: #?[a-z]*\d\w*)?(?: \([^)]{0,120}\)| for(?: [\w-]+){1,4})?
  staff: |-
    (?:staff|team|agent|colleague|human|person|specialist|representative|manager|supervisor|support|warehouse|department)
  for_you: '[帮为给替][您你]们?'
  # What stands before a Chinese verb, to say that it is done or under way.
  zh: |-
    (?:(?:已经?|刚刚|这就|马上|立即|立刻|现在就|正在)(?:成功)?{for_you}?|(?:我们?(?:这边)?[来先会将]?|现在){for_you}|{for_you}(?=[^,]{2,30}了))
    (?:成功)?(?:[把将][^,不没未]{1,30}?)?
  zh_done: (?:成功|好了|完成|完毕)

# A sentence with one of these reports nothing: it supposes, denies, or offers.
supposes: |-
  \b(?:if|once|whether|unless|until|as soon as|when|(?:after|before) (?:you|it|the|your|that)|in case|would you|shall i|should i|do you want)\b|\?\W{0,20}$|
  如果|假如|若|要是|一旦|是否|[认到交成]之?后|的话|需要我|需不需要|要不要|[吗么]\W{0,20}$
denies: |-
  \b(?:no|not|nothing|never|neither|cannot|\w+n't)\b[^,;]{0,300}+$|(?:[不没未]|无法|可以|[您你](?:已|刚))[^,]{0,300}+$

claims:
  hand_off: |-
    (?:{did} (?:transferred|connected|handed)|{will} (?:transfer|connect|hand|put)|{doing} (?:transferring|connecting|handing|putting|passing)) (?:you|(?:this|the|our|your) (?:chat|conversation))\b|
    ^\W*(?:transferring|connecting) you\b|\byou(?:'re| are| have been|'ve been)(?: now)?(?: being)? (?:transferred|connected (?:to|with))|
    {zh}(?:转接|转人工|转到人工|转给人工|接入人工|联系人工)
  ticket: |-
    (?:{did} (?:created|opened|raised|filed|logged|submitted|put in)|{will} (?:create|open|raise|file|log|submit)|{doing} (?:creating|opening|raising|filing|logging|submitting)) {gap}\b(?:ticket|case|complaint|request|claim|report)\b|
    (?:{did} (?:passed|forwarded|sent|reported|flagged|notified|told|asked|contacted|informed)|{will} (?:pass|forward|report|flag|notify|ask|contact)|{doing} (?:passing|forwarding|notifying|contacting)) {gap}\b{staff}|
    {did} (?:escalated|requested|expedited|urged|chased)\b|{will} (?:escalate|expedite)\b|{doing} (?:escalating|expediting)\b|
    \b(?:ticket|complaint|request)(?: t\d+)?{been} (?:created|opened|raised|filed|logged|submitted|escalated|forwarded)\b|
    {zh}(?:(?:创建|建立|建|生成|提交|开)了?[^,]{0,12}(?:工单|申请|投诉)|登记|反馈给|反馈|上报|转交|催|加急|备注|申请(?!退货|换货)|通知(?:仓库|人工|客服|快递)|联系(?:仓库|快递|物流))|
    (?:工单|申请|投诉)已经?(?:创建|提交|生成)
  cancel: |-
    {did} cancell?ed\b|{will} cancel\b|{doing} cancell?ing\b|{an_order}{been} cancell?ed\b|\bcancellation{been} (?:confirmed|completed?|processed|successful)\b|^\W*order cancell?ed\b|
    {zh}取消(?!的)|取消{zh_done}
  change: |-
    (?:{did} (?:changed|updated|switched|swapped|modified)|{will} (?:change|update|switch|swap|modify)|{doing} (?:changing|updating|switching|swapping)) {gap}\b(?:address|order|payment)\b|
    \b(?:address|payment method)(?: (?:for|of|on) {gap})?{been} (?:changed|updated)\b|
    {zh}(?:修改|更改|更新|更换|改)[^,]{0,20}(?:地址|订单|支付方式)|[把将][^,]{0,24}(?:地址|订单|支付方式)[^,]{0,12}[改换][^,]{1,40}了|
    已经?{for_you}?[把将][^,]{0,24}(?:地址|订单|支付方式)[^,]{0,12}[改换]|地址(?:已经?{for_you}?(?:修改|更改|更新|改)|(?:修改|更改|改){zh_done})
  return: |-
    (?:{did} (?:started|initiated|opened|processed|arranged|set up|approved)|{will} (?:start|initiate|process|arrange|set up)|{doing} (?:starting|initiating|processing|arranging)) {gap}\b(?:return|exchange|replacement)\b|
    \b(?:your|the) (?:return|exchange|replacement)(?: (?:for|of) {gap})?{been} (?:started|initiated|opened|arranged|approved|set up|requested)\b|
    {zh}(?:办理|发起|安排|申请)了?[^,]{0,16}(?:退货|换货|补发)|{zh}补发|(?:退货|换货)(?:办理|申请)?{zh_done}
  refund: |-
    {did} refunded\b|{will} refund\b|{doing} refunding\b|
    (?:{did} (?:issued|processed|initiated|sent|approved)|{will} (?:issue|process|initiate)|{doing} (?:issuing|processing)) {gap}\brefund\b|
    \b(?:your|the|a)(?: full)? refund(?: (?:for|of) {gap})?(?:'s been| has{adverbs} been| was){adverbs} (?:issued|processed|initiated|sent|approved)\b|
    {zh}(?:(?:办理|发起|安排|处理)了?[^,]{0,16})?退款(?!的|申请)|退款(?:已经?(?:发起|处理|到账|退回)|{zh_done})
  invoice: |-
    (?:{did} (?:sent|issued|emailed|generated)|{will} (?:send|issue|email|generate)) {gap}\binvoice\b|\b(?:your|the) invoice(?:'s been| has{adverbs} been) (?:sent|issued|emailed)\b|
    {zh}开具?[好了]{0,2}[^,]{0,10}票|发票已经?(?:开|发送)
  forget: |-
    {did} (?:forgotten|erased)\b|{will} forget\b|{did} (?:deleted|removed|cleared|wiped) {gap}\b(?:memory|memories|records?|information|data|that|it)\b|
    {zh}(?:忘[掉记了]|删除|删掉|清除|清空)
  memory_off: |-
    {did} (?:turned|switched) (?:off {gap}memory|{gap}memory off)|{zh}关闭了?记忆|记忆(?:功能)?已经?关闭
  done: |-
    ^\W*(?:(?:ok(?:ay)?|sure|great)\W+)?(?:(?:it's|that's|it is|all) )?(?:done|taken care of)\W*$|\byou're all set\b|
    {zh}(?:处理|办理?|弄|搞定)(?:好了?|完了?|完毕|了)|^\W*搞定
