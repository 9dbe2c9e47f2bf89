"""The responder, when a request has several orders or addresses, or is put right half-way."""

import pytest

from tests.conftest import say
from tests.support import wording
from tests.support.shops import HostShop, order

OLD, OAK, PINE = (
    "9 Birch Avenue, Leeds",
    "4 Oak Road, Salem, OR 97301",
    "7 Pine Lane, Bend, OR 97701",
)
CHENGDU, WUHAN = "成都市武侯区示例路12号301", "武汉市江岸区示例街5号"


@pytest.fixture
def shop():
    return HostShop(order("KM701", address=OLD), order("KM702", address=OLD))


@pytest.fixture
def desk(open_desk, shop):
    return open_desk(shop=shop)


def moves(desk):
    """The address that is being asked about, for each order."""
    asked = [p for p in desk._container.changes.audit() if p.state == "asked"]
    return {p.order_id: p.arguments["address"] for p in asked}


@pytest.mark.parametrize(
    ("message", "first", "second"),
    [
        (f"Change the address on KM701 to {OAK} and on KM702 to {PINE}", OAK, PINE),
        (f"Change the address on KM701 to {OAK}, KM702 to {PINE}", OAK, PINE),
        (f"Change the address to {OAK} for KM701 and to {PINE} for order KM702", OAK, PINE),
        (f"Change the address on KM701 and KM702 to {OAK}", OAK, OAK),
        (f"KM701地址改成{CHENGDU}，KM702改成{WUHAN}", CHENGDU, WUHAN),
        (f"KM701和KM702的地址都改成{WUHAN}", WUHAN, WUHAN),
    ],
)
def test_each_order_gets_its_own_address(desk, message, first, second):
    say(desk, message)
    assert moves(desk) == {"KM701": first, "KM702": second}


@pytest.mark.parametrize(
    ("message", "address"),
    [
        (f"For KM701 use {OAK} as the address; change KM702 to {PINE}", PINE),
        (f"KM701的地址用{CHENGDU}，KM702改成{WUHAN}", WUHAN),
    ],
)
def test_an_order_with_words_of_its_own_does_not_get_the_next_one_s(desk, message, address):
    say(desk, message)
    assert moves(desk) == {"KM702": address}


def test_a_yes_to_an_address_may_add_a_cancellation(desk, shop):
    messages = f"Change the address on KM701 to {OAK}", "ok and also cancel KM702", "yes"
    say(desk, *messages, thread="t")
    assert {(c.kind, c.order_id) for c in shop.applied} == {
        ("address", "KM701"),
        ("cancel", "KM702"),
    }


def test_each_order_is_asked_for_the_address_that_it_lacks(desk, shop):
    say(desk, "Change the address on KM701 and KM702", OAK, "yes", PINE, thread="t")
    assert (len(shop.applied), moves(desk)) == (1, {"KM702": PINE})


@pytest.mark.parametrize(
    ("message", "address"),
    [
        (f"Change the address on KM701 to {OAK} instead of 9 Birch Avenue", OAK),
        (f"Change the address on KM701 to {OAK} rather than to 9 Birch Avenue", OAK),
        (f"Change the address on KM701 to {OAK} from {OLD}", OAK),
        (f"Change the address on KM701 from {OLD} to {OAK}", OAK),
        (f"Change the address to {OAK} for KM701", OAK),
        (f"KM701地址改成{WUHAN}，不要寄示例路3号了", WUHAN),
    ],
)
def test_what_follows_an_address_is_no_part_of_it_and_no_second_request(desk, message, address):
    reply = say(desk, message)
    assert (moves(desk), "T1001" in reply.text) == ({"KM701": address}, False)


@pytest.mark.parametrize(
    ("request_", "address"),
    [
        ("KM701地址改成", "武汉市江岸区示例街5号碧水别墅区3栋"),
        ("Change the address on KM701 to ", "4 Oak Road, across from 24 Hour Diner, Salem"),
    ],
)
def test_no_part_of_an_address_is_taken_for_what_follows_it(desk, request_, address):
    say(desk, request_ + address)
    assert moves(desk) == {"KM701": address}


@pytest.mark.parametrize(
    "messages",
    [
        [f"KM701地址改成{CHENGDU}", "不对，是302"],
        [f"KM701地址改成{CHENGDU}", "对，302"],
        [f"Change the address on KM701 to {OAK}", "no, 14"],
        [f"Change the address on KM701 to {OAK}", "no, I live at 14 Oak Road"],
        [f"Change my address to {OAK}", "sorry, it's 14 Oak Road", "KM701"],
        [
            f"Change the address of the tea to {OAK} and of the mug to 1 Elm Road, Bend, OR 97702",
            "KM701",
        ],
        ["Change the address on KM701 from Apt 3B to Apt 5C"],
        ["Change the address on KM701 to the same address as KM702"],
        ["Change the address on KM701", "It's currently 9 Birch Ave, Leeds"],
        ["KM701改地址", "原来是武汉江岸示例街3号"],
    ],
)
def test_an_address_in_doubt_is_asked_for_in_full(desk, messages):
    assert say(desk, *messages, thread="t").pending is None
    say(desk, f"It's {PINE}", thread="t")
    assert moves(desk) == {"KM701": PINE}


@pytest.mark.parametrize(
    ("messages", "second"),
    [
        (["cancel KM701", "yes, and also cancel KM702"], "cancel"),
        (["cancel KM701", f"Yes please. Also change the address on KM702 to {OAK}"], "address"),
        (["取消KM701", "确认，另外KM702也取消"], "cancel"),
        (["取消KM701", f"好的，顺便把KM702的地址改成{WUHAN}"], "address"),
    ],
)
def test_a_yes_that_adds_a_change_is_asked_about_both(desk, shop, messages, second):
    say(desk, *messages, thread="t")
    assert shop.applied == []
    say(desk, "yes", thread="t")
    assert [(c.kind, c.order_id) for c in shop.applied] == [("cancel", "KM701"), (second, "KM702")]


@pytest.mark.parametrize("words", ["no, cancel KM702", "yes, cancel KM702 instead"])
def test_a_change_in_place_of_another_is_asked_about_alone(desk, shop, words):
    say(desk, "cancel KM701", words, "yes", thread="t")
    assert [change.order_id for change in shop.applied] == ["KM702"]


def test_a_ticket_beside_a_change_does_not_say_that_the_order_will_stay(desk):
    reply = say(desk, f"KM701地址改成{WUHAN}，不要放快递柜")
    assert "T1001" in reply.text
    assert wording.ticket_note("zh", category="request") not in reply.text
    assert moves(desk) == {"KM701": WUHAN}
