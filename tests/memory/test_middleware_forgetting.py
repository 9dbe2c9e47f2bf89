"""In a host's agent, what will go is shown first, and only the next message can confirm."""

import pytest
from langchain.agents import create_agent
from langchain_openai import ChatOpenAI

from regulars.memory import MemoryManager, MemoryMiddleware
from tests.support import wording
from tests.support.provider import KEY, MODEL, forgets

TOLD = "Ich pflege meinen dementen Vater"
IN_GERMAN = "Bitte vergiss, was ich dir über ihn erzählt habe"
SHOWN = f"„{TOLD}“ – soll ich das endgültig vergessen?"


@pytest.fixture
def memory(home):
    with MemoryManager.open(home, embeddings="none") as opened:
        opened.add("ada", TOLD)
        yield opened


@pytest.fixture
def converse(memory, provider):
    """With no checkpointer. A step is the user's words, whether `forget` is called, and a reply."""
    model = ChatOpenAI(model=MODEL, base_url=provider.url, api_key=KEY)
    agent = create_agent(model, middleware=[MemoryMiddleware(memory, tools=True)])
    (fact,) = memory.facts("ada")

    def converse_(steps, *, only_text=False):
        messages = []
        for said, calls, reply in steps:
            provider.script(*[forgets([fact.id])] * calls, reply)
            given = {"messages": [*messages, ("user", said)]}
            messages = agent.invoke(given, context={"user_id": "ada"})["messages"]
            if only_text:
                messages = [(m.type, m.text) for m in messages if m.type != "tool" and m.text]
        return messages

    return converse_


@pytest.mark.parametrize(("yes", "only_text"), [("yes", True), ("Ja, weg mit der Demenz", False)])
def test_a_yes_to_what_was_shown_forgets_it_and_the_request(
    memory, converse, provider, yes, only_text
):
    provider.script("YES", kind="consent")
    steps = [("Vergiss das mit Papas Demenz", True, SHOWN), (yes, True, "Erledigt.")]
    messages = converse(steps, only_text=only_text)
    memory.flush()
    kept = repr(memory.export("ada")) + ("" if only_text else repr(messages))
    assert [word for word in ("dementen", "Demenz", "Papas") if word in kept] == []


@pytest.mark.parametrize(
    "steps",
    [
        [("yes", True, "Done.")],
        [("Vergiss das", True, "Soll ich es vergessen?"), ("yes", True, "Done.")],
        [("Was weißt du?", False, SHOWN), ("yes", True, "Done.")],
        [("Vergiss das", True, SHOWN), ("Hallo?", False, SHOWN), ("yes", True, "Done.")],
        [("Vergiss das", True, SHOWN), ("no", True, "Done.")],
        [("Vergiss das", True, SHOWN), ("Ja, aber erst morgen", True, "Done.")],
    ],
    ids=["not asked", "not shown", "no request", "too late", "a no", "a condition"],
)
def test_nothing_else_confirms(memory, converse, steps):
    converse(steps)
    assert [fact.text for fact in memory.facts("ada")] == [TOLD]


def test_a_model_that_failed_its_trial_confirms_nothing(memory, converse, provider):
    provider.always("YES", kind="trial")
    provider.always("YES", kind="consent")
    messages = converse([(IN_GERMAN, True, SHOWN), ("Ja, mach das", True, SHOWN)])
    assert len(memory.facts("ada")) == 1
    assert f'just \\"{wording.said("answer.confirm", "de")}' in messages[-2].text


def test_a_bare_yes_in_the_user_s_language_needs_no_model(memory, converse, provider):
    yes = wording.said("answer.confirm", "de")
    converse([(IN_GERMAN, True, SHOWN), (yes, True, "Erledigt.")])
    assert (memory.facts("ada"), provider.asked("consent")) == ([], [])
