"""Which mails confirm a change, and which leave it to be asked again."""

import base64
import textwrap
from email.message import MIMEPart

import pytest

from tests.conftest import snapshot
from tests.support.mail_servers import ADDRESS, ANN, letter
from tests.support.photos import photo
from tests.support.shops import audit, tickets_of

pytestmark = pytest.mark.slow

REQUEST = "Please cancel order 70001."
CONDITION = "as long as the voucher comes back to me"
OUTLOOK = f"________________________________\nFrom: Shop <{ADDRESS}>\nSent: Friday\nTo: Ann\n\n"
GMAIL = f'<div class="gmail_quote"><div class="gmail_attr">Op vr schreef {ADDRESS}:</div>'
PDF = (b"%PDF-1.7", "application", "pdf")
WROTE = f"On Fri, 4 Dec 2026 at 09:00, Shop <{ADDRESS}> wrote:"
BANNER = "WARNING: This message came from outside\nyour organization.\n"
STRIP, LOGO = photo((700, 90)), photo((320, 320))


def in_parts(message, *parts):
    """The mail with more parts below its text, all inline, as Apple's Mail sends them."""
    message.make_mixed()
    for content in parts:
        part = MIMEPart()
        part.set_content(*([content] if isinstance(content, str) else content))
        message.attach(part)
    return message


def damaged(message):
    part = in_parts(message, "lost").get_payload()[-1]
    part.replace_header("Content-Transfer-Encoding", "base64")
    part.set_payload("*%$#")
    return message


def with_a_mail(message):
    message.add_attachment(letter("Keep my order after all."))
    return message


def with_html(message, html):
    message.add_alternative(html, subtype="html")
    return message


def marked(asked):
    return textwrap.indent("\n".join(textwrap.wrap(asked.get_content(), 40)), "> ")


@pytest.fixture
def site(open_mailbox):
    return open_mailbox()


@pytest.fixture
def ask(site, mail):
    def ask_(request=REQUEST):
        site.get_mail(letter(request, "My teapot"))
        return mail.sent[-1]

    return ask_


def answer(asked, text, subject="Re: My teapot", **more):
    wrapped = "\n".join(textwrap.wrap(asked.get_content(), 31))
    return letter(text.format(question=wrapped), subject, asked, **more)


NOT_BARE = {
    "an inline file": lambda q: in_parts(answer(q, "Yes"), PDF),
    "a damaged part": lambda q: damaged(answer(q, "Yes")),
    "an attached mail": lambda q: with_a_mail(answer(q, "Yes")),
    "a forward": lambda q: answer(q, "Yes", "Fwd: My teapot"),
    "too long": lambda q: answer(q, "Yes" + "\n" * 200_000 + CONDITION),
    "a new subject": lambda q: answer(q, "Yes", f"Re: My teapot, {CONDITION}"),
    "under a signature": lambda q: answer(q, f"Yes\n-- \nAnn\n{CONDITION}"),
    "under a name": lambda q: answer(q, "Yes\n\nAnn\nStore credit preferred"),
    "under the history": lambda q: answer(q, f"Yes\n{OUTLOOK}{{question}}\nNo"),
    "like headers": lambda q: answer(q, "Yes\nFrom: the old card\nSent: Friday\nTo: the new one"),
    "between quotes": lambda q: answer(
        q, f"Yes{GMAIL}<blockquote>{{question}}</blockquote>{CONDITION}</div>", subtype="html"
    ),
    "in a signature's box": lambda q: answer(
        q, f'Yes<div class="gmail_signature">Ann<br>{CONDITION}</div>', subtype="html"
    ),
    "like a title": lambda q: answer(q, "Yes\n\nAnn\nProvided Postage Is Repaid"),
    "like a name": lambda q: answer(q, "Yes\nCheers\nScrap That"),
    "like a Chinese name": lambda q: answer(q, "确认\n祝好\n再想想"),
    "a word of our question": lambda q: answer(q, "Yes\n-- \nno"),
    "an emoji": lambda q: answer(q, "Yes\n-- \n🛑"),
    "within a footer": lambda q: answer(q, "确认\n发自我的手机且慢"),
    "under the headers": lambda q: answer(q, f"Yes\n{OUTLOOK}Note: {CONDITION}\n{{question}}"),
    "within the quote": lambda q: answer(q, f"Yes\n\n{WROTE}\n{marked(q)} {CONDITION}"),
    "marked as a quote": lambda q: answer(q, f"Yes\n>> {CONDITION}\n\n{WROTE}\n{marked(q)}"),
    "indented": lambda q: answer(q, f"Yes<blockquote>{CONDITION}</blockquote>", subtype="html"),
    "in the HTML alone": lambda q: with_html(answer(q, "Yes"), f"<p>Yes</p>{CONDITION}"),
    "a tag that says something": lambda q: answer(q, "Yes", "[HOLD] Re: My teapot"),
    "a low image": lambda q: in_parts(answer(q, "Yes"), (STRIP, "image", "jpeg")),
    "an image in the HTML": lambda q: answer(
        q,
        f'Yes<img src="data:image/jpeg;base64,{base64.b64encode(STRIP).decode()}">',
        subtype="html",
    ),
    "to staff's own mail": lambda q: answer(
        q, "Yes", In_Reply_To="<tom.1@shop.example>", References=q["Message-ID"]
    ),
}


@pytest.mark.parametrize("case", NOT_BARE)
def test_a_yes_that_is_not_all_of_the_mail_is_asked_again_and_staff_hear(site, mail, ask, case):
    said = site.get_mail(NOT_BARE[case](ask()))
    assert (audit(site.desk), len(tickets_of(site.desk))) == (["asked"], 1)
    assert "70001" in said[-1]
    site.get_mail(letter("Yes", mail.sent[-1]["Subject"], mail.sent[-1]))
    assert audit(site.desk) == ["done"]


def test_a_condition_under_a_device_s_footer_is_read_and_confirms_nothing(site, ask):
    site.get_mail(answer(ask(), "确认\n\n发自我的iPhone\n款项退到新卡上"))
    assert audit(site.desk) == ["asked"]
    assert "确认\n款项退到新卡上" in [turn.text for turn in snapshot(site.desk, ANN).turns]


@pytest.mark.parametrize(
    ("later", "outcome"),
    [(["<new@relay.example>"], "done"), (["<new@relay.example>", "<tom@shop.example>"], "asked")],
)
def test_a_yes_finds_its_question_though_the_server_replaced_its_id(site, ask, later, outcome):
    asked = ask()
    references = " ".join([*asked["References"].split(), *later])
    site.get_mail(answer(asked, "Yes", In_Reply_To=later[-1], References=references))
    assert audit(site.desk) == [outcome]


@pytest.mark.parametrize(
    ("text", "more"),
    [
        (f"Yes\n\nSent from my iPhone\n{OUTLOOK}{{question}}", {}),
        (f"Yes\n\nOn 4 Dec 2026 09:00, Shop <{ADDRESS}> wrote:\n{{question}}", {}),
        ("确认\n\n------ 原始邮件 ------\n发件人: 店铺;\n发送时间: 周五\n\n{question}", {}),
        ("Yes\n\nKind regards,\nAnn Moss", {"From": "Ann Moss <ann@mail.example>"}),
        (f"Yes\n\nSent via Proton Mail for Android\n{OUTLOOK}{BANNER}{{question}}", {}),
        (
            "确认\n| |\nAnn\n|\nann@mail.example\n|\n---- 回复的原邮件 ----\n| 发件人 | 店铺 |\n"
            "| 日期 | 周五 |\n| 抄送至 | |\n| 主题 | Re: My teapot |\n{question}",
            {"subject": "答复：【外部邮件】Re: My teapot"},
        ),
        ("Yes", {"subject": "R: RES: [External Sender] Re: My teapot"}),
        ("Yes\n-- \nAnn\nann@mail.example", {"subject": "SV: [EXTERNAL] RE: My teapot"}),
        (f"Yes{GMAIL}<blockquote>{{question}}</blockquote></div>", {"subtype": "html"}),
        (
            '<p>Yes</p><div id="divRplyFwdMsg"><b>From:</b> Shop<br><b>Sent:</b> Friday</div>'
            "<div>{question}</div>",
            {"subtype": "html"},
        ),
    ],
)
def test_a_plain_yes_above_our_own_question_confirms(site, ask, text, more):
    site.get_mail(answer(ask(), text, **more))
    assert (audit(site.desk), tickets_of(site.desk)) == (["done"], [])


@pytest.mark.parametrize(
    "footer",
    [
        "To unsubscribe from this group and stop receiving emails from it, send an email to"
        " help+unsubscribe@shop.example.",
        '-- \nYou received this message because you are subscribed to the Google Groups "Help"\n'
        "group.\nTo view this discussion visit https://groups.google.com/d/msgid/help/{id}.",
        "-- \nDiese Diskussion finden Sie unter https://groups.google.com/d/msgid/help/{id}.",
    ],
)
def test_a_group_s_footer_is_no_condition(site, ask, footer):
    asked = ask(f"{REQUEST}\n\n{footer.format(id='CAx')}")
    site.get_mail(answer(asked, f"Yes\n\n{footer.format(id='CAy')}"))
    assert (audit(site.desk), tickets_of(site.desk)) == (["done"], [])


def test_a_yes_confirms_in_plain_text_and_html_together(site, ask):
    asked = ask("Change the address of order 70001 to 12 Alder Road, Leeds LS1 4AB, 07700 900123")
    lines = asked.get_content().replace("\n", "<br>")
    html = f'<div>Yes</div>{GMAIL}<blockquote class="gmail_quote">{lines}</blockquote></div>'
    site.get_mail(with_html(answer(asked, f"Yes\n\n{WROTE}\n{marked(asked)}"), html))
    assert (audit(site.desk), tickets_of(site.desk)) == (["done"], [])


@pytest.mark.parametrize(
    "signature",
    [
        "\n-- \nThis mail is meant only for you. If it is not, please delete it.",
        "\n\nKind regards,\nAnn Moss\nHead of Tea | Moss & Co\n+44 20 7946 0000",
        "\n\nAnn\nI work on Mondays only",
    ],
)
def test_the_signature_that_stood_under_the_request_is_no_new_word(site, ask, signature):
    site.get_mail(answer(ask(REQUEST + signature), "Yes" + signature))
    assert (audit(site.desk), tickets_of(site.desk)) == (["done"], [])


WITH_EVERY_YES = {
    "Typed with thumbs": lambda q: answer(q, "Yes\n-- \nTyped with thumbs"),
    "Posted by Pigeon": lambda q: answer(q, "Yes\n\nPosted by Pigeon"),
    "Scanned by Moss": lambda q: answer(q, f"Yes\n{OUTLOOK}Scanned by Moss IT\n{{question}}"),
    "[MOSS]": lambda q: answer(q, "Yes", f"Re: [MOSS] {q['Subject']}"),
    "text/vcard": lambda q: in_parts(answer(q, "Yes"), (b"BEGIN:VCARD", "text", "vcard")),
    "image/jpeg": lambda q: in_parts(answer(q, "Yes"), (LOGO, "image", "jpeg")),
}


@pytest.mark.parametrize("quote", WITH_EVERY_YES)
def test_what_comes_with_every_yes_is_quoted_once_and_then_usual(site, mail, ask, quote):
    _, again = site.get_mail(WITH_EVERY_YES[quote](ask()))
    assert all(words in again for words in (quote, "part of this change", "70001"))
    assert audit(site.desk) == ["asked"]
    site.get_mail(WITH_EVERY_YES[quote](mail.sent[-1]))
    assert audit(site.desk) == ["done"]


@pytest.mark.parametrize(
    "text",
    [
        f"Yes\n-- \n{CONDITION}",
        f"Yes\n{CONDITION}",
        "Yes\nFrom: old card\nTo: new card\nDate: Friday",
    ],
)
def test_a_repeated_condition_confirms_only_in_answer_to_the_mail_that_quoted_it(site, ask, text):
    asked = ask()
    for _ in "12":
        site.get_mail(answer(asked, text))
    assert "done" not in audit(site.desk)


def test_a_line_of_the_request_under_a_yes_is_quoted_before_it_is_usual(site, ask):
    said = site.get_mail(answer(ask(f"{REQUEST}\nMoss & Co, Leeds"), "Yes\nMoss & Co, Leeds"))
    assert (audit(site.desk), "Moss & Co" in said[-1]) == (["asked"], True)


def test_other_words_are_new_although_the_last_were_quoted(site, mail, ask):
    site.get_mail(answer(ask(), "Yes\n-- \nRefund 10 at least"))
    site.get_mail(answer(mail.sent[-1], "Yes\n-- \nRefund 12 at least"))
    assert audit(site.desk) == ["asked"]
    assert "Refund 12" in tickets_of(site.desk)[0].notes[-1]


@pytest.mark.parametrize("between", [PDF, (photo((400, 300)), "image", "jpeg")])
def test_the_text_on_both_sides_of_a_file_is_read_in_order(site, ask, between):
    site.get_mail(in_parts(answer(ask(), "Yes"), between, CONDITION))
    (thread,) = site.desk._container.conversations.newest_first()
    turns = site.desk._container.memory.reader.transcript(thread.owner, thread.id)
    assert [turn.text for turn in turns if turn.role == "user"][-1].startswith(f"Yes\n{CONDITION}")
    assert ("done" in audit(site.desk), len(tickets_of(site.desk))) == (False, 1)


def test_a_yes_to_an_older_question_does_not_confirm_the_newer(site, mail, ask):
    older = ask("Change the address of order 70001 to 12 Alder Road, Leeds LS1 4AB")
    site.get_mail(answer(older, f"No. {REQUEST}"))
    assert "cancel" in site.get_mail(answer(older, "Yes"))[-1]
    assert "done" not in audit(site.desk)
    site.get_mail(answer(mail.sent[-2], "Yes"))
    assert "done" in audit(site.desk)


def test_a_no_with_a_file_is_still_a_no(site, ask):
    site.get_mail(in_parts(answer(ask(), "No"), PDF))
    assert audit(site.desk) == ["declined"]
