import time
from email import message_from_bytes, policy

import pytest

from regulars.agent.settings import Settings
from regulars.app.channels import open_channel
from regulars.app.channels.channel import ChannelError
from regulars.app.channels.email.headers import automatic_kind, is_proven
from regulars.app.channels.email.quotes import sections_of
from tests.conftest import snapshot
from tests.support import wording
from tests.support.mail_servers import ADDRESS, ANN, PASSED, letter
from tests.support.photos import photo
from tests.support.shops import audit, tickets_of
from tests.support.web import sign_in


def own_words(message):
    return sections_of(message).words


@pytest.mark.slow
def test_a_proven_writer_is_answered_in_their_thread_and_can_confirm(open_mailbox, mail):
    mail.deliver(letter("This was here before."))
    site = open_mailbox()
    first = letter("Please cancel order 70001.", "Café", Reply_To="thief@evil.example")
    site.get_mail(first, first)
    (asked,) = mail.sent
    assert (asked.recipients, asked["Subject"]) == ([ANN], "Re: Café")
    assert (asked["In-Reply-To"], asked["Auto-Submitted"]) == (first["Message-ID"], "auto-replied")
    assert b"=?" not in asked.raw.partition(b"Message-ID")[2].partition(b"\r\n\r\n")[0]

    quoting = "yes\n\nOn 1 Dec 2026, Shop wrote:\n> I'm allergic to kiwi"
    assert wording.cancelled() in site.get_mail(letter(quoting, "Re: Café", asked))[-1]
    assert (audit(site.desk), snapshot(site.desk, ANN).facts) == (["done"], [])
    with mail.imap() as imap:
        imap.select("INBOX")
        assert imap.search(None, "SEEN")[1] == [b""]


@pytest.mark.slow
def test_an_unproven_writer_is_a_guest_even_in_a_proven_thread(open_mailbox, mail):
    site = open_mailbox()
    site.get_mail(letter("I'm allergic to kiwi. Please cancel order 70001."))
    for text in ("yes", "what am I allergic to?", "show order 70001"):
        answer = site.get_mail(letter(text, answering=mail.sent[0], proof=None))[-1]
        assert not any(word in answer for word in ("kiwi", "Teapot", "cancelled"))
    assert audit(site.desk) == ["asked"]
    site.desk.erase(ANN)
    assert site.desk._container.conversations.newest_first() == []


@pytest.mark.slow
def test_no_loop_outlasts_ten_replies(open_mailbox):
    site = open_mailbox()
    assert (
        site.get_mail(letter("Away", Auto_Submitted="auto-replied"), letter("Hi", From=ADDRESS))
        == []
    )
    assert len(site.get_mail(*(letter(f"Hello {n}", proof=None) for n in range(12)))) == 10
    assert len(tickets_of(site.desk)) == 2
    assert site.passed_over() == {"auto_reply": 1, "own": 1, "too_many": 2}


@pytest.mark.slow
def test_a_mailbox_that_is_numbered_anew_repeats_and_loses_nothing(open_mailbox, mail):
    mail.deliver(letter("This was here before."))
    time.sleep(1.1)
    site = open_mailbox()
    site.get_mail(letter("hello"))
    mail.deliver(letter("thanks"))
    mail.renumber()
    assert len(site.get_mail()) == 2


@pytest.mark.slow
def test_a_deferred_reply_is_tried_again_and_a_refused_one_is_shown(open_mailbox, mail, clock):
    site = open_mailbox(timed=True)
    mail.refusals += ["451 Try later"]
    with_photo = letter("It broke")
    with_photo.add_attachment(photo(), "image", "jpeg", filename="a.jpg")
    assert site.get_mail(with_photo) == []
    clock.skip(minutes=1)
    assert wording.notice("photo", ticket="T1001") in site.get_mail()[0]
    mail.refusals += ["550 No"]
    site.get_mail(letter("hello"))
    sign_in(site)
    assert "answered 550" in site.get("/console/outbox").text


@pytest.mark.slow
def test_with_approval_nothing_leaves_until_staff_say_so(open_mailbox, mail):
    site = open_mailbox(email_approve=True)
    form, outbox = sign_in(site), site.desk.web.relay.outbox
    assert site.get_mail(letter("hello"), letter("Please cancel order 70001.")) == []
    for one in outbox.for_staff(0, 9):
        text = "Why, if we may ask." if one.message.buttons else one.message.text
        site.post(
            "/console/outbox", data=form | {"action": "send", "message": one.id, "text": text}
        )
    sent = site.get_mail()
    assert (len(sent), any("Why, if" in text for text in sent)) == (2, True)
    assert audit(site.desk) == ["declined"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("wrong", "cause"),
    [({"email_ca_file": None}, "not trusted"), ({"email_password": "x"}, "login")],
)
def test_its_check_tells_a_bad_certificate_from_a_bad_password(mail, wrong, cause):
    assert "can read and send" in open_channel("email", Settings.load(**mail.settings)).check()
    channel = open_channel("email", Settings.load(**mail.settings | wrong))
    with pytest.raises(ChannelError, match=cause):
        channel.check()
    with pytest.raises(ChannelError, match=cause), channel._servers.outgoing():
        pass


@pytest.mark.parametrize(
    ("subtype", "history"),
    [
        ("plain", "\nOn Tue, 1 Dec 2026 at 09:00, Shop <\nhelp@shop.example> wrote:\nold"),
        ("plain", "\n\nBest regards,\nAnn Moss"),
        ("plain", "\n谢谢\n小王\n> old"),
        ("plain", "\n> old\n>> older"),
        ("plain", "\n在 2026年12月1日，店铺 写道：\n\nold"),
        ("plain", "\n------------------ 原始邮件 ------------------\nold"),
        ("plain", "\nFrom: Shop\nSent: Tuesday\nTo: Ann\n\nold"),
        ("plain", "\n发件人：店铺\n发送时间：昨天\nold"),
        ("plain", "\n\nSent from my iPhone"),
        ("plain", "\n-- \nAnn, old street 1"),
        (
            "html",
            '<div class="gmail_quote">On Tuesday, Shop wrote:<blockquote>old</blockquote></div>',
        ),
        ("html", '<hr><div id="divRplyFwdMsg">From: Shop</div><div>old</div>'),
    ],
)
def test_quoted_history_is_left_out(subtype, history):
    assert (
        own_words(letter(f"From: my side, yes{history}", subtype=subtype)) == "From: my side, yes"
    )


def test_an_answer_between_quoted_lines_is_kept_and_gb2312_is_read_as_its_superset():
    assert own_words(letter("On 1 Dec, Shop wrote:\n> Size?\nM\n> Colour?\nRed")) == "M\nRed"
    raw = b"Content-Type: text/plain; charset=gb2312\n\n" + "我叫王喆".encode("gb18030")
    assert own_words(message_from_bytes(raw, policy=policy.default)) == "我叫王喆"


@pytest.mark.parametrize(
    ("header", "proves"),
    [
        (PASSED, True),
        ("mx.shop.example; dkim=pass (2048-bit key) header.d=mail.example", True),
        ("mx.evil.example; dmarc=pass header.from=mail.example", False),
        ("mx.shop.example; spf=pass smtp.mailfrom=mail.example", False),
        ("mx.shop.example; dkim=pass header.d=evil.example", False),
        (
            'mx.shop.example; spf=fail smtp.mailfrom="; dmarc=pass header.from=mail.example "@x',
            False,
        ),
    ],
)
def test_only_our_own_server_s_verdict_on_that_domain_is_proof(header, proves):
    message = letter("hi", proof=header)
    message.set_raw("Authentication-Results", PASSED)  # the sender's own, further down
    assert is_proven(message, ANN, "mx.shop.example") == proves


@pytest.mark.parametrize(
    ("header", "kind"),
    [
        ({"Precedence": "bulk"}, "list"),
        ({"List_Id": "<a.b>"}, "list"),
        ({"Return_Path": "<>"}, "bounce"),
        ({"X_Autoreply": "yes"}, "auto_reply"),
        ({"Auto_Submitted": "auto-generated"}, "notice"),
        ({"Auto_Submitted": "no"}, None),
        ({"Precedence": "list", "List_Id": "Help <help.shop.example>"}, None),
        ({"List_Id": "<help.shop.example>", "List_Post": "<mailto:tea@club.example>"}, "list"),
    ],
)
def test_a_machine_s_mail_is_known(header, kind):
    assert automatic_kind(letter("hi", **header), [ADDRESS]) == kind


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Yes please.\n\nAnn", "Yes please."),
        ("Yes\n\nThanks, Ann", "Yes"),
        ("Yes\n\nAnn Moss\nHead of Tea | Moss & Co\n+44 20 7946 0000", "Yes"),
        ("确认\n\n------&nbsp;原始邮件&nbsp;------\n旧的", "确认"),
        ("确认\n\n| |\nAnn\n|\n|\nann@mail.example\n|\n\n---- 回复的原邮件 ----", "确认"),
        ("确认\n\n发自我的华为手机", "确认"),
        ("Yes\nAnn\nP.S. only the blue one", None),
        ("Yes\nTomorrow", None),
        ("Send it here instead\nAnn Moss\n4 Mill Lane", None),
        ("2026年11月买的，想退。\n详情页写道：\n七天无理由。\n请办理", None),
        ("Hi,\nOn 3 May your colleague wrote:\nWe will refund you\nIt has not come", None),
        ("Change my address.\nFrom: 1 Old Road\nTo: 4 Mill Lane\nOrder 70001", None),
        ("Hello\nSent from the wrong depot again!\nFix it", None),
        ("你好\n来自我的同事的推荐\n想买茶", None),
    ],
)
def test_a_signature_under_a_yes_is_cut_and_the_writer_s_own_words_never(text, kept):
    assert own_words(letter(text)) == (kept or text)


@pytest.mark.slow
def test_a_logo_is_no_photo_and_an_unread_file_goes_to_staff(open_mailbox, mail):
    site = open_mailbox()
    request, logo = letter("Please cancel order 70001."), photo((600, 120))
    request.add_related(logo, "image", "jpeg")
    site.get_mail(request)
    yes = letter("Yes\n\nAnn", answering=mail.sent[0])
    yes.add_related(logo, "image", "jpeg")
    assert (wording.cancelled() in site.get_mail(yes)[-1], tickets_of(site.desk)) == (True, [])
    with_file = letter("")
    with_file.add_attachment(b"%PDF-1.4", "application", "pdf", filename="receipt.pdf")
    assert site.get_mail(with_file)[-1].count(tickets_of(site.desk)[0].id) == 1


@pytest.mark.slow
def test_a_proven_address_brings_all_that_it_said_to_the_account(open_mailbox, mail):
    site, jo = open_mailbox(), {"From": "jo@mail.example"}
    site.get_mail(letter("I am allergic to kiwi. My mug arrived broken.", **jo))
    code = site.desk.web.relay.links.new_code("jo")
    site.get_mail(letter(code, answering=mail.sent[0], **jo))
    (ticket,) = tickets_of(site.desk)
    assert (ticket.owner, len(site.desk.memory.facts("jo")) > 0) == ("jo", True)
    site.desk._container.turns.reply_as_staff(ticket, "A new one is on its way.")
    assert "on its way" in site.get_mail()[-1]


@pytest.mark.slow
def test_a_buyer_s_address_is_not_merged_into_another_account(open_mailbox, mail):
    site = open_mailbox()
    site.get_mail(letter("I am allergic to kiwi."))
    site.get_mail(letter(site.desk.web.relay.links.new_code("jo")))
    assert [len(site.desk.memory.facts(who)) for who in (ANN, "jo")] == [1, 0]


@pytest.mark.slow
def test_a_question_that_awaits_approval_outlasts_another_mail(open_mailbox, mail):
    site = open_mailbox(email_approve=True)
    relay, first = site.desk.web.relay, letter("Please cancel order 70001.")
    site.get_mail(first)
    site.get_mail(letter("yes", answering=first))
    (draft,) = relay.outbox.for_staff(0, 9)
    assert (audit(site.desk), len(tickets_of(site.desk))) == (["asked"], 1)
    relay.release(draft.id, "Shall we cancel it?", "staff")
    site.get_mail()
    site.get_mail(letter("yes", answering=mail.sent[0]))
    assert tickets_of(site.desk)[0].notes[-1] == wording.said("ticket.answer", message="yes")
