error:
  language:
    no_words: The text must have a word that a customer can type.
    alternatives: Other messages quote this one, so it can't have alternatives (“|”).
  translation:
    budget_spent: Today's model tokens (REGULARS_DAILY_TOKENS) are spent, so the model can't translate until tomorrow.
    no_answer: The model didn't answer. Try again shortly.
    unusable: The model's answer couldn't be used.
    unchanged: The text is still in English.
