help: |
  /new            start a new thread · 开始新对话
  /customer [ID]  be another customer, or a guest · 切换顾客，不填则为访客
  /photo FILE     send a photo; words may follow · 发送照片，后面可以跟文字
  /memories       what is remembered of this customer · 查看记忆
  /export         all of it, as JSON · 导出记忆
  /help           this list · 帮助
  /quit           leave, as does Ctrl-D · 退出
suggestions:
  xiaowang: 试试：“我喜欢美式咖啡”，输入 /new，再说“给我推荐一款咖啡”或“我的订单到哪了？”。For English, type /customer alice
  alice: 'Try "I love jasmine tea", then /new, then "recommend something to drink" or "where is my order?". 中文请输入 /customer xiaowang'
with_staff: the agent is silent until staff give the thread back; see `regulars tickets`
