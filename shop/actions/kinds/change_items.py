"""Changing units of an order that has not shipped for other variants."""

from collections.abc import Iterable

from regulars.llm.tools import Traits
from regulars.shop.actions.action import Case
from regulars.shop.actions.lines import returnable_units, subtract_units
from regulars.shop.actions.shop_action import refusal_unless_unshipped
from regulars.shop.actions.swaps import SwapAction, SwapArguments
from regulars.shop.actions.wording import Refusal
from regulars.shop.orders.shop import Item


class NewItems(SwapArguments):
    """Propose other variants in an order that has not shipped. For each of items (ids or names), \
new_items has a variant id or the options to change."""


class ChangeItems(SwapAction[NewItems]):
    """Swaps units for other variants before shipping, and settles any difference in price."""

    kind = "items"
    tool = "change_items"
    tool_traits = Traits(drop_order=50)
    arguments = NewItems
    only_before_shipping = True
    concerns = "charges"

    def resolve_arguments(self, case: Case[NewItems]) -> Case[NewItems]:
        return self.with_swap_lines(case, returnable_units(case))

    def refusal(self, case: Case[NewItems]) -> Refusal | None:
        if refusal := refusal_unless_unshipped(case.order):
            return refusal
        if any(line.is_like_for_like for line in case.lines):
            return Refusal("same_variant")
        if subtract_units([line.item for line in case.lines], returnable_units(case)):
            return Refusal("changed")
        return self.stock_or_refund_refusal(case)

    def took_effect(self, case: Case[NewItems]) -> bool:
        """Whether the order has as many of each new variant as the change would give it."""
        before = [Item.model_validate(item) for item in case.proposal.before.get("items", ())]
        new_items = [line.new for line in case.lines if line.new]
        expected = [*subtract_units(before, [line.item for line in case.lines]), *new_items]
        return bool(new_items) and all(
            item.variant_id
            and _count_variant(case.order.items, item) == _count_variant(expected, item)
            for item in new_items
        )


def _count_variant(items: Iterable[Item], like: Item) -> int:
    return sum(item.quantity for item in items if item.variant_id == like.variant_id)
