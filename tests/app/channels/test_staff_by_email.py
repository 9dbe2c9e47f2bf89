"""Staff's drafts and closed tickets, for a customer who writes by email."""

import pytest

from regulars.text.locales import shipped
from tests.app.test_console import Console
from tests.conftest import messages_in, snapshot
from tests.support import wording
from tests.support.mail_servers import ANN, letter
from tests.support.photos import photo
from tests.support.provider import call
from tests.support.shops import set_rules, tickets_of

pytestmark = pytest.mark.slow


def drafts(site):
    return site.desk.web.relay.outbox.for_staff(0, 9)


def shop_said(site):
    return [turn.text for turn in snapshot(site.desk, ANN).turns if turn.role != "user"]


@pytest.mark.parametrize("answer", ["Yes", "this is not over"])
def test_an_answer_days_after_closing_reopens(open_mailbox, mail, clock, answer):
    site = open_mailbox(timed=True)
    site.get_mail(letter("my teapot arrived broken"))
    Console(site).act("close", text="We can send a new one.")
    site.get_mail()
    clock.skip(days=3)
    told = site.get_mail(letter(answer, answering=mail.sent[-1]))[-1]
    assert wording.notice("reopened", ticket="T1001") in told
    assert [(t.id, answer in t.notes[-1]) for t in tickets_of(site.desk)] == [("T1001", True)]


def test_a_withdrawal_and_a_photo_join_the_request(open_mailbox, mail):
    site = open_mailbox()
    set_rules(site.desk, "rules:\n  - for: cancel\n    then: staff")
    site.get_mail(letter("Please cancel order 70001."))
    site.get_mail(letter("yes", answering=mail.sent[-1]))
    with_photo = letter("", answering=mail.sent[-1])
    with_photo.add_attachment(photo(), "image", "jpeg", filename="photo.jpg")
    assert wording.notice("photo", ticket="T1001") in site.get_mail(with_photo)[-1]
    site.get_mail(letter("Please withdraw my request for order 70001", answering=mail.sent[-1]))
    assert len(tickets_of(site.desk)) == 1
    assert shipped().text("console.maybe_withdrawn") in Console(site).get("ticket", id="T1001")


@pytest.mark.parametrize(("action", "sent"), [("drop", []), ("send", ["It ships today."])])
def test_only_what_was_sent_stays_in_the_conversation(
    open_mailbox, mail, scripted, provider, action, sent
):
    site = open_mailbox(email_approve=True, **scripted)
    staff = Console(site)
    provider.script("Hello there.", call("get_order", order_id="70001"), "It is being packed.")
    first = letter("hello")
    site.get_mail(first)
    staff.post("outbox", action="send", message=drafts(site)[0].id)
    site.get_mail(letter("Where is it?", answering=first))
    (draft,) = drafts(site)
    thread = draft.contact.thread_id
    assert shipped().text("console.out_draft") in staff.get("thread", id=thread)

    staff.post("outbox", action=action, message=draft.id, text="It ships today.")
    assert len(site.get_mail()) == 1 + len(sent)
    assert shop_said(site) == ["Hello there.", *sent]
    assert "being packed" not in staff.get("thread", id=thread) + str(
        messages_in(site.desk, thread)
    )
    site.get_mail(letter("Any news?", answering=first))
    assert "being packed" not in provider.prompt()
    assert [draft.message.text for draft in drafts(site)] == ["All right."]


def test_a_discarded_draft_takes_its_quote_with_it(open_mailbox, mail):
    site = open_mailbox(email_approve=True)
    relay = site.desk.web.relay
    site.get_mail(letter("Please cancel order 70001."))
    relay.release(drafts(site)[0].id, None, "Mei")
    site.get_mail()
    asked = shop_said(site)
    site.get_mail(letter("yes\n\n-- \nOnly if the refund is in cash", answering=mail.sent[0]))
    (draft,) = drafts(site)
    assert "in cash" in draft.message.text
    relay.drop(draft.id, "Mei")
    assert (len(site.get_mail()), drafts(site), shop_said(site)) == (1, [], asked)


def test_a_discarded_notice_about_memory_is_given_again(open_mailbox):
    site = open_mailbox(email_approve=True)
    for _ in range(2):
        site.get_mail(letter("hello"))
        (draft,) = drafts(site)
        assert shipped().text("answer.memory_off") in draft.message.text
        site.desk.web.relay.drop(draft.id, "Mei")


def test_a_draft_that_would_be_masked_is_refused_and_kept(open_mailbox):
    site = open_mailbox(email_approve=True)
    site.get_mail(letter("hello"))
    (draft,) = drafts(site)
    typed = "Use 4417 1234 5678 9113 next time."
    refused = Console(site).post("outbox", action="send", message=draft.id, text=typed)
    assert (refused.status_code, typed in refused.text) == (422, True)
    assert (site.get_mail(), drafts(site)) == ([], [draft])
