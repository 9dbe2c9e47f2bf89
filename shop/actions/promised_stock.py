"""The stock that confirmed swaps have been promised, across all customers."""

from datetime import timedelta

from regulars.shop.actions.money.promises import SWAPS, Reservation, promise_of
from regulars.shop.actions.proposals import Proposal, Proposals
from regulars.shop.catalog.catalog import Product, Variant
from regulars.shop.tickets.store import Tickets
from regulars.storage.clock import Clock

SHOWN_WITHIN = timedelta(days=30)
"""After this long, a swap that was done is taken to be in the stock's count."""


class PromisedStock:
    def __init__(self, proposals: Proposals, tickets: Tickets, clock: Clock) -> None:
        self._proposals = proposals
        self._tickets = tickets
        self._clock = clock

    def of(self, product: Product, variant: Variant) -> int:
        """How many units are promised that the variant's count does not yet show as gone."""
        changes = self._proposals.confirmed((*SWAPS, "cancel"), self._clock() - SHOWN_WITHIN)
        cancelled = {one.order_id for one in changes if (one.kind, one.state) == ("cancel", "done")}
        count = 0
        for swap in (one for one in changes if one.order_id not in cancelled):
            for reserved in promise_of(swap).reserved:
                is_this = (reserved.product_id, reserved.variant_id) == (product.id, variant.id)
                if is_this and self._still_holds(swap, reserved, product, variant):
                    count += reserved.quantity
        return count

    def _still_holds(
        self, swap: Proposal, reserved: Reservation, product: Product, variant: Variant
    ) -> bool:
        """No count can show a swap that staff have yet to make."""
        if swap.state != "done":
            return not swap.ticket or self._tickets.is_open(swap.ticket)
        done_at = swap.done_at or swap.answered_at or swap.proposed_at
        if product.as_of is not None and product.as_of > done_at:
            return False
        return reserved.stock in (None, variant.stock)
