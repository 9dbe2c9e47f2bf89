parts:
  question:
    en: I will turn memory off, and then keep nothing new and use nothing old.
    zh: 我将关闭记忆，之后不再记新的内容，也不再使用旧的内容。
  done:
    en: Memory is off. To delete what I have, say “forget everything”.
    zh: 记忆已关闭。要删除已有的内容，请说“忘掉所有记忆”。
  name:
    en: turning memory off
    zh: 关闭记忆
