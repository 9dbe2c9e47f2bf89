"""Running a turn in a task of its own, which reports to the HTTP request through a queue."""

import asyncio
import json
from collections.abc import AsyncIterator

from fastapi.sse import KEEPALIVE_COMMENT, format_sse_event

from regulars.app.web.api import views
from regulars.app.web.api.schemas import ChatResponse
from regulars.app.web.failures import as_http_error
from regulars.app.web.metrics import Metrics
from regulars.graphs.conversations import Conversations
from regulars.graphs.turns import Doing, Incoming, TurnService
from regulars.memory.service.reader import MemoryReader
from regulars.storage.clock import Clock
from regulars.text.locales.languages import Languages

KEEP_ALIVE_SECONDS = 15
Events = asyncio.Queue[str | Doing | ChatResponse | Exception]
"""A turn's queue: pieces of text, what the agent is doing, and last the response or an error."""


class TurnRunner:
    """Runs each turn to its end, whether or not its client stays to read the events."""

    def __init__(
        self,
        turn_service: TurnService,
        conversations: Conversations,
        memory: MemoryReader,
        metrics: Metrics,
        clock: Clock,
        languages: Languages,
    ) -> None:
        self._turn_service = turn_service
        self._conversations = conversations
        self._memory = memory
        self._metrics = metrics
        self._clock = clock
        self._languages = languages
        self._in_flight: set[asyncio.Task[None]] = set()

    def start(self, incoming: Incoming, *, streamed: bool) -> Events:
        """Start the turn in the background, and return the queue of its events."""
        events = Events()
        task = asyncio.create_task(self._run(incoming, events, streamed=streamed))
        self._in_flight.add(task)
        task.add_done_callback(self._in_flight.discard)
        return events

    async def finish(self) -> None:
        """Wait for the turns that are still running."""
        await asyncio.gather(*self._in_flight, return_exceptions=True)

    async def _run(self, incoming: Incoming, events: Events, *, streamed: bool) -> None:
        try:
            write = events.put_nowait if streamed else None
            receipt = await self._turn_service.atake_once(incoming, write)
            if receipt.reply:
                self._metrics.count(receipt.reply)
                response = await asyncio.to_thread(
                    views.response, receipt, receipt.reply, self._clock(), self._languages
                )
            else:
                response = await asyncio.to_thread(
                    views.repeated_response,
                    incoming,
                    receipt.reply_id,
                    self._conversations,
                    self._memory,
                    self._languages,
                )
            events.put_nowait(response)
        except Exception as error:
            events.put_nowait(error)


async def outcome(events: Events) -> ChatResponse:
    """Wait for a turn that is not streamed, and return its response or raise its HTTP error."""
    event = await events.get()
    if isinstance(event, Exception):
        raise as_http_error(event)
    assert isinstance(event, ChatResponse)
    return event


async def as_server_sent_events(events: Events) -> AsyncIterator[bytes]:
    """Yield the turn's events as server-sent events, with keep-alive comments while it is idle."""
    while True:
        try:
            event = await asyncio.wait_for(events.get(), KEEP_ALIVE_SECONDS)
        except TimeoutError:
            yield KEEPALIVE_COMMENT
            continue
        name, data = _name_and_data(event)
        yield format_sse_event(event=name, data_str=json.dumps(data))
        if name in ("answer", "error"):
            return


def _name_and_data(event: str | Doing | ChatResponse | Exception) -> tuple[str, object]:
    """Return the server-sent event's name and its JSON data."""
    if isinstance(event, str):
        return "text", event
    if isinstance(event, Doing):
        return "doing", event.activity
    if isinstance(event, ChatResponse):
        return "answer", event.model_dump(mode="json")
    failure = as_http_error(event)
    return "error", {"status": failure.status_code, "detail": failure.detail}
