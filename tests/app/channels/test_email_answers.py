"""Which mails confirm a change, and which leave it to be asked again."""

import textwrap
from email.message import MIMEPart

import pytest

from tests.support.mail_servers import ADDRESS, letter
from tests.support.photos import photo
from tests.support.shops import audit, tickets_of

pytestmark = pytest.mark.slow

REQUEST = "Please cancel order 70001."
CONDITION = "as long as the voucher comes back to me"
OUTLOOK = f"________________________________\nFrom: Shop <{ADDRESS}>\nSent: Friday\nTo: Ann\n\n"
GMAIL = f'<div class="gmail_quote"><div class="gmail_attr">Op vr schreef {ADDRESS}:</div>'
PDF = (b"%PDF-1.7", "application", "pdf")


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
    "under a footer": lambda q: answer(q, "确认\n\n发自我的iPhone\n款项退到新卡上"),
    "under the history": lambda q: answer(q, f"Yes\n{OUTLOOK}{{question}}\nNo"),
    "like headers": lambda q: answer(q, "Yes\nFrom: the old card\nTo: the new one\nDate: Friday"),
    "between quotes": lambda q: answer(
        q, f"Yes{GMAIL}<blockquote>{{question}}</blockquote>{CONDITION}</div>", subtype="html"
    ),
    "in a signature's box": lambda q: answer(
        q, f'Yes<div class="gmail_signature">Ann<br>{CONDITION}</div>', subtype="html"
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
        ("Yes\n\nKind regards,\nAnn Moss\nHead of Tea | Moss & Co\n+44 20 7946 0000", {}),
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


def test_the_signature_that_stood_under_the_request_is_no_new_word(site, ask):
    signature = "\n-- \nThis mail is meant only for you. If it is not, please delete it."
    site.get_mail(answer(ask(REQUEST + signature), "Yes" + signature))
    assert audit(site.desk) == ["done"]


def test_words_under_a_signature_go_to_staff_however_often_they_come(site, mail, ask):
    ask()
    for _ in "12":
        site.get_mail(answer(mail.sent[-1], f"Yes\n-- \n{CONDITION}"))
    assert audit(site.desk) == ["asked"]
    assert CONDITION in tickets_of(site.desk)[0].notes[0]


@pytest.mark.parametrize("between", [PDF, (photo((400, 300)), "image", "jpeg")])
def test_the_text_on_both_sides_of_a_file_is_read_in_order(site, ask, between):
    site.get_mail(in_parts(answer(ask(), "Yes"), between, CONDITION))
    (thread,) = site.desk._container.conversations.newest_first()
    turns = site.desk._container.memory.transcript(thread.owner, thread.id)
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
