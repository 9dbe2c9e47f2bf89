import re

import pytest

from regulars.agent.settings import Settings
from regulars.app.channels.channel import ChannelError
from regulars.app.channels.wechat.callback import Callback
from regulars.app.channels.wechat.channel import WeChat
from regulars.text.words import HAN
from tests.conftest import files_holding, snapshot
from tests.support import wording
from tests.support.commands import regulars
from tests.support.loopback import Fault
from tests.support.photos import photo
from tests.support.shops import audit, tickets_of
from tests.support.web import as_, sign_in
from tests.support.wechat_server import ACCOUNT, WeChatServer

pytestmark = pytest.mark.slow


@pytest.fixture
def wechat():
    with WeChatServer() as server:
        yield server


@pytest.fixture
def open_site(open_web, wechat):
    def open_(**settings):
        web = open_web(**wechat.settings | settings)

        def tell(*texts, user="wm1"):
            for text in texts:
                wechat.write(text, user)
            assert wechat.call(web.base_url).status_code == 200
            web.desk.flush()
            return wechat.texts(user)

        web.tell = tell
        return web

    return open_


@pytest.fixture
def site(open_site):
    return open_site()


def code_of(site, who="xiaowang"):
    return site.post("/api/v1/links", headers=as_(who)).json()["code"]


def staff_write(site, text):
    site.desk._container.turns.reply_as_staff(tickets_of(site.desk)[0], text)
    site.desk.flush()


def test_tencent_s_own_sample_opens():
    echo = (
        "P9nAzCzyDtyTWESHep1vC5X9xho/qYX3Zpb4yKa9SKld1DsH3Iyt3tP3zNdtp+4RPcs8TgAE7OaBO+FZXvnaqQ=="
    )
    query = {"timestamp": "1409659589", "nonce": "263014780"}
    query["msg_signature"] = "5c45ff5e21c57e6ad56bac8758b79b1d9ac89fd3"
    callback = Callback(
        "QDG6eK", "jWmYm7qr5nMoAUwZRjGtBxmz3KA1tkAj3ykkR6q2B2C", "wx5823bf96d3bd56c7"
    )
    assert callback.verify_and_decrypt(query, echo) == "1616140317555161061"


def test_a_burst_gets_one_answer_and_old_or_repeated_news_none(site, wechat):
    wechat.write("前天的话", age=2 * 86400)
    assert wechat.call(site.base_url, token="another").status_code == 401
    (answer,) = site.tell("你好", "运费多少钱")
    assert "满99元包邮" in answer
    wechat.token = "renewed"
    assert (len(site.tell()), len(site.tell("谢谢")), wechat.tokens_given) == (1, 2, 2)


def test_a_sender_is_a_customer_of_their_own_until_they_link(site, wechat):
    site.desk.memory.add("xiaowang", "我对花生过敏")
    site.tell("我穿M码")
    assert wording.built_in_error("guest", "zh", unlinked=True) in site.tell("我的订单到哪了")[-1]
    assert (
        wording.built_in("recall", "zh", answers=[], disputed=False)
        in site.tell("我穿多大码", user="wm2")[-1]
    )

    code = code_of(site)
    assert wording.notice("linked", "zh") in site.tell(f"关联码 {code.lower()}")[-1]
    assert wording.notice("not_linked", "zh") in site.tell(code, user="wm2")[-1]
    assert "A1004" in site.tell("我的订单到哪了")[-1]
    assert {fact.value for fact in snapshot(site.desk, "xiaowang").facts} == {"花生", "M"}
    assert len(site.desk._container.memory.reader.owners()) == 2
    assert site.get("/api/v1/threads", headers=as_("xiaowang")).json() == []

    site.delete("/api/v1/links", headers=as_("xiaowang"))
    assert wording.built_in_error("guest", "zh", unlinked=True) in site.tell("我的订单到哪了")[-1]


@pytest.mark.parametrize("wish", ["forget", "off"])
def test_a_sender_s_wishes_follow_their_tickets_to_the_account(site, wish):
    site.tell("我要投诉，面霜让我起了疹子")
    [ticket], memory = tickets_of(site.desk), site.desk._container.memory
    if wish == "off":
        memory.forgetter.switch(ticket.owner, on=False)
    else:
        memory.forgetter.forget_everything(ticket.owner)
    assert not memory.reader.privacy("xiaowang").reason_to_exclude(ticket.opened_at)
    site.tell(code_of(site))
    assert memory.reader.privacy("xiaowang").reason_to_exclude(ticket.opened_at)
    assert memory.reader.privacy("xiaowang").off == (wish == "off")


def test_a_code_lasts_ten_minutes(open_site, clock):
    site = open_site(timed=True)
    links = site.desk.web.relay.links
    code = links.new_code("xiaowang")
    clock.skip(minutes=11)
    assert wording.notice("not_linked", "zh") in site.tell(code)[-1]
    assert links.of("xiaowang") == []


def test_a_menu_confirms_its_own_question_once(site, wechat):
    site.tell(code_of(site), "取消订单A1005")
    wechat.press(0)
    wechat.press(0)
    assert sum(wording.cancelled("A1005", "zh") in text for text in site.tell()) == 1
    assert audit(site.desk) == ["done"]


def test_a_long_reply_is_cut_between_sentences(open_site, wechat, scripted, provider):
    site = open_site(**scripted)
    site.tell(code_of(site))
    long = "这是一句比较长的话。" * 100
    provider.script(long)
    assert "".join(site.tell("说说")[1:]) == long
    assert all(text.endswith("。") for text in wechat.texts())


def test_what_is_over_the_limits_waits_for_their_next_message(open_site, wechat, clock):
    site = open_site(timed=True)
    site.tell("收到的东西是坏的")
    for n in range(5):
        staff_write(site, f"第{n}条。")
    assert wechat.texts()[-1] == "第3条。"
    sign_in(site)
    assert "第4条" in site.get("/console/outbox").text
    assert "1 message was not delivered" in site.get("/console/ticket?id=T1001").text
    assert site.tell("谢谢")[5] == "第4条。"

    clock.skip(hours=49)
    staff_write(site, "晚了。")
    assert "晚了。" not in wechat.texts()
    assert "晚了。" in site.tell("你好")


def test_a_message_that_was_accepted_and_then_lost_goes_again(site, wechat):
    (first,) = site.tell("运费多少钱")
    wechat.add(
        origin=4, event_type="msg_send_fail", fail_msgid=wechat.sent[0]["msgid"], fail_type=6
    )
    site.tell()
    assert "See the outbox" in tickets_of(site.desk)[0].notes[0]
    assert site.tell("你好")[:2] == [first, first]


def test_a_send_with_no_answer_is_repeated_and_arrives_once(open_site, wechat, clock):
    site = open_site(timed=True)
    wechat.fail("send_msg", Fault(200, {"errcode": 45009}), Fault("hang up", takes_effect=True))
    site.tell("你好")
    for _ in range(3):
        clock.skip(minutes=1)
        site.desk.flush()
    assert (len(wechat.sent), site.desk.web.relay.outbox.count_for_staff()) == (1, 0)


def test_the_transfer_follows_its_notice_and_silence_lasts_until_staff_end_it(site, wechat):
    assert wording.notice("transferred", "zh", ticket="T1001") in site.tell("转人工")[-1]
    assert wechat.states == {"wm1": 2}
    assert len(site.tell("在吗")) == 1
    wechat.add(origin=5, msgtype="text", text={"content": "在的"})
    wechat.add(origin=4, event_type="session_status_change", change_type=3)
    wechat.states["wm1"] = 4
    assert (len(site.tell()), tickets_of(site.desk)) == (1, [])
    assert len(site.tell("运费多少钱")) == 2


def test_a_photo_goes_to_staff_and_a_voice_message_is_not_passed_over(site, wechat):
    wechat.show(photo())
    assert "T1001" in site.tell("你看")[-1]
    wechat.speak()
    assert wording.notice("not_read", "zh") in site.tell()[-1]


def test_a_turn_that_keeps_failing_goes_to_staff(open_site, wechat, clock, monkeypatch):
    site = open_site(timed=True)
    monkeypatch.setattr(site.desk._container.turns, "take_once", lambda _: 1 / 0)
    site.tell("运费多少钱")
    for _ in range(3):
        site.desk.flush()
    assert "运费多少钱" in tickets_of(site.desk)[0].notes[0]
    assert (len(wechat.sent), wechat.states) == (1, {"wm1": 2})


@pytest.mark.parametrize("encrypt", [True, False])
def test_the_queues_are_sealed_and_erasure_reaches_them(open_site, wechat, home, encrypt):
    site = open_site(encrypt=encrypt)
    site.tell(code_of(site), user="wmQuixote")
    wechat.fail("send_msg", Fault(200, {"errcode": 95018}))
    site.tell("我喜欢云雾茶", user="wmQuixote")
    wechat.write("还有冻顶乌龙", "wmQuixote")
    relay = site.desk.web.relay
    relay.pull(relay.channels["wechat"])
    words = ("云雾茶", "冻顶乌龙", "wmQuixote")
    assert bool(files_holding(home, *words)) != encrypt
    site.desk.erase("xiaowang")
    assert (files_holding(home, *words), relay.links.of("xiaowang")) == ([], [])
    assert len(site.tell(user="wmQuixote")) == 1


def test_the_doctor_tries_it(wechat):
    settings = {f"REGULARS_{name.upper()}": value for name, value in wechat.settings.items()}
    settings["REGULARS_EMBEDDINGS"] = "none"
    assert "ok    wechat" in regulars("doctor", **settings).stdout
    wrong = regulars("doctor", **settings | {"REGULARS_WECHAT_SECRET": "no"})
    assert (wrong.returncode, "check REGULARS_WECHAT_SECRET" in wrong.stdout) == (1, True)
    assert "needs REGULARS_WECHAT_SECRET" in regulars("doctor", REGULARS_WECHAT_CORP_ID="w").stdout


def test_a_request_beside_a_code_is_answered(site):
    assert "A1005" in site.tell(f"{code_of(site)} 取消订单A1005")[-1]


def test_staff_keep_the_conversation_across_a_link(open_site):
    site = open_site(wechat_transfer=False)
    site.tell("转人工")
    sent = len(site.tell(code_of(site)))
    assert len(site.tell("什么时候发")) == sent
    story = site.desk._container.messenger.ticket_transcript(tickets_of(site.desk)[0])
    assert (story[0].text, story[-1].text) == ("转人工", "什么时候发")


def test_staff_s_answer_goes_to_the_channel_while_it_is_the_customer_s(site, wechat):
    site.tell(code_of(site))
    wechat.show(photo())
    site.tell()
    site.desk.chat("运费多少钱", customer_id="xiaowang", thread_id="web")
    staff_write(site, "给您补发")
    assert "给您补发" in wechat.texts()[-1]

    site.tell(code_of(site, "alice"))
    staff_write(site, "已经寄出")
    assert "已经寄出" not in wechat.texts()[-1]
    assert site.desk._container.memory.reader.transcript("xiaowang", "web")[-1].text == "已经寄出"


def test_nine_photos_get_one_answer_and_all_are_kept(site, wechat):
    site.tell(code_of(site))
    for _ in range(9):
        wechat.show(photo())
    assert (len(site.tell()), len(tickets_of(site.desk))) == (2, 1)
    assert len(site.desk.memory.export("xiaowang")["photos"]) == 9


def test_after_a_transfer_the_console_warns_keeps_photos_and_closes_with_it(site, wechat):
    site.tell("转人工")
    wechat.show(photo())
    site.tell()
    (ticket,) = tickets_of(site.desk)
    site.desk.web.ticket_actions.remark(ticket, "A regular.", "staff")
    sign_in(site)
    page = site.get("/console/ticket", params={"id": ticket.id}).text
    assert ("Answer there" in page, "<img" in page) == (True, True)
    wechat.add(origin=4, event_type="session_status_change", change_type=3)
    site.tell()
    assert tickets_of(site.desk) == []


@pytest.mark.parametrize("order", ["yes voice", "voice yes", "press voice", "voice press", "menu"])
def test_a_yes_beside_a_voice_message_or_on_another_menu_is_asked_again(site, wechat, order):
    site.tell(code_of(site), "取消订单A1005")
    steps = {
        "yes": lambda: wechat.write("确认"),
        "voice": wechat.speak,
        "press": lambda: wechat.press(0),
        "menu": lambda: wechat.write("确认", menu_id="survey-1"),
    }
    for name in order.split():
        steps[name]()
    assert wording.asked_again("zh") in "".join(site.tell())
    assert audit(site.desk) == ["asked"]
    wechat.press(0)
    site.tell()
    assert audit(site.desk) == ["done"]


def test_a_yes_after_staff_s_picture_confirms_nothing(site, wechat):
    site.tell(code_of(site), "取消订单A1005")
    wechat.add(origin=5, msgtype="image", image={"media_id": "coupon"})
    site.tell("确认")
    assert audit(site.desk) == ["declined"]


def test_a_yes_that_was_written_before_the_question_is_asked_again(site, wechat, monkeypatch):
    site.tell(code_of(site))
    relay, is_with_staff = site.desk.web.relay, WeChat.is_with_staff

    def write_meanwhile(channel, route):
        monkeypatch.setattr(WeChat, "is_with_staff", is_with_staff)
        wechat.write("确认")
        relay.pull(channel)
        return False

    monkeypatch.setattr(WeChat, "is_with_staff", write_meanwhile)
    assert wording.asked_again("zh") in site.tell("取消订单A1005")[-1]
    assert audit(site.desk) == ["asked"]


def test_customers_are_answered_in_chinese_unless_they_write_otherwise(site):
    assert re.search(f"[{HAN}]", site.tell("70001")[-1])
    assert not re.search(f"[{HAN}]", site.tell("What is your return policy?", user="wm2")[-1])


def channel_for(wechat, **settings):
    return WeChat(Settings.load(**wechat.settings | settings))


def polled(channel, state):
    return [arrival.text for batch in channel.pull(state, None) for arrival in batch]


def test_too_many_calls_at_once_is_passing(open_site, wechat, clock):
    site = open_site(timed=True)
    wechat.fail("send_msg", Fault(200, {"errcode": 45033}))
    site.tell("你好")
    clock.skip(minutes=1)
    site.desk.flush()
    assert (len(wechat.sent), site.desk.web.relay.outbox.count_for_staff()) == (1, 0)


@pytest.mark.parametrize("code", [48007, 95003, 95004, 95011, 95012, 95017])
def test_an_error_of_the_set_up_has_its_own_advice(wechat, code):
    wechat.fail("accounts", Fault(200, {"errcode": code}))
    with pytest.raises(ChannelError, match=str(code)) as failure:
        channel_for(wechat).check()
    assert wording.said("error.outbox.wechat.unknown") not in str(failure.value)


def test_a_token_that_is_called_invalid_is_renewed(wechat):
    channel = channel_for(wechat)
    channel.check()
    wechat.token, wechat.stale_token_code = "renewed", 40001
    assert (bool(channel.check()), wechat.tokens_given) == (True, 2)


def test_its_check_needs_a_managed_account_with_staff(wechat):
    wechat.accounts = {f"other{n}": False for n in range(100)}
    with pytest.raises(ChannelError, match="manages no account"):
        channel_for(wechat).check()
    wechat.accounts[ACCOUNT], wechat.staff = True, []
    with pytest.raises(ChannelError, match=f"客服 {ACCOUNT} has no staff"):
        channel_for(wechat).check()
    assert channel_for(wechat, wechat_transfer=False).check().endswith(f"客服 {ACCOUNT}")


def test_the_poll_needs_no_callback_and_goes_on_past_a_failing_account(wechat):
    wechat.accounts = {"broken": True, "foreign": False, ACCOUNT: True}
    wechat.fail("sync_msg", Fault(200, {"errcode": 95004}))
    wechat.write("在吗")
    channel, state = channel_for(wechat), {"cursors": {"deleted": "7"}}
    assert polled(channel, state) == ["在吗"]
    assert set(state["cursors"]) == {"broken", ACCOUNT}
    wechat.fail("accounts", Fault(200, {"errcode": 45009}))
    wechat.write("还在吗")
    assert polled(channel, state) == ["还在吗"]


def test_an_account_that_is_given_to_the_app_later_brings_no_old_messages(wechat):
    wechat.accounts = {ACCOUNT: False}
    channel, state = channel_for(wechat), {"since": 0}
    assert polled(channel, state) == []
    wechat.write("昨天已经答复的问题", age=86400)
    wechat.write("在吗")
    wechat.accounts[ACCOUNT] = True
    assert polled(channel, state) == ["在吗"]


def test_an_order_s_card_is_answered_from_that_order(site, wechat):
    site.tell(code_of(site))
    card = {
        "order_id": "A1004",
        "product_titles": "保温杯",
        "price_wording": "¥89",
        "state": "已取消",
    }
    wechat.add(msgtype="channels_shop_order", channels_shop_order=card)
    _, answer = site.tell()
    assert set(re.findall(r"A100\d", answer)) == {"A1004"}
    assert (audit(site.desk), tickets_of(site.desk)) == ([], [])


@pytest.mark.parametrize(
    ("kind", "card"),
    [
        ("channels_shop_product", {"title": "保温杯"}),
        ("link", {"title": "保温杯", "desc": "五百毫升", "url": "https://shop.example/cup"}),
        ("miniprogram", {"title": "保温杯"}),
        ("location", {"name": "西湖文化广场", "address": "杭州市中山北路"}),
    ],
)
def test_a_card_is_read_as_its_text(wechat, kind, card):
    wechat.add(msgtype=kind, **{kind: card})
    (text,) = polled(channel_for(wechat), {})
    assert [value for value in card.values() if value not in text] == []


def test_a_card_is_neither_a_yes_nor_a_fact_about_its_sender(site, wechat):
    site.tell(code_of(site), "取消订单A1005")
    for title in ("确认", "我对芒果过敏"):
        wechat.add(msgtype="link", link={"title": title})
        site.tell()
    assert "done" not in audit(site.desk)
    assert [fact.text for fact in snapshot(site.desk, "xiaowang").facts] == []


@pytest.mark.parametrize("is_answered", [True, False])
def test_a_session_that_lapses_is_noticed(open_site, wechat, clock, is_answered):
    site = open_site(timed=True)
    site.tell("转人工")
    if is_answered:
        wechat.add(origin=5, msgtype="text", text={"content": "已经为您处理"})
        site.tell()
    for state in (2, 4):
        assert site.desk.web.relay.was_handed_over(tickets_of(site.desk)[0])
        wechat.states["wm1"] = state
        clock.skip(minutes=11)
        site.desk.flush()
    left = [
        (ticket.notes[-1], site.desk.web.relay.was_handed_over(ticket))
        for ticket in tickets_of(site.desk)
    ]
    assert left == ([] if is_answered else [(wording.said("ticket.session_lapsed"), False)])


def test_nobody_is_put_in_a_queue_that_has_no_staff(site, wechat):
    wechat.staff = []
    site.tell("转人工")
    (unsent,) = site.desk.web.relay.outbox.for_staff(0, 9)
    assert (wechat.states, unsent.why) == ({"wm1": 0}, wording.said("error.outbox.wechat.no_staff"))
    assert tickets_of(site.desk)[0].holds_thread
