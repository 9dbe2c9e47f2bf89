"""The turns service: how every door takes a message, a yes or no, or a reply from staff."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Generator, Sequence
from contextlib import aclosing, closing, suppress
from dataclasses import dataclass, replace
from typing import Any
from uuid import uuid4

from langchain_core.messages import HumanMessage
from langchain_core.runnables import RunnableConfig
from langgraph.types import Command

from regulars.agent.consent.answers import WORDS
from regulars.agent.metadata import CANNOT_CONFIRM
from regulars.agent.prompting.notices import notice
from regulars.agent.state import PRESSED
from regulars.graphs.conversations import Conversations
from regulars.graphs.guard.graph import GuardedGraph
from regulars.graphs.guard.idempotency import ANSWERS, REQUEST_KEY, AlreadyAnsweredError
from regulars.graphs.guard.waiting import LEFT_WAITING
from regulars.graphs.messenger import Messenger
from regulars.graphs.reply import Receipt, Reply, ReplyBuilder
from regulars.llm.choose import BUILT_IN
from regulars.memory.service.reader import MemoryReader
from regulars.shop.caller import DRAFT, DraftRequest
from regulars.shop.photos.blocks import as_block
from regulars.shop.staff.accounts import SHARED
from regulars.shop.staff.activity import Activity
from regulars.shop.tickets.ticket import Ticket
from regulars.storage.errors import InputError
from regulars.storage.ids import checked_id, owner_of
from regulars.storage.threads import Thread
from regulars.text.masking import is_masked_from, masked
from regulars.text.words import storable

Message = str | list[str | dict[str, Any]]

ANSWER_WAITING = "answer_waiting"

_NOT_CONFIGURABLE = ("thread_id", "customer_id", "checkpoint_", "__")


class KeyReusedError(InputError):
    """A request repeats an earlier one's key with other words."""


@dataclass(frozen=True)
class Incoming:
    """A message that may arrive more than once. With a `key`, only its first arrival is a turn.

    `answers` is the proposal that it replies to. It is refused if another has been asked since.
    With a `draft`, staff have brought it from a marketplace. One that `cannot_confirm` had a part
    that was not read, or may answer something else, so a yes in it is asked again. `pressed` is
    the button that it stands for, whose `text` is only for the transcript.
    """

    text: str
    customer_id: str | None
    thread_id: str
    key: str | None = None
    answers: str | None = None
    draft: DraftRequest | None = None
    photos: Sequence[bytes] = ()
    cannot_confirm: bool = False
    pressed: bool | None = None


class Turns:
    """Runs turns.

    With no `customer_id` the caller is a guest, and with no `thread_id` a new thread begins.
    """

    def __init__(
        self,
        graph: GuardedGraph,
        conversations: Conversations,
        memory: MemoryReader,
        messenger: Messenger,
        activity: Activity,
    ) -> None:
        self._messenger = messenger
        self._activity = activity
        self._graph = graph
        self._conversations = conversations
        self._memory = memory

    def take(
        self,
        message: Message,
        customer_id: str | None,
        thread_id: str | None,
        config: RunnableConfig | None = None,
    ) -> Reply:
        return self._finish(*_run(_said(message), customer_id, thread_id, config))

    async def atake(
        self,
        message: Message,
        customer_id: str | None,
        thread_id: str | None,
        config: RunnableConfig | None = None,
    ) -> Reply:
        return await self._afinish(*_run(_said(message), customer_id, thread_id, config))

    def stream(
        self,
        message: Message,
        customer_id: str | None,
        thread_id: str | None,
        config: RunnableConfig | None = None,
    ) -> Generator[str | Reply, None, None]:
        """Pieces of text as they are written, and last the `Reply`, once the turn is saved."""
        builder, run = _run(_said(message), customer_id, thread_id, config, streamed=True)
        with closing(self._graph.stream(**run)) as parts:
            yield from filter(None, map(builder.take, parts))
        yield builder.reply()

    async def astream(
        self,
        message: Message,
        customer_id: str | None,
        thread_id: str | None,
        config: RunnableConfig | None = None,
    ) -> AsyncGenerator[str | Reply, None]:
        builder, run = _run(_said(message), customer_id, thread_id, config, streamed=True)
        async with aclosing(self._graph.astream(**run)) as parts:
            async for part in parts:
                if text := builder.take(part):
                    yield text
        yield builder.reply()

    def take_once(self, incoming: Incoming) -> Receipt:
        """Take the message, or find the reply that it had before."""
        builder, run = _run_once(incoming, streamed=False)
        try:
            self._finish(builder, run)
        except AlreadyAnsweredError as repeat:
            return Receipt(self._earlier_reply(incoming, repeat.args[0]))
        return builder.receipt()

    async def atake_once(
        self, incoming: Incoming, write: Callable[[str], None] | None = None
    ) -> Receipt:
        """Like `take_once`. `write` is given the reply's pieces."""
        builder, run = _run_once(incoming, streamed=bool(write))
        try:
            await self._afinish(builder, run, write)
        except AlreadyAnsweredError as repeat:
            earlier = await asyncio.to_thread(self._earlier_reply, incoming, repeat.args[0])
            return Receipt(earlier)
        return builder.receipt()

    def confirm(
        self,
        yes: bool,
        customer_id: str | None,
        thread_id: str,
        config: RunnableConfig | None = None,
    ) -> Reply:
        """Answer whatever is pending. If nothing is, as on a retry, the reply says so."""
        if not isinstance(yes, bool):
            raise InputError(f"confirm takes True or False, not {yes!r:.40}.")
        thread = self._conversations.get(thread_id)
        reply = self._finish(*_run(Command(resume=yes), customer_id, thread.id, config))
        if reply.text or reply.pending:
            return reply
        words = notice(self._conversations.language(thread), "nothing_pending")
        return replace(reply, text=words, model=BUILT_IN)

    def button_press(self, yes: bool, thread: Thread, proposal_id: str) -> Incoming:
        """The message that a press of yes or no under one question stands for."""
        agreeing, declining = WORDS[self._conversations.language(thread)]
        words = agreeing if yes else declining
        key = f"answer to {proposal_id}"
        return Incoming(words, thread.customer_id, thread.id, key, answers=proposal_id, pressed=yes)

    def reply_as_staff(
        self, ticket: Ticket, text: str, by: str = SHARED, key: str | None = None
    ) -> None:
        """Write to the ticket's customer. The same words under the same `key` are sent once."""
        if not text.strip():
            raise InputError("The reply is empty.")
        text = masked(storable(text), only_numbers=True)
        if self._messenger.reply(ticket, text, by, key or uuid4().hex):
            self._activity.record(by, "replied", ticket)

    def answer_waiting(self, owner: str, thread_id: str) -> None:
        """Answer the question that staff left, if the thread still ends with one."""
        thread = self._conversations.find(thread_id)
        if thread and thread.owner == owner and self._conversations.is_checkpointed(thread_id):
            with suppress(AlreadyAnsweredError):
                self._finish(*_run(LEFT_WAITING, thread.customer_id, thread_id))
            self._conversations.send_out(thread_id)

    def _finish(self, builder: ReplyBuilder, run: dict[str, Any]) -> Reply:
        for part in self._graph.stream(**run):
            builder.take(part)
        return builder.reply()

    async def _afinish(
        self, builder: ReplyBuilder, run: dict[str, Any], write: Callable[[str], None] | None = None
    ) -> Reply:
        async with aclosing(self._graph.astream(**run)) as parts:
            async for part in parts:
                text = builder.take(part)
                if text and write:
                    write(text)
        return builder.reply()

    def _earlier_reply(self, incoming: Incoming, said_id: str) -> str:
        """The id of the agent's reply to the turn `said_id`; empty if it gave none."""
        owner = owner_of(incoming.customer_id, incoming.thread_id)
        turns = self._memory.transcript(owner, incoming.thread_id)
        for turn, after in zip(turns, [*turns[1:], None], strict=False):
            if turn.sources[0] == said_id:
                words = masked(storable(incoming.text))
                is_same = (
                    turn.text.startswith(words)
                    if incoming.photos
                    else is_masked_from(turn.text, words)
                )
                if not (is_same or turn.redacted):
                    raise KeyReusedError("That key or question has had another message already.")
                return after.sources[0] if after and "model" in after.trace else ""
        return ""


def _said(message: Message) -> dict[str, Any]:
    """The graph's input for a customer's message."""
    blocks = isinstance(message, list) and all(isinstance(block, str | dict) for block in message)
    if not (blocks or isinstance(message, str)):
        raise InputError(f"A message is text or a list of blocks, not {message!r:.40}.")
    return {"messages": [HumanMessage(message)]}


def _run_once(incoming: Incoming, *, streamed: bool) -> tuple[ReplyBuilder, dict[str, Any]]:
    photos = [*map(as_block, incoming.photos)]
    said = _said([incoming.text, *photos] if photos else incoming.text)
    said["messages"][0].response_metadata[CANNOT_CONFIRM] = incoming.cannot_confirm
    builder, run = _run(said, incoming.customer_id, incoming.thread_id, streamed=streamed)
    run["config"]["configurable"] |= {
        REQUEST_KEY: incoming.key,
        ANSWERS: incoming.answers,
        DRAFT: incoming.draft,
        PRESSED: incoming.pressed,
    }
    return builder, run


def _run(
    given: object,
    customer_id: str | None,
    thread_id: str | None,
    config: RunnableConfig | None = None,
    *,
    streamed: bool = False,
) -> tuple[ReplyBuilder, dict[str, Any]]:
    """The arguments of the graph's stream for one turn, and the builder that reads that stream."""
    thread_id = str(uuid4()) if thread_id is None else checked_id(thread_id, "thread_id")
    if not isinstance(config, dict | None):
        raise InputError(f"`config` must be a dict, not {type(config).__name__}.")
    configurable = (config or {}).get("configurable", {})
    if ours := sorted(key for key in configurable if key.startswith(_NOT_CONFIGURABLE)):
        raise InputError(
            f"`config` cannot hold {ours[0]!r}. Pass customer_id and thread_id as keywords."
        )
    return ReplyBuilder(thread_id), {
        "input": given,
        "config": {**(config or {}), "configurable": configurable | {"thread_id": thread_id}},
        "context": {"customer_id": customer_id},
        "stream_mode": ["updates", "messages"] if streamed else ["updates"],
        "output_keys": ["messages", "briefing", "saved_reply"],
        "version": "v2",
    }
