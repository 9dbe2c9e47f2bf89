"""Exchanging units that have arrived for another variant, or for a replacement."""

from typing import Any

from regulars.llm.tools import Omitted, Traits
from regulars.shop.actions.action import Case
from regulars.shop.actions.lines import (
    may_overlap_earlier_change,
    refusal_unless_returnable,
    returnable_units,
    shop_lists_return,
    snapshot_of_returns,
)
from regulars.shop.actions.shop_action import CustomerText
from regulars.shop.actions.swaps import SwapAction, SwapArguments
from regulars.shop.actions.wording import Refusal


class Exchange(SwapArguments):
    """Propose exchanging items (ids or names) that have arrived. For each, new_items has a \
variant id, the options to change ("navy, L"), or "same". payment_method (an id) pays or gets the \
difference."""

    reason: CustomerText | Omitted = None
    faulty: bool | Omitted = None


class ExchangeItems(SwapAction[Exchange]):
    """Takes delivered units back and sends others, settling any difference in price."""

    kind = "exchange"
    tool = "exchange_items"
    tool_traits = Traits(drop_order=80)
    arguments = Exchange

    def resolve_arguments(self, case: Case[Exchange]) -> Case[Exchange]:
        return self.with_swap_lines(case, returnable_units(case) or case.order.items)

    def refusal(self, case: Case[Exchange]) -> Refusal | None:
        return refusal_unless_returnable(case, self._shop.clock()) or self.stock_or_refund_refusal(
            case
        )

    def can_apply_directly(self, case: Case[Exchange]) -> bool:
        is_clear_cut = case.order.status == "delivered" and not may_overlap_earlier_change(case)
        return is_clear_cut and super().can_apply_directly(case)

    def snapshot_before(self, case: Case[Exchange]) -> dict[str, Any]:
        return super().snapshot_before(case) | snapshot_of_returns(case)

    def took_effect(self, case: Case[Exchange]) -> bool:
        return shop_lists_return(case)
