"""The stock that is promised to confirmed swaps, across all customers."""

from datetime import timedelta

from regulars.shop.actions.money.promises import SWAP_KINDS, Reservation, promise_of
from regulars.shop.actions.proposals import Proposal, Proposals
from regulars.shop.catalog.catalog import Product, Variant
from regulars.shop.tickets.store import Tickets
from regulars.storage.clock import Clock

SHOWN_WITHIN = timedelta(days=30)
"""How long after a swap is done the stock count is assumed to reflect it."""


class PromisedStock:
    """Counts promised units, so that the same unit is not promised to two customers."""

    def __init__(self, proposals: Proposals, tickets: Tickets, clock: Clock) -> None:
        self._proposals = proposals
        self._tickets = tickets
        self._clock = clock

    def of(self, product: Product, variant: Variant) -> int:
        """Return how many units are promised but not yet subtracted from the variant's stock."""
        changes = self._proposals.confirmed((*SWAP_KINDS, "cancel"), self._clock() - SHOWN_WITHIN)
        cancelled = {
            change.order_id
            for change in changes
            if (change.kind, change.state) == ("cancel", "done")
        }
        count = 0
        for swap in (change for change in changes if change.order_id not in cancelled):
            for reserved in promise_of(swap).reserved:
                is_this_variant = (reserved.product_id, reserved.variant_id) == (
                    product.id,
                    variant.id,
                )
                if is_this_variant and self._is_still_reserved(swap, reserved, product, variant):
                    count += reserved.quantity
        return count

    def _is_still_reserved(
        self, swap: Proposal, reserved: Reservation, product: Product, variant: Variant
    ) -> bool:
        """Whether the stock count has yet to reflect this swap.

        A swap that is not done stays reserved until its ticket is closed. One that is done stays
        reserved until the catalogue is refreshed or the count changes.
        """
        if swap.state != "done":
            return not swap.ticket or self._tickets.is_open(swap.ticket)
        done_at = swap.done_at or swap.answered_at or swap.proposed_at
        if product.as_of is not None and product.as_of > done_at:
            return False
        return reserved.stock in (None, variant.stock)
