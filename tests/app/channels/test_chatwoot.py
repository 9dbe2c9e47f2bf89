import pytest

from regulars.app.channels.channel import Outgoing
from regulars.app.channels.chatwoot.inboxes import INBOXES, Inbox
from regulars.app.channels.splitting import split
from tests.support import wording
from tests.support.chatwoot_server import BLOBS, OUTGOING, SECRET
from tests.support.loopback import Fault
from tests.support.photos import HEIC, photo
from tests.support.shops import audit, tickets_of
from tests.support.web import sign_in

pytestmark = pytest.mark.slow
ALICE = {"identifier": "alice", "verified": True}


@pytest.fixture
def site(open_inbox):
    return open_inbox()


def test_only_a_signed_event_is_taken_and_only_once(site, chatwoot):
    event = chatwoot.event("hello")
    for how in ({"secret": "another"}, {"age": 400}):
        assert chatwoot.call(site.base_url, event, **how).status_code == 401
    assert chatwoot.call(site.base_url, {"event": "message_created"}).status_code == 422
    assert site.post("/channels/chatwoot", params={"secret": SECRET}, json=event).is_success
    assert chatwoot.texts() == []
    assert (len(site.event(event)), len(site.event(event))) == (1, 1)
    assert len(site.tell("a note", {"private": True})) == 1


@pytest.mark.parametrize(
    ("trusts", "who", "is_alice"),
    [(True, ALICE, True), (False, ALICE, False), (True, ALICE | {"verified": False}, False)],
)
def test_only_a_trusted_proof_opens_orders(open_inbox, trusts, who, is_alice):
    site = open_inbox(chatwoot_trust_identity=trusts)
    assert ("B2004" in site.tell("where is my order?", **who)[-1]) == is_alice


def test_a_visitor_merged_into_a_contact_gets_none_of_its_memory(site):
    site.tell("I'm allergic to kiwi")
    assert "kiwi" in site.tell("what am I allergic to?", number=16)[-1]
    assert "kiwi" not in site.tell("what am I allergic to?", number=17, seat=10)[-1]
    site.tell("I'm allergic to kiwi", number=18, seat=11, channel="Email")
    assert (
        "kiwi" not in site.tell("what am I allergic to?", number=19, seat=11, channel="Email")[-1]
    )


def test_a_click_answers_its_own_question_and_no_forged_one(site, chatwoot):
    site.tell("cancel order B2005", **ALICE)
    asked = chatwoot.messages[-1]

    def click(item):
        fields = {"event": "message_updated", "id": asked["id"], "message_type": "outgoing"}
        fields["content_attributes"] = {"submitted_values": [item]}
        return site.tell(asked["content"], fields, **ALICE)

    assert wording.notice("nothing_pending") in click({"value": "yes:1"})[-1]
    assert audit(site.desk) == ["asked"]
    for _ in "12":
        texts = click(asked["content_attributes"]["items"][0])
    assert sum(wording.cancelled("B2005") in text for text in texts) == 1
    assert audit(site.desk) == ["done"]


def test_a_hand_off_leaves_a_note_and_the_bot_is_silent_until_it_is_pending(site, chatwoot):
    site.tell("I'm allergic to kiwi", **ALICE)
    site.tell("{{contact.email}} {% if %} I want a human", **ALICE)
    (note,) = chatwoot.texts(private=True)
    assert ("- I'm allergic to kiwi" in note, "contact.email" in note) == (True, True)
    assert (chatwoot.statuses, len(site.tell("where is my order?", **ALICE))) == ({15: "open"}, 2)
    staff = {"message_type": "outgoing", "sender": {"type": "user"}}
    assert len(site.tell("It left today.", staff, **ALICE)) == 2
    chatwoot.statuses[15] = "pending"
    assert "B2004" in site.tell("where is my order?", **ALICE)[-1]


def test_staff_s_reply_from_our_console_goes_out_with_no_liquid(site, chatwoot):
    site.tell("the item arrived broken", **ALICE)
    site.post("/console/ticket?id=T1001", data=sign_in(site) | {"text": "Hi {{contact.email}}"})
    site.desk.flush()
    assert chatwoot.texts()[-1].replace("\u2060", "") == "Hi {{contact.email}}"


def test_a_reply_that_may_have_arrived_is_not_sent_again_but_shown(open_inbox, chatwoot, clock):
    site = open_inbox(timed=True)
    outbox = site.desk.web.relay.outbox
    chatwoot.fail("messages", Fault(503), Fault("hang up", takes_effect=True))
    site.tell("hello")
    for _ in "12":
        clock.skip(minutes=1)
        site.desk.flush()
    assert ([one.state for one in outbox.for_staff(0, 9)], len(chatwoot.texts())) == (["unsure"], 1)
    site.tell(chatwoot.texts()[0], {"message_type": "outgoing", "sender": {"type": "agent_bot"}})
    assert outbox.count_for_staff() == 0

    chatwoot.fail("messages", Fault(422))
    site.tell("thanks")
    again = {"action": "send", "message": outbox.for_staff(0, 9)[0].id}
    site.post("/console/outbox", data=sign_in(site) | again)
    site.desk.flush()
    assert (len(chatwoot.texts()), outbox.count_for_staff()) == (2, 0)


def test_a_yes_is_not_to_a_question_that_never_arrived(site, chatwoot):
    chatwoot.fail("messages", Fault(422))
    site.tell("cancel order B2005", **ALICE)
    site.tell("yes", **ALICE)
    assert audit(site.desk) == ["declined"]


def test_a_photo_that_is_sent_as_a_document_is_taken(site, chatwoot):
    file = {"file_type": "file", "data_url": chatwoot.blob("IMG_0001.HEIC", HEIC)}
    assert wording.notice("photo", ticket="T1001") in site.tell("", {"attachments": [file]})[-1]


def test_a_photo_that_is_not_in_storage_yet_is_tried_again(open_inbox, chatwoot, clock):
    site = open_inbox(timed=True)
    urls = [chatwoot.blob("mug.jpg", photo()), f"{chatwoot.url}{BLOBS}/never/there.jpg"]
    chatwoot.fail("disk", Fault(404), Fault(403))
    files = [{"file_type": "image", "data_url": url} for url in urls]
    assert site.tell(None, {"attachments": files}, **ALICE) == []
    for _ in "12":
        clock.skip(minutes=1)
        site.desk.flush()
    not_read, taken = chatwoot.texts()
    assert wording.notice("not_read") in not_read
    assert tickets_of(site.desk)[0].id in taken
    assert len(site.desk.memory.export("alice")["photos"]) == 1


@pytest.mark.parametrize("text", ["好" * 1500, "One more. " * 400, "短"])
def test_pieces_fit_and_the_buttons_come_last(text):
    *plain, last = pieces = split(Outgoing(text, {"y": "Yes"}), 2048, 1024)
    assert "".join(piece.text for piece in pieces).replace(" ", "") == text.replace(" ", "")
    assert all(len(piece.text.encode()) <= 2048 and not piece.buttons for piece in plain)
    assert (len(last.text.encode()) <= 1024, last.buttons) == (True, {"y": "Yes"})


def test_a_device_that_is_linked_anew_keeps_no_conversation_of_the_last_account(site):
    relay = site.desk.web.relay
    site.tell(relay.links.new_code("alice"), number=51)
    site.tell(relay.links.new_code("xiaowang"), number=52)
    relay.unlink("xiaowang")
    assert "B2004" not in site.tell("where is my order?", number=51)[-1]


@pytest.mark.parametrize("by", [name for name in OUTGOING if name != "our bot"])
def test_a_yes_after_anybody_else_s_message_confirms_nothing(site, chatwoot, by):
    site.tell("cancel order B2005", **ALICE)
    site.event(chatwoot.outgoing("Would free shipping help?", by, **ALICE))
    is_staff = by.startswith("staff")
    assert len(site.tell("yes", **ALICE)) == (1 if is_staff else 2)
    assert (audit(site.desk), chatwoot.statuses[15]) == (
        ["declined"],
        "open" if is_staff else "pending",
    )


@pytest.mark.parametrize("by", ["our bot", "staff", "staff in Messenger"])
def test_our_own_echoes_leave_the_question_open_however_they_are_marked(site, chatwoot, by):
    site.tell("hello", **ALICE)
    for text in site.tell("cancel order B2005", **ALICE):
        site.event(chatwoot.outgoing(text.replace("\n", "\r\n"), by, **ALICE))
    site.tell("yes", **ALICE)
    assert audit(site.desk) == ["done"]


def test_a_greeting_that_came_before_the_question_leaves_it_open(site, chatwoot):
    chatwoot.call(site.base_url, chatwoot.event("cancel order B2005", **ALICE))
    site.event(chatwoot.outgoing("Welcome to the shop!", "a template", **ALICE))
    site.tell("yes", **ALICE)
    assert audit(site.desk) == ["done"]


@pytest.mark.parametrize(
    ("content", "fields"),
    [
        (None, {"attachments": [{"file_type": "audio", "data_url": "https://files.example/1"}]}),
        ("", {"content_attributes": {"is_unsupported": True}}),
        ("", {"content_attributes": {"email": {"subject": "Re: provided it costs nothing"}}}),
        (" " * 100_000 + "provided it costs nothing", {}),
    ],
    ids=["voice", "unsupported", "subject", "too long"],
)
def test_a_yes_beside_something_unread_is_asked_again(site, chatwoot, content, fields):
    site.tell("cancel order B2005", **ALICE)
    chatwoot.call(site.base_url, chatwoot.event("yes", **ALICE))
    assert wording.asked_again() in site.tell(content, fields, **ALICE)[-1]
    site.tell("yes", **ALICE)
    assert audit(site.desk) == ["done"]


def test_the_echo_of_a_reply_that_names_what_it_forgot_is_ours(site, chatwoot):
    site.tell("I'm allergic to kiwi", **ALICE)
    reply = site.tell("Forget my kiwi allergy. Also cancel order B2005.", **ALICE)[-1]
    assert ("kiwi" in reply, audit(site.desk)) == (True, ["asked"])
    site.event(chatwoot.outgoing(reply, "our bot", **ALICE))
    assert audit(site.desk) == ["asked"]


@pytest.mark.parametrize(
    ("quoted", "outcome", "tickets"),
    [
        ("question", "done", 0),
        ("greeting", "asked", 0),
        ("staff", "asked", 1),
        ("lost", "asked", 1),
    ],
)
def test_a_yes_that_quotes_a_message_answers_that_one(site, chatwoot, quoted, outcome, tickets):
    site.tell("hello", **ALICE)
    offer = chatwoot.outgoing("Shall I add a free sample?", "staff in WhatsApp", **ALICE)
    site.event(offer)
    chatwoot.statuses[15] = "pending"
    site.tell("cancel order B2005", **ALICE)
    greeting, question = chatwoot.messages
    message = {"question": question, "greeting": greeting, "staff": offer}.get(quoted, {})
    details = {"in_reply_to": message.get("id"), "in_reply_to_external_id": "wamid.1"}
    site.tell("yes", {"content_attributes": details}, **ALICE)
    assert (audit(site.desk), len(tickets_of(site.desk))) == ([outcome], tickets)


@pytest.mark.parametrize(
    ("known", "language"),
    [
        ({"browser_language": "zh"}, "zh"),
        ({"browser_language": "en", "conversation_language": "zh-CN"}, "zh"),
        ({"browser_language": ["?"], "conversation_language": "und/.."}, "en"),
    ],
)
def test_a_notice_with_no_words_to_go_by_is_in_the_language_that_chatwoot_knows(
    site, chatwoot, known, language
):
    voice = {"attachments": [{"file_type": "audio", "data_url": ""}]}
    assert site.tell(None, voice, **known) == [wording.notice("not_read", language)]


def test_the_channels_staff_read_in_the_shops_language(open_inbox, chatwoot):
    site = open_inbox(language="zh")
    site.tell("I'm allergic to kiwi", **ALICE)
    site.tell("I want to talk to a person", **ALICE)
    (ticket,) = tickets_of(site.desk)
    assert wording.said("ticket.remembered", "zh") in chatwoot.texts(private=True)[0]
    assert ticket.remarks[0]["text"] == wording.said("ticket.handed_over", "zh")
    assert site.desk.web.relay.was_handed_over(ticket)


def test_the_outbox_says_why_in_the_shops_language(open_inbox, chatwoot):
    site = open_inbox(language="zh", chatwoot_token="wrong")
    site.tell("hello")
    (unsent,) = site.desk.web.relay.outbox.for_staff(0, 10)
    assert unsent.why == wording.said("error.outbox.status", "zh", service="Chatwoot", status=401)
    assert tickets_of(site.desk)[0].notes == [wording.said("ticket.undelivered", "zh")]


@pytest.mark.parametrize("inbox", ["WebWidget", "Telegram", "Line", "Whatsapp", "FacebookPage"])
def test_the_buttons_work_in_each_kind_of_inbox(site, chatwoot, inbox):
    who = ALICE | {"channel": inbox}
    for at, outcomes in ((1, ["declined"]), (0, ["declined", "done"])):
        site.tell("cancel order B2005", **who)
        site.event(chatwoot.press(chatwoot.messages[-1], at, **who))
        assert sorted(audit(site.desk)) == outcomes


@pytest.mark.parametrize("inbox", ["Telegram", "Whatsapp"])
def test_an_old_yes_button_does_not_confirm_a_new_question(site, chatwoot, inbox):
    who = ALICE | {"channel": inbox}
    site.tell("cancel order B2005", **who)
    old = chatwoot.messages[-1]
    site.tell("no", **who)
    site.tell("cancel order B2005", **who)
    site.event(chatwoot.press(old, 0, **who))
    assert sorted(audit(site.desk)) == ["asked", "declined"]


def test_the_bot_leaves_a_message_that_staff_answer_first(site, chatwoot):
    chatwoot.call(site.base_url, chatwoot.event("where is my order?", **ALICE))
    assert site.event(chatwoot.outgoing("What is its number?", "staff", **ALICE)) == []
    assert (site.tell("B2004", **ALICE), chatwoot.statuses) == ([], {15: "open"})


def test_a_conversation_that_staff_begin_is_theirs_even_while_chatwoot_is_busy(site, chatwoot):
    chatwoot.fail("toggle_status", *[Fault(503)] * 5)
    site.event(chatwoot.outgoing("Which colour would you like?", "staff", **ALICE))
    assert site.tell("The blue one, please", **ALICE) == []
    assert site.desk.web.relay.outbox.count_for_staff() == 0


def test_staff_s_last_word_does_not_reopen_what_they_resolved(site, chatwoot):
    site.tell("hello", **ALICE)
    chatwoot.statuses[15] = "resolved"
    site.event(chatwoot.outgoing("Goodbye!", "staff", **ALICE))
    assert chatwoot.statuses == {15: "resolved"}


@pytest.mark.parametrize("how", ["refused", "dropped", "refused after no answer"])
def test_a_question_that_was_not_delivered_is_shown_and_awaits_no_yes(site, chatwoot, how):
    who, outbox = ALICE | {"channel": "Whatsapp"}, site.desk.web.relay.outbox
    if how == "refused after no answer":
        chatwoot.fail("messages", Fault("hang up", takes_effect=True))
    (question,) = site.tell("cancel order B2005", **who)
    if how == "dropped":
        chatwoot.closed_windows.add(15)
    site.event(chatwoot.echo(chatwoot.messages[0]))
    if how != "dropped":
        site.event(chatwoot.failure(chatwoot.messages[0]))
    assert [one.message.text for one in outbox.for_staff(0, 9)] == [question]
    assert wording.said("ticket.undelivered") in tickets_of(site.desk)[0].notes
    assert audit(site.desk) == ["declined"]
    chatwoot.closed_windows.clear()
    assert site.tell("yes", **who).count(question) == 1
    assert audit(site.desk) == ["declined"]


def test_a_yes_is_not_to_a_question_whose_first_part_was_refused(site, chatwoot, monkeypatch):
    monkeypatch.setitem(INBOXES, "Channel::Line", Inbox(5000, 60))
    who = ALICE | {"channel": "Line"}
    chatwoot.fail("messages", Fault(422))
    site.tell("cancel order B2005", **who)
    site.event(chatwoot.press(chatwoot.messages[-1], 0, **who))
    assert audit(site.desk) == ["declined"]


def test_a_yes_that_overtakes_the_report_of_a_failure_confirms_nothing(site, chatwoot):
    site.tell("cancel order B2005", **ALICE)
    chatwoot.call(site.base_url, chatwoot.event("yes", **ALICE))
    site.event(chatwoot.failure(chatwoot.messages[0]))
    assert audit(site.desk) == ["declined"]


def test_an_echo_that_chatwoot_has_reworded_is_still_ours(site, chatwoot):
    site.tell("cancel order B2005", **ALICE)
    asked = chatwoot.messages[0]
    site.event(chatwoot.echo(asked | {"content": f"<p>{asked['content']}</p>"}))
    assert audit(site.desk) == ["asked"]


def test_on_whatsapp_a_reply_after_a_day_waits_for_their_next_message(open_inbox, chatwoot, clock):
    site, who = open_inbox(timed=True), ALICE | {"channel": "Whatsapp"}
    site.tell("the item arrived broken", **who)
    clock.skip(hours=25)
    site.desk._container.turns.reply_as_staff(tickets_of(site.desk)[0], "A new one is on its way.")
    site.desk.flush()
    assert (len(chatwoot.texts()), site.desk.web.relay.outbox.count_for_staff()) == (1, 1)
    assert site.tell("hello", **who)[1] == "A new one is on its way."


@pytest.mark.parametrize(
    ("inbox", "parts"),
    [("WebWidget", 1), ("Email", 1), ("Telegram", 2), ("FacebookPage", 3), ("Instagram", 15)],
)
def test_a_long_reply_is_cut_only_where_its_inbox_needs_it(site, chatwoot, inbox, parts):
    site.tell("the item arrived broken", channel=inbox)
    long = "这是一句比较长的话。" * 480
    site.desk._container.turns.reply_as_staff(tickets_of(site.desk)[0], long)
    site.desk.flush()
    assert ("".join(chatwoot.texts()[1:]), len(chatwoot.texts()[1:])) == (long, parts)


def test_only_what_the_bot_has_finished_is_resolved_after_a_day(open_inbox, chatwoot, clock):
    site = open_inbox(timed=True)
    for number in (1, 2, 3):
        site.tell("hello", number=number, seat=number)
    site.tell("the item arrived broken", number=4, seat=4)
    chatwoot.statuses[2] = "snoozed"
    chatwoot.event("This never reached the bot.", number=3, seat=3)
    for hours, first in ((23, "pending"), (2, "resolved")):
        clock.skip(hours=hours)
        site.desk.flush()
        assert chatwoot.statuses == {1: first, 2: "snoozed", 3: "pending", 4: "pending"}


@pytest.mark.parametrize(("hours", "can_read"), [(0, True), (24, False)])
def test_nothing_is_resolved_if_that_is_off_or_the_bot_cannot_look(
    open_inbox, chatwoot, clock, hours, can_read
):
    site = open_inbox(timed=True, chatwoot_resolve_hours=hours)
    chatwoot.bots_can_read = can_read
    site.tell("hello")
    clock.skip(hours=25)
    site.desk.flush()
    assert (chatwoot.statuses, site.desk._container.home.jobs.failing()) == ({15: "pending"}, [])
