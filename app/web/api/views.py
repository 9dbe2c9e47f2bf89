"""A conversation as its customer sees it, read from storage so that any server can give it."""

from collections.abc import Collection
from typing import Any

from regulars.app.web.api.schemas import ChatResponse, Conversation, Message, Pending
from regulars.graphs.services import Services
from regulars.llm.messages import STAFF
from regulars.memory.records import SavedTurn
from regulars.shop.photos.blocks import MARK
from regulars.storage.threads import Thread

MESSAGES_SHOWN = 200


def conversation(services: Services, thread: Thread) -> Conversation:
    turns = services.conversations.transcript(thread.id, thread.customer_id)[-MESSAGES_SHOWN:]
    ratings = services.reply_stats.ratings(thread.owner)
    messages = [_message(turn, ratings.get(turn.sources[0])) for turn in turns]
    photos = (
        services.photo_store.by_turn(thread.owner) if any(MARK in t.text for t in turns) else {}
    )
    for message in messages:
        message.photos = photos.get(message.id, [])
    return Conversation(messages=messages, **_standing(services, thread.owner, thread.id))


def answer(services: Services, owner: str, thread_id: str, reply_id: str) -> ChatResponse:
    turns = services.memory.reader.transcript(owner, thread_id)
    reply = next((_message(t) for t in reversed(turns) if t.sources[0] == reply_id), None)
    ids = [turn.sources[0] for turn in turns]
    later = ids[ids.index(reply_id) + 1 :] if reply else []
    return ChatResponse(reply=reply, **_standing(services, owner, thread_id, later))


def _standing(
    services: Services, owner: str, thread_id: str, unseen: Collection[str] = ()
) -> dict[str, Any]:
    """A question that one of the `unseen` turns put is left out, lest it pass for an older one."""
    standing = services.conversations.standing(owner, thread_id)
    asked = None if standing.asked_in in unseen else standing.asked
    return {
        "thread_id": thread_id,
        "pending": Pending(id=asked) if asked else None,
        "with_staff": standing.with_staff,
    }


def _message(turn: SavedTurn, helpful: bool | None = None) -> Message:
    return Message(
        id=turn.sources[0],
        role=STAFF if turn.name == STAFF else turn.role,
        text=turn.text,
        at=turn.at,
        orders=turn.trace.get("orders", []),
        products=turn.trace.get("products", []),
        sources=turn.trace.get("sources", []),
        helpful=helpful,
        ticket=turn.trace.get("ticket"),
    )
