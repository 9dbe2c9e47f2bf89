"""Staff's work on tickets over HTTP: replies, decisions, a request's news, and searches."""

import html
import re

import pytest

from regulars.shop.photos.blocks import as_block
from regulars.text.locales import shipped
from tests.app.test_console import LATER, SEPTEMBER, SHEET, Console, read, requested
from tests.conftest import say
from tests.support import wording
from tests.support.commands import regulars
from tests.support.photos import photo
from tests.support.provider import call
from tests.support.shops import HostShop, audit, order, set_rules, status_of, tickets_of

pytestmark = pytest.mark.slow

KIM = {"customer": "kim", "thread": "t"}
SHIPPED = SHEET.replace("kim,paid", "kim,shipped")
ANYWAY = shipped().text("console.mark_granted_anyway")


@pytest.fixture
def staff(web):
    """The console of a shop in which Kim has asked to cancel TB9001."""
    console = Console(web)
    console.upload(saved_at=SEPTEMBER)
    say(web.desk, "cancel TB9001", "yes", **KIM)
    return console


@pytest.fixture
def staff_with_model(open_web, scripted, provider):
    console = Console(open_web(**scripted))
    console.upload(saved_at=SEPTEMBER)
    provider.script(call("cancel_order", order_id="TB9001"))
    say(console.web.desk, "cancel TB9001", "yes", **KIM)
    return console


def card(staff):
    page = staff.get("ticket", id="T1001")
    return re.search(r'class="card request">.*?</section>', page, re.DOTALL)[0]


def mark_done(staff, shown, **fields):
    """Press the button of a card as it was `shown`."""
    address = re.search(r'formaction="/console/(.*?)"', shown)[1]
    return staff.post(address, granted=requested(staff.web), **fields)


def from_staff(web):
    return [message["text"] for message in read(web, "kim", "t") if message["role"] == "staff"]


def test_a_refused_decision_sends_no_reply(web, staff):
    staff.act(granted=requested(web))
    refused = staff.act(denied=requested(web), text="We cannot cancel it.")
    assert (refused.status_code, "We cannot cancel it." in refused.text) == (422, True)
    assert (from_staff(web), audit(web.desk)) == ([], ["done"])


def test_a_refused_reply_decides_nothing(web, staff):
    assert staff.act(denied=requested(web), text="Use 4417 1234 5678 9113").status_code == 422
    assert audit(web.desk) == ["requested"]


def test_a_request_s_card_has_the_customer_s_latest_words_first(web, staff):
    say(web.desk, "Where is TB9002?", "Do you sell jugs?", **KIM)
    assert re.findall('class="note".*?>(.*?)<', card(staff)) == [
        "Do you sell jugs?",
        "Where is TB9002?",
    ]


def test_an_undecided_request_is_not_shown_as_settled(web, staff):
    settled = f">{shipped().text('console.settled')}<"
    assert settled not in staff.get("customer", id="kim")
    staff.act(granted=requested(web))
    assert settled in staff.get("customer", id="kim")


def test_an_answer_after_a_decline_outlasts_a_second_press(web, staff):
    staff.act(denied=requested(web), text="Would store credit do?")
    say(web.desk, "Yes", **KIM)
    staff.act(denied=requested(web))
    assert staff.listed(view="to_answer") == ["T1001"]


def test_the_same_line_is_sent_again_unless_it_is_the_same_form(web, staff):
    web.desk._container.staff_accounts.add("Mei", "a long password")
    line = "We are looking into it."
    staff.act(text=line, replies_before=0)
    assert shipped().text("console.done_repeat") in staff.act(text=line, replies_before=0).text
    staff.act(text=line, replies_before=1)
    Console(web, "Mei", "a long password").act(text=line, replies_before=1)
    assert from_staff(web) == [line] * 3


@pytest.mark.parametrize(
    ("messages", "thread"),
    [
        (["I changed my mind, please withdraw my cancellation of order TB9001"], "t"),
        (["please don't cancel TB9001", "yes"], "another"),
        (["不取消了，还是要的", "好的"], "t"),
    ],
)
def test_a_withdrawal_goes_on_the_request(web, staff, messages, thread):
    before = card(staff)
    say(web.desk, *messages, customer="kim", thread=thread)
    assert len(tickets_of(web.desk)) == 1
    assert (card(staff).count(messages[0]), ANYWAY in card(staff)) == (1, True)
    for refused in (mark_done(staff, before), staff.act(granted=requested(web))):
        assert refused.status_code == 422
    staff.act(withdrawn=requested(web))
    assert (audit(web.desk), status_of(web.desk, "TB9001")) == (["declined"], "paid")
    assert shipped().text("console.withdrawn") in card(staff)
    assert len(tickets_of(web.desk)) == 1  # it may hold another matter too


@pytest.mark.parametrize(
    "step",
    [
        call("withdraw_change"),
        call("withdraw_change", order_id="tb9001"),
        call("create_ticket", summary="Keep it", category="request", order_id="TB9001"),
        call("create_ticket", summary="Keep it", category="request"),
    ],
)
def test_a_model_s_withdrawal_goes_on_the_request(staff_with_model, provider, step):
    staff = staff_with_model
    provider.script(step)
    say(staff.web.desk, "On second thoughts I'll have it", **KIM)
    (ticket,) = tickets_of(staff.web.desk)
    assert (ticket.notes[-1] in card(staff), ANYWAY in card(staff)) == (True, True)
    staff.act(withdrawn=requested(staff.web))
    told = wording.outcome("cancel", "taken_back", "TB9001", ticket="T1001")
    assert read(staff.web, "kim", "t")[-1]["text"] == told


def test_a_model_is_asked_which_of_two_requests_is_withdrawn(staff_with_model, provider):
    desk = staff_with_model.web.desk
    provider.script(call("urge_shipment", order_id="TB9001"))
    say(desk, "Hurry", **KIM)
    provider.script(call("withdraw_change"))
    say(desk, "Forget that", **KIM)
    assert "ambiguous" in provider.prompt()
    assert [len(ticket.notes) for ticket in tickets_of(desk)] == [1, 1]


def test_a_no_to_a_later_proposal_withdraws_no_request(staff_with_model, provider):
    desk = staff_with_model.web.desk
    provider.script(call("change_address", order_id="TB9001", address="5 First Road, Leeds"))
    provider.script(call("withdraw_change"))
    say(desk, "Send it to 5 First Road, Leeds", "Oh, forget the address", **KIM)
    assert audit(desk) == ["requested", "declined"]
    assert [len(ticket.notes) for ticket in tickets_of(desk)] == [1]


def test_words_that_the_agent_missed_are_shown_before_it_is_marked_done(web, staff):
    before = card(staff)
    say(web.desk, "never mind, keep it", **KIM)
    assert mark_done(staff, before, text="Done!").status_code == 422
    assert ("never mind, keep it" in card(staff), from_staff(web)) == (True, [])
    mark_done(staff, card(staff))
    assert audit(web.desk) == ["done"]


def test_a_request_that_an_import_overtook_is_not_marked_done_unawares(web, staff):
    before = card(staff)
    assert ("badge paid" in before, ANYWAY in before) == (True, False)
    staff.upload(SHIPPED, saved_at=LATER)
    assert mark_done(staff, before).status_code == 422
    assert ("badge shipped" in card(staff), ANYWAY in card(staff)) == (True, True)
    refused = regulars("tickets", "close", "T1001", "--done")
    assert ("now shipped" in refused.stderr, audit(web.desk)) == (True, ["requested"])
    regulars("tickets", "close", "T1001", "--done", "--anyway")
    assert audit(web.desk) == ["done"]


def test_an_import_that_shows_it_done_is_no_warning(web, staff):
    before = card(staff)
    staff.upload(SHEET.replace("kim,paid", "kim,cancelled"), saved_at=LATER)
    assert ANYWAY not in card(staff)
    assert mark_done(staff, before).status_code == 200


def test_a_live_shop_is_asked_afresh_and_may_be_down(open_web):
    shop = HostShop(order())
    staff = Console(open_web(shop=shop))
    set_rules(staff.web.desk, "rules:\n  - for: cancel\n    then: staff")
    say(staff.web.desk, "cancel order 70001", "yes")
    before = card(staff)
    shop.set("70001", status="shipped")
    assert mark_done(staff, before).status_code == 422
    shop.down = True
    staff.web.desk._container.orders.changed("c")
    assert shipped().text("console.status_unknown") in card(staff)


@pytest.mark.parametrize("thread", ["t", "another"])
@pytest.mark.parametrize("has_a_model", [False, True])
def test_a_photo_joins_the_request_that_described_the_fault(
    open_web, scripted, provider, has_a_model, thread
):
    staff = Console(open_web(**scripted if has_a_model else {}))
    desk = staff.web.desk
    set_rules(desk, "rules:\n  - for: return\n    then: staff")
    provider.script(call("request_return", order_id="B2003", faulty=True))
    say(
        desk,
        "I want to return the kettle from B2003, it is faulty",
        "yes",
        customer="alice",
        thread="t",
    )
    reply = desk.chat([as_block(photo())], customer_id="alice", thread_id=thread)
    assert wording.notice("photo", ticket="T1001") in reply.text
    assert (audit(desk), len(tickets_of(desk))) == (["requested"], 1)
    assert 'class="photo"' in staff.get("ticket", id="T1001")


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("Kim Ödegaard", ["T1001"]),
        ("ödegaard cancel", ["T1001"]),
        ("odegaard", ["T1001"]),
        ("+44 7700 900123", ["T1001"]),
        ("moss", ["T1002"]),
        ("moss cancel", []),
        ("TB9002", []),
    ],
)
def test_the_inbox_is_searched_by_a_customer_s_name(web, staff, words, found):
    say(web.desk, "My name is Ada Moss", customer="u17")
    say(web.desk, "the item arrived broken", customer="u17")
    assert staff.listed(q=words) == found


@pytest.mark.parametrize(
    ("message", "is_about_it"),
    [
        ("Where is order 1005?", True),
        ("ref 11111 22222 33333, where is order no. 1005?", True),
        ("订单１００５到哪了", True),
        ("Is the 1005 ml jug in stock?", False),
    ],
)
def test_a_draft_finds_a_short_order_number_and_takes_no_other_for_one(web, message, is_about_it):
    staff = Console(web)
    staff.upload("order,customer id,status,item\n#1005,kim,paid,Teapot\n")
    page = html.unescape(staff.post("draft", message=message, key="k").text)
    hint = shipped().text("console.maybe_an_order", order="#1005")
    assert ("Teapot" in page, hint in page) == (is_about_it, not is_about_it)


def test_a_model_drafts_with_the_order_that_the_message_names(open_web, scripted, provider):
    staff = Console(open_web(**scripted))
    staff.upload("order,customer id,status,item\n1005,kim,paid,Teapot\n")
    staff.draft("", "Where is order 1005?")
    assert "Teapot" in provider.prompt()


def test_a_model_is_told_that_a_request_made_again_was_withdrawn(staff_with_model, provider):
    desk = staff_with_model.web.desk
    provider.script(call("cancel_order", order_id="TB9001"))
    say(desk, "Did you get that?", **KIM)
    assert "they withdrew it" not in provider.prompt()
    provider.script(call("withdraw_change"))
    say(desk, "I'll keep it", **KIM)
    provider.script(
        call("cancel_order", order_id="TB9001"),
        call("create_ticket", summary="Cancel after all (T1001)"),
    )
    say(desk, "No, do cancel it", **KIM)
    assert "they withdrew it" in provider.prompt()
    (ticket,) = tickets_of(desk)
    assert "Cancel after all" in ticket.notes[-1]
