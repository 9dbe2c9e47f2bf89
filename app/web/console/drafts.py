"""The console's page that drafts replies for staff to paste into a marketplace's own chat."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated
from uuid import uuid4

from fastapi import APIRouter, Depends, Request, Response

from regulars.agent.responder.cues import CUES
from regulars.app.web.console.forms import Field
from regulars.app.web.console.staff import STAFF_ONLY
from regulars.app.web.dependencies import (
    ConversationsDep,
    DirectoryDep,
    HandOffsDep,
    MemoryReaderDep,
    OrdersDep,
    TicketsDep,
    TurnServiceDep,
)
from regulars.app.web.pages import link, page
from regulars.graphs.turns import Incoming
from regulars.shop.caller import Caller, DraftRequest
from regulars.shop.orders.access import Orders
from regulars.shop.orders.shop import Order
from regulars.shop.staff.directory import CustomerDirectory
from regulars.shop.tickets.hand_offs import HandOffs, hand_off_of
from regulars.shop.tickets.store import Tickets
from regulars.storage.errors import InputError
from regulars.storage.ids import DRAFT_THREAD, digest, owner_of
from regulars.text.locales import Message, message_of
from regulars.text.words import normalize_text, normalize_unicode, references, storable, terms

router = APIRouter(dependencies=STAFF_ONLY)

NUMBERS_TRIED = 3
"""How many of the order numbers in a message are looked up."""
NAMESAKES_READ = 50
"""How many search results are compared with a buyer's name."""


@dataclass(frozen=True)
class Buyer:
    """A marketplace's buyer, and the `order` that staff or the message have named, if any.

    Some exports name no buyer, and a question of policy needs neither.
    """

    customer_id: str | None = None
    order: Order | None = None


@dataclass(frozen=True)
class DraftPage:
    """Renders the form for a buyer's message, and the draft reply."""

    request: Request
    conversations: ConversationsDep
    memory_reader: MemoryReaderDep
    orders: OrdersDep

    def render(
        self,
        buyer: str,
        message: str = "",
        form_error: str | None = None,
        thread_id: str = "",
        reply_id: str = "",
    ) -> Response:
        """Render the form, with the draft `reply_id` of `thread_id` or the error `form_error`."""
        thread = self.conversations.find(thread_id) if thread_id else None
        turns = self.memory_reader.transcript(thread.owner, thread.id) if thread else []
        matches = (
            (question, reply) for question, reply in pairwise(turns) if reply.turn_id == reply_id
        )
        question, reply = next(matches, (None, None))
        possible_order = _bare_order(self.orders, question.text) if question and not buyer else None
        return page(
            self.request,
            "draft.html",
            422 if form_error else 200,
            here=link("draft", buyer=buyer, thread=thread_id, reply=reply_id),
            buyer=buyer,
            message=question.text if question else message,
            key=uuid4().hex,
            form_error=form_error,
            reply=reply,
            thread=thread,
            possible_order=possible_order,
        )


DraftPageDep = Annotated[DraftPage, Depends()]


@router.get("/draft")
def draft_form(
    draft_page: DraftPageDep, buyer: str = "", thread: str = "", reply: str = ""
) -> Response:
    """Show the empty form, or a draft that has been made."""
    return draft_page.render(buyer, thread_id=thread, reply_id=reply)


@router.post("/draft")
async def draft(
    turn_service: TurnServiceDep,
    orders: OrdersDep,
    tickets: TicketsDep,
    hand_offs: HandOffsDep,
    draft_page: DraftPageDep,
    directory: DirectoryDep,
    buyer: Field = "",
    message: Field = "",
    key: Field = "",
) -> Response:
    """Draft a reply by running an ordinary turn. Sending the same form again runs no second."""
    try:
        incoming = await asyncio.to_thread(
            _incoming, orders, directory, buyer.strip(), message, key
        )
        receipt = await turn_service.atake_once(incoming)
    except InputError as error:
        return await asyncio.to_thread(draft_page.render, buyer, message, message_of(error))
    await asyncio.to_thread(_end_any_hand_off, tickets, hand_offs, incoming)
    return await asyncio.to_thread(
        draft_page.render, buyer, message, thread_id=incoming.thread_id, reply_id=receipt.reply_id
    )


def _incoming(
    orders: Orders, directory: CustomerDirectory, name: str, message: str, key: str
) -> Incoming:
    """Identify the buyer, by `name` or else from the message, and build the turn's input."""
    if not message.strip():
        raise InputError(Message("error.draft.no_message"))
    buyer = _buyer_called(orders, directory, storable(name)) if name else _buyer_in(orders, message)
    order_id = buyer.order.id if buyer.order else None
    key = digest(key, name, message)
    # Each order has its own thread, so that a yes about one cannot confirm a change to another.
    topic = order_id or ("" if buyer.customer_id else key)
    thread_id = DRAFT_THREAD + digest(buyer.customer_id or "", topic)
    if buyer.order and not buyer.customer_id:
        orders.grant(thread_id, buyer.order)
    return Incoming(
        message, buyer.customer_id, thread_id, key, draft=DraftRequest(order_id or None)
    )


def _buyer_called(orders: Orders, directory: CustomerDirectory, name: str) -> Buyer:
    """Find the buyer of the order with this number, or else the one with this id or name."""
    order = orders.find_any(name)
    if order and not orders.seen_by(Caller(name, "")):
        return Buyer(order.customer_id, order)
    customer_ids = [name] if directory.has(name) else directory.similar_ids(name)
    if not customer_ids:
        candidates = directory.page(name, 0, NAMESAKES_READ)
        customer_ids = [
            customer.id
            for customer in candidates
            if normalize_text(name) in map(normalize_text, customer.contacts.values())
        ]
    if len(customer_ids) > 1:
        raise InputError(Message("error.draft.several_buyers", name=repr(name)))
    if not customer_ids:
        raise InputError(Message("error.draft.no_such_buyer", name=repr(name)))
    return Buyer(customer_ids[0])


def _buyer_in(orders: Orders, message: str) -> Buyer:
    """Find the buyer from an order number in the message. With none, the buyer is unknown."""
    text = normalize_unicode(storable(message))
    labelled = [match["value"] for match in CUES["order_number"].finditer(text)]
    order = _first_order(orders, [*labelled, *references(text)])
    return Buyer(order.customer_id, order) if order else Buyer()


def _bare_order(orders: Orders, message: str) -> Order | None:
    """Return an order whose short number the message has, if it plainly names no order.

    The number may as well be a price or a size, so only staff can say that it is that order's.
    """
    if _buyer_in(orders, message).order:
        return None
    return _first_order(orders, (word for word in terms(message) if word.isdigit()))


def _first_order(orders: Orders, numbers: Iterable[str]) -> Order | None:
    """Return the first of the numbers' orders that exists."""
    tried = [*dict.fromkeys(numbers)][:NUMBERS_TRIED]
    return next(filter(None, map(orders.find_any, tried)), None)


def _end_any_hand_off(tickets: Tickets, hand_offs: HandOffs, incoming: Incoming) -> None:
    """End a hand-off that the turn began, since staff are already handling this buyer."""
    owner = owner_of(incoming.customer_id, incoming.thread_id)
    if ticket := hand_off_of(tickets.of(owner), incoming.thread_id):
        hand_offs.give_back(ticket)
