"""A turn that runs apart from its request, and reports to it as events."""

import asyncio
import json
from collections.abc import AsyncIterator

from fastapi.sse import KEEPALIVE_COMMENT, format_sse_event

from regulars.app.web.api import views
from regulars.app.web.api.schemas import ChatResponse
from regulars.app.web.failures import explained
from regulars.app.web.site import Site
from regulars.graphs.turns import Incoming
from regulars.storage.ids import owner_of

KEEP_ALIVE_SECONDS = 15
Events = asyncio.Queue[str | ChatResponse | Exception]
"""Pieces of the reply's text, and then either the answer or what went wrong."""


def start_turn(site: Site, incoming: Incoming, *, streamed: bool) -> Events:
    """Begin a turn that runs to its end, whether or not anyone reads its events."""
    events = Events()

    async def run() -> None:
        try:
            receipt = await site.turns.atake_once(incoming, events.put_nowait if streamed else None)
            if receipt.reply:
                site.metrics.count(receipt.reply)
            owner = owner_of(incoming.customer_id, incoming.thread_id)
            answer = await asyncio.to_thread(
                views.answer, site, owner, incoming.thread_id, receipt.reply_id
            )
            if answer.reply and receipt.reply:  # it may name what the transcript has forgotten
                answer.reply.text = receipt.reply.text
            events.put_nowait(answer)
        except Exception as error:
            events.put_nowait(error)

    task = asyncio.create_task(run())
    site.in_flight.add(task)
    task.add_done_callback(site.in_flight.discard)
    return events


async def outcome(events: Events) -> ChatResponse:
    """The answer of a turn that is not streamed."""
    event = await events.get()
    if isinstance(event, Exception):
        raise explained(event)
    assert isinstance(event, ChatResponse)
    return event


async def as_sent(events: Events) -> AsyncIterator[bytes]:
    """The turn's events as server-sent events."""
    while True:
        try:
            event = await asyncio.wait_for(events.get(), KEEP_ALIVE_SECONDS)
        except TimeoutError:
            yield KEEPALIVE_COMMENT
            continue
        name, data = _named(event)
        yield format_sse_event(event=name, data_str=json.dumps(data))
        if name != "text":
            return


def _named(event: str | ChatResponse | Exception) -> tuple[str, object]:
    if isinstance(event, str):
        return "text", event
    if isinstance(event, ChatResponse):
        return "answer", event.model_dump(mode="json")
    failure = explained(event)
    return "error", {"status": failure.status_code, "detail": failure.detail}
