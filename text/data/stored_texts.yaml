# The wordings of messages that released versions have stored, and that code must know again
# whatever the language files say by now. Add to these lists, and never remove from them.
memory.forgotten: ["[forgotten]", "[已忘记]"]
source.staff_answers: [Our staff's answers, 客服解答]
