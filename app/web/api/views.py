"""A conversation as its customer sees it, read from storage so that any server can give it."""

from typing import Any

from fastapi import HTTPException

from regulars.app.web.api.shapes import Answer, Conversation, Message, Pending
from regulars.graphs.container import Container
from regulars.memory.language.masking import masked
from regulars.memory.language.words import storable
from regulars.memory.messages import STAFF
from regulars.memory.records import SavedTurn
from regulars.storage.threads import Thread
from regulars.tools.tickets.hand_offs import hand_off_of

MESSAGES_SHOWN = 200


def conversation(container: Container, thread: Thread) -> Conversation:
    turns = container.conversations.transcript(thread.id, thread.customer_id)[-MESSAGES_SHOWN:]
    ratings = container.shop.figures.ratings(thread.owner)
    messages = [_message(turn, ratings.get(turn.sources[0])) for turn in turns]
    return Conversation(messages=messages, **_standing(container, thread.owner, thread.id))


def answer(container: Container, owner: str, thread_id: str, reply_id: str) -> Answer:
    turns = container.memory.repository.read(owner).transcript(thread_id)
    reply = next((_message(t) for t in reversed(turns) if t.sources[0] == reply_id), None)
    return Answer(reply=reply, **_standing(container, owner, thread_id))


def earlier_reply(container: Container, owner: str, thread_id: str, said_id: str, said: str) -> str:
    """The id of the reply that a repeated request had the first time; empty if it had none."""
    turns = container.memory.repository.read(owner).transcript(thread_id)
    for turn, after in zip(turns, [*turns[1:], None], strict=True):
        if turn.sources[0] == said_id:
            if turn.text != masked(storable(said)) and not turn.redacted:
                raise HTTPException(409, "That key or question has had another message already.")
            return after.sources[0] if after and after.trace else ""
    return ""


def _standing(container: Container, owner: str, thread_id: str) -> dict[str, Any]:
    theirs = container.shop.changes.proposals.of(owner)
    asked = [p.id for p in theirs if (p.thread_id, p.state) == (thread_id, "asked")]
    ticket = hand_off_of(container.shop.tickets.of(owner), thread_id)
    return {
        "thread_id": thread_id,
        "pending": Pending(id=asked[0]) if asked else None,
        "with_staff": bool(ticket and ticket.holds_thread),
    }


def _message(turn: SavedTurn, helpful: bool | None = None) -> Message:
    return Message(
        id=turn.sources[0],
        role=STAFF if turn.name == STAFF else turn.role,
        text=turn.text,
        at=turn.at,
        orders=turn.trace.get("orders", []),
        sources=turn.trace.get("sources", []),
        helpful=helpful,
    )
