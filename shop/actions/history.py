"""A customer's confirmed changes and their status, in the form that the model reads."""

from collections.abc import Sequence
from typing import Any

from regulars.shop.actions.changes import Changes
from regulars.shop.actions.kinds.forgetting import MEMORY_KINDS
from regulars.shop.actions.money.promises import RETURN_KINDS
from regulars.shop.actions.proposals import BY_STAFF, CONFIRMED, UNSETTLED, Proposal
from regulars.shop.orders.shop import Order
from regulars.shop.tickets.store import Tickets
from regulars.shop.tickets.ticket import Ticket, ticket_id

WITH_STAFF = "requested of staff, not yet done"


class ChangeHistory:
    """Describes confirmed changes to the model."""

    def __init__(self, changes: Changes, tickets: Tickets) -> None:
        self._changes = changes
        self._tickets = tickets

    def among(
        self, proposals: Sequence[Proposal], orders: Sequence[Order], tickets: Sequence[Ticket]
    ) -> list[dict[str, Any]]:
        """Describe each proposal that the customer confirmed, with its outcome and its ticket.

        Changes to memory are left out. `orders` and `tickets` are used to work out the outcomes.
        """
        by_id = {order.id: order for order in orders}
        open_tickets = {ticket.number for ticket in tickets if ticket.status == "open"}
        entries = []
        for proposal in proposals:
            is_declined = proposal.refusal == BY_STAFF
            if proposal.kind in MEMORY_KINDS or not (proposal.state in CONFIRMED or is_declined):
                continue
            order = by_id.get(proposal.order_id)
            if is_declined:
                outcome = "declined by staff"
            elif proposal.state == "done" or self._changes.took_effect(proposal, order):
                outcome = "done"
            elif proposal.state in UNSETTLED:
                outcome = "unknown, being checked"
            elif proposal.ticket in open_tickets:
                outcome = WITH_STAFF
            else:
                outcome = "closed by staff, though this order data does not show it done"
            ticket = {"ticket_id": ticket_id(proposal.ticket)} if proposal.ticket else {}
            entries.append(proposal.request_summary | {"outcome": outcome} | ticket)
            if outcome == "done" and proposal.kind in RETURN_KINDS:
                entries[-1]["which_means"] = "it is opened, and the goods are yet to come back"
        return entries

    def of(self, order: Order) -> list[dict[str, Any]]:
        """Describe the confirmed changes to one order."""
        tickets = self._tickets.of(order.customer_id or "")
        return self.among(self._changes.proposals.on(order.id), [order], tickets)
