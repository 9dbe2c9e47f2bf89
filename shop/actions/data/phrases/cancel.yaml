cue: (?:取消|撤[销回单])(?!.{0,4}(?:退|换|申请))|不要了|不想[要买]|不买了|退掉|退单|\b(?:cancel\w*(?! (?:my|the) (?:return|refund|request|exchange|cancel))|call off|stop|by mistake|don'?t (?:want|need) (?!to|you))
unless: 还?没(?:有)?(?:买|下单|拍)(?![到对])
statuses: [unpaid, paid]
whole_order: true
sure_from: 0.4
zh: 帮我取消订单|这单我不要了|把A1234取消掉|取消订单 20261234567|帮我退掉还没发的那单|我想撤销刚下的单|那件卫衣不想要了，取消吧|取消它|别发了，我要取消|能帮我取消一下吗|这东西我不想买了|围巾那单给我取消|订单还能取消吗|先别取消这单|那我不买了|买多了，有一单不要了
en: cancel my order|please cancel B1234|I don't want that order any more|cancel it|I'd like to cancel the tea|I ordered by mistake, call it off|could you cancel order 20261234567|I need a hand cancelling my latest purchase|cancel the boots|how would I go about cancelling what I ordered|I'm having trouble canceling the order that I placed|do not cancel that order|stop my order|assist me with the cancellation of a purchase
