"""Situation: a remembered fact is no longer true, so it is ended before anything is recalled.

That is a fact whose last day has passed, or an exception such as "size L for this order only" whose
order is finished. In the same step, a planned fact whose first day has come takes effect.
"""

from collections.abc import Sequence
from functools import partial

from langchain_core.messages import AnyMessage

from regulars.agent.briefing import Effect
from regulars.agent.relevant_orders import relevant_orders
from regulars.agent.situations.situation import Situation
from regulars.llm.usage import Usage
from regulars.memory.records import THIS_ONCE, Fact
from regulars.memory.service.facts import FactEditor
from regulars.shop.actions.proposals import Proposals
from regulars.shop.caller import Caller
from regulars.shop.orders.access import Orders
from regulars.shop.orders.shop import Order

_OPEN = ("unpaid", "paid", "shipped")
_OVER = ("delivered", "cancelled", "refunded")


class EndedFacts(Situation):
    """Ends the customer's expired facts. It adds nothing to the prompt or the reply."""

    def __init__(self, facts: FactEditor, orders: Orders, proposals: Proposals) -> None:
        self._facts = facts
        self._orders = orders
        self._proposals = proposals

    def needs_settling(self, caller: Caller, messages: Sequence[AnyMessage]) -> bool:
        return self._facts.may_have_ended_facts(caller.owner)

    def settle(self, caller: Caller, messages: Sequence[AnyMessage], usage: Usage) -> Effect | None:
        proposals = self._proposals.of(caller.owner)
        orders = relevant_orders(self._orders, caller, messages, proposals) or []
        self._facts.end_facts(caller.owner, partial(exception_has_ended, orders=orders))
        return None


def exception_has_ended(fact: Fact, orders: Sequence[Order]) -> bool:
    """Whether a fact that applies to one order only has expired, because the order is finished.

    A "just this once" fact names no order. It expires when all the orders that were open when it
    was stated, or were placed since, are finished.
    """
    if not fact.scope:
        return False
    covered = [order for order in orders if order.id.lstrip("#") == fact.scope.lstrip("#")]
    if not covered and fact.scope == THIS_ONCE:
        covered = [
            order
            for order in orders
            if order.status in _OPEN or (order.delivered_at or order.placed_at or fact.at) > fact.at
        ]
    return bool(covered) and all(order.status in _OVER for order in covered)
