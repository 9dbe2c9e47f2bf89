"""Forgetting that comes while a model is answering. Each test acts before the model's reply."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from langchain.agents import create_agent
from langchain_openai import ChatOpenAI

from regulars.graphs.turns import Incoming
from regulars.memory import MemoryManager, MemoryMiddleware
from tests.conftest import config, files_holding, messages_in, say, snapshot
from tests.support.provider import KEY, MODEL, call
from tests.support.shops import order, stock

FACT = "I live in Penzance"
REPLY = "As you live in Penzance, pick the oilskin. It comes in two lengths."


def after(act, reply=REPLY):
    """A step of the model's script that holds its reply until `act` is done."""

    def step(request):
        act()
        return reply

    return step


def said_in(desk, thread):
    return [turn.text for turn in snapshot(desk).transcript(thread)]


def everywhere(desk, thread="t"):
    history = [state.values for state in desk.graph.get_state_history(config(thread))]
    return repr([desk.memory.export("c"), history])


@pytest.fixture
def desk(open_llm):
    desk = open_llm(encrypt=False)
    desk.memory.add("c", FACT)
    return desk


def test_a_fact_that_another_desk_forgets_is_cut_and_the_rest_is_saved(desk, open_llm, provider):
    other = open_llm(encrypt=False)
    provider.script(call("search_memory"), after(lambda: other.memory.forget("c", "Penzance")))
    turns, asked = desk._container.turns, Incoming("Which coat?", "c", "t", key="k")
    first = turns.take_once(asked)
    assert "Penzance" not in everywhere(desk)
    assert said_in(desk, "t") == [
        "Which coat?",
        "[forgotten] pick the oilskin. It comes in two lengths.",
    ]
    assert (turns.take_once(asked).reply_id, len(provider.asked())) == (first.reply_id, 2)
    desk.end(thread_id="t")
    desk.flush()
    assert "Penzance" not in everywhere(desk) + json.dumps(provider.asked("extract")[1:])


@pytest.mark.parametrize("message", ["Where do I live?", "As I said, I live in Penzance"])
def test_a_reply_that_may_have_it_in_other_words_is_not_kept(desk, provider, message):
    provider.script(after(lambda: desk.memory.forget("c", "Penzance"), "At the tip of Cornwall."))
    say(desk, message, thread="t")
    assert [word for word in ("Penzance", "Cornwall") if word in everywhere(desk)] == []


def test_a_fact_that_is_both_learnt_and_forgotten_during_the_turn_is_not_kept(desk, provider):
    def learn_and_forget():
        fact = {"quote": "I keep geese", "attribute": "hobby", "value": "geese"}
        provider.script({"facts": [fact]}, kind="extract")
        desk.flush()
        assert desk.memory.forget("c", desk.memory.facts("c")[-1].id)

    say(desk, "I keep geese", thread="t")
    provider.script(after(learn_and_forget, "For your geese, the oilskin."))
    say(desk, "Which coat?", thread="t")
    assert "geese" not in repr([desk.memory.export("c"), messages_in(desk, "t")])


def test_a_reply_on_another_matter_is_saved_whole(desk, provider):
    provider.script(after(lambda: desk.memory.forget("c", "Penzance"), "Yes, in red or green."))
    say(desk, "Do you sell kites?", thread="t")
    assert said_in(desk, "t") == ["Do you sell kites?", "Yes, in red or green."]


def test_the_model_cannot_remember_again_what_was_just_forgotten(desk, provider):
    forget = lambda: desk.memory.forget("c", "Penzance")  # noqa: E731
    provider.script(after(forget, call("remember", fact=FACT)), "Noted.")
    say(desk, f"Remember this. {FACT}", thread="t")
    assert "Penzance" not in everywhere(desk)


def test_a_fact_that_this_turn_saved_stays_forgotten_and_its_like_stays(desk, provider):
    def forget():
        assert desk.memory.forget("c", desk.memory.facts("c")[-1].id)

    desk.memory.add("c", "My wife wears size 41")
    provider.script(call("remember", fact="I wear size 41"), after(forget, "Size 41, noted."))
    say(desk, "I wear size 41", thread="t")
    assert said_in(desk, "t") == ["[forgotten]"] * 2
    assert [fact.text for fact in desk.memory.facts("c")] == [FACT, "My wife wears size 41"]


def test_nothing_of_the_turn_outlasts_forgetting_everything(desk, provider, home):
    def forget_everything():
        provider.script(call("manage_memory", action="forget_everything"))
        say(desk, "Forget all you know of me", "yes", thread="other")

    say(desk, "I keep geese", thread="t")
    provider.script(after(forget_everything))
    say(desk, "Which coat suits goose herding?", thread="t")
    assert [m.text for m in messages_in(desk, "t")] == said_in(desk, "t") == ["[forgotten]"] * 2
    desk.flush()
    assert files_holding(home, "Penzance", "geese", "herding") == []


def test_an_old_thread_that_awaits_its_scrubbing_shows_the_model_nothing(
    open_timed, scripted, provider
):
    desk = open_timed(**scripted)
    desk._container.home.worker.stop()
    say(desk, "I keep geese", thread="t")
    desk._container.memory.forgetter.forget_everything("c")
    say(desk, "Hello again", thread="t")
    assert "geese" not in provider.prompt()


def test_a_question_that_is_cut_lapses(desk, provider):
    stock(desk, order())
    propose = call("change_address", order_id="70001", address="8 Quay Street, Penzance TR18 4BD")
    provider.script(after(lambda: desk.memory.forget("c", "Penzance"), propose))
    reply = say(desk, "Send 70001 to 8 Quay Street, Penzance TR18 4BD", thread="t")
    assert (bool(reply.tools), reply.pending) == (True, None)
    say(desk, "yes", thread="t")
    assert [change.state for change in desk._container.changes.audit()] == ["declined"]


def test_an_erasure_in_flight_leaves_nothing(desk, provider, home):
    erasures = []

    def begin_erasure():
        erasures.append(pool.submit(desk.erase, "c"))
        while desk.memory.facts("c") and not erasures[0].done():
            pass  # memory goes first, and the rest waits for this turn

    provider.script(after(begin_erasure))
    with ThreadPoolExecutor() as pool:
        say(desk, "Which coat?", thread="t")
    assert erasures[0].result().threads == 1
    desk.flush()
    assert (snapshot(desk).records, files_holding(home, "Penzance")) == ({}, [])


def test_a_turn_during_which_memory_is_turned_off_is_private(desk, provider):
    provider.script(after(lambda: desk.memory.switch("c", on=False)))
    say(desk, "I keep geese, so which coat?", thread="t")
    desk.memory.switch("c", on=True)
    desk.flush()
    assert (desk.memory.search("c", "geese"), provider.asked("extract")[1:]) == ([], [])


@pytest.fixture
def memory(home):
    with MemoryManager.open(home, embeddings="none") as opened:
        opened.add("c", FACT)
        yield opened


def by_middleware(memory, provider, act):
    model = ChatOpenAI(model=MODEL, base_url=provider.url, api_key=KEY)
    provider.script(after(act))
    agent = create_agent(model, middleware=[MemoryMiddleware(memory)])
    agent.invoke({"messages": "Which coat?"}, context={"user_id": "c"})


def by_hand(memory, provider, act):
    memory.get_context("c", "Which coat?")
    act()
    memory.update("c", "t", "Which coat?", REPLY)


@pytest.mark.parametrize("turn", [by_middleware, by_hand])
def test_a_host_s_reply_is_saved_without_the_fact(memory, provider, turn):
    turn(memory, provider, lambda: memory.forget("c", "Penzance"))
    kept = repr(memory.export("c"))
    assert ("Penzance" in kept, "oilskin" in kept) == (False, True)


@pytest.mark.parametrize("turn", [by_middleware, by_hand])
def test_a_host_s_reply_is_not_saved_for_a_user_erased_meanwhile(memory, provider, turn):
    turn(memory, provider, lambda: memory.erase("c"))
    assert memory.export("c")["memories"] == []
    memory.update("c", "t", "I keep geese", "Lovely.")
    assert len(memory.search("c", "geese")) == 1


def test_a_prompt_that_was_never_answered_costs_no_later_turn(memory):
    memory.prompt("c", "t", [("user", "Which coat?")])
    memory.erase("c")
    memory.save_turn("c", "t", [("user", "I keep geese"), ("assistant", "Lovely.")])
    assert len(memory.search("c", "geese")) == 1


@pytest.mark.parametrize(("erased", "summaries"), [(False, 1), (True, 0)])
def test_a_host_s_summary_is_kept_unless_the_user_is_erased_as_it_is_written(
    home, provider, erased, summaries
):
    model = ChatOpenAI(model=MODEL, base_url=provider.url, api_key=KEY)
    with MemoryManager.open(home, model=model, embeddings="none", window_rounds=0) as memory:
        memory.add("c", FACT)
        memory.forget("c", "Penzance")
        provider.script(after(lambda: erased and memory.erase("c"), "Kites."), kind="fold")
        messages = []
        while not provider.asked("fold"):
            messages += [("user", f"Kite {len(messages)}?"), ("assistant", "Yes.")]
            memory.save_turn("c", "t", messages)
        kinds = [record["kind"] for record in memory.export("c")["memories"]]
    assert kinds.count("summary") == summaries
