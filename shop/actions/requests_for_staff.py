"""Changes that were passed to staff in a ticket, and staff's decisions on them."""

from regulars.shop.actions.changes import Changes
from regulars.shop.actions.proposals import BY_STAFF, Proposal
from regulars.shop.orders.access import Orders
from regulars.shop.orders.shop import normalize_order_id
from regulars.shop.tickets.ticket import Ticket
from regulars.storage.home import Home

UNDECIDED = ("requested", "unknown")


class RequestsForStaff:
    """Lists the requests on a ticket, and records whether staff made or declined each."""

    def __init__(self, home: Home, changes: Changes, orders: Orders) -> None:
        self._home = home
        self._changes = changes
        self._orders = orders

    def on(self, ticket: Ticket) -> list[Proposal]:
        """Return the ticket's requests, except those that a later one replaced."""
        latest = {self._replacement_key(request): request for request in self.all_on(ticket)}
        return list(latest.values())

    def all_on(self, ticket: Ticket) -> list[Proposal]:
        """Return the ticket's requests, also those that a later one replaced."""
        proposals = self._changes.proposals
        candidates = (
            proposals.on(ticket.order_id) if ticket.order_id else proposals.of(ticket.owner)
        )
        return [proposal for proposal in candidates if proposal.ticket == ticket.number]

    def undecided(self, ticket: Ticket) -> list[Proposal]:
        return [request for request in self.on(ticket) if request.state in UNDECIDED]

    def decide(
        self, ticket: Ticket, request: Proposal, *, done: bool, withdrawn: bool = False
    ) -> Proposal:
        """Record staff's decision and return the updated request. The first decision is final.

        One that is not `done` was either `withdrawn` by the customer, or refused by staff.
        """
        proposals = self._changes.proposals
        with self._home.locks.hold("order", normalize_order_id(request.order_id) or request.owner):
            request = proposals.get(request.id) or request
            if request.state not in UNDECIDED:
                return request
            if done and self._copy_needs_amending(request):
                self._orders.amend(request.change)
            for other in self.all_on(ticket):
                is_corrected = other.id != request.id and other.state in UNDECIDED
                if is_corrected and self._replacement_key(other) == self._replacement_key(request):
                    proposals.move(other, "declined")
            if done:
                return proposals.move(request, "done")
            if withdrawn:
                return proposals.move(request, "declined")
            return proposals.move(request, "refused", refusal=BY_STAFF)

    def _copy_needs_amending(self, request: Proposal) -> bool:
        """Whether the home's copy of the order or account has yet to show this change.

        An erased customer's request has lost its details, so only a cancellation can be applied.
        """
        has_details = bool(request.owner) or request.kind == "cancel"
        copy = self._orders.copy_of(request.order_id) if request.order_id else None
        return has_details and not self._changes.took_effect(request, copy)

    def _replacement_key(self, request: Proposal) -> str:
        """Return a key that two requests share if the later one replaces the earlier."""
        supersedes = self._changes.actions[request.kind].supersedes
        return request.kind if supersedes else request.id
