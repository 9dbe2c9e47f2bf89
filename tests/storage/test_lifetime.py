"""A home is used by the process that opened it, until it is closed. Anything else is refused."""

import asyncio
import inspect
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from langchain.agents import create_agent
from langchain_core.language_models import GenericFakeChatModel

from regulars.graphs import Desk
from regulars.memory import MemoryManager, MemoryMiddleware
from regulars.storage import StorageError
from regulars.storage.lifetime import UsageGuard
from tests.conftest import config, say

ARGUMENTS = {
    "customer_id": "noor",
    "thread_id": "t",
    "messages": ["I love figs"],
    "turns": [],
    "yes": True,
    "on": False,
}


async def _used_up(pieces):
    return [piece async for piece in pieces]


def called(method):
    """Call it with whatever it requires, and see the call through."""
    parameters = inspect.signature(method).parameters.items()
    required = [name for name, one in parameters if one.default is one.empty]
    result = method(**{name: ARGUMENTS.get(name, "I love figs") for name in required})
    if inspect.isasyncgen(result):
        result = _used_up(result)
    if inspect.iscoroutine(result):
        return asyncio.run(result)
    return list(result) if inspect.isgenerator(result) else result


def doors(desk):
    """Every way into a desk and its memory, by name."""
    found = {
        f"{type(one).__name__}.{name}": lambda one=one, name=name: called(getattr(one, name))
        for one in (desk, desk.memory)
        for name in dir(type(one))
        if not name.startswith("_") and name not in ("open", "close", "aclose")
    }
    graph, said = desk.graph, {"messages": ["I love figs"]}
    middleware = MemoryMiddleware(desk.memory, tools=True)
    host = create_agent(GenericFakeChatModel(messages=iter(["Noted."])), middleware=[middleware])
    return found | {
        "with": desk.__enter__,
        "invoke": lambda: graph.invoke(said, config("new")),
        "ainvoke": lambda: asyncio.run(graph.ainvoke(said, config("new"))),
        "get_state": lambda: graph.get_state(config("t")),
        "update_state": lambda: graph.update_state(config("t"), said),
        "checkpointer": lambda: graph.checkpointer.delete_thread("t"),
        "store": lambda: graph.store.put(("mine",), "key", {}),
        "middleware": lambda: host.invoke(said, context={"user_id": "noor"}),
        "tool": lambda: middleware.tools[0].func("I love figs", None),
    }


def refusals(ways_in):
    """The error that each gives."""
    found = {}
    for name, door in ways_in.items():
        try:
            found[name] = repr(door())
        except Exception as error:
            found[name] = str(error) if type(error) is StorageError else repr(error)
    return found


def test_a_closed_desk_refuses_everything_alike_and_does_none_of_it_later(home):
    with Desk.open(home, embeddings="none") as desk:
        say(desk, "I love rhubarb", customer="noor", thread="t")
        before = desk.memory.export("noor")
    found = refusals(doors(desk))
    assert len(found) > 40
    assert found == dict.fromkeys(found, found["Desk.erase"])
    assert "is closed" in found["Desk.erase"]
    desk.close()
    with Desk.open(home, embeddings="none") as again:
        again.flush()
        assert again.memory.facts("noor")[0].text == "I love rhubarb"
        assert len(again.memory.export("noor")["memories"]) >= len(before["memories"])
        assert len(again.transcript(customer_id="noor", thread_id="t")) == 2


def test_a_closed_memory_erases_nobody_later(home):
    with MemoryManager.open(home, embeddings="none") as memory:
        memory.add("noor", "I love rhubarb")
    with pytest.raises(StorageError, match="is closed"):
        memory.erase("noor")
    with MemoryManager.open(home, embeddings="none") as memory:
        assert len(memory.facts("noor")) == 1


def test_closing_waits_for_a_call_that_has_begun(home, monkeypatch):
    memory = MemoryManager.open(home, embeddings="none")
    begun, closing, end = threading.Event(), threading.Event(), UsageGuard.end
    monkeypatch.setattr(UsageGuard, "end", lambda self: closing.set() or end(self))

    def slow_turns():
        begun.set()
        closing.wait()
        yield from ()

    with ThreadPoolExecutor(1) as pool:
        saving = pool.submit(memory.ingest, "noor", "t", slow_turns())
        begun.wait()
        memory.close()
        assert saving.result() == {}
