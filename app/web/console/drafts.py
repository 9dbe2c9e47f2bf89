"""Replies for staff to paste into a marketplace's own chat, where no widget can go."""

import asyncio
from dataclasses import dataclass
from itertools import pairwise
from uuid import uuid4

from fastapi import APIRouter, Request, Response

from regulars.app.web.console.forms import Field
from regulars.app.web.console.staff import STAFF_ONLY
from regulars.app.web.pages import link, page
from regulars.app.web.site import OurSite, Site
from regulars.graphs.turns import Incoming
from regulars.shop.caller import Caller, DraftRequest
from regulars.shop.orders.shop import Order
from regulars.shop.tickets.hand_offs import hand_off_of
from regulars.storage.errors import InputError
from regulars.storage.ids import DRAFT_THREAD, digest, owner_of
from regulars.text.words import normalize_text, references, storable

router = APIRouter(dependencies=STAFF_ONLY)

NUMBERS_TRIED = 3
NAMESAKES_READ = 50


@dataclass(frozen=True)
class Buyer:
    """A marketplace's buyer, and the `order` that staff or the message have named, if any.

    Some exports name no buyer, and a question of policy needs neither.
    """

    customer_id: str | None = None
    order: Order | None = None


@router.get("/draft")
def draft_page(
    request: Request, site: OurSite, buyer: str = "", thread: str = "", reply: str = ""
) -> Response:
    """The empty form, or a draft that has been made."""
    return _page(request, site, buyer, thread_id=thread, reply_id=reply)


@router.post("/draft")
async def draft(
    request: Request, site: OurSite, buyer: Field = "", message: Field = "", key: Field = ""
) -> Response:
    """A turn like any other, so it is remembered. The same form, sent again, is no second one."""
    try:
        incoming = await asyncio.to_thread(_incoming, site, buyer.strip(), message, key)
        receipt = await site.turns.atake_once(incoming)
    except InputError as error:
        return await asyncio.to_thread(_page, request, site, buyer, message, str(error))
    await asyncio.to_thread(_end_any_hand_off, site, incoming)
    made = {"thread_id": incoming.thread_id, "reply_id": receipt.reply_id}
    return await asyncio.to_thread(_page, request, site, buyer, message, None, **made)


def _incoming(site: Site, name: str, message: str, key: str) -> Incoming:
    if not message.strip():
        raise InputError("Paste the buyer's message.")
    buyer = _buyer_called(site, storable(name)) if name else _buyer_in(site, message)
    order_id, key = buyer.order and buyer.order.id, digest(key, name, message)
    # A thread for each order, lest a yes about one answer a question about another.
    about = order_id or ("" if buyer.customer_id else key)
    thread_id = DRAFT_THREAD + digest(buyer.customer_id or "", about)
    if buyer.order and not buyer.customer_id:
        site.orders.grant(thread_id, buyer.order)
    return Incoming(
        message, buyer.customer_id, thread_id, key, draft=DraftRequest(order_id or None)
    )


def _buyer_called(site: Site, name: str) -> Buyer:
    """The buyer of the order with this number, or else the one with this id or name."""
    order = site.orders.anybodys(name)
    if order and not site.orders.seen_by(Caller(name, "")):
        return Buyer(order.customer_id, order)
    known = [name] if site.directory.has(name) else site.directory.spelt_like(name)
    if not known:
        alike = site.directory.page(name, 0, NAMESAKES_READ)
        known = [
            one.id
            for one in alike
            if normalize_text(name) in map(normalize_text, one.contacts.values())
        ]
    if len(known) > 1:
        raise InputError(f"Several buyers are called {name!r}. Give an order's number.")
    if not known:
        raise InputError(
            f"No buyer or order is called {name!r}. Import their orders first, or leave it empty."
        )
    return Buyer(known[0])


def _buyer_in(site: Site, message: str) -> Buyer:
    orders = map(site.orders.anybodys, references(storable(message))[:NUMBERS_TRIED])
    order = next(filter(None, orders), None)
    return Buyer(order.customer_id, order) if order else Buyer()


def _end_any_hand_off(site: Site, incoming: Incoming) -> None:
    """Staff are here already."""
    owner = owner_of(incoming.customer_id, incoming.thread_id)
    if ticket := hand_off_of(site.tickets.of(owner), incoming.thread_id):
        site.hand_offs.give_back(ticket)


def _page(
    request: Request,
    site: Site,
    buyer: str,
    message: str = "",
    refusal: str | None = None,
    thread_id: str = "",
    reply_id: str = "",
) -> Response:
    thread = site.conversations.find(thread_id) if thread_id else None
    turns = site.memory.reader.transcript(thread.owner, thread.id) if thread else []
    made = ((said, reply) for said, reply in pairwise(turns) if reply.sources[0] == reply_id)
    said, reply = next(made, (None, None))
    return page(
        request,
        "draft.html",
        422 if refusal else 200,
        here=link("draft", buyer=buyer, thread=thread_id, reply=reply_id),
        buyer=buyer,
        message=said.text if said else message,
        key=uuid4().hex,
        refusal=refusal,
        reply=reply,
        thread=thread,
    )
