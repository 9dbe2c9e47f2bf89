"""The base of actions that the shop carries out if it can, and that otherwise go to staff."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel

from regulars.llm.tools import Identifier
from regulars.memory.service import MemoryService
from regulars.shop.actions.action import A, Action, Case
from regulars.shop.actions.promised_stock import PromisedStock
from regulars.shop.actions.wording import Refusal, Wording
from regulars.shop.catalog.catalog import Catalog
from regulars.shop.orders.access import Orders
from regulars.shop.orders.shop import Customer, Order
from regulars.shop.rules.rulebook import Rulebook
from regulars.shop.settings import ShopSettings
from regulars.storage.clock import Clock
from regulars.text.masking import masked
from regulars.text.words import storable

MAX_TEXT_LENGTH = 300
_DIRECTION_CONTROLS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])


def on_one_line(text: str) -> str:
    """Put text on one line, without the controls of direction that could show "21" as "12"."""
    return " ".join(storable(text).translate(_DIRECTION_CONTROLS).split())


CustomerText = Annotated[
    Identifier, AfterValidator(lambda words: on_one_line(masked(words))[:MAX_TEXT_LENGTH])
]
"""Text from the customer, made safe to store and show: masked, on one line, and truncated."""


class OrderArguments(BaseModel):
    order_id: Identifier


@dataclass(frozen=True)
class Resources:
    """The services and settings that actions and their checks use."""

    orders: Orders
    catalog: Callable[[], Catalog]
    rulebook: Rulebook
    memory: MemoryService
    settings: ShopSettings
    clock: Clock
    promised_stock: PromisedStock

    def account_of(self, case: Case[Any]) -> Customer | None:
        """Return the customer's account. It is fresh: `Changes` clears the cache before a check."""
        return self.orders.account(case.customer_id, cached=True)


class ShopAction(Action[A]):
    """An action that the shop carries out. Its messages are under `action.KIND`."""

    wording_class = Wording

    def __init__(self, resources: Resources) -> None:
        self._shop = resources

    @cached_property
    def wording(self) -> Wording:
        return self.wording_class(self.kind)

    def can_apply_directly(self, case: Case[A]) -> bool:
        target = case.order_if_any or self._account(case)
        return target is not None and self._shop.orders.can_make(case.proposal.change, target)

    def apply(self, case: Case[A]) -> None:
        self._shop.orders.make(case.proposal.change)

    def _account(self, case: Case[A]) -> Customer | None:
        return self._shop.account_of(case)


def refusal_unless_open(order: Order) -> Refusal | None:
    """Return a refusal if the order is cancelled or refunded."""
    return Refusal("already_closed") if order.status in ("cancelled", "refunded") else None


def refusal_unless_paid(order: Order) -> Refusal | None:
    """Return a refusal if the order is unpaid, cancelled or refunded."""
    return Refusal("unpaid") if order.status == "unpaid" else refusal_unless_open(order)


def refusal_unless_unshipped(order: Order) -> Refusal | None:
    """Return a refusal unless the order is still waiting to be shipped."""
    if order.status in ("unpaid", "paid"):
        return None
    return refusal_unless_open(order) or Refusal("already_shipped")
