"""Confirmations through the real graph and client, with a model whose answers allow nothing."""

import json

import pytest

from regulars.agent.situations import answered_confirmation
from regulars.text.resources import prompt_json
from tests.conftest import WHO, say, snapshot
from tests.support import wording
from tests.support.provider import Fail, Say, call
from tests.support.shops import HostShop, ago, audit, order, stock


@pytest.fixture
def shop():
    return HostShop(order(), order("70002"))


@pytest.fixture
def desk(open_llm, shop, provider):
    provider.always("YES", kind="trial")  # so it fails, and the grammar reads
    return open_llm(shop=shop)


@pytest.fixture
def asked(desk, use):
    assert use(desk, "cancel_order").pending
    return desk


@pytest.mark.parametrize("words", ["Yes, please!", "OK.", "confirm", "好的", "是的。", "確認"])
def test_a_bare_yes_confirms_with_no_model_call(asked, provider, shop, words):
    assert asked.chat(words, **WHO).text == wording.cancelled_and_refunded()
    assert (len(shop.applied), len(provider.requests)) == (1, 1)


def test_ok_does_not_change_the_language(desk, use):
    use(desk, "cancel_order", "帮我取消")
    assert desk.chat("OK", **WHO).text == wording.cancelled_and_refunded(language="zh")


@pytest.mark.parametrize("steps", [[], [call("search_knowledge", query="hours")]])
def test_a_yes_with_another_question_confirms_and_then_answers(asked, provider, shop, steps):
    provider.script(*steps, "We close at six.")
    *pieces, reply = asked.stream("Yes. What time do you close?", **WHO)
    assert (
        "".join(pieces) == reply.text == f"{wording.cancelled_and_refunded()}\n\nWe close at six."
    )
    assert (
        wording.instruction(
            answered_confirmation._AGREED, outcome=prompt_json(wording.cancelled_and_refunded())
        )
        in provider.prompt()
    )
    assert len(shop.applied) == 1


def test_the_outcome_is_told_though_the_model_is_down(asked, provider):
    provider.always(Fail(500))
    *pieces, reply = asked.stream("yes, and where is order 70002?", **WHO)
    assert "".join(pieces) == reply.text
    assert reply.text.startswith(wording.cancelled())
    assert "Order 70002 is paid" in reply.text


def test_a_question_about_the_money_is_answered_and_the_change_asked_again(asked, provider, shop):
    provider.script("It does not take long.")
    reply = asked.chat("yes, but when do I get the refund?", **WHO)
    assert reply.text.startswith(
        f"It does not take long.\n\n{wording.asked_again()}\n{wording.will_cancel()}"
    )
    assert (shop.applied, audit(asked)) == ([], ["asked"])
    assert asked.chat("ok", **WHO).pending  # which may only have been to the answer
    asked.chat("ok", **WHO)
    assert audit(asked) == ["done"]


@pytest.mark.parametrize("words", ["thanks", "I guess", "谢谢", "我再想想"])
def test_thanks_or_a_doubt_is_asked_again_by_code(asked, provider, shop, words):
    assert asked.chat(words, **WHO).pending
    assert (shop.applied, len(provider.asked())) == ([], 1)


@pytest.mark.parametrize(
    "words", ["yes if it is free", "好的，不过改成明天", "where is my other order?"]
)
def test_a_condition_or_a_new_matter_ends_the_question(asked, provider, shop, words):
    assert asked.chat(words, **WHO).text.startswith("All right.\n\n")
    asked.chat("yes", **WHO)
    assert (shop.applied, audit(asked), provider.asked("consent")) == ([], ["declined"], [])


def test_a_new_proposal_takes_the_place_of_one_that_was_left_open(asked, provider):
    provider.script(call("cancel_order", order_id="70002"))
    asked.chat("what does cancelling cost?", **WHO)
    assert audit(asked) == ["declined", "asked"]


@pytest.mark.parametrize(
    ("words", "steps"),
    [
        ("yes, and also cancel 70002", ["70002"]),
        ("确认，另外70002也取消", ["70002"]),
        ("actually cancel 70002", ["70002"]),
        ("yes, and also cancel 70002", []),
    ],
)
def test_they_are_told_of_a_change_that_another_pushed_out(asked, provider, shop, words, steps):
    provider.script(*(call("cancel_order", order_id=number) for number in steps))
    *pieces, reply = asked.stream(words, **WHO)
    assert ("".join(pieces), shop.applied) == (reply.text, [])
    assert (
        wording.outcome("cancel", "left_out") in reply.text or "70001 的取消没有办理" in reply.text
    )


def test_a_change_that_is_proposed_again_is_not_said_to_be_left(asked, provider):
    provider.script(Say(calls=[("cancel_order", {"order_id": n}) for n in ("70001", "70002")]))
    reply = asked.chat("yes, and also cancel 70002", **WHO)
    assert [change["order_id"] for change in reply.pending["changes"]] == ["70001", "70002"]
    for action in reply.pending["action_requests"]:
        assert reply.text.count(action["description"]) == 1
        assert wording.outcome("cancel", "left_out", action["args"]["order_id"]) not in reply.text


@pytest.mark.parametrize("address", ["Apt 5C", "Flat 12, 3rd floor", "3幢2单元602室"])
def test_a_flat_s_number_is_no_whole_address(desk, provider, address):
    provider.script(call("change_address", order_id="70001", address=address))
    assert desk.chat("It is the flat next door", **WHO).pending is None
    assert "Ask for the whole address" in json.dumps(provider.requests[-1])


@pytest.mark.parametrize("words", ["yes, only 70002", "只取消70002"])
def test_a_yes_to_one_of_two_makes_that_one_alone(desk, provider, shop, words):
    provider.script(Say(calls=[("cancel_order", {"order_id": n}) for n in ("70001", "70002")]))
    desk.chat("Cancel them", **WHO)
    told = desk.chat(words, **WHO).text
    assert [change.order_id for change in shop.applied] == ["70002"]
    assert wording.outcome("cancel", "left_out") in told or "70001 的取消没有办理" in told


@pytest.mark.parametrize("words", ["ok", "好的", "sí"])
def test_forgetting_everything_then_needs_the_word_itself(desk, provider, words):
    desk.memory.add("c", "I love tea")
    provider.script(call("manage_memory", action="forget_everything"))
    provider.always("YES", kind="consent")
    assert say(desk, "Forget me", words, thread="t").pending
    assert snapshot(desk).facts
    say(desk, "yes", thread="t")
    assert not snapshot(desk).facts


def test_a_question_beside_a_request_is_answered_too(desk, provider):
    provider.script(
        call("cancel_order", order_id="70001"),
        call("search_knowledge", query="hours"),
        "We close at six.",
    )
    reply = desk.chat("Cancel 70001. What time do you close?", **WHO)
    assert reply.text == f"We close at six.\n\n{reply.pending['question']}"


def test_a_model_that_makes_one_call_at_a_time_gets_to_make_the_second(desk, provider):
    provider.script(*(call("cancel_order", order_id=n) for n in ("70001", "70002")), "")
    reply = desk.chat("Cancel both", **WHO)
    assert (reply.text, len(reply.pending["changes"])) == (reply.pending["question"], 2)


def test_an_outage_after_the_proposal_leaves_the_question(desk, provider):
    provider.script(call("cancel_order", order_id="70001"))
    provider.always(Fail(500))
    reply = desk.chat("Cancel 70001, and also say hello", **WHO)
    assert reply.text == reply.pending["question"]


def test_a_second_ok_confirms_though_a_footnote_comes_with_the_question(llm, use, provider):
    stock(llm, order(as_of=ago(hours=1)))
    use(llm, "cancel_order")
    provider.script("UNSURE", kind="consent")
    say(llm, "how long till I actually see the money?", "ok", "ok", thread="t")
    assert audit(llm) == ["requested"]
