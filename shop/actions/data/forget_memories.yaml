parts:
  question:
    en: |-
      I will forget this, along with your request and what repeats it. That cannot be undone.
      {{ say("list") }}
    zh: |-
      我将忘掉下面的内容，连同您的这次请求和重复它的话，且无法恢复。
      {{ say("list") }}
  list:
    en: &list '{% for words in p.before.shown %}- {{ words }}{{ "\n" if not loop.last }}{% endfor %}'
    zh: *list
  done:
    en: I have forgotten it.
    zh: 已经忘掉了。
  name:
    en: the forgetting
    zh: 删除记忆

refusals:
  changed:
    en: that memory has changed since I asked, so please ask again
    zh: 这条记忆在确认前发生了变化，请重新告诉我一次
