# What the built-in responder understands, besides the actions in shop/actions/data/phrases/.
# To teach it a wording, add a phrase. An intent that calls no tool is answered by replies/small_talk.py.
#
#   zh, en:     example phrases, model-written, parted by | or by a line break.
#   tool, args: the call. `$order` and the like are properties of `Slots`. questions.py makes the searches.
#   cue:        a regular expression. The intent is never chosen unless it is said.
#   unless:     a regular expression. The intent is never chosen if it is said.
#   sure_from:  the score from which the classifier is believed.
#   pages:      words to look up in the shop's pages, which is then the tool unless another is given. An
#               order tool reads the order that is named, or else the newest with one of `statuses`, and `offers` an action.

greeting:
  unless: &wants_more '发(?!现)|寄|备注|[改换退]|到付|运费|邮费|\b(?:send|ship|change|add)\b'
  sure_from: 0.5
  zh: |
    你好|您好|嗨|哈喽|在吗|在不在呀|有人在吗|早上好|晚上好呀|亲在吗|老板你好|客服在么|我又来了|怎么半天没人理我|麻烦回一下消息|客服去哪儿了|快回话呀|有没有人接待
    人呢，都没人管吗|究竟有人没有|亲你好呀|客服在线吗|还在线不|hello在么|掌柜的在不|怎么不说话了|看到了请回复|客服还在吗
  en: hello|hi|hey there|good morning|good evening|anyone there?|hello again|hiya, how are you|I'm back

thanks:
  unless: *wants_more
  sure_from: 0.5
  zh: |
    谢谢|多谢啦|太感谢了|辛苦你了|麻烦你了|好的谢谢你|谢谢亲|感谢帮忙|服务真好|东西很满意
    3q|谢了哈|谢谢你啦，没事了|不要紧，麻烦你们了|好嘞多谢|嗯嗯感谢|谢啦老板|那就麻烦亲了|拜托你啦|宝贝很喜欢|质量挺不错的|客服态度真好
    让你费心了|给你们添麻烦了|好的，辛苦啦|太好了，非常感谢|那就拜托了，谢谢|多谢理解|用着很不错，给你们点赞|家里人都说好
  en: thanks|thank you so much|cheers|many thanks for your help|great, thanks|appreciate it|that was helpful|I'm very happy with it

goodbye:
  unless: *wants_more
  zh: 再见|拜拜|先这样吧|没别的事了|晚安|下次再聊|祝生意兴隆|我先下了|没有其他问题了|你先忙吧，不打扰了
  en: bye|goodbye|see you|that's all for today|nothing else|have a nice day|good night|talk later

agreement:
  unless: *wants_more
  sure_from: 0.6
  zh: |
    好的|嗯嗯|行|哦|知道了|明白了|可以|好吧|收到|没问题|好嘞|那好|对的|是的|不用了|算了|稍等一下|我再看看|ok好|那就这样|没事|回头再找你|我晚点看了再说|行，那就买这个
    你先等一等哈|嗯好|好滴|哦哦这样啊|好的我了解了|那行吧|等我一会儿|我先想一想|我去问问家里人|我再考虑下|不好意思哈|没关系的|我这就去下单|已经付好款了|我刚拍好了|那我先买一件试试|好，我去拍|地址没问题|信息都对的
    地址是对的|地址没错，不用核对了|稍等，我去问一下|我下好单了|东西不错，会回购的|钱已经付过去了|这就去付钱|我重新下了一单|那我再拍一次|先少买点尝尝|好用的话下回还来
    我再比较比较|容我再想想|等会儿，我找一下|抱歉，是我弄错了|对不起啊打扰了|收件信息无误|嗯，就寄这个地址|那我这就下单了|噢噢明白|是送给朋友的
  en: ok|okay then|alright|got it|I see|sure|yes|no|fine|sounds good|never mind|one moment|let me think about it|no thanks

solved:
  unless: 你们|你那边|退回去
  cue: 解决|[修弄]好|搞定|可以了|[收到]到了|到账|能用|正常|没问题|[^买拍]好了|^好了|\b(?:work\w*|fix\w*|got|arrived|sorted|\w*solved|fine|received|came)\b
  zh: |
    问题解决了|现在好了，能用了|退款已经到账了|按你说的弄好了|已经收到货了|换的那个收到了，没问题了
    包裹我拿到手了|茶叶收到啦|快递已经取到了|东西到了，谢谢
    我那单已经到手了|昨天就签收了|包裹刚取回来|货已收到，挺好|快递拿到了
  en: that worked|it's fixed now|I got the refund|it works again|the replacement arrived and it's fine|all sorted

# It only leads up to what is wanted, or trails after it.
preamble:
  sure_from: 0.55
  zh: 想咨询一下|打扰一下|我想问一下|请问一下|问个事|麻烦问下|有个问题想请教|可以吗|行不行|是吗|对吧|怎么办|怎么回事|咋回事啊|什么情况|帮我看看|麻烦处理一下|帮个忙
  en: I have a question|quick question|can you help me|I need help|I need some assistance|is that possible|what should I do|what's going on|could you check|please|one more thing|I don't know what to do|can you do that|is that ok

repeat:
  sure_from: 0.65
  zh: 我上一句说的啥|我刚刚说了什么来着|重复一下我刚才的话|我前面问的是什么|刚才我讲了啥
  en: what did I just say|what was my last message|repeat what I just told you|what did I ask a moment ago

identity:
  sure_from: 0.65
  zh: 你是谁|你是机器人吗|你能做什么|你是真人吗|你叫什么名字|你有什么功能|帮助
  en: who are you|are you a bot|what can you do|am I talking to a real person|what's your name|help

track:
  unless: 差价|运费|邮费|[的到]钱|返现|查收|发(?:的?是)?(?:什么|啥)快递
  tool: track_shipment
  args: {order_id: $order}
  zh: |
    我的订单到哪了|快递到哪儿了|帮我查一下物流|包裹现在在什么地方|我的货走到哪里了|查下快递进度
    物流怎么一直不更新|快递好几天没动了|怎么还没送到|等了一个星期还没收到货|这快递也太慢了吧|物流一直停在中转站|为什么查不到物流信息|还要几天才能到我这
    运单号是多少|把快递单号发我一下|给我个单号我自己查|单号有了吗|我的件是哪家快递在送|今天能派送吗|显示已揽收就没消息了|显示签收了可我没拿到
    订单A1234到哪了|查一下 20261234567 的物流|它到哪了|那个订单现在到哪了|它什么时候到|我买的水壶到哪了
    快递是不是丢了|物流信息不对啊|包裹怎么还在路上|为啥一直显示待揽件|我的快递呢|货呢|快件卡在半路了|都这么多天了还没到|物流好慢|帮忙看看我的包裹什么情况|寄出以后把单号告诉我|我的杯子送到哪里了|这家快递速度太慢
    快递停在一个地方不走了|物流三天没有变化|单号查不到记录|我的件啥时候派送|帮我查查快递走到哪|这快递慢得离谱|东西到现在都没收到|快递怎么又转到别的城市了|发出来的单号给我|我买的东西哪天能到|包裹一直没动静
    寄到武汉周五之前到得了吗|方便替我问下快递不|一周了消息都没变过|上周二之后就再没更新|我买的鞋还没到么|月底前能送到我这吗|我大概哪天可以收到|前天就到西安了怎么今天还没送来|替我问一问快递到哪了|我的饼干到哪里了|帮忙查查到了没有|两天前就到郑州了，怎么还在郑州|从五号起就没动过|这快递是咋了|发得也太慢了
  en: |
    where is my order|where's my parcel|wheres my stuff|track my package|I'd like to follow my delivery|any update on my shipment
    when will my order get here|what is the expected arrival of my purchase|give me the ETA for my order|how do I see where my purchase is now
    my package still hasn't come|the tracking hasn't moved for days|why is my delivery so slow|what's my tracking number|is it out for delivery
    where is order B1234|track 20261234567|where is it now|when does it arrive|where is the jacket I ordered
    help me follow an order of mine|can you locate my order|check the status of my order|what's the current status of the thing I bought|I want to know if my stuff is on its way
    might it be possible to track my latest order|my order's ETA please|show the ETA|delivery status|what day do I receive it|is there a way of tracking the order I placed|current order status|when do I get my purchase|and let me know where my boots have got to|tell me where the gloves are|when will my lamp arrive

dispatch:
  sure_from: 0.5
  unless: (?:别|不要)发|[晚迟]一?[点些]
  tool: track_shipment
  pages: {zh: 发货时间, en: dispatch and delivery times}
  statuses: [paid]
  offers: urge
  zh: |
    东西寄出来了没有|发货了没|我那单发了吗|为什么到现在都没发货|啥时候给我发货|今天能不能发出|明天发得出来吗|下单好几天了还没寄|A1234寄出了没有|我的咖啡豆哪天发|一直显示待发货|我的订单几号安排发出
    都两天了咋没发呢|大概哪天可以发|还没寄出吗|你们到底发不发货
    我买的毛衣啥时候寄|一个礼拜了都不给发货，也没人管|这件外套为啥不给我发|我的鞋今天发得了吗
  en: has my order shipped yet|has that order been sent|why hasn't it been dispatched|when will you send my order|it still says waiting to ship|will it go out today|why haven't you shipped it yet|was B1234 dispatched|when does my coffee get sent out|have my boots been posted
# It asks us to hurry the carrier.
chase:
  tool: track_shipment
  pages: {zh: 几天送达, en: delivery times}
  cue: 快递|物流|派送
  statuses: [shipped]
  offers: urge
  zh: 快递那边去催催|物流麻烦去催催|能不能催催快递公司|你们联系下快递员吧|帮忙问问快递那边|好多天了，给我催下物流|催一催派送|请店家盯着点快递|你们去催一催吧，都一周了

refund:
  tool: get_order
  pages: {zh: 退款多久到账, en: when do refunds arrive}
  zh: 退的款会打回哪儿|款到现在没给我退|我那单退款了没有|退款怎么还没到账|钱什么时候退给我|我的退款到哪一步了|申请退款好几天了没动静|退的钱没看到|退款处理了吗|退款是退回哪个账户
  en: where is my refund|has my order been refunded yet|I'm waiting for my money back|any news on the reimbursement|help me see the status of a refund|I want to track my refund|check whether there are updates on my refund|has my compensation been processed|was I paid back for the lamp

# With no change on record, it is offered to staff.
my_change:
  tool: get_order
  args: {order_id: $order}
  zh: |
    我退回去的包裹你们签收没|寄回的衣服收到没有|换的货给我发了吗|换货的单号是多少|换的那件什么时候寄出来|补发的东西寄了没有|我调换的货到哪了|换货办到哪一步了|我申请的换货现在啥情况|换的鞋寄了没|退件显示你们那边签收了|调换的外套几号能发|退货到仓了吧，新的何时寄
    退回的鞋到了，新的啥时候发|我退的那件你们收到了吗|地址你们帮我改了没有|新地址生效了吗|我的退货有结果了吗|A1234的申请通过了没|发票寄出来了吗
  en: |
    did you get the parcel I sent back|any news on my exchange|when will the replacement be sent|has the swap gone out|where is the replacement for my boots|what's happening with my return|did the address get changed|was my request on B1234 approved|did the change go through|is my exchange on its way

orders:
  tool: list_orders
  cue: 单|买|记录|\b(?:orders?|bought|buy|purchase\w*|ordered)\b
  zh: 我的订单|看看我有哪些订单|我都买过什么|查一下购买记录|列出我所有的订单|我最近下了几单|历史订单|我有没付款的订单吗
  en: my orders|show me all my orders|what have I bought|list my purchases|order history please|how many orders do I have|do I have any unpaid orders

order:
  sure_from: 0.55
  tool: get_order
  args: {order_id: $order}
  zh: |
    A1234|查一下订单A1234|订单 20261234567 的详情|那个订单多少钱|这单买的是什么|它是哪天下的单|帮我核对一下订单信息|这个订单填的什么地址|那单付款了吗|订单取消了吗|为什么这单被取消了|它一共多少钱
    A1234的收货地址是什么|这单寄到哪里|看下我订单上留的地址对不对|我拍的是什么颜色|我那件衬衫花了多少钱
  en: |
    B1234|show order B1234|show me my order B1234|details of order 20261234567|how much was that order|what was in it|when did I place that order|which address is that order going to|is that order paid|is my order cancelled|was B1234 cancelled|why was my order cancelled|tell me about order #1234
    what address is on B1234|where is that order being sent|show me the delivery address of my order|what size did I order|how much did I pay for the boots|what did the scarf cost me

policy:
  tool: search_knowledge
  zh: |
    退款多久能到账|钱会退到哪里|保修多长时间|支持哪些付款方式|能用花呗吗|可以货到付款吗|微信付款行不行|可以刷信用卡吗|能扫微信付钱不|坏了保修吗|质保是几年
    能开发票吗|发票怎么开|给的是电子票还是纸票|提供发票不|能开增值税专票吗|发票多久寄出|发票是随包裹寄的吗
    优惠券怎么用|积分有什么用|怎么成为会员|客服几点上班|优惠券能叠加用吗|会员怎么加入|线下有门店吗|要怎么下单|可以拒签吗|屏幕上的故障代码是啥意思|买完就降价可以补差价吗|刚到手就掉价了，差的钱退不退
    可以定制吗|能按我的尺寸做吗|能印logo或者刻字吗|能订做别的尺寸不|退货寄到什么地址|把退货的地址给我|寄回去的收件地址是什么|退款理由该选哪一项|退件用哪家快递寄|我寄给你们该用哪家快递
    取消订单收费吗|撤单要不要手续费|在哪里写评价|怎么给商品打分
  en: |
    how long does a refund take|is there a warranty|can I get an invoice|how do coupons work|what are your opening hours|can you engrave it|do you have a physical shop
    how can I pay|which payment methods do you take|do you accept PayPal|show me the ways to pay|I want to see the accepted payment options|can I pay on delivery|how do I find out which cards are accepted|assistance checking the accepted methods of payment
    what hours is customer support open|when can I reach customer service|I'd like to check the time that your support team is available|what is the email of customer support|do you have a phone number for customer service
    how do I go about buying something|help me purchase a few of your products|I'd like to place an order|what does this error code mean|can I collect in person
    is there a fee for cancelling|what is the charge for ending an order early|I want to see your cancellation penalty|where are the termination fees listed|help me look up the early exit charges|is there a penalty if I withdraw
    I'd like to leave a review|where can I post feedback about your service|help me submit my opinion of a product|may I send in some feedback|I have a comment to leave about the shop|what's the way to give your company feedback

# Questions of policy that are often put in other words than the pages use.
delivery:
  sure_from: 0.33
  pages: {zh: 发货时间和快递, en: delivery options and times}
  zh: |
    你们发什么快递|可以指定快递吗|能发顺丰吗|默认走哪家物流|是发圆通还是中通|寄的啥快递|能不能换别家快递发|想走邮政行得通吗|顺丰能到付吗|走申通行吗|你们发不发韵达|用邮政寄行不|是圆通的吗|快递可以自己挑吗
    下单后一般多久发货|周末发不发货|一般几天能送到|寄到广州要几天|今天下单几天能收到|今天下单的话哪天寄|现在买几时能发|要是今天买，什么时候给寄|我马上付款，几号能发出|现在拍下今天发吗|今天买当天能寄吗
    仓库在哪个城市|货是从什么地方寄的|你们是从哪个地方发货的|发货地在哪|你们店在哪个省
  en: |
    what delivery options are there|which shipping methods can I choose from|show me the available ways of delivery|do you offer express shipping|which courier do you use|how long does shipping usually take|do you deliver on weekends|if I order now, when would it ship
    where can I read about the kinds of shipping you have|can you help me see what choices I have for delivery|how long is the delivery period|help me look at the shipping options
postage:
  pages: {zh: 运费和包邮, en: shipping costs}
  zh: |
    运费多少钱|包邮吗|满多少免运费|邮费怎么收|寄到新疆要加多少运费|发顺丰要补多少钱|为什么要收邮费|快递费是几块|买两件运费一样吗|加急配送另外收多少钱|运费差价要补几块|邮费一共多少|要补多少快递费
    偏远地区送不送|能寄到国外吗|内蒙古能送到吗|西藏包不包邮|青海那边发货吗|西藏给发不
  en: how much is shipping|is postage free|do you ship overseas|could you send things to Ireland|what does delivery cost
return_postage:
  pages: {zh: 退换货运费, en: return postage}
  zh: |
    退货的运费谁出|寄回去的邮费算谁的|换货要我自己付快递费吗|有没有运费险|退回去的运费你们报销吗|来回邮费谁承担|质量问题运费也要我出吗|退货包运费不|运费需要我先垫付吗|退的话邮费怎么算|退款的时候邮费退不退|我先付的快递费怎么报销|垫付的邮费之后会退给我吗|运费险能赔多少|运费险怎么赔付|带运费险的吧|退回去邮费我自己掏吗|换货的快递费谁承担|寄回的运费怎么处理|调换尺码是不是免邮|退件的快递钱找谁要|换一件的话运费算哪边的
    换码的邮费得我自己出呗|那运费就是你们承担咯|是我先付了你们再补给我吗|那运费怎么办
  en: who pays for return shipping|are returns free|do you cover the postage if I send it back
return_rules:
  pages: {zh: 退货和换货, en: returns and exchanges}
  zh: |
    退货政策是什么|可以七天无理由吗|不合适能退吗|尺码不对可以换吗|拆开了还能退不|退换货有什么条件|多少天内可以退|收到不喜欢可以退货吧|怎么申请退换|支持退换吗|大了小了能不能调换|要是有质量问题包退吗|洗过了还可以换吗|换货流程是怎样的
    商品标签剪掉了影响退换吗|试穿过一次，吊牌完好，能退吧|原包装扔了还给退吗|换一个别的颜色行不行|过了七天还能申请售后吗|退货需要把赠品一起寄回吗|吊牌剪了还能退吗|标签都完好没动过|买错了想换个码该怎么操作|换货是重新下单还是直接寄回
    不合身的话能换码吧|不满意包退吗|怎么换货呢|退货怎么弄|吊牌已经拆掉了|标签还在，没剪过|想调个尺码该咋办|不想要的话最晚多少天退
  en: |
    can I send it back if it doesn't fit|how many days do I have to return something|explain how refunds work|do you do exchanges|help me find out which cases qualify for a refund|on what grounds may I ask for a refund|I need to check when asking to be refunded is allowed
    what is your return policy|I'd like to read the refund rules|under what conditions do you give refunds|do you have a money-back guarantee|when am I entitled to be reimbursed|in which situations can I get my money back|I need to see in what cases refunds are given|help me check the refund policy
account:
  pages: {zh: 账号, en: account settings}
  zh: 怎么注册账号|密码忘了怎么找回|怎么注销账户|如何退订消息|登录不上怎么办
  en: |
    how would I set up a login here|I want to sign up|I forgot my password|help me reset my login|I can't get into my account|how do I recover my PIN|subscribe me to the newsletter|how do I unsubscribe from your emails|please close down my account|how do I edit my profile|I have trouble registering
    help opening a new user account|I want to create an account for my wife|how can I remove my user profile|I need to cancel my online account|information on deleting an account|help me update the details on my account|I'd like to modify my personal information in my profile|I've lost the password to my account|question about retrieving a pwd|I want to get your newsletter|cancel my subscription to the newsletter|help signing up for the mailing list
    I want to switch to a different user account|help me use my other profile|I need to change user|information on resetting my access key|problem with a forgotten passcode|I'm trying to delete my user account|questions on registration

complaint:
  unless: (?:别|不要)给?我?[发寄弄]错
  sure_from: 0.4
  tool: create_ticket
  args: {summary: $text, category: complaint, order_id: $own_order}
  zh: |
    我要投诉|你们的服务太差了|收到的东西是坏的|杯子到手就碎了|水壶漏水|发错颜色了|少发了一件|衣服刚穿就开线了|质量也太差了吧|用了两天就充不进电
    包装破了，里面都压扁了|跟描述完全不符|订单A1234的东西有问题|我被重复扣款了|吃的已经过期了|耳机一边没声音|快递员态度很恶劣
    收到的尺码不对|寄来的不是我买的那款|你们发错货了|到手发现有个洞|实物和图片色差太大|打开一股刺鼻的味道|袋子漏气了|数量不对，少了两包|我要去消协投诉你们|我要打电话举报你们店|鞋子开胶了|衣服上有污渍
    外盒都压烂了|味道特别大，没法用|颜色和我要的不一样|赠品没有放进来|买的黑色给我寄了白色|做工太粗糙了，很不满意
    才穿一回就起球了|袖口上破了个洞|有两袋都是漏的|拿到手颜色比图上深好多|是不是给我寄错东西了|我要的蓝色，发来的是灰色|袋子鼓起来了
    太让人失望了|真是服了你们|气死我了|什么破店|再也不来买了|你们就是骗子|太坑人了|无语了|这也太过分了|垃圾|心里很不舒服|办事效率真低|你们这是什么态度|我算是开了眼了
    这不是忽悠人吗|哪有这样做生意的|等着收差评吧|从没见过这么差的卖家|说话不算话|一点诚信都没有|太不负责任了|真倒霉，越想越气|你们这是骗消费者|穿了两天就掉色|你们的人说话很冲|同一单收了我两遍钱
  en: |
    I want to make a complaint|where do I make a complaint|your service is terrible|the item arrived broken|the mug was cracked when I opened the box|my kettle leaks|you sent the wrong colour
    one item is missing from the box|it stopped working after two days|this is not what was described|order B1234 came damaged|I was charged twice|the zip broke the first time I wore it|I'd like to file a claim against the shop
    I want to report an error with signing up|help me tell you about a registration problem|may I file a complaint
    I need to solve a problem with a payment|help sorting out trouble with my payments|I must let you know that sign-up is broken|assistance reporting an issue with registering|the sign-up page gives errors
    I'm really unhappy with this|this is ridiculous|you are useless|what a scam|never shopping here again|I'm so annoyed|this is unacceptable|worst shop I have ever used
    the stitching on this coat is shoddy|I feel let down by how poorly it's made|late yet again, I've had enough|your staff were rude to me|I'm fed up with being ignored|no one ever replies to me|the driver just dumped my parcel outside
    very disappointed with my purchase|these boots are really poor quality|I am livid about this delay|not happy at all with the lamp I received|my order has gone wrong twice now|it fell apart after one wash

# What only staff can do.
request:
  sure_from: 0.5
  tool: create_ticket
  args: {summary: $text, category: request, order_id: $own_order}
  zh: |
    给订单加一件|帮我建个工单|请工作人员联系我|给我补发一个|改一下订单的收货电话|收件人名字写错了|手机号留错了帮我改|撤回我的退货申请|取消我的退款申请|A1234的退货帮我撤销|取消订单A1234的换货申请|我不退了，帮我撤销|不换货了，把申请撤了
    先别发货，过几天再寄|麻烦推迟到下周发|帮我延长一下收货时间|两单合在一起发|分两个地址寄|给我发顺丰，差价我补|这单别用韵达发|发货前帮我检查仔细|包装麻烦弄结实点|帮我备注一下要贺卡|把我垫的运费退给我|发票抬头开错了|帮我改一下运费
    刚买就降价了，给我退差价
    帮我改下收件电话|麻烦发申通，不要别的|请给我寄邮政|备注一下发圆通|千万别发错颜色|这件先不要寄出|晚几天再发吧|帮我在上面刻几个字|帮我包严实一点|那把退货取消了吧|我那件不换了|运费什么时候返给我
    下单时码数选错了，帮我换下|能帮我走申通寄吗|别给我用极兔就好|我这两单都要走邮政|两件分开寄到两个地方|麻烦把邮费改掉|给我换个口味|发韵达吧，谢谢了|修改一下联系电话|我的那单先不要发|能不能推迟几天发货
    我出差了，下周一再发|等我通知再寄|两个订单打包到一块儿寄|一件寄家里一件寄公司|寄回的邮费十二块，麻烦转给我|退货的快递费请补给我|寄之前请验一下货
    不想退了，衣服我留下|退款是误点的，帮我关掉|收货时间快到了，给我延几天|不要用百世，换一家发|记得发顺丰|挑个品相好的给我|发货先缓一缓|别走圆通|麻烦用中通给我寄|那件我不换了，留着穿|这单不退了，我自己留着
  en: |
    add an item to my order|open a ticket for me|change the phone number on my order|undo the cancellation, I want to keep it|cancel my return request|I changed my mind about the return|withdraw my request for B1234
    hold my order until next week|please gift wrap it|the name on my invoice is wrong|combine my two orders|help me take a product off my order|I need to add some things to the purchase I made|I'd like to modify an order I placed|help me make changes to my last purchase|leave the parcel with a neighbour
    I forgot to put one thing in my order|I need an order changed|I'm having trouble adding a product|there's a problem taking something out of my order|help me drop some items|can you help me delete a few items from my order|help adding more products|how do I change an order I've already made|please engrave my initials on it|I want to amend my recent order
promotion:
  sure_from: 0.33
  pages: {zh: 优惠活动, en: discounts}
  zh: |
    现在有什么活动|双十一会不会更便宜|买二送一是怎么算的|这个还是买一赠一么|满三件是不是免一件|拍两袋还送不送杯子|第二件半价怎么拍|满减活动还有吗|这款参加促销吗|今天买有优惠没|活动到几号结束|这条裤子参加买二免一吗|年底会打几折
    有赠品吗|送的是什么东西|赠品能自己挑吗|这款奶粉送不送碗|送不送勺子和杯子|买裙子附赠袜子吗|写好评有没有奖励|五星评价给返钱吗|晒图能返多少钱
    优惠券在哪儿领|有没有券可以领|页面上看不到领券的入口|满三百减三十能用不|多拍几件有折扣吗|过节还搞不搞促销|这个能打折吗
  en: any discounts at the moment|is there a sale coming|do I get a free gift with it|have you got any promotions on|is there a promo code
# Chosen when the customer says yes to passing something on.
pass_on:
  tool: create_ticket
  args: {summary: $text, category: question, order_id: $own_order}
# What staff have to know of, or decide.
for_staff:
  zh: |
    退货我已经寄出了|东西给你们寄回去了，注意查收|我明天去寄退件|我今晚就寄回来|快递我拒收了|售后申请你同意一下|我提交了退款，请同意一下|货已经退回，请处理退款|能退我多少钱|退的运费金额不对
    好评了，红包怎么领|说好的返现没给我|返现打到哪里|评价截图发你了|确认收货之后能返几块|返的钱打到哪个账户了|你们得赔偿我|给点补偿吧|这是我的支付宝账号|加个微信吧|微信号是多少
    便宜一点吧|老顾客给个优惠呗|多买几件能少点钱吗|帮我改个价|送我点小礼物吧|抹个零头行吗|能提前按活动价给我吗|我是回头客了|在你家买过好多次了|能不能多送一个|最少能给到什么价|当真一点都不能少吗|怎么比昨天贵了|价格怎么涨了
    怎么提交不了订单|这个拍不下来|我的券用不了|退款申请点不了|我想重新拍一单|不小心拍错了|多拍了一件|我退了重新下单行吗|发票还没给我发|付不了款是怎么回事|别的快递到不了我这里|啥时候出新款
    说好的运费一直没退我|邮费到底哪天还给我|我垫的快递钱还没到账|退件昨天已经交给快递了|回头我把东西给你们寄去|老主顾了，照顾一下|我的发票开好没有
  en: I've posted the return|can you give me a better price|I want compensation|the checkout won't let me order
# A question about a product, which its description may answer.
enquiry:
  tool: search_products
  zh: |
    这款有多重|一袋里面有几个|一箱是多少包|净含量几克|这个尺寸多大|长宽是多少|两款有什么区别|这两个哪里不一样|哪款比较好|哪个颜色更好看|会不会褪色|有没有色差|会有异味吗|质量靠谱吗|是正品吗|产地是哪儿|每颗都单独包着吗|用什么包装的|保质期多长|可以机洗吗
    什么时候补货|是预售的吗|配件单独卖不|有买家实拍图吗|一百二十斤穿多大合适|图上是什么颜色|这个是哪种颜色|为啥气味这么重|不知道该选多大的码|那个是不锈钢还是塑料|买家评论说容易坏是真的吗|这个颜色配什么裤子好看
    标准版跟升级版差在哪|39的和59的有啥不同|新款老款是不是一样的|贵的那种好在哪儿|A型和B型的区别是什么|一共几斤|去掉包装还剩多少克|一份能有多少只|是礼盒装还是袋装|这苹果是哪儿种的
    鞋码偏大还是偏小|这个怎么安装|电池能用多久|实物颜色和照片一样吗|耐不耐用|会起球吗|容量有几升|介绍一下这款台灯
  en: |
    how heavy is it|what's the difference between these two|will it be back in stock|can it go in the dishwasher|where is it made|is it true to size|do these come up big
    is the tent waterproof|how long does the battery last|how do I clean the pan|what are the lamp's dimensions|tell me more about the backpack|how many are in a pack|what comes in the box
person:
  tool: hand_off
  args: {summary: $ticket_summary}
  cue: 人工(?!智能|费)|真人|负责人|经理|主管|店长|机器人|[找叫转].{0,3}客服|\b(?:human|person|agent|operator|staff|some(?:one|body)|manager|assistant|representative|(?:speak|talk|chat|contact|touch)\w*)\b
  sure_from: 0.35
  zh: |
    转人工|我要找人工客服|让真人来跟我说|叫你们负责人来|不想跟机器人聊|人工|有没有真人客服|帮我接人工服务|找你们经理
    别给我转人工|帮我接通客服人员|请转接接线员
  en: |
    I want to talk to a person|get me a human|can I speak to an agent|put me through to your staff|I need a real operator|connect me with someone|a person please|how do I reach a live assistant|I'd like to chat with somebody|help me contact a human agent|let me speak to your manager
    transfer me to an agent|I need to speak with customer support|help me get in touch with customer service|how can I talk to a human being|operator please|connect me to an operator|a member of staff, please|I need a live support agent
my_tickets:
  tool: get_ticket
  args: {ticket_id: $ticket}
  zh: 我的工单怎么样了|工单处理了吗|查一下工单进度|工单T1001有结果了吗
  en: what's the status of my ticket|has anyone looked at my ticket|any update on ticket T1001|is my ticket still open
# Chosen when a message has an order's number and its email or phone, never by its wording.
verify:
  tool: verify_order
  args: {order_id: $unverified_order, proof: $proof}
recommend:
  tool: search_products
  zh: |
    给我推荐一款咖啡|有什么好喝的|推荐点零食|我饿了|有点渴|想吃点东西|今晚吃什么好|想买件外套|有没有适合冬天穿的|帮我挑双鞋|送我妈什么礼物好
    有什么适合我的|随便推荐点什么|你们卖茶叶吗|有卫衣吗
    给我挑个保温杯|帮我选一款送长辈的|推荐一款防晒霜|求推荐个蓝牙音箱|推荐一支钢笔|介绍一款好用的拖把|有啥猫粮推荐的吗|我想买个行李箱|想找一款儿童雨衣|店里有没有卖枕头的
  en: |
    recommend a coffee|what's good to drink|suggest some snacks|I'm hungry|I'm thirsty|what should I eat tonight|I'm looking for a jacket|I need something warm for winter
    help me pick some shoes|what would be a good gift for my mum|what would suit me|any recommendations|do you sell tea|have you got any hoodies
    could you recommend a backpack|suggest a good frying pan|which headphones would you recommend|I want to buy a desk lamp|show me your candles|do you stock dog leads|I need something to carry my laptop in|I'm after something for sore feet

another:
  tool: search_products
  unless: 便宜|贵|\b(?:cheap\w*|expensive|pric\w+)\b
  zh: 换一款推荐|还有别的款吗|再来一款看看|还有其他的推荐吗|另外再介绍一个|下一个|有没有别的选择|我不喜欢你推荐的那款|你刚说的那个我看不上|这款不合我口味|不要这个，换一个|这个不太喜欢
  en: show me another one|anything else|what else have you got|suggest a different one|give me one more option|any others|I'm not keen on your suggestion|not that one|that one isn't for me|I dislike what you suggested|I hate that one
# A product's price or stock.
goods:
  tool: search_products
  cue: 钱|价|块|卖|货|库存|[码号色]|有.{0,60}[吗么没不]|\b(?:much|price\w*|costs?|stock|available|sold|left|comes?|have|got|sizes?|colou?rs?)\b
  zh: |
    水壶多少钱|这件衬衫什么价|红茶怎么卖|大米一斤几块钱|这个卖多少|卫衣还有货吗|黑色的有没有现货|这款有XL的吗|跑鞋42码还有没有|毛衣都有什么颜色|外套有哪些尺码|白色卖完了吗|库存还剩多少|它有大号吗|咖啡豆的价格是多少
    这个有M号吗|那件还有小码没|普洱一饼多少钱|台灯价格|雨伞售价|背包有货不
  en: |
    how much is the kettle|what does the blue shirt cost|what's the price of the mug|is the hoodie in stock|do you have the coat in a large|is the grey sweater available in size S|does it come in black|what colours does the jacket come in|which sizes are left|how much is this one|is that sold out|have you got these shoes in a 9|how much for a repair
    do you have it in green|is there a bigger size of that one|mug price|cost of the scarf|prices for boots|lamp in stock?
made_of:
  tool: search_products
  cue: 材|料|成[分份]|含|做的|里面|是.{1,4}的[吗么不]|\b(?:made(?! (?:in|by))|materials?|fabric|ingredients?|contains?|in (?:it|the)|pure|real)\b
  zh: 这个是什么材质|毛衣是什么面料的|饼干的配料有哪些|里面含花生吗|是纯棉的吗|水壶是不锈钢的不|这款用什么做的|火锅底料的成分是什么|这个里面有没有牛奶
  en: what is this made of|what material is the sweater|what are the ingredients of the crackers|does the latte contain nuts|is there any gluten in it|is the hoodie pure cotton|what's in the snack box|does it have dairy in it
state:
  tool: remember
  args: {fact: $text}
  zh: |
    我叫李雷|叫我小周就行|我喜欢喝乌龙茶|我爱吃烧烤|我不喜欢太甜的|我对芒果过敏|我平时穿M码|我的鞋是41码|我住在南京|我搬到西安了|以后都寄到公司|我只有晚上能收货
    我儿子今年六岁|我爸喜欢钓鱼|家里养了一只猫|我是敏感肌|记住我常用申通|帮我记一下，门禁在东门|现在改穿XL了|说错了，是39|这次寄到学校|回复简短点|别给我打电话
    我可能明年换工作|我最近在学游泳|我在医院上班|我用的是安卓手机|我家住六楼没电梯
  en: |
    my name is Sam|call me Jo|I like oolong tea|I love barbecue|I don't like sweet things|I'm allergic to mango|I usually wear a medium|my shoe size is 8|I live in Leeds|we moved to Denver
    always send things to my office|I'm only home in the evenings|my son is six|my dad loves fishing|we have a cat|remember that I use the side door|actually make that XL|sorry, I meant 39
    just this once send it to the school|keep your answers short|never call me|I might change jobs next year|I've taken up swimming|I work nights|my flat is on the sixth floor
recall:
  sure_from: 0.38
  zh: |
    我叫什么名字|你还记得我是谁吗|我喜欢喝什么|我穿多大码|我鞋子的码数是多少|我对什么过敏|我住在哪个城市|我一般用哪家快递|我平时的收货地址是哪
    我之前说过喜欢什么颜色吗|我儿子几岁了|我爸的爱好是什么|我家猫叫什么|我上次反映的是什么问题|之前那件事有进展吗|我该选哪个尺码|我什么时候方便收货|我的生日是哪天
    给我老婆买要注意什么|我告诉过你我的电话吗|我的密码是多少|我的水壶保修到什么时候|我用的什么型号|我有什么忌口|我上回买的那个出了什么毛病|我现在养的是什么
    我东西一般寄哪家快递|给我弟买衣服要选几号|我外公用的是哪个品牌|我上次说台灯怎么了
    我前两天说音箱咋了|帮我妈挑配件，她用的是什么型号
  en: |
    what's my name|do you remember who I am|what do I like to drink|what size do I wear|what's my shoe size|what am I allergic to|where do I live|which courier do I prefer
    where do my parcels usually go|did I mention a favourite colour|how old is my son|what is my dad into|what's my cat called|what was the problem I had last time|any news on the issue I reported
    which size should I pick|when am I home for deliveries|remind me of my birthday|what should I avoid when buying for my wife|what was the code I gave you|when does my kettle's warranty end|which model do I have|what kind of pet do I own|what is my usual way of paying|how do I tend to have things sent
    which fabric irritates my skin|what should you avoid sending me|what colour did I say my kitchen is

memories:
  tool: search_memory
  zh: 你记得我什么|你都知道我哪些信息|你存了我的什么资料|把关于我的记忆列出来|你对我了解多少
  en: what do you remember about me|what do you know about me|which of my details have you stored|list everything you have on me|show my memories

forget:
  tool: forget
  zh: 忘掉我的名字|把我的地址删掉|别记我喜欢什么了|请忘记我说过的过敏的事|删除我的手机号|刚才那句当我没说|不要保存我的生日|我儿子的信息帮我清除|忘了我爱喝茶这件事吧|尺码那条不用记了|把我住哪儿忘了吧
  en: forget my name|delete my address from your memory|please forget that I like tea|erase what I said about my allergy|don't keep my phone number|forget that|remove what you know about my son|stop remembering my size|wipe my birthday from your records|forget where I live

forget_everything:
  tool: manage_memory
  args: {action: forget_everything}
  sure_from: 0.35
  cue: (?:清空|清除|注销)(?:我的)?(?:全部|所有)?的?(?:记忆|个人信息|记录)
  zh: 忘掉所有记忆|把关于我的信息全部删掉|清空我的所有记录|我说过的一切都忘了吧|删除我的全部数据
  en: forget everything|forget all you know about me|delete all my data|wipe everything I have told you|erase all my memories
memory_off:
  tool: manage_memory
  args: {action: turn_off}
  cue: 关[闭掉了]|停[止用]|(?:不要|别|不用)再?记|\b(?:turn|switch|disable|stop|don'?t remember)\b
  zh: 关闭记忆|把记忆功能关掉|以后什么都不要记了|不要再记住我说的话|停止记录我的信息|别再记我的信息了
  en: turn memory off|turn off your memory|stop remembering things about me|don't remember anything from now on|disable memory
memory_on:
  tool: manage_memory
  args: {action: turn_on}
  cue: 开|继续|恢复|\b(?:turn|switch|enable|start|resume)\b
  zh: 开启记忆|把记忆功能打开|重新打开记忆|可以继续记住我了
  en: turn memory on|turn your memory back on|you can start remembering again|enable memory
export:
  tool: manage_memory
  args: {action: export}
  zh: 导出我的数据|把我的个人信息发一份给我|我要下载我的记忆|给我一份数据副本
  en: export my data|send me a copy of my data|I want to download what you have on me|export my memories
# What it cannot answer, so that it is not mistaken for something else.
other:
  tool: search_knowledge
  zh: |
    今天天气怎么样|讲个笑话|帮我写首诗|一加一等于几|啊这|我没看懂|不太明白|你说的啥呀|这是什么意思|那这个呢|就是图上那个|不是这样的|你看一下图片|我说的是另一个|两个都是|那怎么弄|你不是说可以的吗|上次不是这样|那也不行啊
    还没弄好吗|找到了没|不然我也不知道|订单号在哪看|质量一定要好哦|之前那个是哪种
  en: what's the weather like|tell me a joke|write me a poem|what is two plus two|who won the game|asdf qwer|I don't understand|what do you mean
