"""The changes that a customer has confirmed, and how each stands, as the model reads them."""

from collections.abc import Sequence
from typing import Any

from regulars.shop.actions.changes import Changes
from regulars.shop.actions.kinds.forgetting import MEMORY_KINDS
from regulars.shop.actions.money.promises import GOING_BACK
from regulars.shop.actions.proposals import BY_STAFF, CONFIRMED, UNSETTLED, Proposal
from regulars.shop.orders.shop import Order
from regulars.shop.tickets.store import Tickets
from regulars.shop.tickets.ticket import Ticket, ticket_id


class ChangeHistory:
    def __init__(self, changes: Changes, tickets: Tickets) -> None:
        self._changes = changes
        self._tickets = tickets

    def among(
        self, proposals: Sequence[Proposal], orders: Sequence[Order], tickets: Sequence[Ticket]
    ) -> list[dict[str, Any]]:
        by_id = {order.id: order for order in orders}
        with_staff = {ticket.number for ticket in tickets if ticket.status == "open"}
        found = []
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
            elif proposal.ticket in with_staff:
                outcome = "requested of staff, not yet done"
            else:
                outcome = "closed by staff, though this order data does not show it done"
            ticket = {"ticket_id": ticket_id(proposal.ticket)} if proposal.ticket else {}
            found.append(proposal.substance | {"outcome": outcome} | ticket)
            if outcome == "done" and proposal.kind in GOING_BACK:
                found[-1]["which_means"] = "it is opened, and the goods are yet to come back"
        return found

    def of(self, order: Order) -> list[dict[str, Any]]:
        tickets = self._tickets.of(order.customer_id or "")
        return self.among(self._changes.proposals.on(order.id), [order], tickets)
