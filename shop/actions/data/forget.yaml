parts:
  question:
    en: I will forget all that I remember about you, and our conversations. That cannot be undone. Your orders and tickets stay.
    zh: 我将忘掉关于您的全部记忆和我们的聊天记录，且无法恢复。订单和工单会保留。
  done:
    en: I have forgotten everything about you.
    zh: 关于您的记忆已经全部忘掉了。
  name:
    en: forgetting everything
    zh: 忘掉全部记忆
