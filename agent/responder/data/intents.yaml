# What the built-in responder understands. Phrases are parted by | or by a line break, and are
# model-written. To teach it a wording, add a phrase. To teach it an intent, add an entry here and,
# if it calls no tool, a macro of its name in replies/. An argument in `needs` is asked for when it
# is missing. An intent with a `cue` changes an order, and is never chosen unless its cue is said.
# One whose `surely` is said is chosen, whatever else the message holds, but never with its `unless`.

greeting:
  zh: 你好|您好|嗨|哈喽|在吗|在不在呀|有人在吗|早上好|晚上好呀|亲在吗|老板你好|客服在么|你好，想咨询一下|打扰一下|我又来了|怎么半天没人理我|麻烦回一下消息|客服去哪儿了|快回话呀|有没有人接待
  en: hello|hi|hey there|good morning|good evening|anyone there?|hi, I have a question|hello again|hiya, how are you|I'm back

thanks:
  zh: 谢谢|多谢啦|太感谢了|辛苦你了|麻烦你了|好的谢谢你|谢谢亲|感谢帮忙|服务真好|东西很满意
  en: thanks|thank you so much|cheers|many thanks for your help|great, thanks|appreciate it|that was helpful|I'm very happy with it

goodbye:
  zh: 再见|拜拜|先这样吧|没别的事了|晚安|下次再聊|祝生意兴隆|我先下了|没有其他问题了
  en: bye|goodbye|see you|that's all for today|nothing else|have a nice day|good night|talk later

agreement:
  zh: 好的|嗯嗯|行|哦|知道了|明白了|可以|好吧|收到|没问题|好嘞|那好|对的|是的|不用了|算了|稍等一下|我再看看|ok好|那就这样|没事|回头再找你|我晚点看了再说|行，那就买这个
  en: ok|okay then|alright|got it|I see|sure|yes|no|fine|sounds good|never mind|one moment|let me think about it|no thanks

solved:
  zh: 问题解决了|现在好了，能用了|退款已经到账了|按你说的弄好了|已经收到货了|换的那个收到了，没问题了
  en: that worked|it's fixed now|I got the refund|it works again|the replacement arrived and it's fine|all sorted

identity:
  zh: 你是谁|你是机器人吗|你能做什么|你是真人吗|你叫什么名字|你有什么功能|帮助
  en: who are you|are you a bot|what can you do|am I talking to a real person|what's your name|help

track:
  tool: track_shipment
  args: {order_id: $order}
  zh: |
    我的订单到哪了|快递到哪儿了|帮我查一下物流|包裹现在在什么地方|我的货走到哪里了|查下快递进度|东西寄出来了没有|发货了没|我那单发了吗
    物流怎么一直不更新|快递好几天没动了|怎么还没送到|等了一个星期还没收到货|这快递也太慢了吧|物流一直停在中转站|为什么查不到物流信息|还要几天才能到我这
    运单号是多少|把快递单号发我一下|给我个单号我自己查|单号有了吗|我的件是哪家快递在送|今天能派送吗|显示已揽收就没消息了|显示签收了可我没拿到
    订单A1234到哪了|查一下 20261234567 的物流|它到哪了|那个订单现在到哪了|它什么时候到|我买的水壶到哪了|怎么还不发货
    快递是不是丢了|物流信息不对啊|包裹怎么还在路上|为啥一直显示待揽件|我的快递呢|货呢|快件卡在半路了|都这么多天了还没到|物流好慢|帮忙看看我的包裹什么情况|寄出以后把单号告诉我|我的杯子送到哪里了|这家快递速度太慢
  en: |
    where is my order|where's my parcel|track my package|has my order shipped yet|I'd like to follow my delivery|any update on my shipment
    when will my order get here|what is the expected arrival of my purchase|give me the ETA for my order|how do I see where my purchase is now
    my package still hasn't come|the tracking hasn't moved for days|why is my delivery so slow|what's my tracking number|is it out for delivery
    where is order B1234|track 20261234567|where is it now|when does it arrive|has that order been sent|where is the jacket I ordered
    help me follow an order of mine|can you locate my order|check the status of my order|what's the current status of the thing I bought|I want to know if my stuff is on its way

orders:
  tool: list_orders
  zh: 我的订单|看看我有哪些订单|我都买过什么|查一下购买记录|列出我所有的订单|我最近下了几单|历史订单|我有没付款的订单吗
  en: my orders|show me all my orders|what have I bought|list my purchases|order history please|how many orders do I have|do I have any unpaid orders

order:
  tool: get_order
  args: {order_id: $order}
  zh: A1234|查一下订单A1234|订单 20261234567 的详情|那个订单多少钱|这单买的是什么|它是哪天下的单|帮我核对一下订单信息|这个订单填的什么地址|那单付款了吗|订单取消了吗|为什么这单被取消了|它一共多少钱|我那单退款了没有
  en: B1234|show order B1234|details of order 20261234567|how much was that order|what was in it|when did I place that order|which address is that order going to|is that order paid|is my order cancelled|was B1234 cancelled|why was my order cancelled|where is my refund|has my order been refunded yet|tell me about order #1234

policy:
  tool: search_knowledge
  args: {query: $message}
  zh: |
    退货政策是什么|可以七天无理由吗|不合适能退吗|尺码不对可以换吗|拆开了还能退不|退换货有什么条件|多少天内可以退|收到不喜欢可以退货吧|怎么申请退换|支持退换吗|大了小了能不能调换|要是有质量问题包退吗|洗过了还可以换吗|换货流程是怎样的
    商品标签剪掉了影响退换吗|试穿过一次，吊牌完好，能退吧|原包装扔了还给退吗|换一个别的颜色行不行|过了七天还能申请售后吗|退货需要把赠品一起寄回吗|吊牌剪了还能退吗|标签都完好没动过|买错了想换个码该怎么操作|换货是重新下单还是直接寄回|垫付的邮费之后会退给我吗
    退货的运费谁出|寄回去的邮费算谁的|换货要我自己付快递费吗|有没有运费险|退回去的运费你们报销吗|来回邮费谁承担|质量问题运费也要我出吗|退货包运费不|运费需要我先垫付吗|退的话邮费怎么算|那运费怎么办
    运费多少钱|包邮吗|满多少免运费|邮费怎么收|寄到新疆要加多少运费|发顺丰要补多少钱|为什么要收邮费|快递费是几块|买两件运费一样吗|加急配送另外收多少钱|退款的时候邮费退不退|我先付的快递费怎么报销|运费差价要补几块
    退款多久能到账|钱会退到哪里|保修多长时间|支持哪些付款方式|能用花呗吗|可以货到付款吗|能开发票吗|发票怎么开
    你们发什么快递|可以指定快递吗|能发顺丰吗|下单后一般多久发货|周末发不发货|从哪里发货|一般几天能送到|偏远地区送不送|能寄到国外吗
    优惠券怎么用|现在有什么活动|积分有什么用|怎么成为会员|能便宜点吗|客服几点上班|取消订单收费吗|退货地址是哪里
    怎么注册账号|密码忘了怎么找回|怎么注销账户|如何退订消息|登录不上怎么办
  en: |
    what is your return policy|can I send it back if it doesn't fit|how many days do I have to return something|under what conditions do you give refunds|I'd like to read the refund rules
    do you have a money-back guarantee|when am I entitled to be reimbursed|explain how refunds work|in which situations can I get my money back|do you do exchanges|who pays for return shipping|how long does a refund take
    how can I pay|which payment methods do you take|do you accept PayPal|show me the ways to pay|I want to see the accepted payment options|can I pay on delivery
    what delivery options are there|which shipping methods can I choose from|show me the available ways of delivery|do you offer express shipping|how much is shipping|is postage free|do you ship overseas|which courier do you use|how long does shipping usually take|do you deliver on weekends
    where can I read about the kinds of shipping you have|how do I find out which cards are accepted|can you help me see what choices I have for delivery
    is there a warranty|can I get an invoice|how do coupons work|any discounts at the moment|what are your opening hours|is there a fee for cancelling
    how would I set up a login here|I want to sign up|I forgot my password|help me reset my login|I can't get into my account|how do I recover my PIN|subscribe me to the newsletter|how do I unsubscribe from your emails|please close down my account|how do I edit my profile|I have trouble registering

complaint:
  tool: create_ticket
  args: {summary: $message, category: complaint, order_id: $own_order}
  sure_from: 0.35
  zh: |
    我要投诉|你们的服务太差了|收到的东西是坏的|杯子到手就碎了|水壶漏水|发错颜色了|少发了一件|衣服刚穿就开线了|质量也太差了吧|用了两天就充不进电
    包装破了，里面都压扁了|跟描述完全不符|订单A1234的东西有问题|我被重复扣款了|太让人失望了，给个说法|吃的已经过期了|耳机一边没声音|快递员态度很恶劣
  en: |
    I want to make a complaint|your service is terrible|the item arrived broken|the mug was cracked when I opened the box|my kettle leaks|you sent the wrong colour
    one item is missing from the box|it stopped working after two days|this is not what was described|order B1234 came damaged|I was charged twice|I'm really unhappy with this|the zip broke the first time I wore it|I'd like to file a claim against the shop

cancel:
  tool: cancel_order
  args: {order_id: $order}
  needs: [order_id]
  statuses: [unpaid, paid]
  cue: 取消|撤[销回单]|不要了|不想要|退掉|退单|\b(?:cancel\w*|call off|stop|by mistake|don'?t (?:want|need))\b
  zh: 帮我取消订单|这单我不要了|把A1234取消掉|取消订单 20261234567|拍错了，帮我退掉|我想撤销刚下的单|那件卫衣不想要了，取消吧|取消它|还没发货就别发了，我要取消|能帮我取消一下吗
  en: cancel my order|please cancel B1234|I don't want that order any more|cancel it|I'd like to cancel the tea|I ordered by mistake, call it off|could you cancel order 20261234567|I need help cancelling my last purchase
address:
  tool: change_address
  args: {order_id: $order, address: $address}
  needs: [order_id, address]
  statuses: [unpaid, paid]
  cue: 地址|改[寄送发]|[寄送发][到往]|\b(?:address|(?:send|ship|deliver|redirect)\b.{0,30}\bto)\b
  zh: 帮我把这单的地址改一下|订单地址填错了要修改|我要改收货地址|把A1234的地址改成南京市玄武区样例路3号|订单A1234改寄到苏州市园区示例街8号|修改订单的地址|地址写错了怎么办，还没发货
  en: change the address on my order|I put the wrong address on that order|I need to change my delivery address|change the address of B1234 to 4 Sample Road, Leeds|send order B1234 to 12 Mock Street, Austin, TX 78701 instead|update the shipping address for my order|can you correct my delivery address
return:
  tool: request_return
  args: {order_id: $order, reason: $reason, items: $items, quantities: $quantities, faulty: $faulty}
  needs: [order_id]
  statuses: [delivered, paid]
  cue: 退|\b(?:return\w*|refund|send\b.{0,25}\bback|money back)\b
  zh: 我要退货|给我退款|订单A1234申请退货|我想把水壶退了|帮我退掉收到的那件|这个不合适，我要退|帮我办理退货 20261234567|东西不喜欢，申请退货退款
  en: I want to return this|refund my order please|return order B1234|I'd like to send the kettle back|start a return for me|it doesn't fit, I'm returning it|please arrange a return of 20261234567|I want my money back for that order
urge:
  tool: urge_shipment
  args: {order_id: $order_to_hurry}
  needs: [order_id]
  statuses: [paid, shipped]
  cue: 催|加急|[快早]点[儿]?发|尽快[发安]|赶紧发|\b(?:hurry|rush|expedite|speed (?:it |this |that |things )?up|chase|(?:ship|send|dispatch)\b.{0,25}\b(?:sooner|faster|asap|as soon as))\b
  unless: 不[用要是]催|别催|加急(?:配送|费|快递)|\b(?:no (?:rush|hurry)|rush (?:delivery|shipping))\b
  zh: 帮我催一下快递|催下发货，等着用|麻烦催催这单|订单A1234能不能早点发|请尽快安排发出|给我加急处理一下这个订单|催单
  en: please hurry my order|can you speed up B1234|chase my parcel for me|could you ship it sooner, I need it|please expedite my order
invoice:
  tool: request_invoice
  args: {order_id: $order, title: $invoice_title, tax_number: $tax_number, email: $email}
  needs: [order_id]
  statuses: [paid, shipped, delivered]
  cue: 开.{0,8}票|[要补].{0,6}发票|\binvoice\b
  unless: 不[用要需]|错|不对|怎么|\b(?:wrong|how|don'?t)\b
  zh: 帮我开一张发票|订单A1234要开发票|这单给我开个票|我需要这个订单的发票|麻烦把发票开一下发我邮箱|给水壶那单补开发票
  en: I need an invoice for order B1234|please send me an invoice for that order|issue an invoice for the kettle|could you invoice B1234 to my company
request:
  tool: create_ticket
  args: {summary: $message, category: request, order_id: $own_order}
  # What only staff can do: take back a request, exchange an item, or mend an invoice.
  surely: |-
    (?:取消|撤[销回])掉?(?:刚才|之前|我)?的?(?:退货|退款|取消)申请|撤[销回].{0,4}申请|不退了|不取消了|
    \b(?:undo|withdraw|changed my mind about (?:the )?(?:cancel|return)\w*|cancel (?:my|the) (?:return|refund|cancellation|request))\b|
    ^(?!.*(?:怎么|如何|如果|要是|不[想要用]换|[手电][机话]|账号|密码|(?<!鞋)号码)).*(?:想|要|帮我|给我|麻烦)换[^，。,]{0,7}(?:码|号|色|[大小]一?[点些])|发票[^，。,]{0,6}(?:错了|[写填开]错|不对)|
    ^(?!.*\b(?:how|if|don'?t|not)\b).*\b(?:swap|exchange) (?:it|them|this|these|(?:the|my) \w+) for\b|\bwrong \w+ on (?:my|the) invoice\b|\binvoice(?: \w+)? is wrong\b
  sure_from: 0.4
  zh: 我想申请换货|这个订单换个颜色|帮我把这单的尺码改一下|给订单加一件|帮我建个工单|请工作人员联系我|给我补发一个|我要换货|改一下订单的收货电话|撤回我的退货申请
  en: I need to exchange it for another size|add an item to my order|swap the colour on my order|open a ticket for me|please send me a replacement|change the phone number on my order|undo the cancellation, I want to keep it
person:
  tool: hand_off
  args: {summary: $story}
  surely: |-
    (?<![不别])(?<!不用|不要)(?:转接?|要|找|叫)(?:一?个)?(?:人工(?!智能|费)|真人)|
    (?<!n't )(?<!not )\b(?:get me|give me|(?:speak|talk) (?:to|with)|want|need) (?:an? )?(?:real |live )?(?:human|person|agent)\b
  sure_from: 0.35
  zh: 转人工|我要找人工客服|让真人来跟我说|叫你们负责人来|不想跟机器人聊|人工|有没有真人客服|帮我接人工服务|找你们经理
  en: I want to talk to a person|get me a human|can I speak to an agent|put me through to your staff|I need a real operator|connect me with someone|a person please|how do I reach a live assistant|I'd like to chat with somebody|help me contact a human agent|let me speak to your manager
my_tickets:
  tool: get_ticket
  args: {ticket_id: $ticket}
  zh: 我的工单怎么样了|工单处理了吗|查一下工单进度|工单T1001有结果了吗
  en: what's the status of my ticket|has anyone looked at my ticket|any update on ticket T1001|is my ticket still open
# Chosen when a guest was asked how staff can reach them.
add_contact:
  tool: create_ticket
  args: {summary: $contact, category: question}
  needs: [summary]
# Chosen when a message has an order's number and its email or phone, never by its wording.
verify:
  tool: verify_order
  args: {order_id: $unverified_order, proof: $proof}
  needs: [order_id, proof]
recommend:
  tool: search_products
  args: {query: $message, for_whom: $person, max_price: $budget}
  zh: |
    给我推荐一款咖啡|有什么好喝的|推荐点零食|我饿了|有点渴|想吃点东西|今晚吃什么好|想买件外套|有没有适合冬天穿的|帮我挑双鞋|送我妈什么礼物好
    有什么适合我的|随便推荐点什么|你们卖茶叶吗|有卫衣吗|换一款推荐|还有别的款吗|哪款比较好|水壶多少钱|这件衬衫什么价
  en: |
    recommend a coffee|what's good to drink|suggest some snacks|I'm hungry|I'm thirsty|what should I eat tonight|I'm looking for a jacket|I need something warm for winter
    help me pick some shoes|what would be a good gift for my mum|what would suit me|any recommendations|do you sell tea|have you got any hoodies|show me another one|how much is the kettle|what does the blue shirt cost|what's the price of the mug

state:
  tool: remember
  args: {fact: $message}
  zh: |
    我叫李雷|叫我小周就行|我喜欢喝乌龙茶|我爱吃烧烤|我不喜欢太甜的|我对芒果过敏|我平时穿M码|我的鞋是41码|我住在南京|我搬到西安了|以后都寄到公司|我只有晚上能收货
    我儿子今年六岁|我爸喜欢钓鱼|家里养了一只猫|我是敏感肌|记住我常用申通|帮我记一下，门禁在东门|现在改穿XL了|说错了，是39|这次寄到学校|回复简短点|别给我打电话
    我可能明年换工作|我最近在学游泳|我在医院上班|我不喜欢你推荐的那款|我用的是安卓手机|我家住六楼没电梯
  en: |
    my name is Sam|call me Jo|I like oolong tea|I love barbecue|I don't like sweet things|I'm allergic to mango|I usually wear a medium|my shoe size is 8|I live in Leeds|we moved to Denver
    always send things to my office|I'm only home in the evenings|my son is six|my dad loves fishing|we have a cat|remember that I use the side door|actually make that XL|sorry, I meant 39
    just this once send it to the school|keep your answers short|never call me|I might change jobs next year|I've taken up swimming|I work nights|I don't like the one you recommended|my flat is on the sixth floor

recall:
  zh: |
    我叫什么名字|你还记得我是谁吗|我刚才说了什么来着|我喜欢喝什么|我穿多大码|我鞋子的码数是多少|我对什么过敏|我住在哪个城市|我一般用哪家快递|我平时的收货地址是哪
    我之前说过喜欢什么颜色吗|我儿子几岁了|我爸的爱好是什么|我家猫叫什么|我上次反映的是什么问题|之前那件事有进展吗|我该选哪个尺码|我什么时候方便收货|我的生日是哪天
    给我老婆买要注意什么|我告诉过你我的电话吗|我的密码是多少|我的水壶保修到什么时候|我用的什么型号|我有什么忌口|我上回买的那个出了什么毛病|我现在养的是什么
  en: |
    what's my name|do you remember who I am|what did I just say|what do I like to drink|what size do I wear|what's my shoe size|what am I allergic to|where do I live|which courier do I prefer
    where do my parcels usually go|did I mention a favourite colour|how old is my son|what is my dad into|what's my cat called|what was the problem I had last time|any news on the issue I reported
    which size should I pick|when am I home for deliveries|remind me of my birthday|what should I avoid when buying for my wife|what was the code I gave you|when does my kettle's warranty end|which model do I have|what kind of pet do I own|what is my usual way of paying|how do I tend to have things sent

memories:
  tool: search_memory
  zh: 你记得我什么|你都知道我哪些信息|你存了我的什么资料|把关于我的记忆列出来|你对我了解多少
  en: what do you remember about me|what do you know about me|which of my details have you stored|list everything you have on me|show my memories

forget:
  tool: forget
  args: {what: $subject_matter}
  zh: 忘掉我的名字|把我的地址删掉|别记我喜欢什么了|请忘记我说过的过敏的事|删除我的手机号|刚才那句当我没说|不要保存我的生日|我儿子的信息帮我清除|忘了我爱喝茶这件事吧|尺码那条不用记了|把我住哪儿忘了吧
  en: forget my name|delete my address from your memory|please forget that I like tea|erase what I said about my allergy|don't keep my phone number|forget that|remove what you know about my son|stop remembering my size|wipe my birthday from your records|forget where I live

forget_everything:
  tool: manage_memory
  args: {action: forget_everything}
  surely: (?<![不别])(?<!不要)(?:清空|清除|注销)(?:我的)?(?:全部|所有)?(?:记忆|个人信息)
  zh: 忘掉所有记忆|把关于我的信息全部删掉|清空我的所有记录|我说过的一切都忘了吧|删除我的全部数据
  en: forget everything|forget all you know about me|delete all my data|wipe everything I have told you|erase all my memories
memory_off:
  tool: manage_memory
  args: {action: turn_off}
  unless: &negated (?:不要?|不用|别)(?:关|开|停)|(?:n'?t|not|never) (?:want (?:you )?to )?(?:turn|disable|enable|stop)
  surely: (?:不要|别)再记我的?(?:信息|资料|东西)了|(?:以后|今后).{0,4}(?:不要|别)再?记.{0,5}(?:任何|所有)|关[闭掉]记忆|\bturn (?:off (?:your |the )?memory|(?:your |the )?memory off)\b
  sure_from: 0.45
  zh: 关闭记忆|把记忆功能关掉|以后什么都不要记了|不要再记住我说的话|停止记录我的信息|别再记我的信息了
  en: turn memory off|turn off your memory|stop remembering things about me|don't remember anything from now on|disable memory
memory_on:
  tool: manage_memory
  args: {action: turn_on}
  unless: *negated
  sure_from: 0.45
  zh: 开启记忆|把记忆功能打开|重新打开记忆|可以继续记住我了
  en: turn memory on|turn your memory back on|you can start remembering again|enable memory
export:
  tool: manage_memory
  args: {action: export}
  sure_from: 0.45
  zh: 导出我的数据|把我的个人信息发一份给我|我要下载我的记忆|给我一份数据副本
  en: export my data|send me a copy of my data|I want to download what you have on me|export my memories
# What it cannot answer, so that it is not mistaken for something else.
other:
  zh: 今天天气怎么样|讲个笑话|帮我写首诗|一加一等于几|这个是什么材质|这款有多重|两款有什么区别|会不会褪色|有赠品吗|可以定制吗|什么时候补货|这个尺寸多大|加个微信吧|啊这
  en: what's the weather like|tell me a joke|write me a poem|what is two plus two|what is this made of|how heavy is it|what's the difference between these two|will it be back in stock|who won the game|asdf qwer|I'd like to leave a review
