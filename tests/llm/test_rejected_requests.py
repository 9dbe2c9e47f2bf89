"""A request that fails whoever sends it is the operator's to mend, and doctor finds it."""

import json
import logging

import pytest

from regulars.app.cli.checks import run_checks
from tests.conftest import say, snapshot
from tests.support import other_providers
from tests.support.provider import KEY, MODEL, Fail, Say, call, reports

pytestmark = pytest.mark.slow

BAD_PARAMETER = Fail(400, "Unsupported parameter: 'top_k'.", "unsupported_parameter")
LONG_DESCRIPTION = Fail(400, "Invalid 'tools[3].function.description': string too long.")


def rejects_results(body):
    has_result = any(message["role"] == "tool" for message in body["messages"])
    return Fail(400, "A field must be passed back.") if has_result else call("list_orders")


def errors_in(caplog):
    return [record.message for record in caplog.records if record.levelno == logging.ERROR]


@pytest.mark.parametrize(
    ("step", "cause"),
    [(BAD_PARAMETER, "top_k"), (LONG_DESCRIPTION, "tools[3]"), (rejects_results, "passed back")],
)
def test_it_is_logged_as_an_error_and_the_customer_s_words_are_kept(
    llm, provider, caplog, step, cause
):
    provider.always(step)
    assert say(llm, "My shed is green", thread="t").model == "built-in"
    (error,) = errors_in(caplog)
    assert (cause in error, "regulars doctor" in error) == (True, True)
    assert cause in llm._container.model_fault.cause()
    assert "shed" not in json.dumps(provider.asked()[-1])

    provider.always("All right.")
    assert say(llm, "And now?", thread="t").model == MODEL
    assert "My shed is green" in provider.prompt()
    assert llm._container.model_fault.cause() is None


def test_the_model_then_rests(llm, provider):
    provider.always(BAD_PARAMETER)
    for _ in range(3):
        say(llm, "Hello")
    asked = len(provider.asked())
    assert (say(llm, "Hello").model, len(provider.asked())) == ("built-in", asked)


def test_a_refusal_of_one_message_in_unknown_words_is_not_the_operator_s(llm, provider, caplog):
    provider.always(lambda body: Fail(400, "No.") if "zebra" in json.dumps(body) else "All right.")
    assert [say(llm, "A zebra", thread="t").model for _ in range(4)] == ["built-in"] * 4
    assert say(llm, "A horse", thread="t").model == MODEL
    assert (errors_in(caplog), llm._container.model_fault.cause()) == ([], None)


@pytest.fixture
def doctor(provider, monkeypatch):
    def check_of_the_model(**settings):
        usual = {"model": MODEL, "base_url": provider.url, "api_key": KEY, "embeddings": "none"}
        for name, value in (usual | {"retries": "0"} | settings).items():
            if value:
                monkeypatch.setenv(f"REGULARS_{name.upper()}", value)
        return next(check for check in run_checks() if check.name == "model")

    return check_of_the_model


def test_doctor_sends_what_a_turn_sends_and_a_call_s_result(doctor, open_llm, provider):
    provider.script(call("ping"))
    assert doctor(extra_body='{"top_k": 5}').ok
    say(open_llm(), "Hello")
    first, second, real = provider.asked()
    assert (first["tools"][:-1], first["messages"][0]) == (real["tools"], real["messages"][0])
    assert (first["top_k"], first["max_tokens"]) == (5, real["max_tokens"])
    assert (first["stream"], second["stream"]) == (True, False)
    assert second["messages"][-1]["role"] == "tool"


def test_doctor_runs_no_tool_of_the_shop(doctor, provider):
    provider.script(call("create_ticket", summary="Test"))
    assert doctor().ok
    assert provider.asked()[-1]["messages"][-1]["content"] == "pong"


def test_doctor_offers_the_extension_s_tools(doctor, provider, tmp_path):
    (tmp_path / "doctored_shop.py").write_text(
        'def gift_wrap(order: str) -> str:\n    """Wrap an order."""\n\n'
        'def keywords():\n    return {"tools": [gift_wrap]}\n'
    )
    doctor(extension="doctored_shop:keywords")
    assert "gift_wrap" in [tool["function"]["name"] for tool in provider.asked()[0]["tools"]]


@pytest.mark.parametrize(
    ("step", "detail", "remedy"),
    [
        (BAD_PARAMETER, "top_k", "REGULARS_EXTRA_BODY"),
        (rejects_results, "a tool's result: ", "REGULARS_EXTRA_BODY"),
        (Fail(400, "The context length is exceeded"), "context", "REGULARS_CONTEXT_TOKENS"),
        (Fail(400, "Unfit", "data_inspection_failed"), "Unfit", "REGULARS_INSTRUCTIONS"),
        (Fail(402, "Insufficient Balance"), "Balance", "credit"),
        (Fail(503), "503", "network"),
        (Say("Let me", finish="length"), "cut", "REGULARS_OUTPUT_TOKENS"),
        (Say("Hello."), "did not call a tool", "calls tools"),
    ],
)
def test_doctor_names_the_cause(doctor, provider, step, detail, remedy):
    provider.always(step)
    check = doctor()
    assert (check.ok, detail in check.detail, remedy in check.remedy) == (False, True, True)


@pytest.mark.parametrize("model", ["gemini-3.8-flash", "openai:gpt-5.6", "zhipu:glm-5.3"])
def test_doctor_passes_a_model_with_rules_of_its_own(doctor, provider, model):
    provider.models.add(model.rpartition(":")[2])
    provider.script(Say(calls=[("ping", {})], reasoning="A test."))
    assert doctor(model=model).ok


@pytest.mark.parametrize(
    ("model", "takes_hints"),
    [("anthropic:claude-test", True), ("openai:gpt-5.6", True), ("openai:gpt-5.6", False)],
)
def test_doctor_tries_the_cache_hints(doctor, other, monkeypatch, model, takes_hints):
    monkeypatch.setenv("ANTHROPIC_BASE_URL", other.url)
    monkeypatch.setenv("OPENAI_API_BASE", other.url)
    other.takes_cache_hints = takes_hints
    thinks = {"type": "thinking", "thinking": "A test."}
    other.script = [[thinks, {"type": "tool_use", "id": "t1", "name": "ping", "input": {}}]]
    check = doctor(model=model, base_url=None, api_key=other_providers.KEY)
    assert (check.ok, check.warns) == (True, not takes_hints)
    assert "cache_" in json.dumps(other.requests[0])
    assert len(other.rejected) == (not takes_hints)
    other.rejected.clear()


def test_doctor_tries_gemini_through_its_own_client(doctor, other):
    other.script = [[{"type": "tool_use", "name": "ping", "input": {}}]]
    settings = {"api_key": other_providers.KEY, "extra_body": json.dumps({"base_url": other.url})}
    assert doctor(model="google_genai:gemini-test", base_url=None, **settings).ok
    assert "pong" in json.dumps(other.requests[1])


def test_doctor_still_tries_the_model_if_the_shop_cannot_open(doctor, provider):
    provider.script(call("ping"))
    assert doctor(extension="no_such_shop:keywords").ok


@pytest.mark.parametrize("thread", ["t", "another"])
def test_replies_are_still_checked_after_words_that_were_refused(llm, provider, thread):
    provider.moderates = "zebra"
    assert say(llm, "My shed has a zebra", thread="t").model == "built-in"
    provider.always("Fine. I have painted your shed.")
    provider.always(reports("painted"), kind="verdict")
    reply = say(llm, "What about my shed?", thread=thread)
    assert (reply.model, reply.usage.missing_verdicts) == (MODEL, 0)
    assert "painted" not in reply.text


def test_the_rules_read_a_conversation_that_moderation_refuses(llm, provider):
    provider.moderates = "zebra"
    say(llm, "A zebra", "My shoe size is 41", thread="t")
    llm.end(thread_id="t")
    llm.flush()
    assert ([fact.value for fact in snapshot(llm).facts], snapshot(llm).unreflected) == (["41"], [])
