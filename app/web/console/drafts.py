"""Replies for staff to paste into a marketplace's own chat, where no widget can go."""

from dataclasses import dataclass

from regulars.graphs import Reply
from regulars.graphs.services import Services
from regulars.storage.errors import InputError
from regulars.storage.ids import checked_id, digest
from regulars.tools.caller import Caller
from regulars.tools.orders.shop import Order
from regulars.tools.tickets.hand_offs import hand_off_of


@dataclass(frozen=True)
class Buyer:
    """A marketplace's buyer.

    Some exports name no buyer, and then all that is known of one is their `order`.
    """

    customer_id: str | None
    order: Order | None = None

    @property
    def thread_id(self) -> str:
        return f"draft-{digest(self.customer_id or '', self.order.id if self.order else '')}"


def buyer_of(services: Services, name: str) -> Buyer:
    """The buyer with this id, or of the order with this number."""
    orders = services.orders
    if (
        orders.seen_by(Caller(checked_id(name, "The buyer"), ""))
        or services.memory.snapshot(name).records
    ):
        return Buyer(name)
    if (order := orders.anybodys(name)) is None:
        raise InputError(f"No buyer or order is called {name!r}. Import their orders first.")
    return Buyer(order.customer_id) if order.customer_id else Buyer(None, order)


def draft_reply(services: Services, buyer: Buyer, message: str) -> Reply:
    """The agent's reply to the buyer's message.

    A turn like any other, so it is remembered. Staff are here, so no hand-off lasts.
    """
    caller = Caller(buyer.customer_id, buyer.thread_id)
    if buyer.order:
        services.orders.grant(buyer.thread_id, buyer.order)
    reply = services.turns.take(message, buyer.customer_id, buyer.thread_id)
    if ticket := hand_off_of(services.tickets.of(caller.owner), buyer.thread_id):
        services.hand_offs.give_back(ticket)
    return reply
