"""Building the API's responses from replies and transcripts."""

from collections.abc import Sequence
from datetime import datetime

from regulars.agent.metadata import LANGUAGE
from regulars.agent.trace import CARD_GOODS, CARD_RETURNS
from regulars.app.web.api.schemas import ChatResponse, Conversation, Message, Pending
from regulars.app.web.cards import order_card, product_card
from regulars.graphs.conversations import Conversations
from regulars.graphs.reply import Receipt, Reply
from regulars.graphs.turns import Incoming
from regulars.llm.messages import STAFF
from regulars.memory.records import SavedTurn
from regulars.memory.service.reader import MemoryReader
from regulars.shop.photos.blocks import PHOTO_MARK
from regulars.shop.photos.store import PhotoStore
from regulars.shop.reply_stats import ReplyStats
from regulars.storage.ids import owner_of
from regulars.storage.threads import Thread
from regulars.text.locales import Language
from regulars.text.locales.detection import language_of
from regulars.text.locales.languages import Languages

MESSAGES_SHOWN = 200
_ONLY_FOR_CARDS = (CARD_GOODS, CARD_RETURNS)


def conversation(
    thread: Thread,
    conversations: Conversations,
    reply_stats: ReplyStats,
    photo_store: PhotoStore,
    languages: Languages,
) -> Conversation:
    """Return the thread's latest messages, with their photos and ratings, and what it waits for."""
    turns = conversations.transcript(thread.id, thread.customer_id)[-MESSAGES_SHOWN:]
    ratings = reply_stats.ratings(thread.owner)
    messages = [_message(turn, languages, ratings.get(turn.turn_id)) for turn in turns]
    photos = photo_store.by_turn(thread.owner) if any(PHOTO_MARK in t.text for t in turns) else {}
    for message in messages:
        message.photos = photos.get(message.id, [])
    waiting = conversations.waiting_for(thread.owner, thread.id)
    return Conversation(
        thread_id=thread.id,
        messages=messages,
        pending=_pending(waiting.asked, turns, languages),
        with_staff=waiting.with_staff,
    )


def response(receipt: Receipt, reply: Reply, now: datetime, languages: Languages) -> ChatResponse:
    """Build the response for a turn that has just run.

    The text comes from `reply`, since something just forgotten is redacted from the saved turn.
    """
    message = None
    if receipt.saved:
        message = _message(receipt.saved, languages).model_copy(update={"text": reply.text})
    elif reply.text:  # such as the question of a host's tool
        message = Message(id=reply.id, role="assistant", text=reply.text, at=now)
    return ChatResponse(
        thread_id=reply.thread_id,
        reply=message,
        pending=_pending(receipt.asked, [receipt.saved] if receipt.saved else [], languages),
        with_staff=reply.with_staff,
    )


def repeated_response(
    incoming: Incoming,
    reply_id: str,
    conversations: Conversations,
    memory: MemoryReader,
    languages: Languages,
) -> ChatResponse:
    """Build the response to a repeated request, from the transcript.

    A proposal from a later turn is left out, so that it is not taken for this reply's.
    """
    owner = owner_of(incoming.customer_id, incoming.thread_id)
    turns = memory.transcript(owner, incoming.thread_id)
    ids = [turn.turn_id for turn in turns]
    message, later_ids = None, []
    if reply_id in ids:
        index = ids.index(reply_id)
        message, later_ids = _message(turns[index], languages), ids[index + 1 :]
    waiting = conversations.waiting_for(owner, incoming.thread_id)
    asked = None if waiting.asked_in in later_ids else waiting.asked
    return ChatResponse(
        thread_id=incoming.thread_id,
        reply=message,
        pending=_pending(asked, turns, languages),
        with_staff=waiting.with_staff,
    )


def _pending(
    proposal_id: str | None, turns: Sequence[SavedTurn], languages: Languages
) -> Pending | None:
    """Return the open question, with its buttons' labels in the language of the last reply."""
    if not proposal_id:
        return None
    replies = [turn for turn in turns if turn.role != "user" and turn.name != STAFF]
    language = _language_of(replies[-1], languages) if replies else languages.shop
    return Pending(
        id=proposal_id,
        language=language.code,
        confirm_label=language.text("chat.confirm"),
        decline_label=language.text("chat.decline"),
    )


def _message(turn: SavedTurn, languages: Languages, helpful: bool | None = None) -> Message:
    orders, products = turn.trace.get("orders", []), turn.trace.get("products", [])
    message = Message(
        id=turn.turn_id,
        role=STAFF if turn.name == STAFF else turn.role,
        text=turn.text,
        at=turn.at,
        orders=[
            {name: card[name] for name in card if name not in _ONLY_FOR_CARDS} for card in orders
        ],
        products=products,
        sources=turn.trace.get("sources", []),
        helpful=helpful,
        ticket=turn.trace.get("ticket"),
    )
    if orders or products:
        language = _language_of(turn, languages)
        message.order_cards = [order_card(card, language) for card in orders]
        message.product_cards = [product_card(card, language) for card in products]
    return message


def _language_of(reply: SavedTurn, languages: Languages) -> Language:
    """Return the language that a reply was saved with, or else the one that its words show."""
    return languages.get(reply.trace.get(LANGUAGE) or language_of(reply.text))
