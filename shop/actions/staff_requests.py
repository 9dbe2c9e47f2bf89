"""The changes that have gone to staff in a ticket, and their decision on each."""

from regulars.shop.actions.changes import Changes
from regulars.shop.actions.proposals import BY_STAFF, Proposal
from regulars.shop.orders.access import Orders
from regulars.shop.orders.shop import normalize_order_id
from regulars.shop.tickets.ticket import Ticket
from regulars.storage.home import Home

UNDECIDED = ("requested", "unknown")


class StaffRequests:
    def __init__(self, home: Home, changes: Changes, orders: Orders) -> None:
        self._home = home
        self._changes = changes
        self._orders = orders

    def on(self, ticket: Ticket) -> list[Proposal]:
        """The ticket's requests, less any that a later one has corrected."""
        latest = {self._subject(request): request for request in self._all_on(ticket)}
        return list(latest.values())

    def undecided(self, ticket: Ticket) -> list[Proposal]:
        return [request for request in self.on(ticket) if request.state in UNDECIDED]

    def decide(self, ticket: Ticket, request: Proposal, *, done: bool) -> Proposal:
        """Record the decision, and return the request as it then is. The first decision holds."""
        proposals = self._changes.proposals
        with self._home.locks.hold("order", normalize_order_id(request.order_id) or request.owner):
            request = proposals.get(request.id) or request
            if request.state not in UNDECIDED:
                return request
            if done and self._is_news(request):
                self._orders.amend(request.change)
            for other in self._all_on(ticket):
                is_corrected = other.id != request.id and other.state in UNDECIDED
                if is_corrected and self._subject(other) == self._subject(request):
                    proposals.move(other, "declined")
            if done:
                return proposals.move(request, "done")
            return proposals.move(request, "refused", refusal=BY_STAFF)

    def _is_news(self, request: Proposal) -> bool:
        """Whether the copy has yet to show it. An erased customer's has lost all its terms."""
        has_its_terms = bool(request.owner) or request.kind == "cancel"
        copy = self._orders.copy_of(request.order_id) if request.order_id else None
        return has_its_terms and not self._changes.took_effect(request, copy)

    def _all_on(self, ticket: Ticket) -> list[Proposal]:
        proposals = self._changes.proposals
        found = proposals.on(ticket.order_id) if ticket.order_id else proposals.of(ticket.owner)
        return [proposal for proposal in found if proposal.ticket == ticket.number]

    def _subject(self, request: Proposal) -> str:
        """What two requests share if the later replaces the earlier."""
        supersedes = self._changes.actions[request.kind].supersedes
        return request.kind if supersedes else request.id
