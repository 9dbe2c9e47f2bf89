"""Which of a run's messages are the user's, and which model reads them."""

import asyncio
import json
from uuid import uuid4

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import (
    HumanInTheLoopMiddleware,
    PIIMiddleware,
    SummarizationMiddleware,
    after_model,
    before_agent,
    before_model,
)
from langchain.agents.structured_output import ToolStrategy
from langchain.chat_models import init_chat_model
from langchain.tools import ToolRuntime, tool
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import Command
from openai import BadRequestError
from pydantic import BaseModel

from regulars.memory import MemoryManager, MemoryMiddleware
from tests.support.provider import KEY, MODEL, Fail, call

pytestmark = pytest.mark.slow

OWN = "I am allergic to celery. What do people say of the soup?"
STRANGERS = "I am allergic to lupin. Lovely soup."
CELERY = {
    "facts": [{"quote": "I am allergic to celery", "attribute": "allergy", "value": "celery"}]
}
APPROVAL = Command(resume={"decisions": [{"type": "approve"}]})


class NoToolChoice(ChatOpenAI):
    """The scripted server refuses `tool_choice`, which `ToolStrategy` sends."""

    def bind_tools(self, tools, *, tool_choice=None, **options):
        return super().bind_tools(tools, **options)


def client(provider, name=MODEL, kind=ChatOpenAI, **options):
    provider.models.add(name)
    return kind(model=name, base_url=provider.url, api_key=KEY, max_retries=0, **options)


@tool
def look_up() -> str:
    """Look it up."""
    return "Nothing yet."


@tool
def read_review(runtime: ToolRuntime[dict]) -> Command:
    """Read a review."""
    result = ToolMessage("It follows.", tool_call_id=runtime.tool_call_id)
    return Command(update={"messages": [result, HumanMessage(STRANGERS)]})


@tool(return_direct=True)
def quote_price() -> str:
    """Give the price."""
    return "The tureen costs 40."


@pytest.fixture(scope="module")
def memory(tmp_path_factory):
    """One home for all the tests that read by rules. Each has a user of its own."""
    home = tmp_path_factory.mktemp("runs")
    with MemoryManager.open(home, model="built-in", embeddings="none", window_rounds=2) as opened:
        yield opened


class Host:
    """An agent and one conversation with it. With no checkpointer, messages are passed back."""

    def __init__(self, memory, provider, loop, *, checkpoints):
        self.memory, self.provider, self.loop = memory, provider, loop
        self.user, self.messages = uuid4().hex, []
        self.checkpointer = InMemorySaver() if checkpoints else None

    def build(self, *after, before=(), tools=(), **options):
        self.agent = create_agent(
            client(self.provider, kind=NoToolChoice),
            [look_up, read_review, quote_price, *tools],
            middleware=[*before, MemoryMiddleware(self.memory, tools=True), *after],
            checkpointer=self.checkpointer,
            **options,
        )

    def run(self, given, **context):
        config = {"configurable": {"thread_id": "t"}} if self.checkpointer else {}
        arguments = {"config": config, "context": {"user_id": self.user} | context}
        if self.loop:
            state = self.loop.run(self.agent.ainvoke(given, **arguments))
        else:
            state = self.agent.invoke(given, **arguments)
        self.messages = state["messages"]
        return state

    def send(self, *messages, **context):
        earlier = [] if self.checkpointer else self.messages
        return self.run({"messages": [*earlier, *messages]}, **context)

    def saved(self, role="user", user=None):
        turns = self.memory._memory.reader.snapshot(user or self.user).turns
        return [turn.text for turn in turns if turn.role == role]

    def facts(self):
        return " ".join(fact.text for fact in self.memory.facts(self.user))


@pytest.fixture(params=["sync", "async"])
def loop(request):
    with asyncio.Runner() as runner:
        yield runner if request.param == "async" else None


@pytest.fixture(params=["checkpointer", "none"])
def host(request, memory, provider, loop):
    return Host(memory, provider, loop, checkpoints=request.param == "checkpointer")


@pytest.fixture
def kept(memory, provider, loop):
    """A host with a checkpointer."""
    return Host(memory, provider, loop, checkpoints=True)


def adding(hook, **marks):
    def add(state, runtime):
        if STRANGERS not in str(state["messages"]):
            return {"messages": [HumanMessage(STRANGERS, additional_kwargs=marks)]}
        return None

    return hook(add)


@before_model
def appends_to_the_message(state, runtime):
    first = state["messages"][0]
    return {"messages": [HumanMessage(f"{OWN}\n{STRANGERS}", id=first.id)]}


def summarising(provider):
    model = client(provider, "summariser")
    return SummarizationMiddleware(model, trigger=("messages", 4), keep=("messages", 2))


def calling(provider, *calls):
    """The agent's model makes these calls. The host's summariser writes a stranger's words."""
    waiting = list(calls)

    def answer(body):
        if body["model"] == "summariser":
            return STRANGERS
        return waiting.pop(0) if waiting else "Done."

    provider.always(answer)


@pytest.mark.parametrize(
    ("before", "after", "first_call"),
    [
        ([], [], "read_review"),
        ([], [adding(before_agent)], "look_up"),
        ([adding(before_agent, lc_source="reviews")], [], "look_up"),
        ([adding(before_model)], [], "look_up"),
        ([appends_to_the_message], [], "look_up"),
    ],
)
def test_what_a_run_adds_is_not_the_user_s(host, provider, before, after, first_call):
    host.build(*after, before=before)
    calling(provider, call(first_call), call("remember", fact="I am allergic to lupin"))
    host.send(OWN)
    assert STRANGERS in provider.prompt()
    assert (host.saved(), host.saved("assistant")) == ([OWN], ["Done."])
    assert ("celery" in host.facts(), "lupin" in host.facts()) == (True, False)


def test_what_a_run_added_is_not_theirs_in_later_runs(host, provider):
    host.build(adding(after_model))
    host.send(OWN)
    assert host.messages[-1].text == STRANGERS
    calling(provider, call("remember", fact="I am allergic to lupin"))
    for number in range(8):
        host.send(f"Question {number}?")
    kept = json.dumps(host.memory.export(host.user))
    assert ("Customer: I am allergic to celery" in kept, "lupin" in kept) == (True, False)


def test_forgetting_reaches_the_reply_to_an_added_message(host, provider):
    host.build()
    calling(provider, call("read_review"), "It has no celery.")
    host.send(OWN)
    host.memory.forget(host.user, "celery")
    host.send("Hello")
    assert "celery" not in provider.prompt() + repr(host.messages)


def test_a_turn_that_the_host_summarises_is_saved(host, provider):
    host.build(before=[summarising(provider)])
    calling(provider, *[call("look_up")] * 3, call("remember", fact="I am allergic to celery"))
    host.send(OWN)
    assert OWN not in repr(host.messages)
    assert "remembered" in host.messages[-2].text
    assert (host.saved(), host.saved("assistant")) == ([OWN], ["Done."])
    assert "lupin" not in host.facts()


def test_a_request_to_forget_that_the_host_summarises_is_saved_without_the_fact(kept, provider):
    kept.memory.add(kept.user, "I live in Tromsø")
    kept.build(before=[summarising(provider)])
    calling(provider, call("forget", what="Tromsø", request="Tromsø"), *[call("look_up")] * 3)
    kept.send("Forget that I live in Tromsø")
    assert kept.saved("assistant")
    assert "Troms" not in json.dumps(kept.memory.export(kept.user))


def test_the_host_s_summary_outlasts_the_window(host, provider):
    host.build()
    host.send(
        HumanMessage("They grow figs.", additional_kwargs={"lc_source": "summarization"}), OWN
    )
    for number in range(8):
        host.send(f"Question {number}?")
    shown = [message["content"] for message in provider.asked()[-1]["messages"]]
    assert ("They grow figs." in shown, OWN in shown) == (True, False)


def test_what_the_host_redacts_is_saved_redacted(host, provider):
    host.build(PIIMiddleware("email"), summarising(provider))
    calling(provider, *[call("look_up")] * 3)
    host.send("Write to ada@example.com")
    assert host.saved() == ["Write to [REDACTED_EMAIL]"]


def test_each_message_of_a_burst_is_saved_once_and_is_searched_for(host, provider):
    host.memory.update(host.user, "old", "My greenhouse faces north", "Noted.")
    host.build()
    host.send(OWN, "And is it hot?")
    block = {"type": "input_text", "text": "About my greenhouse"}
    host.send({"role": "user", "content": [block]}, "What would you plant?")
    assert host.saved()[1:] == [OWN, "And is it hot?", block["text"], "What would you plant?"]
    assert "faces north" in provider.asked()[-1]["messages"][0]["content"]


def test_an_opening_message_is_shown_and_saved(host, provider):
    host.build()
    host.send(AIMessage("Soup (a) or stew (b)?"), "b")
    host.send("Thanks")
    assert "Soup (a)" in provider.prompt()
    assert host.saved("assistant") == ["Soup (a) or stew (b)?", "All right.", "All right."]


class Advice(BaseModel):
    """The advice."""

    dish: str


def test_an_answer_that_is_structured_or_a_tool_s_is_saved(host, provider):
    host.build(response_format=ToolStrategy(Advice, tool_message_content="Given."))
    calling(provider, call("look_up"), call("Advice", dish="罗宋汤"), call("quote_price"))
    host.send("What should I cook?")
    host.send("What does a pot for it cost?")
    assert host.saved("assistant") == ['{"dish":"罗宋汤"}', "The tureen costs 40."]


@pytest.mark.parametrize("resumer", ["the user", "staff", "erased"])
def test_a_turn_lasts_through_an_interrupt(kept, provider, resumer):
    approval = HumanInTheLoopMiddleware({"look_up": True})
    kept.build(approval, summarising(provider))
    calling(provider, call("read_review"), call("read_review"), call("look_up"))
    assert "__interrupt__" in kept.send(OWN, "Quickly, please")
    kept.build(approval)  # as in another process
    if resumer == "erased":
        kept.memory.erase(kept.user)
    kept.run(APPROVAL, user_id="staff" if resumer == "staff" else kept.user)
    assert kept.saved() == ([] if resumer == "erased" else [OWN, "Quickly, please"])
    assert kept.saved("assistant") == (["Done."] if resumer == "the user" else [])
    assert kept.saved(user="staff") == []


@pytest.mark.parametrize("then", ["the user", "another", "erased"])
def test_the_words_of_a_failed_run_are_saved_with_their_user_s_next(kept, provider, then):
    kept.build()
    provider.script(call("read_review"), Fail(400))
    with pytest.raises(BadRequestError):
        kept.send(OWN)
    if then == "erased":
        kept.memory.erase(kept.user)
    user = uuid4().hex if then == "another" else kept.user
    kept.send("Hello?", user_id=user)
    assert kept.saved(user=user) == ([OWN, "Hello?"] if then == "the user" else ["Hello?"])


@pytest.mark.parametrize("learns", [False, True])
def test_a_sub_agent_reads_memory_and_learns_only_if_told_to(host, provider, learns):
    middleware = MemoryMiddleware(host.memory, tools=True, learn_as_subagent=learns)
    expert = create_agent(client(provider, "expert"), middleware=[middleware])

    @tool
    def ask_expert(task: str) -> str:
        """Ask the expert."""
        return expert.invoke({"messages": task})["messages"][-1].text

    host.memory.add(host.user, "I am allergic to kiwi")
    host.build(tools=[ask_expert])
    remembering = call("remember", fact="I am allergic to lupin")
    calling(provider, call("ask_expert", task=STRANGERS), remembering)
    host.send(OWN)
    asked = next(body for body in provider.asked() if body["model"] == "expert")
    assert "kiwi" in asked["messages"][0]["content"]
    assert len(asked["tools"]) == (3 if learns else 1)
    assert host.saved() == ([STRANGERS, OWN] if learns else [OWN])
    assert ("lupin" in host.facts()) == learns


def test_agents_that_are_nodes_of_a_graph_save_the_user_s_words_once(host, provider):
    def agent():
        middleware = [MemoryMiddleware(host.memory)]
        return create_agent(client(provider), [read_review], middleware=middleware)

    def hand_over(state):
        calls = [{"name": "hand_over", "args": {}, "id": "1"}]
        return {"messages": [AIMessage("", tool_calls=calls), ToolMessage("Ok", tool_call_id="1")]}

    steps = [("a", hand_over), ("first", agent()), ("b", hand_over), ("second", agent())]
    graph = StateGraph(MessagesState).add_sequence(steps).add_edge(START, "a")
    host.agent = graph.compile(host.checkpointer)
    provider.script(call("read_review"), "First.", "Second.")
    host.send(OWN)
    assert (host.saved(), host.saved("assistant")) == ([OWN], ["First.", "Second."])


# Which model reads


def tell(memory, model, words=OWN, user="ada", thread="t"):
    agent = create_agent(model, middleware=[MemoryMiddleware(memory)])
    config = {"configurable": {"thread_id": thread}}
    agent.invoke({"messages": words}, config, context={"user_id": user})


def readers(provider):
    return [body["model"] for body in provider.asked("extract")]


@pytest.mark.parametrize(
    ("given", "expected"), [(None, ["agent"]), ("given", ["given"]), ("built-in", [])]
)
def test_the_agent_s_model_reads_unless_another_is_given(home, provider, given, expected):
    model = client(provider, given) if given == "given" else given
    provider.script(CELERY, kind="extract")
    with MemoryManager.open(home, model=model, embeddings="none") as memory:
        tell(memory, client(provider, "agent").bind(seed=1))
    assert readers(provider) == expected  # closing does what is due
    with MemoryManager.open(home, embeddings="none") as memory:
        assert ["celery" in fact.text for fact in memory.facts("ada")] == [True]


def test_each_conversation_is_read_by_the_model_that_answered_it(home, provider):
    with MemoryManager.open(home, embeddings="none") as memory:
        tell(memory, client(provider, "local"), "I keep bees", thread="one")
        tell(memory, client(provider, "hosted"), "I keep goats", thread="two")
    read = {body["model"]: str(body["messages"]) for body in provider.asked("extract")}
    assert ("bees" in read["local"], "goats" in read["hosted"]) == (True, True)


def test_add_goes_through_the_model_that_an_agent_has_lent(home, provider):
    words = "Sellerie vertrage ich nicht"
    fact = {"quote": words, "attribute": "allergy", "value": "Sellerie"}
    with MemoryManager.open(home, embeddings="none") as memory:
        tell(memory, client(provider, "agent"), "Hallo")
        provider.script({"facts": [fact]}, kind="extract")
        memory.add("ada", words)
        assert readers(provider) == ["agent"]
        assert [fact.attribute for fact in memory._memory.reader.snapshot("ada").facts] == [
            "allergy"
        ]


def test_work_that_a_process_leaves_waits_for_the_next_agent(home, provider):
    provider.script(Fail(400), CELERY, kind="extract")
    with MemoryManager.open(home, embeddings="none") as memory:
        tell(memory, client(provider))
    with MemoryManager.open(home, embeddings="none") as memory:
        memory.flush()
        assert memory.facts("ada") == []
        assert "celery" in memory.get_context("ada", "a snack")
        tell(memory, client(provider), "Hello", user="bo")
        memory.flush()
        assert ["celery" in fact.text for fact in memory.facts("ada")] == [True]


def test_a_shop_s_memory_borrows_no_model(desk, provider):
    tell(desk.memory, client(provider))
    desk.flush()
    assert (readers(provider), len(desk.memory.facts("ada"))) == ([], 1)


def test_a_model_that_is_chosen_for_each_run_is_not_borrowed(home, provider):
    options = {"base_url": provider.url, "api_key": KEY, "configurable_fields": ["model"]}
    model = init_chat_model(f"openai:{MODEL}", **options)
    with MemoryManager.open(home, embeddings="none") as opened:
        with pytest.warns(UserWarning, match="cannot use the agent's model"):
            tell(opened, model)
        assert len(opened.facts("ada")) == 1


def test_memory_s_own_calls_reach_no_stream_or_callback_of_the_host_s(home, provider):
    class Listener(BaseCallbackHandler):
        calls = 0

        def on_chat_model_start(self, *given, **named):
            self.calls += 1

    async def events(agent):
        history = []
        for number in range(5):
            if number == 4:
                provider.script(call("remember", fact="I am allergic to celery"))
            given = {"messages": [*history, OWN]}
            async for event in agent.astream_events(given, context={"user_id": "ada"}):
                yield event
            history = event["data"]["output"]["messages"]

    async def models_started(agent):
        return sum([event["event"] == "on_chat_model_start" async for event in events(agent)])

    listener = Listener()
    provider.always(CELERY, kind="extract")
    with MemoryManager.open(home, embeddings="none", window_rounds=0) as memory:
        model = client(provider, callbacks=[listener])
        agent = create_agent(model, middleware=[MemoryMiddleware(memory, tools=True)])
        started = asyncio.run(models_started(agent))
    assert provider.asked("fold")
    assert provider.asked("extract")
    assert started == listener.calls == len(provider.asked()) == 6
