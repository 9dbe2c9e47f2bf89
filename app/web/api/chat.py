"""The API's routes for conversations: chat, photos, confirm, threads and feedback."""

import asyncio
from typing import Annotated
from uuid import UUID, uuid4

from fastapi import APIRouter, Form, Header, HTTPException, Query, Response, UploadFile
from fastapi.responses import JSONResponse
from fastapi.sse import EventSourceResponse

from regulars.agent.settings import Settings
from regulars.app.web.api import views
from regulars.app.web.api.events import TurnRunner, as_server_sent_events, outcome
from regulars.app.web.api.photo_queue import read_photos
from regulars.app.web.api.schemas import (
    LONGEST_LANGUAGE,
    ChatRequest,
    ChatResponse,
    Conversation,
    Decision,
    Me,
    Rating,
    ThreadSummary,
)
from regulars.app.web.api.visitors import Anyone, Visitor
from regulars.app.web.dependencies import (
    ConversationsDep,
    LanguagesDep,
    LimiterDep,
    MemoryReaderDep,
    PhotoStoreDep,
    ReplyStatsDep,
    SettingsDep,
    TurnRunnerDep,
    TurnServiceDep,
)
from regulars.app.web.rate_limiter import RateLimiter
from regulars.graphs.turns import Incoming, TurnService
from regulars.llm.messages import MAX_MESSAGE_LENGTH
from regulars.shop.photos.cleaning import MOST_IN_A_MESSAGE
from regulars.storage.ids import channel_of, digest, is_relayed
from regulars.text.locales import Message

router = APIRouter(tags=["Conversations"])

THREADS_LISTED = 50
SHORTEST_GUEST_KEY = 16
PHOTOS_A_DAY = 50

IdempotencyKey = Annotated[
    str | None, Header(alias="Idempotency-Key", min_length=1, max_length=200)
]
GuestsThreads = Annotated[list[str] | None, Query(max_length=10)]


@router.get("/me", response_model_exclude_defaults=True)
def me(visitor: Anyone, conversations: ConversationsDep, thread_id: GuestsThreads = None) -> Me:
    """Whom the token names, and where staff have written to them. A guest names their threads."""
    customer = visitor.customer_id
    if customer:
        own_threads = conversations.newest_first(customer, THREADS_LISTED)
    else:
        own_threads = [*filter(None, map(visitor.own_thread, thread_id or ()))]
    unread_ids = [t.id for t in own_threads if t.unread and not is_relayed(t.id)]
    return Me(customer_id=customer, unread=unread_ids)


@router.post("/chat", response_model=ChatResponse)
async def chat(
    said: ChatRequest,
    visitor: Anyone,
    runner: TurnRunnerDep,
    limiter: LimiterDep,
    settings: SettingsDep,
    key: IdempotencyKey = None,
) -> Response:
    """One turn. The stream is `text` events, then an `answer` or an `error`, each as JSON.

    A request that repeats an `Idempotency-Key` gets the first one's answer, and is no second turn.
    """
    thread_id = said.thread_id or _new_thread_id(visitor, key)
    await asyncio.to_thread(_admit, visitor, thread_id, 0, limiter, settings)
    incoming = Incoming(
        said.message, visitor.customer_id, thread_id, key, language_hint=said.language
    )
    return await _respond(runner, incoming, streamed=said.stream)


@router.post("/photos", response_model=ChatResponse)
async def chat_with_photos(
    visitor: Anyone,
    runner: TurnRunnerDep,
    limiter: LimiterDep,
    settings: SettingsDep,
    photos: list[UploadFile],
    message: Annotated[str, Form(max_length=MAX_MESSAGE_LENGTH)] = "",
    thread_id: Annotated[str | None, Form(max_length=500)] = None,
    stream: Annotated[bool, Form()] = True,
    language: Annotated[str | None, Form(max_length=LONGEST_LANGUAGE)] = None,
    key: IdempotencyKey = None,
) -> Response:
    """Like `/chat`, as a form with up to four JPEG, PNG, HEIC, WebP or GIF `photos`, 10 MB each."""
    if len(photos) > MOST_IN_A_MESSAGE:
        raise HTTPException(422, f"A message may have {MOST_IN_A_MESSAGE} photos.")
    body = ChatRequest(
        message=message.replace("\r\n", "\n"), thread_id=thread_id or None, stream=stream
    )
    thread_id = body.thread_id or _new_thread_id(visitor, key)
    await asyncio.to_thread(_admit, visitor, thread_id, len(photos), limiter, settings)
    cleaned = await read_photos(visitor.name, photos)
    incoming = Incoming(
        body.message, visitor.customer_id, thread_id, key, photos=cleaned, language_hint=language
    )
    return await _respond(runner, incoming, streamed=stream)


@router.get("/photos/{photo_id}")
def photo(photo_id: str, thread_id: str, visitor: Anyone, photo_store: PhotoStoreDep) -> Response:
    """One of a message's `photos`, as a JPEG."""
    if (jpeg := photo_store.jpeg(photo_id, visitor.thread(thread_id).owner)) is None:
        raise HTTPException(404, Message("error.photo.gone"))
    return Response(jpeg, media_type="image/jpeg")


@router.post("/confirm")
async def confirm(
    decision: Decision, visitor: Anyone, turn_service: TurnServiceDep, runner: TurnRunnerDep
) -> ChatResponse:
    """Answer the pending question. Repeating the answer changes nothing more."""
    pressed = await asyncio.to_thread(_button_press, decision, visitor, turn_service)
    return await outcome(runner.start(pressed, streamed=False))


@router.get("/threads")
def threads(
    visitor: Anyone, conversations: ConversationsDep, memory_reader: MemoryReaderDep
) -> list[ThreadSummary]:
    """The customer's conversations, the latest first. A guest has no list."""
    customer = visitor.customer_id
    if customer is None:
        return []
    # The last turn of each thread in this order, its first from the customer, gives its title.
    turns = sorted(
        memory_reader.snapshot(customer).turns, key=lambda t: (t.role == "user", -t.position)
    )
    titles = {turn.thread_id: turn.text[:60] for turn in turns}
    recent = conversations.newest_first(customer, THREADS_LISTED)
    return [
        ThreadSummary(id=t.id, title=titles[t.id], active_at=t.active_at, unread=t.unread)
        for t in recent
        if t.id in titles and not channel_of(t.id)
    ]


@router.get("/threads/{thread_id:path}")
def thread(
    thread_id: str,
    visitor: Anyone,
    conversations: ConversationsDep,
    reply_stats: ReplyStatsDep,
    photo_store: PhotoStoreDep,
    languages: LanguagesDep,
) -> Conversation:
    """Its last 200 messages, which then count as read. Ask again to see what staff write."""
    own_thread = visitor.thread(thread_id)
    conversations.mark_read(own_thread)
    return views.conversation(own_thread, conversations, reply_stats, photo_store, languages)


@router.delete("/threads/{thread_id:path}", status_code=204)
def delete_thread(thread_id: str, visitor: Anyone) -> None:
    """Delete a conversation. The facts that were learnt in it stay. A guest's id is then a 404."""
    visitor.delete(thread_id)


@router.post("/feedback", status_code=204)
def feedback(rating: Rating, visitor: Anyone, reply_stats: ReplyStatsDep) -> None:
    """Thumbs up or down for a reply."""
    owner = visitor.thread(rating.thread_id).owner
    if not reply_stats.rate(owner, rating.reply_id, rating.helpful):
        raise HTTPException(404, "There is no such reply.")


async def _respond(runner: TurnRunner, incoming: Incoming, *, streamed: bool) -> Response:
    """Start the turn, and return either its stream of events or its one JSON response."""
    events = runner.start(incoming, streamed=streamed)
    if streamed:
        return EventSourceResponse(
            as_server_sent_events(events), headers={"X-Accel-Buffering": "no"}
        )
    return JSONResponse((await outcome(events)).model_dump(mode="json"))


def _new_thread_id(visitor: Visitor, key: str | None) -> str:
    """Return an id for a new thread. With an idempotency key, a retry gets the same id."""
    if key is None:
        return str(uuid4())
    if visitor.customer_id is None and len(key) < SHORTEST_GUEST_KEY:
        raise HTTPException(422, "A guest's Idempotency-Key names their thread, so must be random.")
    return str(UUID(digest(visitor.customer_id or "", key), version=4))


def _admit(
    visitor: Visitor, thread_id: str, photo_count: int, limiter: RateLimiter, settings: Settings
) -> None:
    """Check that the visitor may write in the thread, and apply the rate limits."""
    visitor.check_can_write(thread_id)
    limit = settings.messages_per_minute
    limiter.count(f"messages of {visitor.name}", limit)
    for _ in range(photo_count):
        limiter.count(f"photos of {visitor.name}", PHOTOS_A_DAY, 24 * 3600)


def _button_press(decision: Decision, visitor: Visitor, turn_service: TurnService) -> Incoming:
    """Build the message for a yes or no button, after checking that the thread is the visitor's."""
    thread = visitor.thread(decision.thread_id)
    return turn_service.button_press(decision.yes, thread, decision.change_id)
