"""The API's conversations: chat, confirm, threads and feedback."""

import asyncio
from typing import Annotated
from uuid import UUID, uuid4

from fastapi import APIRouter, Header, HTTPException, Response
from fastapi.responses import JSONResponse
from fastapi.sse import EventSourceResponse

from regulars.app.web.api import views
from regulars.app.web.api.events import as_sent, outcome, start_turn
from regulars.app.web.api.shapes import Answer, Conversation, Decision, Heading, Me, Rating, Said
from regulars.app.web.api.visitors import Anyone, Visitor
from regulars.graphs.turns import Incoming
from regulars.storage.ids import digest

router = APIRouter(tags=["Conversations"])

THREADS_LISTED = 50
SHORTEST_GUEST_KEY = 16

Key = Annotated[str | None, Header(alias="Idempotency-Key", min_length=1, max_length=200)]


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
    events = start_turn(
        visitor.site,
        Incoming(said.message, visitor.customer_id, thread_id, key),
        streamed=said.stream,
    )
    if said.stream:
        return EventSourceResponse(as_sent(events), headers={"X-Accel-Buffering": "no"})
    return JSONResponse((await outcome(events)).model_dump(mode="json"))


@router.post("/confirm")
async def confirm(decision: Decision, visitor: Anyone) -> Answer:
    """Answer the pending question. Repeating the answer changes nothing more."""
    pressed = await asyncio.to_thread(_pressed, decision, visitor)
    return await outcome(start_turn(visitor.site, pressed, streamed=False))


@router.get("/threads")
def threads(visitor: Anyone) -> list[Heading]:
    """The customer's conversations, the latest first. A guest has no list."""
    site, customer = visitor.site, visitor.customer_id
    if customer is None:
        return []
    said = reversed(site.memory.snapshot(customer).turns)
    titles = {one.thread_id: one.text[:60] for one in said if one.role == "user"}
    found = site.conversations.newest_first(customer, THREADS_LISTED)
    return [
        Heading(id=t.id, title=titles[t.id], active_at=t.active_at) for t in found if t.id in titles
    ]


@router.get("/threads/{thread_id:path}")
def thread(thread_id: str, visitor: Anyone) -> Conversation:
    """Its last 200 messages. Ask again every few seconds to see what staff write."""
    return views.conversation(visitor.site, visitor.thread(thread_id))


@router.delete("/threads/{thread_id:path}", status_code=204)
def delete_thread(thread_id: str, visitor: Anyone) -> None:
    """Delete a conversation. The facts that were learnt in it stay."""
    visitor.site.conversations.clear(visitor.thread(thread_id).id)


@router.post("/feedback", status_code=204)
def feedback(rating: Rating, visitor: Anyone) -> None:
    """Thumbs up or down for a reply."""
    owner = visitor.thread(rating.thread_id).owner
    if not visitor.site.figures.rate(owner, rating.reply_id, rating.helpful):
        raise HTTPException(404, "There is no such reply.")


def _new_thread_id(visitor: Visitor, key: str | None) -> str:
    """The id for a new thread. A retry must land in the thread that the first try began."""
    if key is None:
        return str(uuid4())
    if visitor.customer_id is None and len(key) < SHORTEST_GUEST_KEY:
        raise HTTPException(422, "A guest's Idempotency-Key names their thread, so must be random.")
    return str(UUID(digest(visitor.customer_id or "", key), version=4))


def _admit(visitor: Visitor, thread_id: str) -> None:
    visitor.may_write_in(thread_id)
    most = visitor.site.settings.messages_per_minute
    visitor.site.limit(f"messages of {visitor.name}", most)


def _pressed(decision: Decision, visitor: Visitor) -> Incoming:
    thread = visitor.thread(decision.thread_id)
    return visitor.site.turns.button_press(decision.yes, thread, decision.change_id)
