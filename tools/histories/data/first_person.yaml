# How mem0 words a memory, and how the customer would. Each rewording is a pattern and its
# replacement. They apply in order, at the start of each sentence. A pattern's own braces are doubled.
# {0} and {1} stand for its groups, in lower case.
words:
  ADVERB: (?:also|always|usually|never|now|only|really|currently|no longer)
  VERB: wear|like|love|prefer|dislike|hate|enjoy|live|work|own|use|want|need|take|eat|drink|avoid|play
rewordings:
  - ['(?:the )?(?:user|customer)[''’]s ', 'My ']
  - ['(?:the )?(?:user|customer) (?!(?:id|name|number|service|support)\b)', 'I ']
  - ['(?:该|这位)?(?:用户|客户|顾客)(?!名|服务)', '我']
  - ['(?=(?:name|birthday|address|phone|e-?mail|favou?rite|(?:\w+ )?size)\b[^,.]{{0,20}} is )(.)', 'My {0}']
  - ['(?=(?:allergic|intolerant|vegan|vegetarian|based in|not allergic)\b)(.)', 'I am {0}']
  - ['(?=(?:{ADVERB} )?(?:is|has|does|doesn[''’]t|cannot|can[''’]t|moved|bought|(?:{VERB})s)\b)(.)', 'I {0}']
  - ['I ((?:{ADVERB} )?)is\b', 'I {0}am']
  - ['I ((?:{ADVERB} )?)has\b', 'I {0}have']
  - ['I ((?:{ADVERB} )?)does(n[''’]t)?\b', 'I {0}do{1}']
  - ['I ((?:{ADVERB} )?)({VERB})s\b', 'I {0}{1}']
  - ['I do not\b', 'I don''t']
  - ['I cannot\b', 'I can''t']
  - ['(?=穿|喜欢|不喜欢|讨厌|偏好|住在|不吃|不能吃|养了|对.{{1,20}}过敏)', '我']
