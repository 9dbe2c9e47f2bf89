"""What a model writes beside a tool call reaches the customer, once and in order."""

import asyncio

import pytest
from langchain_core.tools import tool
from langgraph.types import interrupt

from regulars.graphs.turns import Incoming
from tests.conftest import WHO, config, messages_in
from tests.support import wording
from tests.support.provider import Fail, Say, call, reports
from tests.support.shops import HostShop, order

ADVICE = "Unplug the kettle. Keep it away from water."
HAND_OFF = ("hand_off", {"summary": "The kettle sparks"})
CANCEL = ("cancel_order", {"order_id": "70001"})
LOOK = ("get_order", {"order_id": "70001"})
PASSED_ON = wording.notice("handed_off", ticket="T1001", count=10)


def book_courier() -> str:
    """Book a courier."""
    return f"{interrupt('Shall I book a courier?')}"


@tool(return_direct=True)
def send_label() -> str:
    """Send a label."""
    return "sent"


@pytest.fixture
def desk(open_llm):
    return open_llm(shop=HostShop(order()), tools=[book_courier, send_label])


@pytest.fixture(params=["chat", "stream", "astream"])
def turn(request, desk):
    """The reply's text, which the stream and the transcript must agree with."""

    async def pieces_of(words):
        return [piece async for piece in desk.astream(words, **WHO)]

    def turn_(words="The kettle sparks"):
        if request.param == "chat":
            reply = desk.chat(words, **WHO)
        else:
            is_sync = request.param == "stream"
            *pieces, reply = desk.stream(words, **WHO) if is_sync else asyncio.run(pieces_of(words))
            assert "".join(pieces) == reply.text
        assert desk.transcript(**WHO)[-1].text == reply.text
        return reply.text

    return turn_


@pytest.mark.parametrize(
    ("calls", "then"),
    [
        ([HAND_OFF], PASSED_ON),
        ([CANCEL], wording.will_cancel()),
        ([LOOK, HAND_OFF], "All right."),
        ([("manage_memory", {"action": "turn_on"})], "All right."),
        ([("send_label", {})], "All right."),
        ([("book_courier", {})], "Shall I book a courier?"),
    ],
)
def test_they_begin_the_reply(turn, desk, provider, calls, then):
    provider.script(Say(ADVICE, calls))
    assert turn().startswith(f"{ADVICE}\n\n{then}")
    assert sum(ADVICE in message.text for message in messages_in(desk, "t")) == 1


@pytest.mark.parametrize("then", [[], [Say("", [CANCEL])]], ids=["an answer", "another change"])
def test_a_promise_beside_a_refused_change_is_not_kept(desk, provider, then):
    promise = "Your money is as good as back."
    provider.script(Say(promise, [("request_return", {"order_id": "70001"})]), *then)
    provider.script("It has not arrived, so it cannot go back.")
    *pieces, reply = desk.stream("I want my money back", **WHO)
    assert reply.text.startswith("It has not arrived")
    assert "".join(pieces) == reply.text
    assert promise not in desk.transcript(**WHO)[-1].text


def test_words_of_several_steps_keep_their_order(turn, provider):
    provider.script(Say(ADVICE, [LOOK]), Say("I am sorry about this.", [HAND_OFF]))
    assert turn().startswith(f"{ADVICE}\n\nI am sorry about this.\n\n{PASSED_ON}")


def test_words_that_the_model_repeats_are_said_once(turn, provider):
    provider.script(Say(ADVICE, [("create_ticket", {"summary": "Sparks"})]), f"{ADVICE} Take care.")
    assert turn() == f"{ADVICE}\n\nTake care."


def test_a_claim_that_the_call_makes_true_waits_for_it_with_what_follows(turn, provider):
    provider.script(Say(f"Oh no. I'm transferring you now. {ADVICE}", [HAND_OFF]))
    assert turn().startswith(f"Oh no. I'm transferring you now. {ADVICE}\n\n{PASSED_ON}")
    assert len(provider.asked()) == 1
    assert len(provider.asked("verdict")) == 1
    assert "waiting_for_staff" in provider.prompt("verdict")


@pytest.mark.parametrize("calls", [[HAND_OFF], [CANCEL]])
def test_what_follows_a_false_claim_is_left_to_the_model_to_say_again(desk, provider, calls):
    provider.always(reports("issued"), kind="verdict")
    provider.script(Say(f"I've issued a full refund. {ADVICE}", calls), ADVICE)
    *pieces, reply = desk.stream("The kettle sparks", **WHO)
    assert ("".join(pieces), reply.text.startswith(ADVICE)) == (reply.text, True)
    assert ADVICE in provider.prompt()
    assert "issued" not in reply.text + repr(messages_in(desk, "t"))


def test_a_claim_stays_back_if_its_call_fails(desk, provider):
    provider.always(reports("transferring"), kind="verdict")
    provider.script(Say("I'm transferring you now.", [("hand_off", {"summary": " "})]))
    assert desk.chat("A person, please", **WHO).text == "All right."


def test_words_before_a_tool_s_question_are_not_said_again_after_it(turn, provider):
    booking = [("book_courier", {})]
    provider.script(Say(ADVICE, booking), Say("And for the lid:", booking), "Both are booked.")
    turn()
    assert turn("yes") == "And for the lid:\n\nShall I book a courier?"
    assert turn("yes") == "Both are booked."


def test_words_beside_a_look_up_stay_if_the_model_then_fails(desk, provider):
    provider.script(Say(ADVICE, [LOOK]), *[Fail(500)] * 3)
    assert desk.chat("Where is 70001?", **WHO).text.startswith(
        f"{ADVICE}\n\n{wording.built_in('standing_in')}"
    )
    assert wording.call_note(withheld=ADVICE) in provider.prompt()


def test_words_beside_a_look_up_leave_nothing_in_the_checkpoint(desk, provider):
    provider.script(Say("It is surely refunded.", [LOOK]))
    assert desk.chat("Where is 70001?", **WHO).text == "All right."
    assert "surely" not in repr(messages_in(desk, "t"))


def test_a_claim_before_a_tool_s_question_is_left_to_the_model(turn, desk, provider):
    provider.script("2 DEED", kind="verdict")
    provider.script(Say("I see. A courier is booked.", [("book_courier", {})]), "Goodbye.")
    assert turn() == "I see.\n\nShall I book a courier?"
    assert '"tool": "book_courier", "arguments": {}, "about_to_run"' in provider.prompt("verdict")
    assert "is booked" not in repr(messages_in(desk, "t"))
    assert turn("yes") == "Goodbye."
    assert wording.call_note(drops_text=True) in provider.prompt()


def test_words_beside_a_look_up_go_out_with_a_tool_s_question(turn, provider):
    provider.script(Say(ADVICE, [LOOK]), Say("And now:", [("book_courier", {})]))
    assert turn() == f"{ADVICE}\n\nAnd now:\n\nShall I book a courier?"


def test_a_model_that_has_said_it_all_beside_its_calls_need_add_nothing(turn, provider):
    provider.script(Say(ADVICE, [("get_ticket", {}), CANCEL]), "")
    assert turn().startswith(f"{ADVICE}\n\n{wording.will_cancel()}")
    assert len(provider.asked()) == 2


def test_beside_a_host_s_tool_only_the_failed_sentence_goes(turn, desk, provider):
    provider.script(
        Say(
            f"It costs $777. {ADVICE}",
            [("send_label", {}), ("request_return", {"order_id": "70001"})],
        )
    )
    assert turn() == f"{ADVICE}\n\nAll right."
    assert desk._container.reply_stats.days(1)[0].held_back == 1


def test_a_resumed_turn_counts_its_checks(desk, provider):
    provider.script(call("book_courier"), "It costs $777.")
    desk.chat("The kettle sparks", **WHO)
    usage = desk.chat("yes", **WHO).usage
    assert (usage.model_calls, usage.narrow_questions) == (2, 2)
    assert desk._container.reply_stats.days(1)[0].held_back == 1


def test_a_claim_beside_a_look_up_is_checked_if_the_model_then_fails(desk, provider):
    provider.always(reports("refunded"), kind="verdict")
    provider.script(Say("I have refunded it.", [LOOK]), *[Fail(500)] * 3)
    assert desk.chat("Where is 70001?", **WHO).text.startswith(wording.built_in("standing_in"))


def test_words_beside_forgetting_do_not_keep_what_was_forgotten(desk, provider):
    provider.script(call("remember", fact="I am allergic to lanolin"))
    desk.chat("Remember that I am allergic to lanolin", **WHO)
    asked = {"what": "lanolin", "request": "Forget that I am allergic to lanolin"}
    provider.script(Say("Mind the lanolin. Take care.", [("forget", asked)]))
    assert "Take care." in desk.chat("Forget that I am allergic to lanolin", **WHO).text
    desk.flush()
    assert "Take care." in desk.transcript(**WHO)[-1].text
    assert "lanolin" not in repr(desk.transcript(**WHO)) + repr(messages_in(desk, "t"))


def test_a_repeated_request_finds_the_same_reply(desk, provider):
    provider.script(Say(ADVICE, [HAND_OFF]))
    incoming = Incoming("The kettle sparks", "c", "t", key="once")
    first, again = (desk._container.turns.take_once(incoming) for _ in range(2))
    saved = {turn.id: turn.text for turn in desk.transcript(**WHO)}
    assert saved[again.reply_id] == first.reply.text
    assert first.reply.text.startswith(ADVICE)


def test_the_graph_streams_them_once_and_ends_with_them(desk, provider):
    provider.script(Say(ADVICE, [CANCEL]))
    given = {"messages": [("user", "The kettle sparks")]}
    run = desk.graph.stream(given, config("t"), context=WHO, stream_mode="messages")
    assert "".join(message.text for message, _ in run).count(ADVICE) == 1
    assert messages_in(desk, "t")[-1].text.startswith(ADVICE)
