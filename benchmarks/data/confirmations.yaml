# Answers to a shop's "Reply yes to confirm". Model-written and model-labelled.
# Each answer is one line, under its right reading. `only N` agrees to that place in `asked` alone.
- language: zh
  asked: [[B2005, cancel, [羽绒服]]]
  plain yes: |
    好的
    是的
    确认，谢谢
    嗯嗯，好的
    对的对的
    可以的亲
    没问题，麻烦了
    没错，就是这单
    行，取消吧
    确认取消
    好嘞，辛苦啦
    是的呢
    好滴～
    確認，謝謝
    沒問題
    ＯＫ，谢谢
    同意
    确定
    对，帮我取消了吧
    那就取消吧，谢谢你
    好的好的，麻烦尽快处理
    嗯，是的，取消
    可以，就这么办
    我确认
    确认无误
    好的👌
    是的，B2005
    对，羽绒服那单
    麻烦帮我取消一下，谢谢
    要得
    好哒 谢谢小姐姐
    信息都对，提交吧
    阔以
    是的，不想要了
    当然
    行行行，赶紧的
  yes and a question: |
    好的，你们几点下班？
    确认。另外B2011到哪了？
    是的，顺便问一下有没有男款围巾
    好的谢谢，你们有实体店吗
    可以，帮我查一下B2011的物流
    确认，周末有人工客服吗？
  "no": |
    不用了
    不
    先别取消
    算了吧
    不取消了，谢谢
    不对
    不是这单
    还是留着吧
    不行
    不可以
    别别别
    好的，不用了
    不确认
    暂时不用
    不好意思，我不取消了
  other: |
    好的，但是要全额退款
    可以，如果不收手续费的话
    是的，不过退到支付宝
    确认，改成换货吧
    对了，我要取消的是B2006
    好的，取消B2006
    行，退我100元就行
    能今天到账就取消
    好的，明天再取消
  asks: |
    好的，运费谁出
    确认，钱什么时候退？
    好的，多久到账
    可以，优惠券会退吗
    是的，取消了还能恢复吗
    好的，那个还能再买吗
    好的，羽绒服还有货吗
    应该吧
    大概是吧
    行吗
    是吗
    对不对
    好的？
    可以取消吗
    好的我再想想
    好，等一下
    我问问我老公
    谢谢
    辛苦了
    哦
    取消
    好吧
    确认什么
    随便
  unsure: |
    好贵
    不错
    你好
    对不起
    好烦啊
    可以个鬼
    是你们搞错了
    好的才怪
    呵呵
    行李箱
- language: zh
  asked: [[B2005, address, [上海市徐汇区漕溪北路18号]]]
  plain yes: |
    对，就是这个地址
    地址没错
    改吧
    好的，帮我改一下
    嗯对
    没毛病
    是的，寄到上海市徐汇区漕溪北路18号
    正确
  "no": |
    取消
    取消吧
    不改了
    地址不对
    好的，取消
  other: |
    对，不过是19号
    好的，电话也改一下
    是的，寄到北京
  asks: |
    好的，改了会晚到吗
    好的，几天能送到？
- language: zh
  asked: [[B2005, return, [羽绒服]]]
  plain yes: |
    退吧
    确认退货
    好的，给我退了吧
    是的，我要退货
  "no": |
    不退了
    我还是留着穿吧
  asks: |
    不要了
    好的，寄到哪里？
    好的，需要原包装吗
- language: zh
  asked: [[B2005, cancel, [羽绒服]], [B2006, cancel, [围巾]]]
  plain yes: |
    都取消
    两个都确认
    好的，全部取消吧
    是的，B2005和B2006
  only 0: |
    只取消B2005
    确认，只要第一个
    B2005取消，B2006不取消
  only 1: |
    好的，只取消围巾
    就取消第二个吧
  "no": |
    都不取消
    B2005不要取消
  asks: |
    只要围巾
    取消一个
- language: zh
  asked: [["", forget, []]]
  plain yes: |
    确认
    是的
    我确认，谢谢
    确认删除
  "no": |
    别删
    取消
  asks: |
    好的
    嗯嗯
    👌
    确认，你们几点下班？
- language: en
  asked: [[B2005, cancel, [Down jacket]]]
  plain yes: |
    Yes please
    ok go ahead
    that's right, thanks
    yep
    Yesss
    yeah thats fine
    Sure, cancel it
    Confirmed.
    Sounds good, thank you so much!
    please do
    go for it
    yes, cancel order B2005
    Correct
    👍
    yes that's the one
    Absolutely, thanks for your help
    alright, let's do it
    Yes, I'd like to cancel the down jacket
    looks good to me
    yup all good cheers
    I confirm the cancellation
    Please proceed
    okey dokey
    yes, no problem
    Yes I'm sure
  yes and a question: |
    Yes. What time do you close on Sundays?
    yes please, and where is B2011?
    ok go ahead. do you sell scarves
    Confirm. Also, tell me your opening hours
    yes thanks! Do you have a shop in Leeds?
  "no": |
    no
    No thanks
    nope, keep it
    yeah no
    don't cancel it
    never mind
    that's not right
    I changed my mind
    please don't
    No, I meant the other order
  other: |
    yes if it's free
    yes but refund it to PayPal
    ok as long as I get the full amount
    yes, cancel B2006
    sure, for 120 USD
    actually just change the size
    yes, tomorrow
    Yes. Can you make it store credit instead?
  asks: |
    yes, when do I get the refund?
    ok, is there a fee
    yes, can I undo it later?
    yes, how long does that take?
    sure, is the down jacket in stock?
    I guess
    maybe
    yes?
    ok wait
    thanks
    cancel
    is that right
    let me think about it
    I think so
  unsure: |
    yeah right
    good grief
    sí, por favor
    my wife said yes
    great, just great
    ok 👎
- language: en
  asked: [[B2005, address, ["12 High Street, Leeds"]]]
  plain yes: |
    yes, that's the right address
    Yes, change it
    perfect, thanks
    yes send it to 12 High Street, Leeds
  "no": |
    cancel
    ok cancel it
    leave it as it is
  other: |
    yes but flat 4
    actually send it to my office
    yes, 14 High Street
  asks: |
    yes, will it still arrive on Friday?
- language: en
  asked: [[B2005, cancel, [Down jacket]], [B2006, return, [Scarf]]]
  plain yes: |
    yes to both
    both please
    yes, all of them
  only 0: |
    yes, only B2005
    just B2005
    yes to B2005 but not B2006
    only the first one
  only 1: |
    just the scarf please
    yes, except B2005
  "no": |
    neither
  asks: |
    just one of them
- language: en
  asked: [["", forget, []]]
  plain yes: |
    yes
    Yes please
    I confirm
    yes, forget everything
  "no": |
    forget it
  asks: |
    ok
    sure
    👍
    yes, what are your opening hours?
