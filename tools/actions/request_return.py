"""Returning an order that has arrived, or some of its items."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from regulars.memory.language.masking import masked
from regulars.memory.language.words import mentions, plain, storable
from regulars.tools.actions.action import Refusal, RejectedError
from regulars.tools.actions.order_action import OrderAction, OrderArguments, OrderCase, unless_open
from regulars.tools.caller import Caller, result
from regulars.tools.orders.shop import Order

LONGEST_REASON = 300
COPY_IS_CURRENT = timedelta(days=1)


class Return(OrderArguments):
    """Propose returning an order that has arrived. Name items only to return some of it."""

    reason: str = ""
    items: list[str] | None = None


class RequestReturn(OrderAction[Return]):
    kind = "return"
    tool = "request_return"
    arguments = Return

    def admit(self, caller: Caller, arguments: Return) -> tuple[Return, Order]:
        _, order = super().admit(caller, arguments)
        items = _items_named(arguments.items or (), order)
        reason = " ".join(masked(storable(arguments.reason)).split())[:LONGEST_REASON]
        return Return(order_id=order.id, reason=reason, items=items), order

    def refusal(self, case: OrderCase[Return]) -> Refusal | None:
        days = self._settings.return_days
        return unless_open(case.order) or unless_returnable(case.order, self._clock(), days)

    def is_direct(self, case: OrderCase[Return]) -> bool:
        """Whether the shop can open it. If nobody knows whether or when it arrived, staff judge."""
        earliest = case.order.delivered_at or case.order.placed_at
        if case.order.status != "delivered" or earliest is None:
            return False
        maybe_late = _is_late(earliest, self._clock(), self._settings.return_days)
        return not maybe_late and super().is_direct(case)

    def took_effect(self, case: OrderCase[Return]) -> bool:
        return case.order.return_requested


def unless_returnable(order: Order, now: datetime, return_days: int) -> Refusal | None:
    """The refusal for an order that has surely not arrived, or arrived too long ago."""
    if order.return_requested:
        return Refusal("already_requested")
    if order.status == "delivered":
        late = order.delivered_at and _is_late(order.delivered_at, now, return_days)
        return Refusal("window_closed", {"return_days": return_days}) if late else None
    stale = order.as_of is not None and now - order.as_of > COPY_IS_CURRENT
    may_have_arrived = order.status == "shipped" and (stale or not order.reports_delivery)
    return None if may_have_arrived else Refusal("not_delivered")


def _is_late(delivered: datetime, now: datetime, return_days: int) -> bool:
    """Whether the window has closed. It opens the day after delivery, and closes at midnight."""
    return (now.date() - delivered.astimezone(now.tzinfo).date()).days > return_days


def _items_named(names: Sequence[str], order: Order) -> list[str]:
    """The order's own name for each item; none, if that is all of them."""
    bought = list(dict.fromkeys(item.name for item in order.items))
    found = []
    for name in names:
        exact = [one for one in bought if plain(one) == plain(name)]
        meant = exact or [one for one in bought if mentions(one, name) or mentions(name, one)]
        if len(meant) != 1:
            choices = [item.name for item in order.items]
            raise RejectedError(result(error="no_such_item", items=choices))
        found += meant
    return [] if set(found) == set(bought) else list(dict.fromkeys(found))
