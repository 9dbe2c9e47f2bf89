"""The factories that `langgraph.json` names, for a LangGraph server.

The server shares the home's storage with every other entry point.
"""

import asyncio
import logging
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.pregel import Pregel
from langgraph.store.base import BaseStore
from pydantic import Field

from regulars.graphs.container import Container
from regulars.graphs.guard.graph import GuardedGraph
from regulars.graphs.studio import memory_graph
from regulars.shop.caller import Context
from regulars.shop.demo import CUSTOMERS, DEFAULT_CUSTOMER

log = logging.getLogger(__name__)

_opening = threading.Lock()


class DemoContext(Context):
    customer_id: str | None = Field(
        default=DEFAULT_CUSTOMER,
        description=f"Who is speaking. The demo shop has {' and '.join(CUSTOMERS.values())}.",
    )


@dataclass(frozen=True)
class _Served:
    """What the server uses. It is opened once in each process."""

    container: Container
    support: GuardedGraph
    memory: Pregel[Any, Any, Any, Any]


async def support() -> Pregel[Any, Any, Any, Any]:
    """Return the support graph."""
    return (await _served()).support


async def reflection() -> Pregel[Any, Any, Any, Any]:
    """Return the graph that learns from finished turns."""
    upkeep = (await _served()).container.memory.upkeep
    return await asyncio.to_thread(lambda: upkeep.reflection_graph)  # compiled on first use


async def memory() -> Pregel[Any, Any, Any, Any]:
    """Return the graph that lists a customer's memories in Studio."""
    return (await _served()).memory


@asynccontextmanager
async def checkpointer() -> AsyncIterator[BaseCheckpointSaver[Any]]:
    """Yield the home's checkpointer.

    The server enters this first and leaves it last, so the home is closed here.
    """
    home = (await _served()).container.home
    try:
        yield home.checkpointer
    finally:
        await asyncio.to_thread(home.close)


@asynccontextmanager
async def store() -> AsyncIterator[BaseStore]:
    yield (await _served()).container.home.store


async def served_container() -> Container:
    return (await _served()).container


async def _served() -> _Served:
    def once() -> _Served:
        with _opening:
            return _open()

    return await asyncio.to_thread(once)  # the server calls factories on its event loop


@cache
def _open() -> _Served:
    container = Container.from_environment()
    for notice in container.startup_notices():
        log.warning(notice)
    container.get_ready()
    if container.judge:
        container.judge.start_trial()
    context = DemoContext if container.serves_demo() else Context
    memory_viewer = memory_graph(container.memory, container.memory_manager, container.settings)
    return _Served(container, container.guarded(context, served=True), memory_viewer)
