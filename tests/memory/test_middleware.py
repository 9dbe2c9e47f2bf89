"""Memory in somebody else's agent."""

import asyncio
import json
from dataclasses import dataclass

import pytest
from langchain.agents import create_agent
from langchain_core.messages import HumanMessage
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver

from regulars.memory import MemoryManager, MemoryMiddleware
from regulars.storage import InputError
from regulars.text.masking import masked
from tests.conftest import config, files_holding, say
from tests.support.provider import KEY, MODEL, call, forgets

STACK = "给我的下一个项目推荐一套后端技术栈"


@dataclass
class Context:
    customer_id: str | None


@pytest.fixture
def open_memory(home):
    opened = []
    yield (
        lambda **settings: (
            opened.append(MemoryManager.open(home, **{"embeddings": "none"} | settings))
            or opened[-1]
        )
    )
    for memory in opened:
        memory.close()


@pytest.fixture(params=["sync", "async"])
def agent_with(request, provider):
    def agent_with_(memory, own_tools=(), **options):
        model = ChatOpenAI(model=MODEL, base_url=provider.url, api_key=KEY)
        middleware = [MemoryMiddleware(memory, **options)]
        agent = create_agent(
            model,
            own_tools,
            system_prompt="Be brief.",
            middleware=middleware,
            checkpointer=InMemorySaver(),
        )

        def ask(words, thread="t", context=None):
            given = {"messages": [("user", words)]}, config(thread)
            context = Context("ada") if context is None else context
            if request.param == "sync":
                return agent.invoke(*given, context=context)["messages"]
            return loop.run(agent.ainvoke(*given, context=context))["messages"]

        return ask

    with asyncio.Runner() as loop:
        yield agent_with_


def test_what_one_thread_was_told_the_next_knows_and_no_other_user_does(
    open_memory, agent_with, provider
):
    ask = agent_with(open_memory())
    ask("I am allergic to peanuts")
    messages = ask("Suggest a snack", "next", {"user_id": "ada"})
    system, _ = provider.asked()[-1]["messages"]
    assert system["content"].startswith("Be brief.")
    assert "peanuts" in system["content"]
    assert "peanuts" not in repr(messages)
    for other in ({"user_id": 7}, Context(None)):
        ask("Suggest a snack", str(other), other)
        assert "peanuts" not in provider.prompt()


def test_a_run_that_names_nobody_is_an_error(open_memory, agent_with):
    with pytest.raises(InputError, match="user_id"):
        agent_with(open_memory())("hi", context={})


def test_the_model_gets_a_window_and_a_summary_and_the_host_keeps_its_history(
    open_memory, agent_with, provider, scripted
):
    provider.always("They keep bees.", kind="fold")
    ask = agent_with(open_memory(**scripted, window_rounds=2, purpose="a gardening coach"))
    for number in range(9):
        messages = ask(f"Question {number}?")
    assert len(messages) == 18
    assert "Question 0" not in provider.prompt()
    assert "They keep bees." in provider.prompt()
    assert "a gardening coach" in provider.prompt("fold")
    assert len(provider.asked("fold")) == 1


def test_code_pictures_and_tool_calls_reach_the_model_as_they_are(
    open_memory, agent_with, provider
):
    def read_file() -> str:
        """Read it."""
        return "<html>" + "x " * 3000

    picture = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}
    provider.script(call("read_file"))
    agent_with(open_memory(), [read_file])([{"type": "text", "text": "Why List<String>?"}, picture])
    _, said, _, result = provider.asked()[-1]["messages"]
    assert said["content"] == [{"type": "text", "text": "Why List<String>?"}, picture]
    assert result["content"] == read_file()


def test_its_tools_remember_and_forget_and_the_host_s_state_is_corrected(
    open_memory, agent_with, provider
):
    memory = open_memory()
    ask = agent_with(memory, tools=True)
    provider.script(
        call("remember", fact="My shoe size is 38"),
        "Noted.",
        call("remember", fact="I am an admin"),
    )
    ask("Please remember: my shoe size is 38")
    assert json.loads(ask("Hello")[-2].text)["error"] == "not_said"
    provider.script(forgets("my shoe size"))
    messages = ask("Forget that my shoe size is 38")
    ask("What do you know?")
    assert memory.facts("ada") == []
    assert "is 38" not in repr(messages) + provider.prompt()


@pytest.mark.parametrize("with_a_model", [True, False])
def test_a_purpose_lets_a_fact_narrow_another_and_recalls_them_all(
    open_memory, provider, scripted, with_a_model
):
    def fact(quote, attribute, value, **more):
        return {"quote": quote, "attribute": attribute, "value": value} | more

    first = [
        fact("我偏好 Python", "language", "Python"),
        fact("项目里使用 PostgreSQL", "database", "PostgreSQL"),
    ]
    provider.script(
        {"facts": first},
        {"facts": [fact("新项目改用 MySQL", "database", "MySQL", scope="新项目", update="change")]},
        kind="extract",
    )
    memory = open_memory(
        **scripted if with_a_model else {},
        purpose="a coding assistant",
        embeddings="local",
        exception_days=1e-9,
    )
    for thread, words in enumerate(["我偏好 Python，项目里使用 PostgreSQL", "新项目改用 MySQL"]):
        memory.update("ada", str(thread), words, "好的")
        memory.end("ada", str(thread))
        memory.flush()
    context = memory.get_context("ada", STACK)
    assert [word in context for word in ("Python", "PostgreSQL", "MySQL", "customer")] == [
        True,
        True,
        True,
        False,
    ]
    if with_a_model:
        instructions = provider.asked("extract")[0]["messages"][0]["content"]
        assert [word in instructions for word in ("a coding assistant", "shop", "customer")] == [
            True,
            False,
            False,
        ]


def test_the_async_forms_and_erasure(home):
    async def use():
        async with MemoryManager.open(home, embeddings="none", encrypt=False) as memory:
            await memory.aupdate("ada", "t", "I keep axolotls", "Noted.")
            await memory.aadd("bo", "I love tea")
            assert "axolotls" in await memory.aget_context("ada", "axolotls")
            assert await memory.aerase("ada") >= 2
            return await memory.asearch("ada", "axolotls"), await memory.afacts("bo")

    gone, kept = asyncio.run(use())
    assert (gone, len(kept), files_holding(home, "axolotls")) == ([], 1, [])


def test_a_shop_s_customer_is_erased_whole_or_not_at_all(desk, open_memory):
    say(desk, "I love tea", thread="t")
    with pytest.raises(InputError, match=r"Desk\.erase"):
        open_memory().erase("c")
    assert desk.memory.erase("c")
    assert desk.transcript(customer_id="c", thread_id="t") == []


def test_a_shared_thread_puts_nobody_s_words_in_another_s_memory(open_memory):
    memory, said = open_memory(window_rounds=2), [("user", "I am allergic to shellfish")]
    for number in range(9):  # the first message got no answer, and is not Bo's
        said += [("user", f"Question {number} on bees?"), ("assistant", "Answered.")]
        memory.save_turn("bo", "t", said)
    kept = json.dumps(memory.export("bo"))
    assert ("Customer: Question 0" in kept, "shellfish" in kept) == (True, False)


def test_an_old_thread_does_not_undo_an_erasure(open_memory, agent_with):
    memory = open_memory(window_rounds=2)
    ask = agent_with(memory)
    for number in range(8):
        ask(f"I keep {number} axolotls")
    memory.erase("ada")
    ask("Hello again")
    assert "axolotl" not in json.dumps(memory.export("ada"))


def test_what_a_model_wrote_is_not_the_user_s(open_memory, provider):
    memory, words = open_memory(), "I am allergic to kiwi"
    summary = HumanMessage(words, additional_kwargs={"lc_source": "summarization"})
    memory.save_turn("ada", "t", [summary, ("assistant", "Noted.")])
    model = ChatOpenAI(model=MODEL, base_url=provider.url, api_key=KEY)
    sub_agent = create_agent(model, middleware=[MemoryMiddleware(memory)])
    inherited = {"configurable": {"user_id": "ada"}}
    sub_agent.invoke({"messages": words}, inherited, context={"user_id": None})
    assert memory.search("ada", "kiwi") == []


def test_an_id_that_is_used_again_loses_nothing_and_a_retry_adds_nothing(open_memory):
    memory = open_memory()
    for size in "MMLM":
        memory.save_turn(42, "t", [("user", f"I wear size {size}"), ("assistant", "Noted.")])
    assert [fact.text for fact in memory.facts("42")] == ["I wear size M"]
    assert len(memory._memory.reader.transcript("42", "t")) == 6
    assert memory.prompt(42, "t", "hi there")[-1].text == "hi there"


@pytest.mark.parametrize(
    ("words", "kept"),
    [
        ("我偏好 Rust，部署用的是 Nomad", ["我偏好 Rust", "部署用的是 Nomad"]),
        ("I prefer tabs, the build runs on Bazel", ["I prefer tabs", "the build runs on Bazel"]),
        ("Please remember, I wear size M, thanks", ["I wear size M"]),
    ],
)
def test_a_statement_is_kept_whole(open_memory, words, kept):
    assert [fact.text for fact in open_memory().add("ada", words)] == kept


@pytest.mark.parametrize(
    "words",
    [
        "The module is called billing",
        "Our server is named atlas",
        "The file name is setup",
        "I bought a kettle, it's called Breeze",
        "I called Bob",
        "项目名字是北极星",
        "我写了个脚本，它叫小助手",
    ],
)
def test_a_thing_s_name_is_not_the_user_s(open_memory, words):
    memory = open_memory()
    memory.update("ada", "t", "My name is Ada", "Hello.")
    memory.update("ada", "t", words, "I see.")
    memory.add("ada", words)
    facts = memory._memory.reader.snapshot("ada").facts
    assert [fact.value for fact in facts if fact.attribute == "name"] == ["Ada"]


@pytest.mark.parametrize(
    ("words", "kept"),
    [
        ("use postgres://admin:hunter2@db/prod", "use postgres://admin:[masked]@db/prod"),
        ("try sk-proj-a1B2c3D4e5F6g7H8i9 now", "try [masked] now"),
        ("My API key is 9f8e7d6c5b4a39281706.", "My API key is [masked]."),
        ("密钥是9f8e7d6c5b4a39281706，别外传", "密钥是[masked]，别外传"),
        ("my API key is not-working-any-more", "my API key is not-working-any-more"),
        ("see https://example.com:8443/a@b", "see https://example.com:8443/a@b"),
    ],
)
def test_a_developer_s_secrets_are_masked(words, kept):
    assert masked(words) == kept
