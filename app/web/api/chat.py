"""The API's conversations: chat, confirm, threads and feedback."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing
from typing import Annotated
from uuid import UUID, uuid4

from fastapi import APIRouter, Header, HTTPException, Response
from fastapi.responses import JSONResponse, StreamingResponse

from regulars.agent.nodes.confirm import WORDS
from regulars.app.web.api import views
from regulars.app.web.api.shapes import Answer, Conversation, Decision, Heading, Me, Rating, Said
from regulars.app.web.api.visitors import Anyone, Visitor
from regulars.app.web.failures import explained
from regulars.graphs.guard.idempotency import ANSWERS, REQUEST_KEY, AlreadyAnsweredError
from regulars.graphs.turns import turn
from regulars.storage.ids import digest, owner_of

router = APIRouter(tags=["Conversations"])

THREADS_LISTED = 50
KEEP_ALIVE_SECONDS = 15
SHORTEST_GUEST_KEY = 16

Key = Annotated[str | None, Header(alias="Idempotency-Key", min_length=1, max_length=200)]
Event = str | Answer | Exception


@router.get("/me")
async def me(visitor: Anyone) -> Me:
    """Whom the token names."""
    return Me(customer_id=visitor.customer_id)


@router.post("/chat", response_model=Answer)
async def chat(said: Said, visitor: Anyone, key: Key = None) -> Response:
    """One turn. The stream is `text` events, then an `answer` or an `error`, each as JSON.

    A request that repeats an `Idempotency-Key` gets the first one's answer, and is no second turn.
    """
    thread_id = said.thread_id or _new_thread_id(visitor, key)
    await asyncio.to_thread(_admit, visitor, thread_id)
    events = _start(visitor, thread_id, said.message, key, streamed=said.stream)
    if said.stream:
        unbuffered = {"X-Accel-Buffering": "no"}
        return StreamingResponse(_sent(events), headers=unbuffered, media_type="text/event-stream")
    return JSONResponse((await _outcome(events)).model_dump(mode="json"))


@router.post("/confirm")
async def confirm(decision: Decision, visitor: Anyone) -> Answer:
    """Answer the pending question. Repeating the answer changes nothing more."""
    word = await asyncio.to_thread(_word_for, decision, visitor)
    key = f"answer to {decision.change_id}"
    return await _outcome(
        _start(visitor, decision.thread_id, word, key, streamed=False, answers=decision.change_id)
    )


@router.get("/threads")
def threads(visitor: Anyone) -> list[Heading]:
    """The customer's conversations, the latest first. A guest has no list."""
    container, customer = visitor.site.container, visitor.customer_id
    if customer is None:
        return []
    said = reversed(container.memory.repository.read(customer).turns)
    titles = {one.thread_id: one.text[:60] for one in said if one.role == "user"}
    found = container.home.threads.newest_first(customer, THREADS_LISTED)
    return [
        Heading(id=t.id, title=titles[t.id], active_at=t.active_at) for t in found if t.id in titles
    ]


@router.get("/threads/{thread_id:path}")
def thread(thread_id: str, visitor: Anyone) -> Conversation:
    """Its last 200 messages. Ask again every few seconds to see what staff write."""
    return views.conversation(visitor.site.container, visitor.thread(thread_id))


@router.delete("/threads/{thread_id:path}", status_code=204)
def delete_thread(thread_id: str, visitor: Anyone) -> None:
    """Delete a conversation. The facts that were learnt in it stay."""
    visitor.site.container.conversations.clear(visitor.thread(thread_id).id)


@router.post("/feedback", status_code=204)
def feedback(rating: Rating, visitor: Anyone) -> None:
    """Thumbs up or down for a reply."""
    owner = visitor.thread(rating.thread_id).owner
    if not visitor.site.container.shop.figures.rate(owner, rating.reply_id, rating.helpful):
        raise HTTPException(404, "There is no such reply.")


def _new_thread_id(visitor: Visitor, key: str | None) -> str:
    """A retry must land in the thread that the first try began."""
    if key is None:
        return str(uuid4())
    if visitor.customer_id is None and len(key) < SHORTEST_GUEST_KEY:
        raise HTTPException(422, "A guest's Idempotency-Key names their thread, so must be random.")
    return str(UUID(digest(visitor.customer_id or "", key), version=4))


def _admit(visitor: Visitor, thread_id: str) -> None:
    visitor.may_write_in(thread_id)
    most = visitor.site.container.settings.messages_per_minute
    visitor.site.limit(f"messages of {visitor.name}", most)


def _word_for(decision: Decision, visitor: Visitor) -> str:
    container, known = visitor.site.container, visitor.thread(decision.thread_id)
    yes, no = WORDS[container.conversations.language(known)]
    return yes if decision.yes else no


def _start(
    visitor: Visitor,
    thread_id: str,
    message: str,
    key: str | None,
    *,
    streamed: bool,
    answers: str | None = None,
) -> asyncio.Queue[Event]:
    events = asyncio.Queue[Event]()

    async def run() -> None:
        try:
            write = events.put_nowait if streamed else None
            events.put_nowait(
                await _turn(
                    visitor, thread_id, message, {REQUEST_KEY: key, ANSWERS: answers}, write
                )
            )
        except Exception as error:
            events.put_nowait(error)

    task = asyncio.create_task(run())
    visitor.site.turns.add(task)
    task.add_done_callback(visitor.site.turns.discard)
    return events


async def _turn(
    visitor: Visitor,
    thread_id: str,
    message: str,
    terms: dict[str, str | None],
    write: Callable[[str], None] | None,
) -> Answer:
    container, owner = visitor.site.container, owner_of(visitor.customer_id, thread_id)
    modes = ["updates", "messages"] if write else ["updates"]
    builder, run = turn(message, visitor.customer_id, thread_id, modes)
    run["config"]["configurable"] |= terms
    try:
        async with aclosing(container.graph.astream(**run)) as stream:
            async for part in stream:
                if (text := builder.take(part)) and write:
                    write(text)
    except AlreadyAnsweredError as repeat:
        earlier = (container, owner, thread_id, repeat.args[0], message)
        reply_id = await asyncio.to_thread(views.earlier_reply, *earlier)
    else:
        visitor.site.metrics.count(reply := builder.reply())
        reply_id = reply.id
    return await asyncio.to_thread(views.answer, container, owner, thread_id, reply_id)


async def _outcome(events: asyncio.Queue[Event]) -> Answer:
    while isinstance(event := await events.get(), str):
        pass
    if isinstance(event, Exception):
        raise explained(event)
    return event


async def _sent(events: asyncio.Queue[Event]) -> AsyncIterator[str]:
    while True:
        try:
            event = await asyncio.wait_for(events.get(), KEEP_ALIVE_SECONDS)
        except TimeoutError:
            yield ": waiting\n\n"
            continue
        if isinstance(event, str):
            yield _event("text", event)
        elif isinstance(event, Answer):
            yield _event("answer", event.model_dump(mode="json"))
            return
        else:
            failure = explained(event)
            yield _event("error", {"status": failure.status_code, "detail": failure.detail})
            return


def _event(name: str, data: object) -> str:
    return f"event: {name}\ndata: {json.dumps(data)}\n\n"
