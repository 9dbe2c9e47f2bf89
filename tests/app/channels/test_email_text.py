"""What is read of a mail's text, and what is learnt from it."""

import base64
from email import message_from_bytes, policy

import pytest

from regulars.app.channels.email.headers import subject_of
from regulars.app.channels.email.parts import files_in
from regulars.app.channels.email.quotes import sections_of
from tests.conftest import snapshot
from tests.support.mail_servers import ANN, letter, small_mail_servers
from tests.support.photos import HEIC


@pytest.fixture
def mail():
    with small_mail_servers() as servers:
        yield servers


@pytest.mark.parametrize(
    ("text", "encoding", "label"),
    [
        ("茶壶的盖子碎了，可以换吗？", "gbk", None),
        ("确认", "gbk", "unknown-8bit"),
        ("我叫王喆，住在𠮷林", "gb18030", "x-gbk"),
        ("急須のふたが割れました。", "iso2022_jp", None),
        ("①番の急須です", "cp932", "shift_jis"),
        ("ฝากาน้ำชาแตก", "cp874", "windows-874"),
        ("המכסה שבור", "iso8859_8", "iso-8859-8-i"),
        ("뚜껑이 깨졌어요", "cp949", "ks_c_5601-1987"),
        ("뚜껑이 깨졌어요", "iso2022_kr", "iso-2022-kr"),
        ("It’s 5 € – señor", "utf-8", "us-ascii"),
        ("It’s 5 € – señor", "cp1252", "iso-8859-1"),
        ("Der Deckel ist beschädigt. Grüße", "cp1252", None),
    ],
)
def test_text_and_subject_are_decoded_as_a_mail_program_would(text, encoding, label):
    data = text.encode(encoding)
    subject = b"=?%s?b?%s?=" % (label.encode(), base64.b64encode(data)) if label else data
    charset = f"; charset={label}" if label else ""
    raw = b"Subject: %s\nContent-Type: text/plain%s\n\n%s" % (subject, charset.encode(), data)
    message = message_from_bytes(raw, policy=policy.default)
    assert (sections_of(message).words, subject_of(message)) == (text, text)


@pytest.mark.slow
def test_what_may_be_a_quote_is_in_the_conversation_but_gives_no_fact(open_mailbox):
    site = open_mailbox()
    text = "I am allergic to walnuts.\nFrom: Sam\nDate: Friday\nI am vegan."
    site.get_mail(letter(text, "Re: Tea"))
    memory = snapshot(site.desk, ANN)
    assert (memory.turns[0].text, [fact.value for fact in memory.facts]) == (text, ["walnuts"])


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [
        "Two faults:\n> the lid is loose\n> the spout drips",
        "New enquiry\nFrom: bo@post.example\nDate: 4 May, 10:15\nSubject: Lid\nIt is loose.",
    ],
)
def test_a_first_mail_has_no_history_to_cut(open_mailbox, text):
    site = open_mailbox()
    site.get_mail(letter(text))
    assert snapshot(site.desk, ANN).turns[0].text == text


def test_an_iphone_s_photo_is_taken_whatever_type_it_is_sent_as():
    message = letter("The lid")
    message.add_attachment(HEIC, "application", "octet-stream", filename="IMG_0001.HEIC")
    files = files_in(message)
    assert (len(files.photos), files.has_unread) == (1, False)


HEADERS = "From: Shop <help@shop.example>\nSent: Friday, 9:30\nTo: Ann\nSubject: Re: Tea"
WROTE = "On 4 Dec 2026, at 09:30, Shop <help@shop.example> wrote:"


@pytest.mark.slow
@pytest.mark.parametrize(
    "layout",
    [
        f"See below.\n\n{HEADERS}\n\n{{ours}}\n{{theirs}}",
        f"See below.\n\n{HEADERS}\n\n{{theirs}}\n{{ours}}",
        f"See below.\n\n{WROTE}\n> {{ours}}\n> {{theirs}}",
    ],
)
def test_an_answer_typed_into_the_quote_is_read_but_gives_no_fact(open_mailbox, mail, layout):
    site = open_mailbox()
    ours = site.get_mail(letter("Hello"))[0]
    ours = " ".join(ours.split())
    site.get_mail(letter(layout.format(ours=ours, theirs="I am vegan."), answering=mail.sent[0]))
    memory = snapshot(site.desk, ANN)
    assert (memory.turns[2].text, list(memory.facts)) == ("See below.\n> I am vegan.", [])


@pytest.mark.slow
def test_an_answer_typed_at_the_end_of_our_line_is_read(open_mailbox, mail):
    site = open_mailbox()
    ours = site.get_mail(letter("Teapot lids"))[0].strip()
    text = f"See below.\n\n{HEADERS}\n\n{ours} [Ann] Mine is cracked."
    site.get_mail(letter(text, answering=mail.sent[0]))
    assert snapshot(site.desk, ANN).turns[2].text.endswith("[Ann] Mine is cracked.")


@pytest.mark.slow
def test_a_quote_of_another_mail_is_not_read(open_mailbox, mail):
    site = open_mailbox()
    site.get_mail(letter("Hello"))
    text = f"Thanks\n\n{HEADERS}\n\nHello\nYou can always talk to a human."
    site.get_mail(letter(text, answering=mail.sent[0]))
    assert snapshot(site.desk, ANN).turns[2].text == "Thanks"


@pytest.mark.slow
def test_a_quote_does_not_bring_back_what_was_forgotten(open_mailbox, mail):
    site = open_mailbox()
    noted = site.get_mail(letter("I am allergic to walnuts."))[0]
    site.get_mail(letter("Forget my walnut allergy", answering=mail.sent[0]))
    site.get_mail(letter(f"Thanks\n\n{HEADERS}\n\n{noted}", answering=mail.sent[0]))
    memory = snapshot(site.desk, ANN)
    assert (memory.turns[-2].text, list(memory.facts)) == ("Thanks", [])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"Hi\n\nSent from my iPhone\n\n> {WROTE}\n> Which one?\n\nThe lid", "Hi\nThe lid"),
        ("Hi\n-- \nAnn\nHead of Tea\n\nP.S. The lid broke", "Hi\nP.S. The lid broke"),
    ],
)
def test_words_below_a_footer_and_a_postscript_are_kept(text, words):
    assert sections_of(letter(text)).words == words


def test_plain_text_that_has_lost_its_line_breaks_gives_way_to_the_html():
    message = letter("Yes.Sent from my Galaxy")
    message.add_alternative("<div>Yes.</div><div>Sent from my Galaxy</div>", subtype="html")
    assert sections_of(message).words == "Yes."
