"""The real client against a strict server."""

import asyncio
import json
import time

import pytest
from langchain_core.tools import tool

from regulars.graphs import Desk, Reply
from regulars.storage import SettingsError
from tests.conftest import say
from tests.support import wording
from tests.support.provider import KEY, MODEL, Fail, Say, call


async def _collect(stream):
    return [piece async for piece in stream]


WAYS = {
    "chat": lambda desk, *a, **k: desk.chat(*a, **k),
    "achat": lambda desk, *a, **k: asyncio.run(desk.achat(*a, **k)),
    "stream": lambda desk, *a, **k: list(desk.stream(*a, **k))[-1],
    "astream": lambda desk, *a, **k: asyncio.run(_collect(desk.astream(*a, **k)))[-1],
}


@pytest.fixture(params=WAYS)
def ask(request, llm):
    way = WAYS[request.param]
    return lambda message: way(llm, message, customer_id="alice", thread_id="t")


def test_the_whole_job(home, provider, scripted):
    fact = {
        "quote": "我喜欢美式咖啡",
        "attribute": "drink",
        "value": "美式咖啡",
        "text": "喜欢美式咖啡",
    }
    provider.script({"facts": [fact]}, kind="extract")
    with Desk.open(home, **scripted) as desk:
        say(desk, "我喜欢美式咖啡", customer="xiaowang")
        assert provider.asked("extract") == []
    with Desk.open(home, **scripted) as desk:
        reply = say(desk, "给我推荐一款咖啡", customer="xiaowang")
        assert [(m.kind, m.text) for m in reply.recalled] == [("fact", "喜欢美式咖啡")]
        assert "喜欢美式咖啡" in provider.asked()[-1]["messages"][-1]["content"]

        provider.script(call("track_shipment"), "到杭州了。")
        reply = say(desk, "我的订单到哪了？", customer="xiaowang")
        assert (reply.text, reply.model) == ("到杭州了。", MODEL)
        assert "西湖区营业点" in provider.asked()[-1]["messages"][-1]["content"]

        say(desk, "Recommend a coffee", customer="alice")
        assert "美式" not in provider.prompt()
        assert "A1004" not in provider.prompt()


def test_what_was_just_said_is_found_from_another_thread_before_any_reflection(llm, provider):
    say(llm, "My greenhouse is north-facing")
    say(llm, "What suits my greenhouse?")
    assert "north-facing" in provider.prompt()
    assert provider.asked("extract") == []


def test_no_tool_takes_a_customer_id(llm, provider):
    say(llm, "hi")
    tools = [one["function"] for one in provider.asked()[0]["tools"]]
    assert len(tools) == 25
    assert not [p for one in tools for p in one["parameters"]["properties"] if "customer" in p]


@pytest.mark.parametrize(("check", "before"), [("code", ["Checking."]), ("full", [])])
def test_a_reply_streams_in_pieces_and_ends_with_the_reply(open_llm, provider, check, before):
    llm = open_llm(reply_check=check)
    provider.script(
        Say("Checking.", [("list_orders", {})]), "<think>hm</think>You have six orders."
    )
    *pieces, reply = llm.stream("my orders?", customer_id="alice")
    assert len(pieces) == len(before) + 1
    assert "".join(pieces) == "\n\n".join([*before, "You have six orders."])
    assert isinstance(reply, Reply)
    assert reply.text == "You have six orders."


def test_parallel_calls_each_get_their_result(ask, provider):
    calls = [("get_order", {"order_id": "B2001"}), ("track_shipment", {"order_id": "#b2004"})]
    provider.script(Say(calls=calls), "Both found.")
    reply = ask("Check both")
    assert [json.loads(use.result)["order_id"] for use in reply.tools] == ["B2001", "B2004"]
    assert ask("thanks").text == "All right."


@pytest.mark.parametrize(
    ("step", "told"),
    [
        (Say(calls=[("track_shipment", "order_id=B2004")]), "malformed_arguments"),
        (Say(calls=[("get_order", '{"order_id": "B20')], finish="length"), "malformed_arguments"),
        (call("get_order", number="B2004"), "order_id"),
        (call("refund_everything"), "not a valid tool"),
    ],
)
def test_a_bad_call_is_explained_to_the_model(ask, provider, step, told):
    provider.script(step, "Let me try that differently.")
    reply = ask("Where is B2004?")
    assert told in reply.tools[0].result
    assert (reply.text, reply.model) == ("Let me try that differently.", MODEL)


def test_an_empty_reply_is_asked_for_again_then_left_to_the_responder(ask, provider):
    provider.script("", "Here I am.", "", " ")
    assert ask("hello").text == "Here I am."
    reply = ask("hello")
    assert reply.model == "built-in"
    assert "Hello" in reply.text


@pytest.mark.parametrize("status", [429, 500])
def test_a_passing_failure_is_retried(ask, provider, status):
    provider.script(Fail(status), Fail(status), "Third time lucky.")
    assert ask("hello").text == "Third time lucky."


@pytest.mark.parametrize("status", [429, 500])
def test_the_responder_stands_in_during_an_outage_and_says_so(ask, provider, status):
    provider.script(*[Fail(status)] * 3)
    reply = ask("Where is my order?")
    assert reply.model == "built-in"
    assert wording.built_in("standing_in") in reply.text
    assert "Portland" in reply.text
    assert len(provider.asked()) == 3
    assert ask("thanks").model == MODEL


def test_an_outage_after_a_tool_ran_still_tells_its_result(llm, provider):
    provider.script(call("create_ticket", summary="The lid is bent"), *[Fail(500)] * 3)
    assert "T1001" in say(llm, "The lid is bent").text


def test_a_provider_that_hangs_is_given_up_on(open_llm, provider):
    provider.script(lambda body: time.sleep(1) or "too late")
    assert say(open_llm(timeout=0.2, retries=0), "hello").model == "built-in"


def test_a_stream_that_breaks_off_is_not_taken_for_the_answer(llm, provider):
    provider.script(Say("Your order is", breaks_off=True))
    *_, reply = llm.stream("Where is my order?", customer_id="alice")
    assert reply.model == "built-in"
    assert "B2004" in reply.text


def test_the_tool_loop_is_capped_and_ends_in_an_answer(open_llm, provider):
    provider.always(lambda body: call("list_orders") if "tools" in body else "This is all I found.")
    reply = say(open_llm(tool_rounds=3), "my orders", customer="alice")
    assert (len(reply.tools), reply.text) == (3, "This is all I found.")
    assert wording.call_note(ending="capped") in provider.prompt()


def test_a_model_that_will_not_stop_calling_still_leaves_a_helpful_reply(llm, provider):
    provider.always(call("list_orders"))
    reply = say(llm, "my orders", customer="alice")
    assert len(reply.tools) == 6
    assert "B2004" in reply.text


def test_a_failing_model_s_stray_look_up_is_not_taken_for_the_answer(llm, provider):
    provider.always(call("list_orders"))
    reply = say(llm, "what is your return policy?", customer="alice")
    assert ("7 days" in reply.text, "B2004" in reply.text) == (True, False)


def test_a_tool_that_raises_keeps_its_error_from_the_model(open_llm, provider, caplog):
    @tool
    def stock(item: str) -> str:
        """Count the stock."""
        raise ConnectionError("db password is hunter2")

    provider.script(call("stock", item="tea"))
    reply = say(open_llm(tools=[stock]), "Any tea?")
    assert json.loads(reply.tools[0].result)["error"] == "failed"
    assert "hunter2" not in provider.prompt()
    assert "hunter2" in caplog.text


@pytest.mark.parametrize(
    ("wrong", "setting"),
    [({"api_key": "sk-no"}, "REGULARS_API_KEY"), ({"model": "no"}, "REGULARS_MODEL")],
)
def test_a_wrong_key_or_model_is_one_line_that_names_the_setting(open_llm, wrong, setting):
    with pytest.raises(SettingsError, match=setting) as raised:
        say(open_llm(**wrong), "hello")
    assert "\n" not in str(raised.value)


def test_remote_embeddings_are_sent_as_text_in_small_batches(open_llm, provider):
    desk = open_llm(embeddings=MODEL)
    provider.script(call("search_knowledge", query="returns"))
    say(desk, "Can I return it?")
    desk.flush()
    sent = [text for body in provider.requests for text in body.get("input", ())]
    assert "Can I return it?" in sent
    assert len(sent) > 20


def test_a_lone_key_selects_its_provider_and_says_so(open_desk, provider, monkeypatch, caplog):
    monkeypatch.setenv("DEEPSEEK_API_KEY", KEY)
    desk = open_desk(base_url=provider.url, embeddings="none")
    assert "DEEPSEEK_API_KEY is set, so the model is deepseek:deepseek-flash" in caplog.text
    with pytest.raises(SettingsError, match="deepseek-flash"):
        say(desk, "hello")
    sent = provider.requests[0]
    assert sent["thinking"] == {"type": "disabled"}
    assert "max_tokens" in sent
    assert not {"temperature", "tool_choice", "max_completion_tokens"} & sent.keys()


def test_an_openai_key_is_not_sent_to_another_server(open_desk, provider, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with pytest.raises(SettingsError, match="REGULARS_API_KEY"):
        say(open_desk(model=MODEL, base_url=provider.url, embeddings="none"), "hello")


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"model": "gpt-5"}, "REGULARS_MODEL=gpt-5 names no provider"),
        ({"model": "zhipu:glm-5.3"}, "ZHIPUAI_API_KEY"),
        ({"model": "ollama"}, "names no model"),
        ({"model": "nobody:x"}, "REGULARS_MODEL=nobody:x"),
        ({"base_url": "http://127.0.0.1:1"}, "Set REGULARS_MODEL"),
        ({"base_url": "localhost"}, "REGULARS_BASE_URL"),
        ({"window_rounds": "many"}, "REGULARS_WINDOW_ROUNDS"),
        ({"model": "ollama:tiny", "context_tokens": 1000}, "REGULARS_CONTEXT_TOKENS"),
        ({"colour": "red"}, "no setting named 'colour'"),
    ],
)
def test_a_bad_setting_is_named(open_desk, settings, named):
    with pytest.raises(SettingsError, match=named):
        open_desk(**settings)


def test_each_call_may_come_from_a_new_event_loop(open_llm):
    desk = open_llm(retries=0)
    assert [asyncio.run(desk.achat("hello")).model for _ in range(3)] == [MODEL] * 3


def test_each_result_stays_with_its_call_though_the_server_repeats_ids(ask, provider):
    provider.script(*(call("get_order", order_id=number) for number in ("B2001", "B2002")))
    ask("Check them")
    results = [m["content"] for m in provider.asked()[-1]["messages"] if m["role"] == "tool"]
    assert [json.loads(result)["order_id"] for result in results] == ["B2001", "B2002"]
