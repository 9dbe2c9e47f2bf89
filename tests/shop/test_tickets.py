import hashlib
import hmac
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from regulars.storage import SettingsError
from tests.conftest import messages_in, say
from tests.support import wording
from tests.support.commands import regulars
from tests.support.provider import call
from tests.support.shops import tickets_of

ALICE = {"customer_id": "alice", "thread_id": "t"}


class Hook(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if self.server.status == 200:
            self.server.got.append((body, self.headers["X-Regulars-Signature"]))
        self.send_response(self.server.status)
        self.end_headers()

    def log_message(self, *args):
        pass


@pytest.fixture
def hook():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hook) as server:
        server.got, server.status = [], 200
        server.url = f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


def staff_say(desk, text):
    desk._container.turns.reply_as_staff(tickets_of(desk)[0], text)


def test_one_matter_is_one_ticket_and_one_complaint(llm, provider):
    for thread, summary, fields in [
        ("1", "The kettle leaks from the base", {"category": "question"}),
        ("1", "It is B2003", {"order_id": "B2003"}),
        ("2", "Wants a replacement", {"order_id": "b2003", "category": "request"}),
        ("3", "Kettle still leaks at its base", {}),
        ("4", "Needs an invoice", {"category": "request"}),
    ]:
        provider.script(call("create_ticket", summary=summary, **fields))
        say(llm, summary, customer="alice", thread=thread)
    kettle, invoice = tickets_of(llm)
    assert (kettle.order_id, len(kettle.notes), invoice.category) == ("B2003", 4, "request")
    assert wording.context_note(complaints=1) in provider.prompt()


def test_the_agent_is_silent_until_staff_give_the_thread_back(llm, provider):
    provider.script(call("hand_off", summary="Angry about a late jacket"))
    reply = llm.chat("Get me a person", **ALICE)
    assert (reply.with_staff, "T1001" in reply.text) == (True, True)

    silent = llm.chat("Hello?", **ALICE)
    assert (silent.text, silent.with_staff, len(provider.asked())) == ("", True, 1)
    assert say(llm, "hi", customer="alice").text == "All right."
    staff_say(llm, "I will refund the postage.")
    staff_say(llm, "Done.")
    assert [(t.name, t.text) for t in llm.transcript(**ALICE)[2:4]] == [
        (None, "Hello?"),
        ("staff", "I will refund the postage."),
    ]
    assert messages_in(llm, "t")[-1].text == "Done."

    llm._container.tickets.close(tickets_of(llm)[0])
    assert llm.chat("What did they say?", **ALICE).text == "All right."
    assert "[Written by staff] I will refund the postage." in provider.prompt()


@pytest.mark.parametrize(
    ("customer", "words", "language", "contact"),
    [
        ("alice", ["I want a human", "where is my order?"], "en", "call 503-555-0199"),
        ("xiaowang", ["转人工", "我的订单到哪了"], "zh", "我的电话13900001111"),
    ],
)
def test_if_nobody_comes_the_agent_carries_on(
    open_timed, clock, customer, words, language, contact
):
    sorry = wording.notice("just_missed", language, ticket="T1001")
    desk = open_timed()
    assert say(desk, *words, customer=customer, thread="t").text == ""
    clock.skip(minutes=11)
    reply = say(desk, words[1], customer=customer, thread="t")
    assert (reply.tools[0].name, sorry in reply.text) == ("track_shipment", True)
    assert sorry not in say(desk, words[1], customer=customer, thread="t").text
    assert "T1001" in say(desk, contact, customer=customer, thread="t").text
    assert contact in tickets_of(desk)[0].notes[-1]


def test_a_customer_who_only_waits_is_told_once(open_timed, clock):
    desk = open_timed()
    desk.chat("I want a human", **ALICE)
    clock.skip(minutes=11)
    desk.transcript(**ALICE)
    missed = wording.notice("just_missed", ticket="T1001")
    assert [missed in turn.text for turn in desk.transcript(**ALICE)] == [False, False, True]


def test_the_wait_starts_again_with_each_unanswered_message(open_timed, clock):
    desk = open_timed()
    desk.chat("I want a human", **ALICE)
    staff_say(desk, "Here I am.")
    clock.skip(hours=1)
    assert desk.chat("hello", **ALICE).with_staff
    clock.skip(minutes=11)
    assert not desk.chat("hello", **ALICE).with_staff


def test_staff_are_notified_with_a_signature_also_after_an_outage(open_desk, hook):
    desk = open_desk(webhook_url=hook.url, webhook_secret="s3")
    hook.status = 503
    desk.chat("The mug arrived broken <!channel>", **ALICE)
    desk.flush()
    hook.status = 200
    desk.flush()
    desk.chat("I want a human", **ALICE)
    desk.flush()
    events = [json.loads(body) for body, _ in hook.got]
    assert [(e["event"], e["ticket_id"]) for e in events] == [
        ("ticket_opened", "T1001"),
        ("hand_off", "T1001"),
    ]
    assert "<" not in events[0]["text"]
    body, signature = hook.got[0]
    assert signature == "sha256=" + hmac.new(b"s3", body, hashlib.sha256).hexdigest()


@pytest.mark.slow
def test_staff_work_from_the_command_line(desk):
    desk.chat("I want a human", **ALICE)
    assert regulars("tickets", "reply", "T1001", "Hello from us").returncode == 0
    shown = json.loads(regulars("tickets", "show", "t1001", "--json").stdout)
    assert (shown["hand_off"], shown["turns"][-1]["text"]) == ("answered", "Hello from us")
    regulars("tickets", "close", "T1001")
    assert desk.chat("hello", **ALICE).text


def test_the_shop_s_name_tone_and_zone_are_settings(open_llm, provider):
    desk = open_llm(shop_name="Pip's", tone="playful", time_zone="Asia/Tokyo", return_days=30)
    desk.chat("hi", **ALICE)
    assert all(words in provider.prompt() for words in ("Pip's", "playful", "30 days"))
    assert desk.transcript(**ALICE)[0].at.utcoffset().seconds == 9 * 3600
    with pytest.raises(SettingsError, match="REGULARS_TIME_ZONE"):
        open_llm(time_zone="Mars/Base")


def test_an_order_s_number_is_no_contact_detail(open_timed, clock):
    desk = open_timed()
    desk.chat("I want a human", **ALICE)
    clock.skip(minutes=11)
    say(desk, "305550000501 where is it", "260911-555000000000601", customer="alice", thread="t")
    assert len(tickets_of(desk)[0].notes) == 1


def test_a_guest_is_asked_how_staff_can_reach_them(desk):
    asks = wording.ticket_note(needs_contact=True)
    assert asks in say(desk, "my teapot arrived broken", customer=None, thread="t").text
    assert asks not in say(desk, "g@example.com", customer=None, thread="t").text
    assert tickets_of(desk)[0].notes == ["my teapot arrived broken", "g@example.com"]


def test_a_request_for_a_person_outranks_the_rest_of_the_message(desk):
    for words in ("快递太慢了，转人工", "my parcel is late, get me a human"):
        assert say(desk, words, customer="alice").with_staff
    assert not say(desk, "不用转人工，我的快递到哪了", customer="alice").with_staff


def test_the_shop_s_own_words_on_passwords_are_not_masked(llm, provider):
    advice = "To reset your password: open Settings"
    provider.script(advice, call("hand_off", summary="Locked out"))
    say(llm, "I am locked out", "a person please", customer="alice", thread="t")
    staff_say(llm, "Your pickup PIN is 4821")
    said = [turn.text for turn in llm.transcript(**ALICE)]
    assert (said[1], said[-1]) == (advice, "Your pickup PIN is 4821")


def test_nothing_joins_a_request_s_ticket_unless_it_names_it(llm, provider):
    provider.script(
        call("urge_shipment", order_id="B2005"),
        call("create_ticket", summary="T1001: by Friday"),
        "Added.",
    )
    provider.script(call("hand_off", summary="Cannot pay for B2006"))
    say(llm, "Hurry", "By Friday", "A person", customer="alice", thread="t")
    assert [len(ticket.notes) for ticket in tickets_of(llm)] == [2, 1]
