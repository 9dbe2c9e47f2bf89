import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import Command

from regulars.agent.situations import answered_confirmation
from regulars.shop.caller import Caller
from regulars.shop.orders.relevant import Mentioned
from regulars.storage import NotYourThreadError
from regulars.tools import ChangeRefusedError, Item
from tests.conftest import config, messages_in, say
from tests.support import wording
from tests.support.provider import Fail, Say, call
from tests.support.shops import HostShop, ago, audit, order, status_of, stock, tickets_of

WHO = {"customer_id": "c", "thread_id": "t"}


@pytest.fixture
def shop():
    return HostShop(order(), order("70002"))


@pytest.fixture
def asked(open_llm, provider, shop):
    """A desk whose customer has just been asked whether to cancel."""
    desk = open_llm(shop=shop)
    provider.script(call("cancel_order", order_id="70001"))
    assert desk.chat("Cancel the teapot", **WHO).pending
    return desk


def test_the_question_says_what_will_happen_and_nothing_has_yet(open_llm, provider, shop):
    provider.script(call("change_address", order_id=70001, address="2 New Road,\nYork"))
    *pieces, reply = open_llm(shop=shop).stream("Send it to 2 New Road, York", **WHO)
    assert reply.text.startswith("We can send order 70001 to “2 New Road, York” instead.\n")
    assert "".join(pieces) == reply.text == reply.pending["question"]
    assert reply.pending["changes"][0]["kind"] == "address"
    assert (shop.applied, len(provider.asked())) == ([], 1)


@pytest.mark.parametrize("word", ["yes", " YES! ", "确认", "确认。", "ｙｅｓ"])
def test_a_typed_yes_confirms(asked, shop, word):
    reply = asked.chat(word, **WHO)
    assert (reply.text, reply.pending) == (wording.cancelled_and_refunded(), None)
    assert len(shop.applied) == 1


@pytest.mark.parametrize("word", ["ok", "好的", "yes?", "yes, but the other one", "确认一下物流"])
def test_under_the_strict_reading_anything_else_ends_the_question(
    asked, open_llm, provider, shop, word
):
    asked = open_llm(shop=shop, strict_confirmation=True)
    reply = asked.chat(word, **WHO)
    assert (reply.text.startswith("All right.\n\n"), reply.pending) == (True, None)
    assert wording.instruction(answered_confirmation._DROPPED) in provider.prompt()
    asked.chat("yes", **WHO)
    assert (shop.applied, audit(asked)) == ([], ["declined"])


def test_a_resume_confirms_once(asked, shop):
    assert wording.cancelled() in asked.confirm(True, **WHO).text
    assert wording.notice("nothing_pending") in asked.confirm(True, **WHO).text
    asked.chat("yes", **WHO)
    assert (len(shop.applied), audit(asked)) == (1, ["done"])


@pytest.mark.parametrize("answer", [False, "no"])
def test_a_resume_that_is_no_yes_changes_nothing(asked, shop, answer):
    state = asked.graph.invoke(Command(resume=answer), config("t"), context={"customer_id": "c"})
    assert wording.outcome("cancel", "declined") in state["messages"][-1].text
    assert shop.applied == []


def test_a_stranger_cannot_confirm_nor_can_another_thread(asked, shop):
    with pytest.raises(NotYourThreadError):
        asked.confirm(True, customer_id="other", thread_id="t")
    say(asked, "yes", thread="elsewhere")
    assert (shop.applied, audit(asked)) == ([], ["asked"])


def test_many_yeses_at_once_after_a_restart_are_one_change(asked, open_llm, shop):
    asked.close()
    desks = [open_llm(shop=shop), open_llm(shop=shop)]
    answers = [lambda: desks[0].confirm(True, **WHO), lambda: desks[1].chat("yes", **WHO)] * 3
    with ThreadPoolExecutor(6) as pool:
        texts = [reply.text for reply in pool.map(lambda answer: answer(), answers)]
    assert (len(shop.applied), texts.count(wording.cancelled_and_refunded())) == (1, 1)


def test_the_same_change_from_two_threads_happens_once(asked, provider, shop):
    provider.script(call("cancel_order", order_id="70001"))
    say(asked, "cancel it", "yes", thread="other")
    refused = f"{wording.outcome('cancel', 'refused')} " + wording.refusal("already_closed")
    assert refused in asked.chat("yes", **WHO).text
    assert len(shop.applied) == 1


def test_a_replayed_yes_confirms_nothing_newer(asked, provider, shop):
    old = asked.graph.get_state(config("t")).config
    provider.script(call("cancel_order", order_id="70002"))
    say(asked, "yes", "and the other", thread="t")
    asked.graph.invoke({"messages": [("user", "yes")]}, old, context={"customer_id": "c"})
    assert [change.order_id for change in shop.applied] == ["70001"]


def test_parallel_calls_make_one_question(open_llm, provider, shop):
    desk = open_llm(shop=shop)
    cancel = [("cancel_order", {"order_id": number}) for number in ("70001", "#70001", "70002")]
    provider.script(Say(calls=cancel))
    assert len(desk.chat("Cancel both", **WHO).pending["changes"]) == 2
    asyncio.run(desk.achat("yes", **WHO))
    assert sorted(change.order_id for change in shop.applied) == ["70001", "70002"]


def test_other_results_are_told_before_the_question(open_llm, provider, shop):
    calls = [("get_order", {"order_id": "70002"}), ("cancel_order", {"order_id": "70001"})]
    provider.script(Say(calls=calls), "70002 is paid.")
    desk = open_llm(shop=shop)
    *pieces, reply = desk.stream("Cancel one, and how is the other?", **WHO)
    assert "".join(pieces) == reply.text == f"70002 is paid.\n\n{reply.pending['question']}"
    say(desk, "yes", "thanks", thread="t")
    assert '"outcome": "done"' in provider.prompt()


def test_a_yes_needs_no_provider(asked, provider, shop):
    provider.always(Fail(500))
    assert asked.chat("yes", **WHO).text == wording.cancelled_and_refunded()


def test_the_rules_are_checked_again_at_the_yes(asked, shop):
    shop.set("70001", status="shipped")
    assert wording.refusal("already_shipped") in asked.confirm(True, **WHO).text
    assert (shop.applied, audit(asked)) == ([], ["refused"])


def test_a_stranger_s_order_looks_like_none(open_llm, provider):
    desk = open_llm(shop=HostShop(order(customer_id="other")))
    provider.script(Say(calls=[("cancel_order", {"order_id": n}) for n in ("70001", "9")]))
    reply = desk.chat("cancel", **WHO)
    assert reply.tools[0].result == reply.tools[1].result
    assert reply.pending is None


def test_a_secret_in_a_resume_is_masked(asked):
    resume = Command(resume="my password is hunter22")
    asked.graph.invoke(resume, config("t"), context={"customer_id": "c"})
    assert "hunter22" not in repr(messages_in(asked, "t"))


@pytest.mark.parametrize("answer", [{"messages": [("user", "yes")]}, Command(resume=True)])
def test_a_host_graph_confirms_too(open_llm, provider, shop, answer):
    host = StateGraph(MessagesState).add_node("support", open_llm(shop=shop).graph)
    host = host.add_edge(START, "support").compile(checkpointer=InMemorySaver())
    provider.script(call("cancel_order", order_id="70001"))
    run = {"configurable": WHO}
    assert host.invoke({"messages": [("user", "cancel")]}, run)["__interrupt__"]
    assert wording.cancelled() in host.invoke(answer, run)["messages"][-1].text
    assert len(shop.applied) == 1


def test_an_old_question_has_expired(open_timed, clock, shop):
    desk = open_timed(shop=shop)
    say(desk, "cancel order 70001", thread="t")
    clock.skip(hours=2)
    assert wording.outcome("cancel", "expired") in desk.chat("yes", **WHO).text
    assert shop.applied == []


def test_a_refusal_by_the_shop_is_told(asked, shop):
    shop.before = ChangeRefusedError("locked")
    refused = f"{wording.outcome('cancel', 'refused')} " + wording.refusal("by_shop")
    assert refused in asked.chat("yes", **WHO).text


@pytest.mark.parametrize(("when", "state"), [("after", "done"), ("before", "requested")])
def test_a_time_out_is_unknown_until_it_is_checked(open_timed, clock, shop, when, state):
    desk = open_timed(shop=shop)
    setattr(shop, when, TimeoutError())
    assert wording.outcome("cancel", "unknown") in say(desk, "cancel order 70001", "yes").text
    assert audit(desk) == ["unknown"]
    shop.before = shop.after = None
    clock.skip(minutes=3)
    desk.flush()
    assert audit(desk) == [state]
    assert len(shop.applied) + len(tickets_of(desk)) == 1


def test_staff_hear_of_an_outcome_that_cannot_be_checked(open_timed, clock, shop):
    desk = open_timed(shop=shop)
    shop.after = TimeoutError()
    say(desk, "cancel order 70001", "yes")
    shop.down = True
    clock.skip(minutes=3)
    desk.flush()
    assert audit(desk) == ["unknown"]
    assert "did not confirm" in tickets_of(desk)[0].notes[0]


@pytest.mark.parametrize(
    ("words", "date", "language"),
    [
        (["cancel order 70001", "yes"], "March 1, 2026", "en"),
        (["取消订单70001", "确认"], "2026年3月1日", "zh"),
    ],
)
def test_a_change_to_a_copy_is_one_request(desk, words, date, language):
    said = wording.outcome("cancel", "requested", language=language, ticket="T1001")
    stock(desk, order(as_of=datetime(2026, 3, 1, 12, tzinfo=UTC)))
    assert date in say(desk, words[0], thread="t").text
    assert said in say(desk, words[1], thread="t").text
    assert say(desk, words[0]).pending is None
    assert status_of(desk, "70001") == "paid"
    assert [(t.category, t.order_id) for t in tickets_of(desk)] == [("request", "70001")]


def test_a_model_s_reply_on_a_copy_says_its_age(llm, provider):
    stock(llm, order(as_of=datetime(2026, 3, 1, 12, tzinfo=UTC)))
    provider.script("Your teapot is paid for.", "Hello!")
    *pieces, reply = llm.stream("How is it going?", **WHO)
    assert "".join(pieces) == reply.text
    assert "from March 1, 2026" in reply.text
    assert llm.chat("hi", **WHO).text == "Hello!"


@pytest.mark.parametrize(
    ("fields", "direct"),
    [
        ({"status": "delivered", "delivered_at": ago(days=6)}, True),
        ({"status": "delivered", "placed_at": ago(days=3)}, True),
        ({"status": "delivered", "placed_at": ago(days=30)}, False),
        ({"status": "shipped", "reports_delivery": False}, False),
        ({"status": "shipped", "as_of": ago(days=4)}, False),
        ({"status": "shipped"}, None),
        ({"status": "paid", "reports_delivery": False}, None),
        ({"status": "delivered", "delivered_at": ago(days=9)}, None),
        ({"status": "delivered", "delivered_at": ago(days=1), "unlisted_return": True}, None),
    ],
)
def test_a_return_is_made_passed_to_staff_or_refused(llm, provider, fields, direct):
    stock(llm, order(**fields))
    provider.script(call("request_return", order_id="70001"))
    pending = llm.chat("I want to return it", **WHO).pending
    assert (pending and pending["changes"][0]["direct"]) == direct


@pytest.mark.parametrize(("zone", "is_open"), [("UTC", True), ("Asia/Shanghai", False)])
def test_the_return_window_closes_at_the_shop_s_midnight(open_timed, clock, zone, is_open):
    clock.now = datetime(2026, 5, 8, 17, tzinfo=UTC).astimezone(ZoneInfo(zone))
    arrived = order(status="delivered", delivered_at=datetime(2026, 5, 1, 2, tzinfo=UTC))
    assert bool(say(open_timed(shop=HostShop(arrived)), "return order 70001").pending) == is_open


def test_some_items_can_be_returned(llm, provider):
    stock(llm, order(status="delivered", items=[Item(name="Blue mug"), Item(name="Red mug")]))
    provider.script(*(call("request_return", order_id="70001", items=[n]) for n in ("mug", "red")))
    reply = llm.chat("Return the red one", **WHO)
    assert json.loads(reply.tools[0].result)["error"] == "no_such_item"
    assert reply.pending["changes"][0]["items"] == ["Red mug"]


@pytest.mark.parametrize(
    ("customer", "words", "number", "field", "value"),
    [
        ("alice", ["I want to cancel an order", "the tea", "yes"], "B2005", "status", "cancelled"),
        ("xiaowang", ["帮我取消订单", "第二个", "确认"], "A1005", "status", "cancelled"),
        ("alice", ["I'd like to make a return", "B2003", "yes"], "B2003", "has_return", True),
        ("xiaowang", ["我要把水壶退掉", "确认"], "A1003", "has_return", True),
        (
            "alice",
            ["I need to change my delivery address", "B2005", "7 Elm Road, Salem, OR 97301", "yes"],
            *("B2005", "address", "7 Elm Road, Salem, OR 97301"),
        ),
        (
            "alice",
            ["I want to change the address of B2005 to 7 Elm Road, Salem, OR 97301 please", "yes"],
            *("B2005", "address", "7 Elm Road, Salem, OR 97301"),
        ),
        (
            "xiaowang",
            ["A1005要改地址", "上海市静安区测试路9号", "确认"],
            *("A1005", "address", "上海市静安区测试路9号"),
        ),
        (
            "xiaowang",
            ["把卫衣那单的地址改成上海市静安区测试路9号", "确认"],
            *("A1005", "address", "上海市静安区测试路9号"),
        ),
    ],
)
def test_the_responder_asks_for_what_is_missing(desk, customer, words, number, field, value):
    assert say(desk, *words[:-1], customer=customer, thread="t").pending
    say(desk, words[-1], customer=customer, thread="t")
    assert getattr(desk._container.orders.find_any(number), field) == value


def test_a_question_about_a_change_proposes_none(desk):
    for customer, words in [
        ("xiaowang", "水壶可以退吗"),
        ("xiaowang", "A1005取消了吗"),
        ("xiaowang", "不要取消A1005"),
        ("alice", "what if I cancel B2005, is there a fee?"),
        ("alice", "don't cancel B2005"),
    ]:
        assert say(desk, words, customer=customer).pending is None, words
    assert (
        wording.refusal("already_shipped", "zh") in say(desk, "取消A1004", customer="xiaowang").text
    )


def test_a_request_stands_as_the_order_and_its_ticket_do(desk):
    stock(desk, order(as_of=ago(hours=1)))
    assert "yet to deal with" in say(desk, "cancel order 70001", "yes", "show order 70001").text
    desk._container.tickets.close(tickets_of(desk)[0])
    assert "closed the ticket" in say(desk, "show order 70001").text
    stock(desk, order(status="cancelled", as_of=ago(minutes=1)))
    shown = say(desk, "show order 70001").text
    assert "cancelled" in shown
    assert "closed the ticket" not in shown


def test_a_claim_that_comes_with_the_call_is_not_kept(open_llm, provider, shop):
    provider.script("1 DEED", kind="verdict")
    provider.script(Say("Done, it is cancelled.", [("cancel_order", {"order_id": "70001"})]))
    desk = open_llm(shop=shop)
    assert "Done" not in desk.chat("cancel", **WHO).text + repr(messages_in(desk, "t"))


def test_the_responder_proposes_what_was_meant(desk):
    knitwear = [Item(name="Wool scarf"), Item(name="Leather gloves")]
    stock(desk, order(), order("70002", "unpaid"), order("70003", "delivered", items=knitwear))
    for words, expected in [
        (["return the gloves"], [("return", "70003", ["Leather gloves"])]),
        (["return 70003 but keep the scarf"], [("return", "70003", ["Leather gloves"])]),
        (["帮我把70001退了"], [("cancel", "70001", [])]),
        (["cancel 70001", "thanks"], [("cancel", "70001", [])]),
        (["取消70001", "应该吧"], [("cancel", "70001", [])]),
        (["cancel 70001 and 70002"], [("cancel", "70001", []), ("cancel", "70002", [])]),
        (["地址填错了，改成杭州市西湖区文三路100号", "70001"], [("address", "70001", [])]),
        (["I might cancel 70001 if it doesn't ship soon"], []),
        (["cancel my return request for 70003"], []),
    ]:
        changes = (say(desk, *words).pending or {}).get("changes", [])
        assert [(c["kind"], c["order_id"], c["items"]) for c in changes] == expected, words


@pytest.mark.parametrize("is_live", [False, True])
def test_among_many_orders_a_turn_knows_the_newest_the_open_and_the_named(open_desk, is_live):
    def old(number, status, name):
        return order(number, status, placed_at=ago(days=int(number[1:])), items=[Item(name=name)])

    many = [old(f"7{n:04}", "delivered", "Glass cup") for n in range(300)]
    many += [old("70301", "paid", "Whisk"), old("70302", "delivered", "铸铁茶壶")]
    many += [old("70303", "delivered", "Spare batteries")]
    live = SimpleNamespace(list_orders=lambda _: many, get_order=lambda _: None)
    desk = open_desk(embeddings="none", shop=live if is_live else None)
    stock(desk, *([] if is_live else many))

    def older(said, *numbers):
        known = desk._container.orders.relevant_to(Caller("c", "t"), Mentioned(numbers, said))
        assert known[0].id == "70000"
        return [one.id for one in known if one.id > "70040"]

    assert older("hello") == ["70301"]
    assert older("我的茶壶呢", "70200") == ["70200", "70301", "70302"]
    assert older("The battery is flat") == ["70301", "70303"]
    assert desk._container.orders.relevant_to(Caller("other", "t"), Mentioned(["70200"], "")) == []
