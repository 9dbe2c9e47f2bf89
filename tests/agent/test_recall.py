"""What a message changes is written before the recall node, which only reads."""

import pytest

from regulars.shop.photos.blocks import as_block
from tests.conftest import config, say, snapshot
from tests.support.photos import photo
from tests.support.shops import HostShop, order, tickets_of
from tests.support.wording import said


@pytest.fixture
def shop():
    return HostShop(order())


@pytest.fixture
def desk(open_desk, shop, monkeypatch):
    monkeypatch.setattr("regulars.shop.orders.access.CACHE_SECONDS", 0)
    return open_desk(shop=shop, embeddings="none")


def run(desk, said, **stop):
    updates = desk.graph.stream(
        said, config("t"), context={"customer_id": "c"}, stream_mode="updates", **stop
    )
    return [node for update in updates for node in update if node != "__interrupt__"]


def run_up_to_recall(desk, content):
    assert run(desk, {"messages": [("user", content)]}, interrupt_before=["recall"]) == ["settle"]


def stored(desk):
    return desk._container.tickets.all(closed_too=True), dict(snapshot(desk).records)


def assert_that_recall_writes_nothing(desk):
    before = stored(desk)
    assert run(desk, None, interrupt_after=["recall"]) == ["recall"]
    assert stored(desk) == before


def test_a_photo_has_its_ticket_before_recall(desk):
    run_up_to_recall(desk, [{"type": "text", "text": "Is this mould?"}, as_block(photo())])
    assert [ticket.notes for ticket in tickets_of(desk)] == [[said("ticket.photo")]]
    assert_that_recall_writes_nothing(desk)


def test_an_answer_to_staff_reopens_their_ticket_before_recall(desk):
    say(desk, "the item arrived broken", thread="t")
    closed = desk._container.tickets.close(tickets_of(desk)[0])
    desk._container.messenger.reply(closed, "Which colour is it?", "Sam", "key")
    assert tickets_of(desk) == []
    run_up_to_recall(desk, "the black one")
    (ticket,) = tickets_of(desk)
    assert "the black one" in ticket.notes[-1]
    assert_that_recall_writes_nothing(desk)


def test_an_exception_whose_order_is_over_is_deleted_before_recall(desk, shop):
    desk.memory.add("c", "Just this once, send order 70001 to the school")
    say(desk, "hello", thread="t")
    assert [fact.scope for fact in snapshot(desk).facts] == ["70001"]
    shop.set("70001", status="delivered")
    run_up_to_recall(desk, "hello again")
    assert not snapshot(desk).facts
    assert_that_recall_writes_nothing(desk)
