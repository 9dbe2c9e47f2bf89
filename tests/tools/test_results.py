"""A tool's result as an object: what is stored of it, and what stands in for it."""

import json
from datetime import date
from decimal import Decimal

import pytest
from langchain_core.messages import ToolMessage
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer

from regulars.llm.tool_results import ToolResult, result_of, with_shorter_text
from regulars.text.json_shortening import shorten_json
from regulars.tools.orders import OrderResult
from regulars.tools.tickets import TicketResult
from tests.conftest import WHO
from tests.support.provider import call
from tests.support.shops import HostShop, order


def message_of(result):
    return ToolMessage(result.text, artifact=result.artifact(), tool_call_id="1")


def test_a_result_is_stored_as_plain_values_and_comes_back_as_its_class():
    given = OrderResult.of(order_id="A1", total=Decimal("9.50"), placed=date(2027, 3, 1), no=None)
    strict = JsonPlusSerializer(allowed_msgpack_modules=None)
    stored = strict.dumps_typed(message_of(given))
    found = result_of(strict.loads_typed(stored))
    assert found == OrderResult.of(order_id="A1", total="9.50", placed="2027-03-01")
    assert found.text == given.text
    assert b"regulars." not in stored[1]


def test_code_sees_no_row_that_shortening_hid_from_the_model():
    whole = OrderResult.of(orders=[{"order_id": f"A{n}", "status": "paid"} for n in range(50)])
    short = with_shorter_text(message_of(whole), shorten_json(whole.text, 100))
    assert 0 < len(result_of(short).orders) < 50
    assert result_of(short).orders == json.loads(short.content)["orders"]
    assert "A49" not in repr(short)


def test_a_finished_turn_keeps_no_second_copy_of_a_result(open_llm, provider):
    saver = InMemorySaver()
    desk = open_llm(shop=HostShop(order()), checkpointer=saver)
    provider.script(call("get_order", order_id="70001"), "It is on its way.")
    reply = desk.chat("Where is it?", **WHO)
    saved = saver.get({"configurable": {"thread_id": "t"}})["channel_values"]["messages"]
    (kept,) = [message for message in saved if isinstance(message, ToolMessage)]
    assert kept.content == reply.tools[0].result
    assert result_of(kept) == OrderResult.of(order_id="70001")


@pytest.mark.parametrize(
    ("artifact", "kind", "attribute"),
    [
        ({"proposed": ["p1"]}, ToolResult, "proposed"),
        ({"handed_off": ["T1"]}, TicketResult, "handed_off"),
    ],
)
def test_an_artifact_from_an_older_checkpoint_is_still_read(artifact, kind, attribute):
    found = result_of(ToolMessage('{"order_id":"A1"}', artifact=artifact, tool_call_id="1"))
    assert (type(found), found.order_id) == (kind, "A1")
    assert getattr(found, attribute) == artifact[attribute]


@pytest.mark.parametrize(
    ("text", "error"), [("40 points", None), ("[1]", None), ('{"error": "closed"}', "closed")]
)
def test_a_host_s_result_is_plain_whatever_its_artifact(text, error):
    found = result_of(ToolMessage(text, artifact={"data": 1, "offered": 2}, tool_call_id="1"))
    assert (type(found), found.error) == (ToolResult, error)


def test_a_host_s_tool_takes_no_traits_from_ours_of_the_same_name(open_llm, provider):
    @tool
    def search_products(query: str) -> str:
        """Search the host's own products."""
        return '{"orders": 3, "passages": "none"}'

    desk = open_llm(shop=HostShop(order()), tools=[search_products])
    provider.script(call("search_products", query="tea"), "We have tea.")
    reply = desk.chat("Any tea?", **WHO)
    assert reply.tools[0].result == '{"orders": 3, "passages": "none"}'
    assert "search_products" in {one["function"]["name"] for one in provider.asked()[-1]["tools"]}
    assert not desk._container.toolbox.traits("search_products").read_only
