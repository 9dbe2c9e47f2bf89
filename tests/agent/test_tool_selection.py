"""The tools that a model is offered."""

import pytest

from tests.conftest import say
from tests.support.provider import call
from tests.support.shops import HostShop, coats, order, outfit

OF_DATA = {"search_products", "get_product", "change_payment", "change_default_address"}


def offered(provider):
    return {tool["function"]["name"] for tool in provider.asked()[-1]["tools"]}


def test_a_tool_is_offered_once_the_shop_has_its_data(open_llm, provider):
    desk = open_llm(shop=HostShop(order()))
    say(desk, "hi")
    bare = offered(provider)
    outfit(desk)
    say(desk, "hi")
    assert offered(provider) - bare == OF_DATA


@pytest.mark.parametrize("customer", ["alice", "xiaowang"])
def test_it_all_fits_a_window_of_4096_tokens(open_llm, provider, customer):
    provider.window = 4096
    number = {"alice": "B2003", "xiaowang": "A1003"}[customer]
    provider.script(call("get_order", order_id=number), "It came on Monday.")
    reply = say(open_llm(context_tokens=4096), "When did it come?", "Thanks", customer=customer)
    assert reply.model != "built-in"
    assert {"request_return", "cancel_order", "create_ticket", "exchange_items"} <= offered(
        provider
    )
    assert "in place of: change_payment" in provider.prompt()
    assert "paid_each" in provider.asked()[1]["messages"][-1]["content"]


def test_a_tool_that_there_was_no_room_for_still_runs(open_llm, use):
    desk = open_llm(context_tokens=4096)
    outfit(desk, coats("paid"))
    assert use(desk, "change_payment", payment_method="pp").pending


def test_a_host_s_tool_that_replaces_ours_never_gives_way(open_llm, provider):
    def withdraw_change() -> str:
        """Take a change back."""
        return "done"

    say(open_llm(context_tokens=4096, tools=[withdraw_change]), "hi")
    assert "withdraw_change" in offered(provider)
