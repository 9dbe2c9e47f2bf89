"""A request that comes again, because its turn broke off or its sender was impatient."""

import asyncio

import pytest
from langchain_core.messages import AIMessage

from regulars.graphs.turns import Incoming
from regulars.storage.errors import StorageError
from tests.conftest import WHO, messages_in, say
from tests.support import wording
from tests.support.provider import call
from tests.support.shops import HostShop, audit, order

pytestmark = pytest.mark.slow

REQUEST = "cancel order 70001"


@pytest.fixture
def shop():
    return HostShop(order())


@pytest.fixture(params=["responder", "model"])
def desk(request, shop):
    if request.param == "responder":
        return request.getfixturevalue("open_desk")(shop=shop)
    request.getfixturevalue("provider").always(call("cancel_order", order_id="70001"))
    return request.getfixturevalue("open_llm")(shop=shop)


def send(desk, words, key=None):
    return desk._container.turns.take_once(Incoming(words, "c", "t", key)).reply


def break_off(desk, monkeypatch, key=None, *, keeps_checkpoint):
    """Ask to cancel, in a turn that fails as it is saved."""

    def fail(*_, **__):
        raise StorageError("The database has gone.")

    with monkeypatch.context() as patch:
        patch.setattr(desk._container.memory.conversations, "save_turns", fail)
        with pytest.raises(StorageError):
            send(desk, REQUEST, key)
    if not keeps_checkpoint:
        desk._container.home.checkpointer.delete_thread("t")


@pytest.mark.parametrize("keeps_checkpoint", [True, False])
@pytest.mark.parametrize("key", ["k", None])
def test_a_retry_is_asked_the_question_that_was_never_saved(
    desk, shop, monkeypatch, key, keeps_checkpoint
):
    break_off(desk, monkeypatch, key, keeps_checkpoint=keeps_checkpoint)
    assert desk._container.conversations.waiting_for("c", "t").asked is None
    reply = send(desk, REQUEST, key)
    assert (bool(reply.pending), shop.applied, audit(desk)) == (True, [], ["declined", "asked"])
    assert reply.text.count(wording.will_cancel()) == 1
    send(desk, "yes")
    assert len(shop.applied) == 1


@pytest.mark.parametrize("keeps_checkpoint", [True, False])
def test_a_yes_confirms_no_question_that_was_never_saved(desk, shop, monkeypatch, keeps_checkpoint):
    break_off(desk, monkeypatch, keeps_checkpoint=keeps_checkpoint)
    send(desk, "yes")
    assert (shop.applied, audit(desk)[0]) == ([], "declined")


def test_a_question_that_was_saved_holds_though_its_checkpoint_is_lost(desk, shop):
    send(desk, REQUEST)
    desk._container.home.checkpointer.delete_thread("t")
    send(desk, "yes")
    assert len(shop.applied) == 1


@pytest.mark.parametrize(
    "messages",
    [
        [REQUEST] * 3,
        ["取消订单70001", "取消订单 70001。"],
        ["OK, please cancel order 70001"] * 2,
        ["好的，帮我取消订单70001"] * 2,
        ["可以帮我取消订单70001"] * 2,
        ["cancel ordr 70001", "Cancel order 70001!"],
        [REQUEST, "hello?", REQUEST],
        ["cancel 70001", "please cancel 70001"],
        ["I would like to cancel my order 70001, thanks", "cancel 70001"],
        ["麻烦帮我取消订单70001", "取消70001"],
    ],
)
def test_the_request_sent_again_is_not_its_own_yes(desk, shop, messages):
    for words in messages:
        assert desk.chat(words, **WHO).pending
    assert (shop.applied, audit(desk)[-1]) == ([], "asked")
    desk.chat("yes", **WHO)
    assert len(shop.applied) == 1


@pytest.mark.parametrize(
    ("first", "then"),
    [
        (REQUEST, f"yes, {REQUEST}"),
        (REQUEST, f"ok {REQUEST}"),
        (REQUEST, "cancel it"),
        ("取消订单70001", "好的，取消订单70001"),
        ("取消订单70001", "确认取消订单70001"),
        ("取消订单70001", "取消吧"),
        ("I want to cancel my order 70001", "cancel it"),
    ],
)
def test_an_answer_may_borrow_the_words_of_the_request(desk, provider, shop, first, then):
    provider.always("YES", kind="consent")
    say(desk, first, then, thread="t")
    assert len(shop.applied) == 1


@pytest.mark.parametrize("words", ["ok", "yes"])
def test_a_yes_that_came_before_the_question_is_asked_again(desk, shop, words):
    waiting = desk.stream(words, **WHO)
    locks = desk._container.home.locks
    hold = locks.hold

    def after_the_request(*what, **options):
        locks.hold = hold
        assert desk.chat(REQUEST, **WHO).pending
        return hold(*what, **options)

    locks.hold = after_the_request
    *_, reply = waiting
    assert (bool(reply.pending), shop.applied) == (True, [])
    desk.chat(words, **WHO)
    assert len(shop.applied) == 1


def test_a_long_request_sent_again_is_no_yes_whatever_the_model_says(open_llm, provider, shop):
    desk = open_llm(shop=shop)
    provider.script(call("cancel_order", order_id="70001"))
    provider.always("YES", kind="consent")
    words = "quiero cancelar el pedido 70001 porque ya no lo necesito"
    assert say(desk, words, words, thread="t").pending
    assert shop.applied == []


@pytest.mark.parametrize("words", ["yes", "yes, cancel it", "好的", "sí"])
def test_the_same_yes_may_raise_a_question_and_then_answer_it(open_llm, provider, shop, words):
    desk = open_llm(shop=shop)
    provider.script("Would you like it cancelled?", call("cancel_order", order_id="70001"))
    provider.always("YES", kind="consent")
    say(desk, "my order is too late", words, words, thread="t")
    assert len(shop.applied) == 1


def test_a_retry_keeps_what_was_said_before_it_and_what_staff_said_since(desk, monkeypatch):
    send(desk, REQUEST)
    send(desk, "no")
    before = [message.id for message in messages_in(desk, "t")]
    break_off(desk, monkeypatch, "k", keeps_checkpoint=True)
    conversations = desk._container.conversations
    conversations.post(conversations.get("t"), AIMessage("We are back.", id="staff"), {})
    pieces = []
    retry = desk._container.turns.atake_once(Incoming(REQUEST, "c", "t", "k"), pieces.append)
    reply = asyncio.run(retry).reply
    streamed = "".join(piece for piece in pieces if isinstance(piece, str))
    assert (bool(reply.pending), streamed) == (True, reply.text)
    *kept, staff, said, _, _, _ = messages_in(desk, "t")
    assert ([m.id for m in kept], staff.id, said.text) == (before, "staff", REQUEST)
