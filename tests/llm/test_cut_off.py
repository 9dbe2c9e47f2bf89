"""An answer that its provider cut off is never taken for a whole one."""

import asyncio

import pytest
from langchain_core.messages import AIMessage

from regulars.llm.cut_off import cut_off_reason
from regulars.shop.photos.blocks import as_block
from tests.conftest import WHO, say, snapshot
from tests.support import wording
from tests.support.photos import photo
from tests.support.provider import MODEL, Fail, Say, call
from tests.support.shops import HostShop, audit, order, tickets_of

pytestmark = pytest.mark.slow

WHOLE = "Kettles have a warranty."
CUT = f"{WHOLE} It covers the lid except when"


@pytest.fixture(params=["chat", "achat", "stream", "astream"])
def turn(request, llm):
    """The reply, whose text the stream and the transcript must agree with."""

    async def pieces_of():
        return [piece async for piece in llm.astream("Hello", **WHO)]

    def turn_():
        *pieces, reply = {
            "chat": lambda: [llm.chat("Hello", **WHO)],
            "achat": lambda: [asyncio.run(llm.achat("Hello", **WHO))],
            "stream": lambda: llm.stream("Hello", **WHO),
            "astream": lambda: asyncio.run(pieces_of()),
        }[request.param]()
        assert "".join(pieces) == (reply.text if "stream" in request.param else "")
        assert llm.transcript(**WHO)[-1].text == reply.text
        return reply

    turn_()  # a process's first reply is held back for a moment, and later ones are not
    return turn_


def test_the_model_has_one_more_try_where_that_can_help(turn, provider):
    for reason, tries in [
        *[("length", 2), ("insufficient_system_resource", 2), ("aborted", 2)],
        *[("network_error", 2), ("model_context_window_exceeded", 2)],
        *[("content_filter", 1), ("sensitive", 1)],
    ]:
        provider.always(Say(CUT, finish=reason))
        before, reply = len(provider.asked()), turn()
        assert (reply.model, len(provider.asked()) - before) == ("built-in", tries), reason
        assert reply.text.removeprefix(f"{WHOLE}\n\n").startswith(wording.built_in("standing_in"))


def test_a_second_try_that_is_whole_is_the_reply(turn, provider):
    provider.script(Say(CUT, finish="length"), f"{WHOLE} It lasts a year.")
    reply = turn()
    assert (reply.text, reply.model) == (f"{WHOLE} It lasts a year.", MODEL)
    assert wording.call_note(cut="length") in provider.prompt()


def test_sentences_that_were_streamed_before_a_break_stay_in_the_reply(open_llm, provider):
    llm = open_llm(reply_check="code")
    say(llm, "Hello")
    provider.script(Say(CUT, breaks_off=True))
    *pieces, reply = llm.stream("Where is my order?", customer_id="alice")
    assert "".join(pieces) == reply.text
    assert reply.text.startswith(f"{WHOLE}\n\n{wording.built_in('standing_in')}")
    assert "B2004" in reply.text


def test_no_reason_or_an_unusual_one_is_a_normal_end(turn, provider):
    for reason in ("", "eos_token", "end_turn", "other"):
        provider.script(Say(calls=[("list_orders", {})], finish=reason), Say(WHOLE, finish=reason))
        assert turn().text == WHOLE


def test_a_stream_that_gives_no_reason_and_stops_mid_sentence_is_broken(llm, provider):
    provider.script(Say(CUT, finish=""))
    *_, reply = llm.stream("Hello", **WHO)
    assert (reply.model, "except" in reply.text) == ("built-in", False)


@pytest.mark.parametrize("reason", ["length", "content_filter", "aborted"])
def test_a_cut_call_is_not_run_and_half_a_sentence_beside_it_not_shown(llm, provider, reason):
    provider.script(Say(CUT, [("hand_off", '{"summary": "The li')], finish=reason))
    *pieces, reply = llm.stream("Hello", **WHO)
    assert "".join(pieces) == reply.text
    assert ("covers" in reply.text, tickets_of(llm)) == (False, [])


def thinks_at_length(body):
    return WHOLE if body["max_tokens"] > 5000 else Say(finish="length")


def test_a_model_that_needs_a_higher_cap_is_cut_off_only_once(llm, provider):
    provider.window = 16_384
    provider.always(thinks_at_length)
    assert [say(llm, "Hello").text for _ in range(3)] == [WHOLE] * 3
    assert len(provider.asked()) == 4


def test_the_operator_s_cap_is_never_raised(open_llm, provider):
    provider.always(thinks_at_length)
    assert say(open_llm(output_tokens=300), "Hello").model == "built-in"
    assert {body["max_tokens"] for body in provider.asked()} == {300}


def test_a_higher_cap_that_is_refused_is_not_kept(llm, provider):
    provider.script(Say(CUT, finish="length"))
    provider.always(
        lambda body: Fail(400, "Bad max_tokens") if body["max_tokens"] > 4096 else WHOLE
    )
    assert [say(llm, "Hello").text for _ in range(2)] == [WHOLE] * 2
    assert [body["max_tokens"] for body in provider.asked()] == [2048, 8192, 2048, 2048]


@pytest.mark.parametrize(
    ("model", "cap"),
    [("openai:gpt-5.5", 16_000), ("zhipu:glm-5.3-flash", 8000), ("openai:gpt-4-turbo", 2048)],
)
def test_a_model_that_is_known_to_reason_has_room_for_it(open_llm, provider, model, cap):
    provider.models.add(model.partition(":")[2])
    say(open_llm(model=model), "Hello")
    (body,) = provider.asked()
    assert body["max_completion_tokens" if "gpt" in model else "max_tokens"] == cap


def test_a_cut_yes_confirms_nothing(open_llm, provider):
    desk = open_llm(shop=HostShop(order()))
    provider.script(call("cancel_order", order_id="70001"))
    provider.script(Say("YES", finish="length"), kind="consent")
    say(desk, "Cancel the teapot", "sim, pode cancelar")
    assert (len(provider.asked("consent")), "done" in audit(desk)) == (1, False)


def test_a_cut_summary_gives_way_to_excerpts(open_llm, provider):
    desk = open_llm(window_rounds=0)
    provider.always(Say("They want a refund unless", finish="length"), kind="fold")
    say(desk, *(f"The lid rattles, part {number}" for number in range(6)), thread="t")
    (summary,) = (r for r in snapshot(desk).records.values() if r.kind == "summary")
    assert provider.asked("fold")
    assert summary.text.startswith("Customer: The lid rattles")


@pytest.mark.parametrize(
    ("metadata", "cut"),
    [
        ({}, None),
        ({"finish_reason": None}, None),
        ({"finish_reason": "stopstop"}, None),
        ({"finish_reason": "lengthlength"}, "length"),
        ({"done_reason": "length"}, "length"),
        ({"stopReason": "guardrail_intervened"}, "filtered"),
        ({"finish_reason": "content_filter: RECITATION"}, "filtered"),
    ],
)
def test_a_host_s_model_is_read_by_whichever_field_it_sets(metadata, cut):
    assert cut_off_reason(AIMessage("Words", response_metadata=metadata)) == cut


def test_a_draft_for_staff_is_never_half_a_sentence(llm, provider):
    provider.script(call("create_ticket", summary="The lid rattles"))
    say(llm, "The lid rattles")
    provider.script(Say(CUT, finish="length"), WHOLE)
    assert llm._container.suggestions.for_ticket(tickets_of(llm)[0]) == WHOLE


def test_a_cut_description_leaves_the_photo_to_staff(open_llm, provider):
    provider.script(Say("A mug with no", finish="length"))
    assert (
        wording.notice("photo", ticket="T1001")
        in open_llm(show_photos=True).chat(["Look", as_block(photo())], **WHO).text
    )
    assert "A mug with no" not in provider.prompt()


@pytest.mark.parametrize(("reason", "caps"), [("length", [2048, 8192]), ("sensitive", [2048])])
def test_a_cut_extraction_is_left_to_rules_though_its_json_is_sound(llm, provider, reason, caps):
    provider.always(Say('{"facts": []}', finish=reason), kind="extract")
    llm.end(thread_id=say(llm, "I love oolong tea").thread_id)
    llm.flush()
    assert [body["max_tokens"] for body in provider.asked("extract")] == caps
    assert ["oolong" in fact.text for fact in snapshot(llm).facts] == [True]
