import pytest

from tests.conftest import config
from tests.support import wording
from tests.support.provider import call
from tests.support.shops import HostShop, audit, order

CONTEXT = {"customer_id": "c"}


@pytest.fixture
def shop():
    return HostShop(order())


@pytest.fixture
def desk(open_llm, shop):
    return open_llm(shop=shop)


def nodes(desk, words, **options):
    said = {"messages": [("user", words)]} if words else None
    updates = desk.graph.stream(
        said, config("t"), context=CONTEXT, stream_mode="updates", **options
    )
    return [node for update in updates for node in update if node != "__interrupt__"]


def test_settle_runs_only_when_something_awaits_an_answer(desk, provider):
    assert nodes(desk, "hello") == ["recall", "reason", "reflect"]
    provider.script(call("cancel_order", order_id="70001"))
    assert nodes(desk, "cancel it") == ["recall", "reason", "act", "reason", "reflect"]
    assert nodes(desk, "yes") == ["settle", "recall", "reason", "reflect"]
    assert nodes(desk, "yes") == ["recall", "reason", "reflect"]


def test_the_change_is_made_before_recall_and_told_after_a_stop(desk, provider, shop):
    provider.script(call("cancel_order", order_id="70001"))
    nodes(desk, "cancel it")
    assert nodes(desk, "yes", interrupt_before=["recall"]) == ["settle"]
    assert (len(shop.applied), audit(desk)) == (1, ["done"])
    state = desk.graph.invoke(None, config("t"), context=CONTEXT)
    assert (state["messages"][-1].text, len(shop.applied)) == (wording.cancelled_and_refunded(), 1)


def test_a_run_that_is_resumed_after_its_tool_still_asks_a_live_question(desk, provider, shop):
    provider.script(call("cancel_order", order_id="70001"))
    nodes(desk, "cancel it", interrupt_after=["act"])
    nodes(desk, None)
    assert audit(desk) == ["asked"]
    nodes(desk, "yes")
    assert len(shop.applied) == 1


def test_a_proposal_that_was_never_put_to_the_customer_is_dropped(desk, provider, shop):
    provider.script(call("cancel_order", order_id="70001"))
    nodes(desk, "cancel it", interrupt_after=["act"])
    assert nodes(desk, "yes")[0] == "settle"
    assert (shop.applied, audit(desk)) == ([], ["declined"])


def test_a_message_can_be_put_in_by_editing_the_state_as_studio_does(desk):
    nodes(desk, "hello")
    desk.graph.update_state(config("t"), {"messages": [("user", "hi")]}, as_node="__start__")
    assert nodes(desk, None) == ["recall", "reason", "reflect"]
