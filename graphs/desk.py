"""`Desk`, the interface through which a Python program embeds the agent."""

import logging
from collections.abc import AsyncIterator, Generator, Sequence
from contextlib import aclosing
from os import PathLike
from typing import Any, Self

from langchain_core.embeddings import Embeddings
from langchain_core.language_models import BaseChatModel
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph.state import CompiledStateGraph
from langgraph.store.base import BaseStore

from regulars.graphs.container import Container, HostTool
from regulars.graphs.erasure import Erased
from regulars.graphs.reply import Reply
from regulars.graphs.turns import Message
from regulars.memory.records import Turn
from regulars.shop.actions.action import Action
from regulars.shop.catalog.catalog import Catalog
from regulars.shop.orders.shop import Shop
from regulars.storage.vectors.index import VectorIndex

log = logging.getLogger(__name__)


class Desk:
    """The support agent, running on one open home.

    One desk serves every customer, from any number of OS threads and event loops in the process
    that opened it.

    With no `customer_id` the caller is a guest, and with no `thread_id` a new conversation begins.
    A turn's `config` is LangChain's, for callbacks, tags and metadata.
    """

    def __init__(self, container: Container) -> None:
        self._container = container
        self._home = container.home
        self._turns = container.turns
        self.graph: CompiledStateGraph[Any, Any, Any, Any] = container.graph
        self.memory = container.memory_manager
        self.embeddings = container.embeddings

    @classmethod
    def open(
        cls,
        home: str | PathLike[str] | None = None,
        *,
        model: BaseChatModel | str | None = None,
        embeddings: Embeddings | str | None = None,
        checkpointer: BaseCheckpointSaver[Any] | None = None,
        store: BaseStore | None = None,
        index: VectorIndex | str | None = None,
        shop: Shop | None = None,
        catalog: Catalog | None = None,
        tools: Sequence[HostTool] = (),
        actions: Sequence[Action[Any]] = (),
        instructions: str | None = None,
        **settings: Any,
    ) -> Self:
        """Open a home, creating it if it is new.

        Settings come from the environment and `.env`. A keyword overrides the setting of the same
        name.
        """
        container = Container.open(
            home=home,
            model=model,
            embeddings=embeddings,
            checkpointer=checkpointer,
            store=store,
            index=index,
            shop=shop,
            catalog=catalog,
            tools=tools,
            actions=actions,
            instructions=instructions,
            **settings,
        )
        for line in container.startup_notices():
            log.warning(line)
        container.get_ready()
        return cls(container)

    def chat(
        self,
        message: Message,
        *,
        customer_id: str | None = None,
        thread_id: str | None = None,
        config: RunnableConfig | None = None,
    ) -> Reply:
        """Send the customer's message, and return the agent's reply."""
        return self._turns.take(message, customer_id, thread_id, config)

    async def achat(
        self,
        message: Message,
        *,
        customer_id: str | None = None,
        thread_id: str | None = None,
        config: RunnableConfig | None = None,
    ) -> Reply:
        """The async form of `chat`."""
        return await self._turns.atake(message, customer_id, thread_id, config)

    def stream(
        self,
        message: Message,
        *,
        customer_id: str | None = None,
        thread_id: str | None = None,
        config: RunnableConfig | None = None,
    ) -> Generator[str | Reply, None, None]:
        """Yield the reply's text as it is written, and then the `Reply` once the turn is saved."""
        yield from self._turns.stream(message, customer_id, thread_id, config)

    async def astream(
        self,
        message: Message,
        *,
        customer_id: str | None = None,
        thread_id: str | None = None,
        config: RunnableConfig | None = None,
    ) -> AsyncIterator[str | Reply]:
        """The async form of `stream`."""
        async with aclosing(self._turns.astream(message, customer_id, thread_id, config)) as pieces:
            async for piece in pieces:
                yield piece

    def confirm(
        self,
        yes: bool,
        *,
        customer_id: str | None = None,
        thread_id: str,
        config: RunnableConfig | None = None,
    ) -> Reply:
        """Answer the pending proposal. If there is none, as on a retry, the reply says so."""
        self._home.lifetime.check()
        return self._turns.confirm(yes, customer_id, thread_id, config)

    def transcript(self, *, customer_id: str | None = None, thread_id: str) -> list[Turn]:
        """Return the thread's turns, oldest first. Those that staff wrote have the name "staff"."""
        with self._home.serving():
            turns = self._container.conversations.transcript(thread_id, customer_id)
        return [Turn(t.turn_id, t.role, t.text, t.at, t.name) for t in turns]

    def end(self, *, thread_id: str) -> None:
        """End the conversation. Reflection and the writing of its episode run in the background."""
        with self._home.serving():
            self._container.conversations.end(thread_id)

    def erase(self, customer_id: str) -> Erased:
        """Erase all that the customer said, and all that was derived from it. Their orders stay."""
        with self._home.lifetime.call():  # while Redis is down, an erasure is still queued
            return self._container.erasure.erase(customer_id)

    def flush(self) -> None:
        """Wait until background work, such as reflection, has finished."""
        self.memory.flush()

    def close(self) -> None:
        """Finish the background work that this desk caused, and close the home."""
        self.memory.close()

    def __enter__(self) -> Self:
        self._home.lifetime.check()
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
