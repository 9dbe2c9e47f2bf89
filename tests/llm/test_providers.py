"""What each provider insists on, and what its errors mean."""

import json
import logging
from pathlib import Path

import pytest
from langchain_openai import ChatOpenAI

from regulars.storage import SettingsError
from tests.conftest import WHO, messages_in, say
from tests.support import other_providers
from tests.support.provider import KEY, MODEL, Fail, Say, Stall, call
from tests.support.wording import said

pytestmark = pytest.mark.slow

streamed_or_not = pytest.mark.parametrize("streamed", [False, True])
THINKS = {"type": "thinking", "thinking": "They want their orders."}


def turn(desk, words, streamed):
    if not streamed:
        return desk.chat(words, customer_id="alice", thread_id="t").text
    return "".join(list(desk.stream(words, customer_id="alice", thread_id="t"))[:-1])


@pytest.fixture
def open_claude(open_desk, other, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_BASE_URL", other.url)
    settings = {"api_key": "k", "embeddings": "none", "reflection_model": "built-in"}
    return lambda **more: open_desk(model="anthropic:claude-test", **settings, **more)


@streamed_or_not
@pytest.mark.parametrize("tool", [("list_orders", {}), ("cancel_order", {"order_id": "B2005"})])
def test_claude_gets_a_thinking_block_back_only_after_what_it_followed(
    open_claude, other, streamed, tool
):
    desk = open_claude()
    other.script = [
        [THINKS, {"type": "tool_use", "id": "t1", "name": tool[0], "input": tool[1]}],
        [THINKS, {"type": "text", "text": "Here."}],
    ]
    assert turn(desk, "That one, and also this", streamed).startswith("Here.")
    assert "All right." in turn(desk, "Where is my other order?", streamed)
    steps = [json.dumps(request) for request in other.requests if "<shop_context>" in str(request)]
    kept = ["They want" in step for step in steps]
    assert kept == [False, tool[0] == "list_orders", False]


@streamed_or_not
def test_a_claim_in_a_content_block_is_checked(open_claude, other, streamed):
    other.script = [[THINKS, {"type": "text", "text": "I have cancelled your order."}]]
    other.verdicts = ["1 DEED"]
    assert turn(open_claude(), "Cancel B2005", streamed).startswith("All right.")


def test_a_langchain_model_gets_the_output_cap_and_the_extra_body(open_claude, other):
    say(open_claude(output_tokens=321, extra_body={"top_k": 5, "service_tier_x": "a"}), "hi")
    assert [other.requests[0][name] for name in ("max_tokens", "top_k", "service_tier_x")] == [
        321,
        5,
        "a",
    ]


@pytest.mark.parametrize("name", ["GOOGLE_API_KEY", "GEMINI_API_KEY"])
def test_gemini_s_key_is_read_from_dotenv_and_a_bad_one_is_named(open_desk, other, name):
    settings = {
        "model": "google_genai:gemini-test",
        "embeddings": "none",
        "reflection_model": "built-in",
    }
    settings |= {"extra_body": {"base_url": other.url}, "output_tokens": 321}
    Path(".env").write_text(f"{name}={other_providers.KEY}")
    assert say(open_desk(**settings), "hi").text.startswith("All right.")
    assert other.requests[0]["generationConfig"]["maxOutputTokens"] == 321
    Path(".env").write_text(f"{name}=wrong")
    with pytest.raises(SettingsError, match=name):
        say(open_desk(**settings), "hi")


@pytest.mark.parametrize(
    ("model", "body"),
    [
        *((model, "reasoning_effort") for model in ("glm-5.3-flash", "glm-5.3", "glm-6-air")),
        *((model, "thinking") for model in ("glm-5.2", "glm-4.7", "glm-4-flash-250414")),
    ],
)
def test_zhipu_s_models_are_each_sent_what_they_take(open_llm, provider, model, body):
    provider.models.add(model)
    assert say(open_llm(model=f"zhipu:{model}"), "hi").text == "All right."
    assert body in provider.asked()[0]


def test_a_temperature_that_zhipu_would_refuse_is_named(open_llm):
    with pytest.raises(SettingsError, match=r"REGULARS_TEMPERATURE.*at most 1"):
        open_llm(model="zhipu:glm-5.3", temperature=1.5)


@streamed_or_not
def test_gemini_on_a_compatible_server_gets_its_signatures_back(open_llm, provider, streamed):
    provider.models.add("gemini-3.8-flash")
    both = Say(calls=[("list_orders", {}), ("get_order", {"order_id": "B2003"})])
    provider.script(both, call("track_shipment"), "Here.")
    assert turn(open_llm(model="gemini-3.8-flash"), "My orders?", streamed) == "Here."
    assert [m["role"] for m in provider.asked()[-1]["messages"]].count("tool") == 3


@pytest.mark.parametrize(
    "model",
    [
        *(f"openai:gpt-{name}" for name in ("5.6", "5.6-luna", "5.6-sol", "5.7", "6-luna")),
        *("gpt-5.6-terra", "openai/gpt-5.6", "gpt-5.6-2026-07-09", "gpt-5.4-mini"),
    ],
)
def test_a_new_gpt_calls_tools_on_a_server_with_only_chat_completions(open_llm, provider, model):
    provider.models.add(model.removeprefix("openai:"))
    provider.script(call("list_orders"), "Here.")
    assert turn(open_llm(model=model), "My orders?", streamed=False) == "Here."
    assert ("reasoning_effort" in provider.asked()[0]) == (model != "gpt-5.4-mini")


@pytest.mark.parametrize(
    ("model", "has_base_url", "effort"),
    [
        ("gpt-5.6", False, None),
        ("gpt-5.6-luna", False, "low"),
        ("gpt-7-nova", False, None),
        ("gpt-6-astra", True, None),
        ("gpt-5.6-terra", True, "high"),
    ],
)
def test_a_new_gpt_that_reasons_calls_tools_by_the_responses_api(
    open_other, other, model, has_base_url, effort
):
    settings = {"base_url": other.url} if has_base_url else {}
    settings |= {"extra_body": {"reasoning_effort": effort}} if effort else {}
    other.script = [[{"type": "tool_use", "id": "c1", "name": "list_orders", "input": {}}]]
    desk = open_other(f"openai:{model}", **settings)
    assert turn(desk, "My orders?", streamed=False) == "All right."
    sent = [(body["store"], body.get("reasoning", {}).get("effort")) for body in other.requests]
    assert sent == [(False, effort)] * 2


def test_a_host_s_own_client_of_a_new_gpt_calls_tools(open_other):
    desk = open_other(ChatOpenAI(model="gpt-5.6-luna", api_key="k"))
    assert say(desk, "Hello").model == "gpt-5.6-luna"


@streamed_or_not
def test_deepseek_gets_its_reasoning_back_until_something_is_forgotten(
    open_llm, provider, streamed
):
    desk = open_llm(extra_body={"thinking": {"type": "enabled"}})
    desk.memory.add("alice", "I love oolong")
    provider.script(
        Say(calls=[("list_orders", {})], reasoning="Look."), Say("Six.", reasoning="Loves oolong.")
    )
    assert turn(desk, "My orders?", streamed) == "Six."
    turn(desk, "Thanks", streamed)
    sent = [
        m["reasoning_content"] for m in provider.asked()[-1]["messages"] if m["role"] == "assistant"
    ]
    assert sent == ["Look.", "Loves oolong."]
    desk.memory.forget("alice", "I love oolong")
    desk.flush()
    assert "oolong" not in repr(messages_in(desk, "t"))


def test_a_moderated_message_silences_the_model_for_its_own_turn_alone(open_llm, provider):
    desk = open_llm(window_rounds=1)
    provider.moderates = "forbidden zebra"
    assert [say(desk, "the forbidden zebra", thread="t").model for _ in range(4)] == [
        "built-in"
    ] * 4
    assert [say(desk, "a zebra print?", thread="t").model for _ in range(8)] == [MODEL] * 8
    assert say(desk, "what did I say of a zebra?").model == MODEL
    assert say(desk, "hello", customer="other").model == MODEL


def test_later_turns_keep_the_rest_of_a_thread_that_had_a_refused_round(llm, provider):
    provider.moderates = "forbidden zebra"
    say(llm, "My shed is green", "the forbidden zebra", "And now?", thread="t")
    assert "My shed is green" in [
        message["content"] for message in provider.asked()[-1]["messages"]
    ]


@pytest.mark.parametrize(
    "failure",
    [
        Fail(403, "The free tier has been exhausted", "AllocationQuota.FreeTierOnly"),
        Fail(402, "Insufficient Balance"),
        Fail(400, "Make sure your account is in good standing", "Arrearage"),
        Fail(429, "Free allocated quota exceeded.", "Throttling.AllocationQuota"),
        Fail(429, "You exceeded it", "insufficient_quota"),
    ],
)
def test_a_spent_quota_falls_back_and_tells_the_operator(open_llm, provider, caplog, failure):
    provider.always(failure)
    desk = open_llm(retries=0)
    assert [say(desk, "hello").model for _ in range(2)] == ["built-in"] * 2
    (told,) = (r.message for r in caplog.records if r.levelno == logging.ERROR)
    assert "quota or balance" in told
    assert (KEY in told, len(provider.asked())) == (False, 1)


@pytest.mark.parametrize(
    ("model", "failure"),
    [
        ("qwen:scripted", Fail(429, "You exceeded your current quota.", "insufficient_quota")),
        (MODEL, Fail(429, "Allocated quota exceeded", "Throttling.AllocationQuota")),
    ],
)
def test_qwen_s_rate_limit_is_no_spent_balance(open_llm, provider, caplog, model, failure):
    provider.script(failure)
    desk = open_llm(model=model, retries=0)
    assert [say(desk, "hello").model for _ in range(2)] == ["built-in", model]
    assert "balance" not in caplog.text


def test_a_stream_of_empty_deltas_is_given_up_on(open_llm, provider):
    provider.script(Stall(empty_deltas=True))
    *_, reply = open_llm(timeout=0.2, retries=0).stream("hello", **WHO)
    assert reply.model == "built-in"


@streamed_or_not
def test_cached_tokens_are_reported(llm, streamed):
    reply = list(llm.stream("hi"))[-1] if streamed else llm.chat("hi")
    assert reply.usage.cached_tokens == 7 + 7  # of the answer, and of the question about it


@streamed_or_not
@pytest.mark.parametrize(
    ("model", "tried_again", "given_up"),
    [
        ("anthropic:claude-test", ["max_tokens", "model_context_window_exceeded"], ["refusal"]),
        (
            "google_genai:gemini-test",
            ["MAX_TOKENS", "OTHER", "MALFORMED_FUNCTION_CALL"],
            ["SAFETY", "RECITATION"],
        ),
        ("openai:gpt-5.6-sol", ["max_output_tokens"], ["content_filter"]),
    ],
)
def test_each_provider_s_cut_reply_is_not_sent(
    open_other, other, streamed, model, tried_again, given_up
):
    desk = open_other(model)
    assert turn(desk, "Hello", streamed).startswith("All right.")
    for ending in [*tried_again, *given_up, *[None] * streamed]:
        other.script = [[{"type": "text", "text": "You may return it unless"}]]
        other.endings = [ending]
        start = "All right." if ending in tried_again else said("responder.standing_in")
        assert turn(desk, "Hello", streamed).startswith(start), ending
    first, _, again, *_ = map(_cap_in, other.requests)
    assert again > first
    assert desk.chat("Hello").usage.missing_verdicts == 0


def _cap_in(body):
    gemini = body.get("generationConfig", {}).get("maxOutputTokens")
    return gemini or body.get("max_tokens") or body["max_output_tokens"]


@streamed_or_not
@pytest.mark.parametrize("model", ["openai:gpt-5.6-sol", "openai:gpt-6-astra"])
def test_the_responses_api_stores_nothing_and_gets_its_reasoning_back(
    open_other, other, streamed, model
):
    def using(call_id, name, **arguments):
        return {"type": "tool_use", "id": call_id, "name": name, "input": arguments}

    desk = open_other(model)
    other.script = [
        [THINKS, using("c1", "list_orders")],
        [THINKS, {"type": "text", "text": "Sorry."}, using("c2", "create_ticket", summary="Lid")],
        [THINKS, {"type": "text", "text": "Staff will look."}],
    ]
    assert turn(desk, "The lid broke", streamed).startswith("Sorry.\n\nStaff will look.")
    assert turn(desk, "Thanks", streamed) == "All right."
    assert [body["store"] for body in other.requests] == [False] * 4
    assert [body["store"] for body in other.questions] == [False] * 3
    assert [json.dumps(body).count("sealed rs_") for body in other.requests] == [0, 1, 2, 2]


@pytest.mark.parametrize(("given", "sent"), [({}, False), ({"store": True}, True)])
def test_a_host_s_own_client_stores_only_if_it_says_so(open_other, other, given, sent):
    say(open_other(ChatOpenAI(model="gpt-5.6-sol", api_key="k", **given)), "Hello")
    assert other.requests[0]["store"] is sent


def test_reflection_on_the_responses_api_stores_nothing(open_other, other):
    desk = open_other("built-in", reflection_model="openai:gpt-5.6-sol")
    other.script = [[{"type": "text", "text": '{"facts": []}'}]]
    desk.end(thread_id=say(desk, "I love oolong").thread_id)
    desk.flush()
    assert {body["store"] for body in other.requests} == {False}
