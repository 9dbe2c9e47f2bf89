"""The real `langgraph dev`, beside an embedded desk on the same home."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from langgraph_sdk import get_sync_client

from regulars.graphs import Desk
from tests.conftest import messages_in, say
from tests.support import wording
from tests.support.dev_server import dev_server

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("project")


@pytest.fixture(scope="module")
def client(folder):
    with dev_server(folder) as url, get_sync_client(url=url, api_key=None) as connected:
        yield connected


@pytest.fixture(scope="module")
def embedded(folder, client):
    with Desk.open(folder / ".regulars") as desk:
        yield desk


@pytest.fixture
def thread(client):
    return client.threads.create()["thread_id"]


def run(client, thread, content, customer, **options):
    context = {"customer_id": customer} if customer else None
    message = {"messages": [{"role": "user", "content": content}]}
    return client.runs.wait(thread, "support", input=message, context=context, **options)


def test_a_fact_told_at_either_door_is_recalled_at_the_other(client, embedded, thread):
    run(client, thread, [{"type": "text", "text": "我喜欢美式咖啡"}], "xiaowang")
    assert "我喜欢美式咖啡" in say(embedded, "给我推荐一款咖啡", customer="xiaowang").text
    say(embedded, "My name is Xiaoming", customer="xiaowang")
    assert (
        "Xiaoming" in run(client, thread, "What's my name?", "xiaowang")["messages"][-1]["content"]
    )


def test_studio_gets_a_chat_view_and_a_described_customer(client, thread):
    assistant = client.assistants.search(graph_id="support")[0]["assistant_id"]
    schemas = client.assistants.get_schemas(assistant)
    assert list(schemas["input_schema"]["properties"]) == ["messages"]
    assert "HumanMessage" in schemas["input_schema"]["$defs"]
    assert "messages" in schemas["state_schema"]["properties"]
    field = schemas["context_schema"]["properties"]["customer_id"]
    assert field["default"] == "xiaowang"
    assert "alice" in field["description"]
    assert "A1004" in run(client, thread, "我的订单到哪了？", None)["messages"][-1]["content"]


def test_the_reply_streams(client, thread):
    message = {"messages": [{"role": "user", "content": "Where is my order?"}]}
    who = {"configurable": {"customer_id": "alice"}}
    parts = client.runs.stream(
        thread, "support", input=message, config=who, stream_mode="messages-tuple"
    )
    said = [
        p.data[0]["content"] for p in parts if p.event == "messages" and p.data[0]["type"] == "ai"
    ]
    assert "".join(said).count("B2004") == 1


@pytest.mark.parametrize("stranger", ["eve", None])
def test_a_stranger_neither_reads_nor_writes_a_thread(client, embedded, thread, stranger):
    run(client, thread, "my private note", "alice")
    before = messages_in(embedded, thread)
    answer = run(client, thread, "let me in", stranger, raise_error=False)
    assert "belongs to someone else" in answer["__error__"]["message"]
    assert "private" not in repr(answer)
    assert messages_in(embedded, thread) == before != []
    assert len(run(client, thread, "hello", "alice")["messages"]) == len(before) + 2


def test_messages_at_once_from_both_doors_are_all_kept(client, embedded, thread):
    with ThreadPoolExecutor() as pool:
        served = [pool.submit(run, client, thread, f"thanks {n}", "alice") for n in range(2)]
        count = 2
        while not all(future.done() for future in served) and count < 9:
            say(embedded, f"thanks {count}", customer="alice", thread=thread)
            count += 1
            time.sleep(0.2)
    said = {m.text for m in messages_in(embedded, thread) if m.type == "human"}
    assert said == {f"thanks {n}" for n in range(count)}


def test_a_thread_stopped_in_a_tool_call_answers_the_next_message(client, thread):
    stopped = run(client, thread, "Where is my order?", "alice", interrupt_before=["act"])
    assert stopped["messages"][-1]["tool_calls"]
    assert "Hello" in run(client, thread, "hello", "alice")["messages"][-1]["content"]


def test_the_reflection_graph_runs(client, embedded, thread):
    say(embedded, "The lamp arrived broken", customer="bo", thread="lamp")
    task = {"customer_id": "bo", "thread_id": "lamp", "ending": True}
    stored = client.runs.wait(thread, "reflection", input=task)["stored"]
    assert [m.kind for m in embedded.memory.search("bo", "lamp") if m.id in stored] == ["episode"]


@pytest.mark.parametrize(("number", "typed"), [("B2005", True), ("B2006", False)])
def test_a_change_is_confirmed_by_a_word_or_a_resume(client, embedded, thread, number, typed):
    assert run(client, thread, f"cancel order {number}", "alice")["__interrupt__"]
    if typed:
        state = run(client, thread, "yes", "alice")
    else:
        resume = {"command": {"resume": True}, "context": {"customer_id": "alice"}}
        state = client.runs.wait(thread, "support", **resume)
    assert state["messages"][-1]["content"].startswith(wording.cancelled(number))
    assert embedded._container.orders.find_any(number).status == "cancelled"


def test_standard_decisions_are_taken_after_an_unknown_resume_is_refused(client, embedded, thread):
    say(embedded, "I am allergic to cobnuts", customer="decider")
    (asked,) = run(client, thread, "Forget everything about me", "decider")["__interrupt__"]
    assert asked["value"]["review_configs"][0]["allowed_decisions"] == ["approve", "reject"]

    def resume(value):
        context = {"customer_id": "decider"}
        return client.runs.wait(thread, "support", command={"resume": value}, context=context)

    for unknown in ({"decisions": [{"type": "edit"}]}, {"decisions": []}, 7, ["yes"], {}):
        with pytest.raises(Exception, match="still open"):
            resume(unknown)
        assert client.threads.get_state(thread)["interrupts"][0]["id"] == asked["id"]
    assert "cobnuts" in repr(embedded.memory.search("decider", "cobnuts"))
    assert "__interrupt__" not in resume({"decisions": [{"type": "approve"}]})
    assert "cobnuts" not in repr(embedded.memory.search("decider", "cobnuts"))


def test_studio_is_shown_the_memory_and_no_checkpoint_is(client, thread):
    run(client, thread, "I am allergic to walnuts", "viewer")
    message = {"messages": [{"role": "user", "content": "Suggest a snack"}]}
    parts = client.runs.stream(
        thread, "support", input=message, context={"customer_id": "viewer"}, stream_mode="updates"
    )
    views = {
        node: update["memory"]
        for p in parts
        if p.event == "updates"
        for node, update in p.data.items()
        if "memory" in (update or {})
    }
    assert "walnuts" in views["recall"]["recalled"][0]["text"]
    assert "walnuts" in views["reflect"]["learnt_in_this_thread"][0]["text"]
    assert all("memory" not in state["values"] for state in client.threads.get_history(thread))


@pytest.mark.parametrize("query", [{}, {"query": "walnuts"}])
def test_the_memory_graph_lists_and_searches(client, embedded, thread, query):
    embedded.memory.add("looked-at", "I am allergic to walnuts")
    given = {"customer_id": "looked-at"} | query
    parts = client.runs.stream(thread, "memory", input=given, stream_mode="updates")
    (update,) = (part.data for part in parts if part.event == "updates")
    assert "walnuts" in update["look"]["memories"][0]["text"]
    assert not any("memories" in state["values"] for state in client.threads.get_history(thread))
    assert "walnuts" in str(client.runs.wait(None, "memory", input=given))


def test_the_memory_graph_keeps_no_query_for_its_next_run(client, embedded, thread):
    for words in ("I am allergic to walnuts", "My shoes are size 38"):
        embedded.memory.add("listed", words)
    client.runs.wait(thread, "memory", input={"customer_id": "listed", "query": "zeppelin"})
    parts = client.runs.stream(
        thread, "memory", input={"customer_id": "listed"}, stream_mode="updates"
    )
    (update,) = (part.data for part in parts if part.event == "updates")
    assert len(update["look"]["memories"]) == 2
