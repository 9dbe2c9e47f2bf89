error:
  language:
    no_words: 这条文案必须包含顾客可以输入的词。
    alternatives: 其他文案会引用这一条，所以不能有多个写法（“|”）。
  translation:
    budget_spent: 今天的模型额度（REGULARS_DAILY_TOKENS）已用完，明天才能继续翻译。
    no_answer: 模型没有响应，请稍后再试。
    unusable: 模型的回答无法使用。
    unchanged: 这条文案仍然是英文。
