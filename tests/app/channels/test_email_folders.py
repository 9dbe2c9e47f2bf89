"""Which mails in the mailbox are read, and what the mailbox shows of our replies."""

import pytest

from regulars.agent.settings import Settings
from regulars.app.channels.channel import ChannelError
from regulars.app.channels.email import reading
from regulars.app.channels.email.channel import Email
from tests.conftest import snapshot
from tests.support.mail_servers import (
    ADDRESS,
    ANN,
    PASSED,
    SENT,
    letter,
    small_mail_servers,
    through_a_group,
)
from tests.support.shops import audit, tickets_of

pytestmark = pytest.mark.slow


class TestOnAServerThatMisbehaves:
    @pytest.fixture
    def mail(self):
        with small_mail_servers() as servers:
            yield servers

    def test_a_refused_mail_is_fetched_again_before_those_behind_it(self, open_mailbox, mail):
        site, mail.refuses = open_mailbox(), {1: 2}
        first = letter("Hello", "Tea")
        assert site.get_mail(first, letter("Thanks", "Re: Tea", first)) == site.get_mail() == []
        site.get_mail()
        assert snapshot(site.desk, ANN).turns[0].text == "Tea\nHello\nThanks"
        assert site.passed_over() == {}

    def test_one_that_stays_refused_is_counted_and_still_asked_for(self, open_mailbox, mail):
        site, mail.refuses = open_mailbox(), {1: 5}
        site.get_mail(letter("Hello", "First"), letter("Hello", "Second"))
        for _ in range(4):
            site.get_mail()
        assert [sent["Subject"] for sent in mail.sent] == ["Re: Second"]
        assert site.passed_over() == {"not_fetched": 1}
        assert len(site.get_mail()) == len(site.get_mail()) == 2

    @pytest.mark.parametrize("gives_next_uid", [True, False])
    def test_a_large_mailbox_is_counted_and_not_listed(self, open_mailbox, mail, gives_next_uid):
        mail.inbox, mail.gives_next_uid = [b""] * 200_000, gives_next_uid
        site = open_mailbox()
        assert len(site.get_mail(letter("Hello"))) == 1
        assert site.passed_over() == {"before_start": 200_000}

    def test_a_mail_that_cannot_be_read_is_counted(self, open_mailbox, monkeypatch):
        site = open_mailbox()
        monkeypatch.setattr(reading, "with_content", lambda *given, **named: 1 / 0)
        assert site.get_mail(letter("Hello"), letter("Hello", From=f"{ANN}, bo@post.example")) == []
        assert site.passed_over() == {"unreadable": 1, "no_author": 1}


def test_old_mail_that_is_moved_into_the_inbox_is_counted_and_not_answered(open_mailbox, mail):
    site = open_mailbox()
    mail.deliver(letter("Please cancel order 70001."), days_old=300)
    mail.deliver(letter("From before the first start."), days_old=1)
    assert (site.get_mail(), site.passed_over()) == ([], {"too_old": 2})


@pytest.mark.parametrize(("days_stopped", "answers"), [(0, 1), (20, 2)])
def test_mail_is_old_only_if_the_inbox_was_read_long_after_it(
    open_mailbox, mail, days_stopped, answers
):
    channel, state = open_mailbox().desk.web.relay.channels["email"], {}
    list(channel.pull(state, None))
    state["began_at"] -= 100 * 86400
    state["read_at"] -= days_stopped * 86400
    for days in (2, 10):
        mail.deliver(letter("Hello"), days_old=days)
    found = [one for batch in channel.pull(state, None) for one in batch]
    assert sum(hasattr(one, "text") for one in found) == answers


def test_only_the_agent_s_mail_is_marked_automatic_and_all_is_filed_as_sent(open_mailbox, mail):
    site = open_mailbox()
    site.get_mail(letter("My mug arrived broken."))
    site.desk._container.turns.reply_as_staff(tickets_of(site.desk)[0], "We will send another.")
    site.get_mail()
    assert [sent["Auto-Submitted"] for sent in mail.sent] == ["auto-replied", None]
    with mail.imap() as imap:
        assert imap.select(SENT)[1] == [b"2"]
    site.get_mail()
    site.get_mail(letter("Thank you", answering=mail.sent[-1]))
    texts = [turn.text for turn in snapshot(site.desk, ANN).turns]
    assert (texts.count("We will send another."), site.passed_over()) == (1, {})


@pytest.mark.parametrize("proof", [PASSED, None])
def test_the_answer_to_staff_s_own_reply_is_left_to_them(open_mailbox, mail, proof):
    site, request = open_mailbox(), letter("Please cancel order 70001.", proof=proof)
    site.get_mail(request)
    offer = letter("Keep it for 10% off?", answering=request, proof=None, From=ADDRESS, To=ANN)
    mail.deliver(offer, SENT)
    yes = letter("Yes", answering=offer, proof=proof, References=request["Message-ID"])
    assert (len(site.get_mail(yes)), site.passed_over()) == (1, {"with_staff": 1})
    assert audit(site.desk) == (["declined"] if proof else [])
    (thread,) = site.desk._container.conversations.newest_first()
    turns = site.desk._container.memory.reader.transcript(thread.owner, thread.id)
    assert [turn.text for turn in turns[-2:]] == ["Keep it for 10% off?", "Yes"]


def test_a_password_pasted_with_hard_spaces_is_named_as_the_fault(mail):
    settings = Settings.load(**mail.settings | {"email_password": "abcd\xa0efgh"})
    with pytest.raises(ChannelError, match="REGULARS_EMAIL_PASSWORD"):
        Email(settings).check()


def test_a_mail_that_staff_have_answered_first_is_left_to_them(open_mailbox, mail):
    site, question = open_mailbox(), letter("Where is order 70001?")
    mail.deliver(letter("On its way", answering=question, proof=None, From=ADDRESS, To=ANN), SENT)
    assert (site.get_mail(question), site.passed_over()) == ([], {"with_staff": 1})


def test_a_colleague_s_reply_through_the_group_is_staff_s(open_mailbox):
    site, request = open_mailbox(), through_a_group(letter("Please cancel order 70001."))
    site.get_mail(request)
    offer = letter("10% off?", answering=request, From="tom@shop.example", To=ANN, Cc=ADDRESS)
    site.get_mail(through_a_group(offer))
    yes = letter("Yes", answering=offer, To="tom@shop.example", References=request["Message-ID"])
    assert len(site.get_mail(through_a_group(yes))) == 1
    assert (audit(site.desk), site.passed_over()) == (["declined"], {"own": 1, "with_staff": 1})


def test_a_reply_to_the_shop_s_order_confirmation_is_answered(open_mailbox, mail):
    site, confirmation = open_mailbox(), letter("Thanks!", proof=None, From=ADDRESS, To=ANN)
    mail.deliver(confirmation, SENT)
    assert "Teapot" in site.get_mail(letter("Show order 70001", answering=confirmation))[0]
