"""The compiled graph that every entry point runs. It first locks the thread and checks its owner.

A check in the first node would be too late: by then a stream has sent the history to a stranger,
and their message is in the thread.
"""

import asyncio
from collections.abc import AsyncGenerator, Generator, Mapping
from contextlib import aclosing
from dataclasses import dataclass
from typing import Any, Self, cast
from uuid import uuid4

from langchain_core.runnables import RunnableConfig, ensure_config
from langgraph.runtime import get_runtime
from langgraph_sdk.auth.types import StudioUser

from regulars.agent.state import ASKED_ON_ARRIVAL, LANGUAGE_HINT, MAY_BE_A_FORK, Conversation, State
from regulars.graphs.guard import internals
from regulars.graphs.guard.idempotency import (
    REQUEST_KEY,
    input_for_retry,
    message_id,
    refuse_repeat_or_stale_answer,
)
from regulars.graphs.guard.intake import mask_in_context, validate_input
from regulars.graphs.guard.photos import PhotoKeeper
from regulars.graphs.guard.typed_answers import TypedAnswers
from regulars.graphs.guard.waiting import LEFT_WAITING, input_for_waiting_question
from regulars.graphs.identity import ANYBODY
from regulars.graphs.support import Support
from regulars.llm.messages import text_of
from regulars.memory.service import MemoryService
from regulars.shop.actions.proposals import Proposals
from regulars.shop.caller import Caller, Context
from regulars.shop.demo import serves_demo
from regulars.storage.errors import InputError, storage_errors
from regulars.storage.home import Home
from regulars.storage.ids import validate_id

_ABSENT: Any = object()
"""Stands for a `customer_id` that was not given. None is a real value, and means a guest."""


@dataclass(frozen=True)
class _Run:
    """The validated arguments of one run."""

    thread_id: str
    customer_id: str | None
    input: Any
    config: RunnableConfig
    options: dict[str, Any]
    is_at_newest_checkpoint: bool
    """Whether the run continues from the newest checkpoint, and is not nested in a host graph."""


class GuardedGraph(internals.WatchedState[State, Context, Conversation, Conversation]):
    """The support graph, with a lock and checks around every run.

    `invoke`, `batch` and `astream_events` all go through `stream` or `astream`.
    """

    _home: Home
    _served: bool
    _memory: MemoryService
    _typed_answers: TypedAnswers | None
    _photos: PhotoKeeper

    @classmethod
    def compiled(
        cls,
        graph: Support,
        home: Home,
        memory: MemoryService,
        photos: PhotoKeeper,
        typed: TypedAnswers | None = None,
        *,
        served: bool = False,
    ) -> Self:
        """Compile `graph` as a `GuardedGraph`.

        `served` means that it runs in a LangGraph server, which adds the checkpointer and the
        Store.
        """
        persistence: dict[str, Any] = {"checkpointer": home.checkpointer, "store": home.store}
        compiled = graph.compile(name="support", **({} if served else persistence))
        internals.check(compiled)
        compiled.__class__ = cls
        guarded = cast(Self, compiled)
        guarded._home = home
        guarded._served = served
        guarded._memory = memory
        guarded._typed_answers = typed
        guarded._photos = photos
        guarded.stream_channels = ["messages"]  # the briefing is streamed only on request
        return guarded

    def copy(self, update: dict[str, Any] | None = None) -> Self:
        copied = super().copy(update)
        copied._home = self._home
        copied._served = self._served
        copied._memory = self._memory
        copied._typed_answers = self._typed_answers
        copied._photos = self._photos
        return copied

    def stream(
        self, input: Any, config: RunnableConfig | None = None, **options: Any
    ) -> Generator[Any, None, None]:
        with storage_errors(), self._home.lifetime.call():
            run = self._prepare(input, config, options)
            with self._home.locks.hold("thread", run.thread_id):
                chunks: Any = super().stream(self._enter(run), run.config, **run.options)
                yield from self._home.lifetime.stream(chunks)

    async def astream(
        self,
        input: Any,
        config: RunnableConfig | None = None,
        **options: Any,
    ) -> AsyncGenerator[Any, None]:
        with storage_errors(), self._home.lifetime.call():
            run = await asyncio.to_thread(self._prepare, input, config, options)
            async with self._home.locks.ahold("thread", run.thread_id):
                graph_input = await asyncio.to_thread(self._enter, run)
                chunks: Any = super().astream(graph_input, run.config, **run.options)
                async with aclosing(chunks):
                    async for chunk in chunks:
                        yield chunk
                        self._home.lifetime.check()

    def before_state_is_used(self, config: RunnableConfig) -> None:
        """Check the thread's owner before a read or update whose config names a customer.

        With no customer named, it is the host program's own access. On a LangGraph server the name
        is left over from the last run and does not identify the caller, so it is ignored.
        """
        self._home.lifetime.check()
        configurable = {
            **(self.config or {}).get("configurable", {}),
            **config.get("configurable", {}),
        }
        if "customer_id" in configurable and "thread_id" in configurable and not self._served:
            self._home.threads.check(str(configurable["thread_id"]), configurable["customer_id"])

    def _enter(self, run: _Run) -> Any:
        """Do the checks that need the thread's lock, and return the input for the graph."""
        if run.input is LEFT_WAITING:
            state = self.get_state({"configurable": {"thread_id": run.thread_id}})
            return input_for_waiting_question(state.values.get("messages", []))
        self._home.threads.enter(run.thread_id, run.customer_id)
        refuse_repeat_or_stale_answer(
            self._home, self._memory, run.customer_id, run.thread_id, run.config
        )
        if isinstance(run.input, dict):
            caller, messages = Caller(run.customer_id, run.thread_id), run.input["messages"]
            earlier = self._memory.reader.transcript(caller.owner, run.thread_id)
            mask_in_context(messages, earlier)
            hint = run.config["configurable"].get(LANGUAGE_HINT)
            self._photos.store_and_describe(messages, caller, hint)
            is_keyed = run.config["configurable"].get(REQUEST_KEY)
            if is_keyed and (
                retry_input := input_for_retry(self._home, self._memory, caller, messages[-1])
            ):
                return retry_input
        if self._typed_answers is None or not run.is_at_newest_checkpoint:
            return run.input
        return self._typed_answers.as_resume(run.input, run.thread_id, run.customer_id)

    def _prepare(
        self, graph_input: Any, config: RunnableConfig | None, options: dict[str, Any]
    ) -> _Run:
        """Validate the input, and work out the thread and the customer. This needs no lock."""
        self._home.check_memory()
        # Only `configurable` is taken. The rest is LangChain's defaults, such as a 25-step limit.
        from_caller = ensure_config(config)["configurable"]
        nested = bool(from_caller.get("checkpoint_ns"))
        configurable = {**(self.config or {}).get("configurable", {}), **from_caller}
        if configurable.get("thread_id") is None:
            if self.checkpointer and not nested:
                raise InputError('Name the thread: {"configurable": {"thread_id": ...}}.')
            configurable["thread_id"] = uuid4().hex
        thread_id = configurable["thread_id"]
        thread_id = validate_id(
            str(thread_id) if type(thread_id) is int else thread_id, "thread_id"
        )
        customer_id = self._customer(options.get("context"), configurable, nested)
        options = options | {"context": Context(customer_id=customer_id)}
        if self.checkpointer and not nested and not self._served and not options.get("durability"):
            options["durability"] = "exit"  # one checkpoint a turn instead of one a step
        if not nested and (graph_input is None or configurable.get("checkpoint_id")):
            configurable[MAY_BE_A_FORK] = True
        if graph_input is not LEFT_WAITING:
            graph_input = validate_input(graph_input, nested=nested)
        if isinstance(graph_input, dict):
            message = graph_input["messages"][-1]
            self._memory.recaller.expect(text_of(message))
            if key := configurable.get(REQUEST_KEY):
                message.id = message_id(key)
            configurable[ASKED_ON_ARRIVAL] = Proposals(self._home).asked_ids(thread_id)
        config = {**(config or {}), "configurable": configurable}
        is_at_newest_checkpoint = not nested and not configurable.get("checkpoint_id")
        return _Run(thread_id, customer_id, graph_input, config, options, is_at_newest_checkpoint)

    def _customer(
        self, context: object, configurable: Mapping[str, Any], nested: bool
    ) -> str | None:
        """Return the id of the run's customer, or None for a guest.

        A server's authenticated user comes first. Then come the run's context, a host graph's
        context and `configurable`. If none of them has the key, the demo shop's default customer is
        used, where there is one.
        """
        signed_in = configurable.get("langgraph_auth_user_id") if self._served else None
        if signed_in and signed_in != ANYBODY and not _is_studio(configurable):
            return validate_id(signed_in, "The authenticated identity")
        candidates = [_customer_in(context)]
        if nested:
            candidates.append(_customer_in(get_runtime().context))
        if not self._served:
            candidates.append(_customer_in(configurable))
        default = cast(type[Context], self.context_schema)().customer_id
        present = [name for name in candidates if name is not _ABSENT]
        if not present:
            return default if default and serves_demo(self._home) else None
        customer_id = next((name for name in present if name is not None), None)
        return None if customer_id is None else validate_id(customer_id, "customer_id")


def _is_studio(configurable: Mapping[str, Any]) -> bool:
    """Whether the caller is a Studio user, who may choose the customer as under `langgraph dev`."""
    return isinstance(configurable.get("langgraph_auth_user"), StudioUser)


def _customer_in(source: object) -> object:
    if isinstance(source, Mapping):
        return source.get("customer_id", _ABSENT)
    return getattr(source, "customer_id", _ABSENT)
