"""What has happened since a request was passed to staff, which they must know before they act."""

import logging
from dataclasses import dataclass

from regulars.memory.service.reader import MemoryReader
from regulars.memory.wordlists.lexicon import has
from regulars.shop.actions.changes import Changes
from regulars.shop.actions.proposals import Proposal
from regulars.shop.caller import Caller
from regulars.shop.orders.access import Orders
from regulars.shop.orders.shop import Order
from regulars.shop.tickets.store import Tickets
from regulars.shop.tickets.ticket import Ticket
from regulars.storage.errors import one_line
from regulars.storage.ids import digest

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class RequestNews:
    """How things stand with an undecided request."""

    order_status: str | None
    """The status of its order now. None if it has no order, or the shop does not answer."""
    is_overtaken: bool
    """Whether that status has changed since the request, and not by its being carried out."""
    notes: list[str]
    """What has been added to its ticket since, such as that the customer takes it back."""
    messages: list[str]
    """All that the customer has written since, in case the agent missed what it meant."""

    @property
    def is_a_warning(self) -> bool:
        """Whether the request may no longer be wanted or possible."""
        return self.is_overtaken or bool(self.notes)

    @property
    def words(self) -> list[str]:
        """The notes and then the messages that no note quotes, each with the latest first."""
        unquoted = [one for one in self.messages if not any(one in note for note in self.notes)]
        return [*reversed(self.notes), *reversed(unquoted)]

    @property
    def version(self) -> str:
        """A digest, by which a form shows that staff had this news before them."""
        status = self.order_status if self.is_overtaken else None
        return digest(status or "", *self.notes, *self.messages)


class RequestNewsReader:
    """Gathers a request's news from its order, its ticket and the customer's conversations."""

    def __init__(
        self, changes: Changes, orders: Orders, tickets: Tickets, memory: MemoryReader
    ) -> None:
        self._changes = changes
        self._orders = orders
        self._tickets = tickets
        self._memory = memory

    def read(self, ticket: Ticket, request: Proposal, *, cached: bool = False) -> RequestNews:
        """Return the news. With `cached`, a live shop's order may be half a minute old."""
        order = self._order(request, cached) if request.order_id else None
        has_moved = order is not None and order.status != request.before.get("status", order.status)
        return RequestNews(
            order_status=order.status if order else None,
            is_overtaken=has_moved and not self._changes.took_effect(request, order),
            notes=self._notes_since(ticket, request),
            messages=self._messages_since(request),
        )

    def _order(self, request: Proposal, cached: bool) -> Order | None:
        try:
            if cached and request.owner:
                for order in self._orders.seen_by(Caller(request.owner, ""), cached=True):
                    if order.id == request.order_id:
                        return order
            self._orders.changed(request.owner)
            return self._orders.find_any(request.order_id)
        except Exception as error:
            log.warning("The shop did not give order %s: %s", request.order_id, one_line(error))
            return None

    def _notes_since(self, ticket: Ticket, request: Proposal) -> list[str]:
        notes: list[str] = []
        for note in ticket.notes:
            if request.reference in note:
                notes = []
            elif note != self._tickets.photo_note:
                notes.append(note)
        return notes

    def _messages_since(self, request: Proposal) -> list[str]:
        if not request.owner:
            return []
        since = request.answered_at or request.proposed_at
        turns = self._memory.snapshot(request.owner).turns
        later = [turn for turn in turns if turn.role == "user" and turn.at >= since]
        # The message that made the request is saved just after it.
        first = next((turn for turn in later if turn.thread_id == request.thread_id), None)
        return [t.text for t in later if t is not first and not has("small_talk", t.text)]
