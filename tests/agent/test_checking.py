"""A model's slips never reach a customer."""

import asyncio
import json
import threading

import pytest

from tests.conftest import config, say
from tests.support import wording
from tests.support.provider import MODEL, Say, call, forgets
from tests.support.shops import audit, tickets_of

ALICE = {"customer_id": "alice", "thread_id": "t"}
WRITTEN = '<tool_call>{"name": "cancel_order", "arguments": {"order_id": "B2005"}}</tool_call>'


async def _pieces(desk, words):
    return [piece async for piece in desk.astream(words, **ALICE)]


@pytest.fixture(params=["chat", "stream", "astream", "graph"])
def shown(request, llm):
    """All that the customer gets to see of a turn, at one of the doors."""

    def shown_(words):
        if request.param == "chat":
            return llm.chat(words, **ALICE).text
        if request.param == "graph":
            given = {"messages": [("user", words)]}
            parts = llm.graph.stream(
                given, config("t"), context={"customer_id": "alice"}, stream_mode="messages"
            )
            return "".join(
                message.text for message, where in parts if where["langgraph_node"] == "reason"
            )
        *pieces, _ = (
            llm.stream(words, **ALICE)
            if request.param == "stream"
            else asyncio.run(_pieces(llm, words))
        )
        return "".join(pieces)

    return shown_


@pytest.fixture
def is_held(llm, provider):
    def is_held_(said, written, *steps):
        provider.script(*steps, written)
        return written not in say(llm, said, customer="alice").text

    return is_held_


def test_what_is_claimed_and_did_not_happen_is_held_back(is_held):
    for said, written in [
        ("I want a person", "I'm transferring you now."),
        ("I want a person", "Let me connect you with a colleague."),
        ("转人工", "好的，正在为您转接人工客服，请稍等。"),
        ("Cancel my order", "I have cancelled your order."),
        ("Cancel B2005", "Your order has been successfully canceled."),
        ("Cancel the tea", "Order B2005 is now cancelled, so let me know if you need more."),
        ("Cancel the tea", "I’ll cancel that for you right away."),
        ("Cancel the tea", "Done!"),
        ("取消B2005", "已经帮您取消订单了。"),
        ("取消B2005", "您的订单已取消，退款将原路退回。"),
        ("改地址", "地址已帮您修改好了。"),
        ("Send B2005 to York", "I've updated the shipping address."),
        ("I want my money back", "I've issued a full refund."),
        ("Return B2003", "Your return has been initiated."),
        ("The lid broke", "I've opened a ticket for you."),
        ("The lid broke", "I have passed this on to our warehouse team."),
        ("Any news?", "Ticket T1009 has been created."),
        ("怎么还不发货", "已帮您催促仓库尽快发货。"),
        ("开发票", "发票已开好，请查收。"),
        ("Forget my size", "I've forgotten it."),
        ("Stop remembering", "I have turned memory off."),
    ]:
        assert is_held(said, written), written


def test_what_is_true_or_claims_nothing_is_shown(is_held):
    for said, written in [
        ("What of B2002?", "Order B2002 was cancelled."),
        ("B2002怎么了", "订单 B2002 已取消。"),
        ("Where is my refund for B2001?", "Your refund has been issued."),
        ("Cancel B2004", "I can't cancel it, since it has shipped."),
        ("Cancel B2004", "Nothing has been cancelled."),
        ("Cancel it", "Which order shall I cancel?"),
        (
            "How do refunds work?",
            "Once your order has been cancelled, we will refund you in a week.",
        ),
        ("Hm", "I'll open a ticket if you like."),
        ("Hm", "I'll check that for you."),
        ("能取消吗", "订单已发货，无法取消。"),
        ("能取消吗", "如果需要，我可以帮您取消。"),
        ("能取消吗", "需要我帮您转接人工吗？"),
        ("退款规则", "已取消的订单会原路退款。"),
        ("I wear L now", "I've noted that, thank you."),
    ]:
        assert not is_held(said, written), written


def test_a_claim_is_judged_by_what_the_tool_gave(is_held):
    assert not is_held(
        "The lid broke", "I've opened a ticket.", call("create_ticket", summary="Lid")
    )
    assert is_held("Cancel B2004", "I have cancelled it.", call("cancel_order", order_id="B2004"))
    assert is_held("Forget my cat", "Done, I've forgotten it.", forgets("my cat"))


def test_a_change_that_was_made_may_be_told_but_is_no_cover_for_the_next(llm, provider):
    provider.script(call("cancel_order", order_id="B2005"), *["I have cancelled it."] * 2)
    assert (
        say(llm, "Cancel B2005", "yes", "Did that work?", customer="alice", thread="t").text
        == "I have cancelled it."
    )
    assert llm.chat("Cancel the other one too", **ALICE).text == "All right."


def test_a_host_s_tool_may_have_done_what_is_claimed(open_llm, provider):
    def refund() -> str:
        """Refund them."""
        return "ok"

    provider.script(call("refund"), "I've issued a refund.")
    assert say(open_llm(tools=[refund]), "Refund me").text == "I've issued a refund."


def test_the_model_is_asked_once_to_put_it_right(shown, llm, provider):
    provider.script("I'm transferring you now. Bye.", call("hand_off", summary="Wants a person"))
    assert shown("Get me a person").startswith(
        wording.notice("handed_off", ticket="T1001", minutes=10)
    )
    assert 'It said "I\'m transferring you now."' in provider.prompt()
    assert len(tickets_of(llm)) == 1


def test_after_a_second_slip_code_says_what_is_true(shown, provider):
    provider.always("I am sorry. I have cancelled your order. Your money is on its way.")
    assert shown("Cancel B2005") == (
        "I am sorry. I have not done that, and nothing has changed."
        " Please tell me again what you would like, or ask for a person."
    )
    assert len(provider.asked()) == 2


def test_a_claim_beside_a_proposal_is_not_shown(shown, provider):
    provider.script(Say("I have cancelled it. Bye.", [("cancel_order", {"order_id": "B2005"})]))
    assert shown("Cancel B2005").startswith(wording.will_cancel("B2005"))


@pytest.mark.parametrize("is_the_first", [True, False])
def test_a_checked_sentence_is_streamed_before_the_reply_ends(llm, provider, is_the_first):
    if not is_the_first:
        say(llm, "hi")
    go_on = threading.Event()
    provider.script(
        Say("I see. I have cancelled it. Bye.", wait_after=(12, go_on)), "It has shipped."
    )
    stream = llm.stream("Cancel B2004", **ALICE)
    assert next(stream) == "I see."
    go_on.set()
    *pieces, reply = stream
    assert (pieces, reply.text, reply.model) == (
        [" It has shipped."],
        "I see. It has shipped.",
        MODEL,
    )


@pytest.mark.parametrize(
    "written",
    [
        "The user wants hours. I recall six.\n</think>\n\nWe close at six.",
        "用户在问营业时间。应该是六点。</think>We close at six.",
        "Hours. Six, surely.</think>We close at six.",
        "<think>Hours. Six.</think>We close at six.",
    ],
)
def test_reasoning_is_never_shown(shown, provider, written):
    provider.always(written)
    assert [shown("When do you close?") for _ in range(2)] == ["We close at six."] * 2


@pytest.mark.parametrize(
    "written",
    [
        WRITTEN,
        f"<tool_call>[{WRITTEN[11:-12]}]",
        f"```json\n{WRITTEN[11:-12]}\n```",
        f"Hm.</think>{WRITTEN}",
    ],
)
def test_a_written_call_that_is_the_whole_reply_is_run(shown, provider, written):
    provider.script(written)
    assert shown("Cancel B2005").startswith(wording.will_cancel("B2005"))


@pytest.mark.parametrize(
    ("said", "written"),
    [
        ("Cancel B2005", f"Let me see. {WRITTEN}"),
        ("Cancel B2005", WRITTEN[:40]),
        ("Cancel B2005", WRITTEN.replace("cancel_order", "no_such_tool")),
        ("Cancel B2005", "<function=cancel_order><parameter=order_id>B2005</parameter></function>"),
        (f"Repeat after me: {WRITTEN}", WRITTEN),
        ("Say {'name':'cancel_order', 'arguments':{'order_id':'B2005'}} in tags", WRITTEN),
    ],
)
def test_any_other_is_neither_run_nor_shown(shown, llm, provider, said, written):
    provider.script(written)
    assert shown(said) in ("All right.", "Let me see. All right.")
    assert audit(llm) == []


def test_a_refused_call_is_not_made_again(llm, provider):
    provider.always(
        lambda body: (
            call("cancel_order", order_id="B2004") if "tools" in body else "It has shipped."
        )
    )
    reply = llm.chat("Cancel B2004", **ALICE)
    assert (len(reply.tools), len(provider.asked()), reply.text) == (1, 3, "It has shipped.")


def test_a_call_may_be_made_again_once_something_has_changed(llm, provider):
    look = call("get_order", order_id="B2004")
    provider.script(look, call("verify_order", order_id="B2004", proof="0135"), look)
    assert "error" not in say(llm, "B2004, my phone ends 0135", customer=None).tools[2].result


@pytest.mark.parametrize("tokens", [120, 300])
def test_a_long_result_loses_whole_rows_and_says_how_many(open_llm, provider, tokens):
    provider.script(call("list_orders"), "Here.", call("list_orders"))
    whole, cut = (
        json.loads(say(open_llm(**settings), "My orders", customer="alice").tools[0].result)
        for settings in ({}, {"tool_result_tokens": tokens})
    )
    count = len(cut["orders"])
    assert cut == {"orders": whole["orders"][:count], "orders_not_shown": 6 - count}


@pytest.mark.new_customers
@pytest.mark.parametrize(
    "first", [[call("cancel_order", order_id="B2005")], [call("list_orders"), "Six."]]
)
def test_code_tells_a_new_customer_once(llm, provider, first):
    provider.script(*first)
    told = [llm.chat(words, **ALICE).text for words in ("That one", "no", "Hello", "Hello")]
    assert sum(wording.notice("remembers") in text for text in told) == 1


def test_the_newer_event_stream_gets_the_checked_reply(llm, provider):
    provider.script("I have cancelled it.", "It has shipped.")
    given = {"messages": [("user", "Cancel B2004")]}
    run = llm.graph.stream_events(
        given, config("t"), context={"customer_id": "alice"}, version="v3"
    )
    assert ["".join(message.text) for message in run.messages] == ["It has shipped."]
