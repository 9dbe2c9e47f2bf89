"""Running turns.

Every entry point hands its messages, confirmations and staff replies to `TurnService`.
"""

import asyncio
from collections.abc import AsyncGenerator, Callable, Generator, Sequence
from contextlib import aclosing, closing, suppress
from dataclasses import dataclass, replace
from typing import Any
from uuid import uuid4

from langchain_core.messages import HumanMessage
from langchain_core.runnables import RunnableConfig
from langgraph.types import Command

from regulars.agent.consent.answers import button_label
from regulars.agent.metadata import CANNOT_CONFIRM
from regulars.agent.state import BUTTON_PRESSED, LANGUAGE_HINT
from regulars.graphs.conversations import Conversations
from regulars.graphs.guard.graph import GuardedGraph
from regulars.graphs.guard.idempotency import ANSWERS, REQUEST_KEY, AlreadyAnsweredError
from regulars.graphs.guard.waiting import LEFT_WAITING
from regulars.graphs.messenger import Messenger
from regulars.graphs.reply import Receipt, Reply, ReplyBuilder
from regulars.llm.choose import BUILT_IN
from regulars.llm.tools import traits_of
from regulars.memory.service.reader import MemoryReader
from regulars.shop.caller import DRAFT, DraftRequest
from regulars.shop.photos.blocks import as_block
from regulars.shop.staff.accounts import SHARED_ACCOUNT
from regulars.shop.staff.activity import Activity
from regulars.shop.tickets.ticket import Ticket
from regulars.storage.errors import InputError
from regulars.storage.ids import owner_of, validate_id
from regulars.storage.threads import Thread
from regulars.text import locales
from regulars.text.masking import is_masked_from, masked
from regulars.text.words import storable
from regulars.tools.toolbox import Toolbox

Message = str | list[str | dict[str, Any]]
"""A customer's message: text, or a list of LangChain content blocks."""

ANSWER_WAITING = "answer_waiting"
"""The kind of job that runs `TurnService.answer_waiting`."""

_NOT_CONFIGURABLE = ("thread_id", "customer_id", "checkpoint_", "__")
"""Prefixes of the keys that a caller may not put in `configurable`."""


class KeyReusedError(InputError):
    """A request reuses an earlier one's idempotency key with a different message."""


@dataclass(frozen=True)
class Incoming:
    """A customer's message that may be delivered more than once."""

    text: str
    customer_id: str | None
    thread_id: str
    key: str | None = None
    """The idempotency key. Only the first delivery with it runs a turn."""
    answers: str | None = None
    """The id of the proposal that it answers. It is refused if another was asked since."""
    draft: DraftRequest | None = None
    """Set when staff pasted the message from a marketplace, to get a draft reply."""
    photos: Sequence[bytes] = ()
    cannot_confirm: bool = False
    """Whether a yes in it must be asked again: part was unread, or it may answer something else."""
    pressed: bool | None = None
    """The yes or no button that it stands for. `text` is then only for the transcript."""
    language_hint: str | None = None
    """The language of the page or channel. It counts if the customer's words do not show theirs."""


@dataclass(frozen=True)
class Doing:
    """What the agent is doing while the customer waits: the `activity` of a tool's traits."""

    activity: str


Writer = Callable[[str | Doing], None]


class TurnService:
    """Runs the graph for a message, and collects its reply.

    With no `customer_id` the caller is a guest, and with no `thread_id` a new thread begins.
    """

    def __init__(
        self,
        graph: GuardedGraph,
        conversations: Conversations,
        memory: MemoryReader,
        messenger: Messenger,
        activity: Activity,
        toolbox: Toolbox,
    ) -> None:
        self._toolbox = toolbox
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
        """Run one turn, and return its reply."""
        return self._finish(*_prepare_run(_graph_input(message), customer_id, thread_id, config))

    async def atake(
        self,
        message: Message,
        customer_id: str | None,
        thread_id: str | None,
        config: RunnableConfig | None = None,
    ) -> Reply:
        return await self._afinish(
            *_prepare_run(_graph_input(message), customer_id, thread_id, config)
        )

    def stream(
        self,
        message: Message,
        customer_id: str | None,
        thread_id: str | None,
        config: RunnableConfig | None = None,
    ) -> Generator[str | Reply, None, None]:
        """Yield the reply's text as it is written, and then the `Reply` once the turn is saved."""
        builder, run = _prepare_run(
            _graph_input(message), customer_id, thread_id, config, streamed=True
        )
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
        builder, run = _prepare_run(
            _graph_input(message), customer_id, thread_id, config, streamed=True
        )
        async with aclosing(self._graph.astream(**run)) as parts:
            async for part in parts:
                if text := builder.take(part):
                    yield text
        yield builder.reply()

    def take_once(self, incoming: Incoming) -> Receipt:
        """Run the turn. For a repeated request, return only the id of the earlier reply."""
        builder, run = _prepare_keyed_run(incoming, streamed=False)
        try:
            self._finish(builder, run)
        except AlreadyAnsweredError as repeat:
            return Receipt(self._earlier_reply_id(incoming, repeat.args[0]))
        return builder.receipt()

    async def atake_once(self, incoming: Incoming, write: Writer | None = None) -> Receipt:
        """The async form of `take_once`. `write` is given each piece of text, and each `Doing`."""
        builder, run = _prepare_keyed_run(incoming, streamed=bool(write))
        try:
            await self._afinish(builder, run, write)
        except AlreadyAnsweredError as repeat:
            earlier = await asyncio.to_thread(self._earlier_reply_id, incoming, repeat.args[0])
            return Receipt(earlier)
        return builder.receipt()

    def confirm(
        self,
        yes: bool,
        customer_id: str | None,
        thread_id: str,
        config: RunnableConfig | None = None,
    ) -> Reply:
        """Answer the pending proposal. If there is none, as on a retry, the reply says so."""
        if not isinstance(yes, bool):
            raise InputError(f"confirm takes True or False, not {yes!r:.40}.")
        thread = self._conversations.get(thread_id)
        reply = self._finish(*_prepare_run(Command(resume=yes), customer_id, thread.id, config))
        if reply.text or reply.pending:
            return reply
        text = self._conversations.language(thread).text("notice.nothing_pending")
        return replace(reply, text=text, model=BUILT_IN)

    def button_press(self, yes: bool, thread: Thread, proposal_id: str) -> Incoming:
        """Build the message that stands for pressing yes or no under a proposal."""
        text = button_label(yes, self._conversations.language(thread))
        key = f"answer to {proposal_id}"
        return Incoming(text, thread.customer_id, thread.id, key, answers=proposal_id, pressed=yes)

    def reply_as_staff(
        self, ticket: Ticket, text: str, by: str = SHARED_ACCOUNT, key: str | None = None
    ) -> bool:
        """Send staff's reply to the ticket's customer. Return False if it was sent under `key`."""
        if not text.strip():
            raise InputError(locales.Message("error.ticket.empty_reply"))
        text = masked(storable(text), only_numbers=True)
        is_sent = self._messenger.reply(ticket, text, by, key or uuid4().hex)
        if is_sent:
            self._activity.record(by, "replied", ticket)
        return is_sent

    def answer_waiting(self, owner: str, thread_id: str) -> None:
        """Have the agent answer a question that staff left open, if the thread ends with one."""
        thread = self._conversations.find(thread_id)
        if thread and thread.owner == owner and self._conversations.is_checkpointed(thread_id):
            with suppress(AlreadyAnsweredError):
                self._finish(*_prepare_run(LEFT_WAITING, thread.customer_id, thread_id))
            self._conversations.queue_channel_delivery(thread_id)

    def _finish(self, builder: ReplyBuilder, run: dict[str, Any]) -> Reply:
        """Run the graph to its end, and return the reply."""
        for part in self._graph.stream(**run):
            builder.take(part)
        return builder.reply()

    async def _afinish(
        self, builder: ReplyBuilder, run: dict[str, Any], write: Writer | None = None
    ) -> Reply:
        async with aclosing(self._graph.astream(**run)) as parts:
            async for part in parts:
                tool_before = builder.tool_in_use
                text, tool = builder.take(part), builder.tool_in_use
                if text and write:
                    write(text)
                if write and tool and tool != tool_before:
                    write(Doing(traits_of(self._toolbox.fixed.get(tool)).activity))
        return builder.reply()

    def _earlier_reply_id(self, incoming: Incoming, request_turn_id: str) -> str:
        """Return the id of the agent's reply to this turn, or "" if it gave none.

        Raises `KeyReusedError` if that turn's text is not the text of `incoming`.
        """
        owner = owner_of(incoming.customer_id, incoming.thread_id)
        turns = self._memory.transcript(owner, incoming.thread_id)
        for turn, next_turn in zip(turns, [*turns[1:], None], strict=False):
            if turn.turn_id == request_turn_id:
                masked_text = masked(storable(incoming.text))
                is_same = (
                    turn.text.startswith(masked_text)
                    if incoming.photos
                    else is_masked_from(turn.text, masked_text)
                )
                if not (is_same or turn.redacted):
                    raise KeyReusedError("That key or question has had another message already.")
                return next_turn.turn_id if next_turn and "model" in next_turn.trace else ""
        return ""


def _graph_input(message: Message) -> dict[str, Any]:
    """Validate a customer's message, and wrap it as the graph's input."""
    is_blocks = isinstance(message, list) and all(
        isinstance(block, str | dict) for block in message
    )
    if not (is_blocks or isinstance(message, str)):
        raise InputError(f"A message is text or a list of blocks, not {message!r:.40}.")
    return {"messages": [HumanMessage(message)]}


def _prepare_keyed_run(
    incoming: Incoming, *, streamed: bool
) -> tuple[ReplyBuilder, dict[str, Any]]:
    """Like `_prepare_run`, with the key and other details of `incoming` in the config."""
    photos = [*map(as_block, incoming.photos)]
    graph_input = _graph_input([incoming.text, *photos] if photos else incoming.text)
    graph_input["messages"][0].response_metadata[CANNOT_CONFIRM] = incoming.cannot_confirm
    builder, run = _prepare_run(
        graph_input, incoming.customer_id, incoming.thread_id, streamed=streamed
    )
    run["config"]["configurable"] |= {
        REQUEST_KEY: incoming.key,
        ANSWERS: incoming.answers,
        DRAFT: incoming.draft,
        BUTTON_PRESSED: incoming.pressed,
        LANGUAGE_HINT: incoming.language_hint,
    }
    return builder, run


def _prepare_run(
    graph_input: object,
    customer_id: str | None,
    thread_id: str | None,
    config: RunnableConfig | None = None,
    *,
    streamed: bool = False,
) -> tuple[ReplyBuilder, dict[str, Any]]:
    """Return a builder for one turn's reply, and the keyword arguments for `graph.stream`."""
    thread_id = str(uuid4()) if thread_id is None else validate_id(thread_id, "thread_id")
    if not isinstance(config, dict | None):
        raise InputError(f"`config` must be a dict, not {type(config).__name__}.")
    configurable = (config or {}).get("configurable", {})
    if reserved := sorted(key for key in configurable if key.startswith(_NOT_CONFIGURABLE)):
        raise InputError(
            f"`config` cannot hold {reserved[0]!r}. Pass customer_id and thread_id as keywords."
        )
    return ReplyBuilder(thread_id), {
        "input": graph_input,
        "config": {**(config or {}), "configurable": configurable | {"thread_id": thread_id}},
        "context": {"customer_id": customer_id},
        "stream_mode": ["updates", "messages"] if streamed else ["updates"],
        "output_keys": ["messages", "briefing", "saved_reply"],
        "version": "v2",
    }
