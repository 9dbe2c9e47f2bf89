from functools import cache

import pytest

from tests.support import wording
from tests.support.photos import photo
from tests.support.shops import audit, tickets_of

pytestmark = pytest.mark.slow
WROTE = "On Tue, 2 Jun 2026 at 09:12, Shop <help@shop.example> wrote:"


@pytest.fixture
def site(open_inbox):
    return open_inbox()


@pytest.fixture
def question(site, chatwoot):
    """Our question to Alice, who has a logo in her signature."""
    site.event(chatwoot.mail(site.desk.web.relay.links.new_code("alice"), ""))
    site.event(chatwoot.mail("Please cancel order B2005", "My order", inline=[logo()]))
    assert audit(site.desk) == ["asked"]
    return chatwoot.messages[-1]


@cache
def logo():
    return "image001.png", photo()


def quoting(words, message):
    quote = "\n".join(f"> {line}" for line in message["content"].splitlines())
    return f"{words}\n\n{WROTE}\n{quote}"


def passed_over(site):
    return {total.reason: total.messages for total in site.desk.web.relay.passed_over.totals()}


@pytest.mark.parametrize(
    "body",
    [
        {"text": f"Thanks a lot!\n\n{WROTE}\n> You can always talk to a human."},
        {"text": "", "html": 'Thanks a lot!<blockquote type="cite">Talk to a human</blockquote>'},
    ],
)
def test_quoted_history_is_not_the_customer_s_words(site, chatwoot, body):
    assert len(site.event(chatwoot.mail(subject="Re: Delivery", **body))) == 1
    assert (tickets_of(site.desk), chatwoot.statuses) == ([], {15: "pending"})


def test_a_subject_with_no_body_is_answered(site, chatwoot):
    site.event(chatwoot.mail("", "I want to talk to a person"))
    assert chatwoot.statuses == {15: "open"}


@pytest.mark.parametrize("html", ["", "<p>运费多少钱</p>"])
def test_a_mail_in_another_script_is_read_whole(site, chatwoot, html):
    mail = chatwoot.mail("运费多少钱", "咨询\r\n一下", html=html)
    mail["conversation"]["meta"]["sender"]["name"] = '王, "小明"'
    site.event(mail)
    memory = site.desk._container.memory.reader
    (owner,) = memory.owners()
    assert memory.snapshot(owner).turns[0].text == "咨询 一下\n运费多少钱"


def test_a_yes_above_the_quoted_question_and_the_usual_logo_confirms(site, chatwoot, question):
    text = quoting("Yes\n\nSent from my iPhone", question)
    site.event(chatwoot.mail(text, "Re: My order", answers=question, inline=[logo()]))
    assert (audit(site.desk), tickets_of(site.desk)) == (["done"], [])


@pytest.mark.parametrize(
    "more",
    [
        {"subject": "Re: My order, provided it costs nothing"},
        {"files": [("terms.pdf", b"%PDF-1.7")]},
        {"in_reply_to": "conversation/5f0c-77aa/messages/9000@shop.example"},
        {"in_reply_to": "1234@colleague.example"},
        {"from": ["bob@example.com"]},
        {"number_of_attachments": 1},
    ],
    ids=str,
)
def test_a_yes_with_anything_unknown_goes_on_a_ticket(site, chatwoot, question, more):
    mail = {"subject": "Re: My order", "answers": question} | more
    site.event(chatwoot.mail(quoting("Yes", question), **mail))
    assert (audit(site.desk), len(tickets_of(site.desk))) == (["asked"], 1)


@pytest.mark.parametrize(
    ("subject", "headers", "reason"),
    [
        ("Re: Delivery", {"auto_reply": True}, "auto_reply"),
        ("Out of office: Delivery", {}, "auto_reply"),
        (
            "Undeliverable",
            {"content_type": "multipart/report; report-type=delivery-status"},
            "bounce",
        ),
        ("Your invoice", {"from": ["no-reply@carrier.example"]}, "notice"),
        ("[Shop]: New order #1005", {}, "notice"),
    ],
)
def test_a_program_s_mail_is_counted_and_not_answered(site, chatwoot, subject, headers, reason):
    assert site.event(chatwoot.mail("I am back on Monday.", subject, **headers)) == []
    assert passed_over(site) == {reason: 1}


def test_a_question_that_bounces_awaits_no_yes(site, chatwoot, question):
    report = "multipart/report; report-type=delivery-status"
    site.event(chatwoot.mail("Mailbox full", "Failure", answers=question, content_type=report))
    assert (audit(site.desk), site.desk.web.relay.outbox.count_for_staff()) == (["declined"], 1)


def test_an_address_gets_ten_replies_an_hour_and_a_chat_any_number(site, chatwoot):
    for number in range(11):
        site.event(chatwoot.mail("hello", "Hi", number=20 + number))
    assert (len(chatwoot.texts()), passed_over(site)) == (10, {"too_many": 1})
    assert len(tickets_of(site.desk)) == 1
    for _ in range(11):
        site.tell("hello", seat=10)
    assert len(chatwoot.texts()) == 21


@pytest.mark.parametrize("place", ["files", "inline"])
def test_a_photo_is_taken_and_a_logo_is_not(site, chatwoot, place):
    site.event(chatwoot.mail(site.desk.web.relay.links.new_code("alice"), ""))
    images = {"files": [], "inline": [logo()]}
    images[place].append(("IMG_1", photo(size=(400, 300))))
    reply = site.event(chatwoot.mail("Look at this", "Mug", html="Look at this", **images))[1:]
    assert [tickets_of(site.desk)[0].id in text for text in reply] == [True]
    assert len(site.desk.memory.export("alice")["photos"]) == 1


@pytest.mark.parametrize("is_stored", [True, False])
def test_another_file_goes_on_a_ticket(open_inbox, chatwoot, clock, is_stored):
    site = open_inbox(timed=True)
    mail = chatwoot.mail("Here is the receipt", "Receipt", files=[("receipt.pdf", b"%PDF-1.7")])
    if not is_stored:
        chatwoot.files.clear()
    site.event(mail)
    for _ in "12":
        clock.skip(minutes=1)
        site.desk.flush()
    assert chatwoot.texts()[0] == wording.notice("passed_on_unread", ticket="T1001")


def test_an_image_that_the_writer_only_links_to_is_not_fetched(site, chatwoot):
    html = f'hello<img src="{chatwoot.url}/rails/active_storage/../../disk/1">'
    chatwoot.files["1"] = photo(size=(400, 300))
    assert len(site.event(chatwoot.mail("hello", "Hi", html=html))) == 1
    assert tickets_of(site.desk) == []


def test_a_large_mail_is_taken(site, chatwoot):
    mail = chatwoot.mail("hello", "Hi", html=f"<style>{'p {color: red} ' * 10_000}</style>hello")
    mail["conversation"]["messages"] = [mail["content_attributes"]] * 12
    assert len(site.event(mail)) == 1
