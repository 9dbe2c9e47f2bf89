# The words of a question about when staff are at work.
# Regular expressions over lower case, model-written. The topic `hours` in topics.yaml is wider: it
# also has "what time" and 在线, which may be about anything.
zh: |-
  (?:营业|服务|上班|客服|在线|人工)时[间段]|(?:你们|客服|人工)的?工作时间|营业|[上下]班(?:吗|么|不|没|了[吗没])|
  (?:几点|什么时候|啥时候|何时)[^，。？]{0,4}(?:[上下]班|在线|有人|[开关]门|在吗)|
  (?:周末|周[一二三四五六日天]|星期.|节假日|春节|国庆|晚上)[^，。？]{0,4}(?:[上下]班|在线|有人|有客服|休息|[开关]门)
en: |-
  (?:opening|business|office|service|support|working|staff|your|team'?s?) hours|(?:opening|closing) times?|hours of (?:operation|business)|
  (?:what|which) (?:hours|days) (?:is|are|do|does|can) (?:\w{1,20} ){0,2}(?:you|support|service|staff|team)|
  (?:you|support|service|staff|team|office|lines?) (?:guys |still |usually )?(?:open|closed?)(?= ?[?.!,]|$| (?:on|at|in|until|till|from|over|during|late|now|today|tomorrow|this|next|\w{3,6}days?|weekends?)\b)|
  (?:when|time) (?:\w{1,20} ){1,4}(?:support|service|staff|team|someone|anyone) (?:is |are |be )?(?:available|there|in|online|around|work)|
  when can i (?:reach|contact|call)|(?:you|staff|team) (?:work|working|available|there) (?:on |at |over )?(?:the )?(?:weekend|\w{3,6}day)
