"""Short-term memory, as the model is shown it."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from langchain_core.messages import AIMessage, HumanMessage, SystemMessage, ToolMessage
from langchain_core.messages import convert_to_openai_messages as as_sent

from regulars.agent.briefing import Briefing, Profile
from regulars.agent.language import Choice
from regulars.agent.prompting.builder import MIN_CONVERSATION_TOKENS, CallNotes, PromptBuilder
from regulars.agent.settings import Settings
from regulars.memory.service.recaller import TurnContext
from regulars.memory.short_term.history import History
from regulars.memory.short_term.window import Window
from regulars.shop.caller import Caller
from regulars.storage.clock import now
from regulars.text.locales import shipped
from regulars.text.tokens import message_tokens
from tests.conftest import messages_in, say
from tests.support.provider import Fail, Say, _history_fault, call

pytestmark = pytest.mark.slow


def notes(count, padding=""):
    return [f"note {number}{padding}" for number in range(count)]


def verbatim(provider):
    said = (m["content"] for m in provider.asked()[-1]["messages"][:-1] if m["role"] == "user")
    return [int(re.match(r"note (\d+)", text)[1]) for text in said]


def test_ten_rounds_stay_verbatim_and_older_ones_fold_five_at_a_time(llm, provider):
    provider.script("First summary.", "Second summary.", kind="fold")
    for number, note in enumerate(notes(21)):
        say(llm, note, thread="t")
        assert verbatim(provider)[-10:] == list(range(max(number - 10, 0), number))
    assert verbatim(provider) == list(range(10, 20))
    assert len(provider.asked("fold")) == 2
    assert "First summary." in provider.prompt("fold")
    assert re.findall(r"note (\d+)", provider.prompt("fold")) == list("56789")
    assert "Second summary." in provider.prompt()
    assert len(messages_in(llm, "t")) == 22


@pytest.mark.parametrize("fold", ["A summary that drops every number.", Fail(500)])
def test_order_numbers_survive_a_fold_whatever_the_model_does(open_llm, provider, fold):
    provider.always(fold, kind="fold")
    provider.script(call("get_order", order_id="B2003"))
    desk = open_llm(window_rounds=1, retries=0)
    say(desk, "About my kettle", "and #77812 too", *notes(12), customer="alice")
    assert "Numbers mentioned, the latest last: B2003, #77812" in provider.prompt()


def test_the_task_in_hand_survives_a_fold_with_no_model(open_llm, provider):
    provider.always(Fail(500), kind="fold")
    say(open_llm(window_rounds=1, retries=0), "I want to exchange the kettle", *["ok"] * 12)
    assert "exchange the kettle" in provider.prompt().split("<earlier_in_this_conversation>")[1]


def test_the_summary_is_not_streamed_to_the_customer(open_llm, provider):
    desk = open_llm(window_rounds=0)
    for note in notes(7):
        *pieces, _ = desk.stream(note, thread_id="t")
        assert "".join(pieces) == "All right."
    assert provider.asked("fold")


@pytest.mark.parametrize(
    ("memory", "kept", "summarised"),
    [
        ({"window_rounds": "all", "summarize": False}, range(20, 21), False),
        ({"window_rounds": 3, "summarize": False}, range(3, 4), False),
        ({"window_rounds": "all", "window_tokens": 120, "summarize": False}, range(3, 8), False),
        ({"window_rounds": 0}, range(5), True),
        ({"window_rounds": "all", "window_tokens": 120}, range(3, 8), True),
    ],
    ids=["buffer", "window", "token buffer", "summary", "summary buffer"],
)
def test_three_settings_give_the_classic_memories(open_llm, provider, memory, kept, summarised):
    say(open_llm(**memory), *notes(21))
    shown = verbatim(provider)
    assert len(shown) in kept
    assert shown == list(range(20 - len(shown), 20))
    assert ("A summary." in provider.prompt()) == summarised
    assert len(provider.asked("fold")) <= 4


@pytest.mark.parametrize("padding", [" many words" * 150, "很长的话" * 150, "长" * 20_000])
def test_the_prompt_fits_a_small_window(open_llm, provider, padding):
    provider.window = 4096
    provider.script(*[Say(calls=[("list_orders", {})] * 4), "Listed."] * 3)
    desk = open_llm(context_tokens=4096)
    assert say(desk, *notes(8, padding), customer="xiaowang").model == "scripted"
    desk.flush()
    assert provider.asked("extract")


def test_a_window_that_is_smaller_than_assumed_is_learnt(llm, provider, caplog):
    provider.window = 7000
    assert say(llm, *notes(8, "很长的话" * 200)).model == "scripted"
    assert 0 < len(provider.rejected) <= 3
    assert "REGULARS_CONTEXT_TOKENS" in caplog.text
    llm.close()
    provider.rejected.clear()


def test_an_oversized_tool_result_is_shortened(open_llm, provider):
    def manual() -> str:
        """Fetch the manual."""
        return "START " + "filler " * 50_000 + "END"

    provider.script(call("manual"))
    say(open_llm(tools=[manual]), "The manual, please")
    result = provider.asked()[-1]["messages"][-1]["content"]
    assert re.fullmatch(r"START .*shortened.*END", result)
    assert len(result) < 10_000


texts = st.builds(str.__mul__, st.text("a 字1🙂", max_size=8), st.sampled_from([1, 30, 400]))
ids = st.sampled_from("abc")
any_message = st.one_of(
    st.builds(HumanMessage, texts),
    st.builds(SystemMessage, texts),
    st.builds(ToolMessage, texts, tool_call_id=ids),
    st.builds(
        AIMessage,
        texts,
        tool_calls=st.lists(ids, unique=True).map(
            lambda chosen: [{"name": "t", "args": {}, "id": one} for one in chosen]
        ),
    ),
)


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.lists(any_message, max_size=25), st.integers(0, 2000), st.booleans())
def test_any_history_becomes_a_valid_prompt_within_the_budget(history, spare, summarize):
    builder = PromptBuilder(Settings())
    room = builder.instruction_tokens + MIN_CONVERSATION_TOKENS + spare
    memory = TurnContext(History(Window(4, 900, summarize)))
    profile = Profile(None, [], None, 0, [])
    briefing = Briefing(Caller("c", "t"), now(), profile, memory, language_choice=Choice(shipped()))
    prompt = builder.build(briefing, [HumanMessage("hi"), *history], room, CallNotes())
    assert message_tokens(prompt) <= room
    assert [message.type for message in prompt].count("system") == 1
    assert _history_fault(as_sent(prompt)) is None
