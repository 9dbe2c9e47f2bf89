"""What an order has cost, and by which method money comes or goes. Pure functions."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Literal

from regulars.memory.language.resources import load_yaml
from regulars.memory.language.words import mentions, plain
from regulars.tools.actions.action import RejectedError
from regulars.tools.actions.proposals import Transfer
from regulars.tools.actions.wording import DATA
from regulars.tools.orders.shop import Customer, Line, Order, PaymentMethod
from regulars.tools.orders.views import method_in_full

_WORDS = load_yaml(DATA / "methods.yaml")
_BRANDS = {kind: re.compile(words) for kind, words in _WORDS.pop("brands").items()}
_CALLED = {kind: re.compile(words) for kind, words in _WORDS.items()}


def held(order: Order) -> dict[str | None, Decimal]:
    """What the shop has of the customer's money for the order, by method.

    Where the source does not list payments, an order that is not unpaid counts as paid in full.
    """
    amounts: dict[str | None, Decimal] = {}
    if not order.payments and order.total and order.status != "unpaid":
        amounts[None] = order.total
    for payment in order.payments:
        if not payment.pending:
            amounts[payment.method] = amounts.get(payment.method, Decimal()) + payment.amount
    for refund in order.refunds:
        # What went back by another way is no longer held either.
        left = refund.amount
        for method in sorted(amounts, key=lambda method: method != refund.method):
            part = min(left, amounts[method])
            amounts[method] -= part
            left -= part
    return {method: amount for method, amount in amounts.items() if amount > 0}


def all_of_it_back(order: Order, account: Customer | None) -> list[Transfer]:
    if not order.payments and order.total is None and order.status != "unpaid":
        return [Transfer(direction="refund", amount=None)]
    return [
        transfer("refund", amount, method, order, account) for method, amount in held(order).items()
    ]


def value_of(lines: Sequence[Line]) -> Decimal | None:
    """What was paid for these units, if that is known of them all."""
    known = [line.item.price * line.item.quantity for line in lines if line.item.price is not None]
    return sum(known, Decimal()) if lines and len(known) == len(lines) else None


def transfer(
    direction: Literal["charge", "refund", "difference"],
    amount: Decimal | None,
    method: str | None,
    order: Order,
    account: Customer | None,
) -> Transfer:
    """Money by `method`, which is an id or a name. With none, it is the way the order was paid."""
    paid_by = list(held(order))
    if method is None and len(paid_by) == 1:
        method = paid_by[0]
    known = on_file(method, account)
    kinds = (
        kind
        for kind, words in (*_CALLED.items(), *_BRANDS.items())
        if words.search(plain(method or ""))
    )
    return Transfer(
        direction=direction,
        amount=amount,
        method=known.id if known else None,
        name=known.name if known else method,
        kind=known.kind if known else next((k for k in kinds if k != "original"), None),
        is_original=method is None or method in paid_by,
    )


def on_file(method: str | None, account: Customer | None) -> PaymentMethod | None:
    methods = account.payment_methods if account else ()
    return next((one for one in methods if one.id == method), None)


def method_meant(words: str | None, order: Order, account: Customer | None) -> str | None:
    """The id of the method on file that the words name, or None for the way the order was paid.

    Where the shop keeps no methods, other words are kept as they are, for staff.
    """
    said, methods = plain(words or ""), account.payment_methods if account else ()
    if not said or _CALLED["original"].search(said):
        return None
    if not methods:
        return next((m for m in held(order) if m and plain(m) == said), words)
    digits = re.findall(r"\d{4,}", said)
    fitting = [m for m in methods if all(number in m.name + m.id for number in digits)]
    tries = (
        [m for m in methods if said in (plain(m.id), plain(m.name))],
        [m for m in fitting if mentions(m.name, said) or mentions(said, m.name) or digits],
        [m for m in fitting if m.kind in _CALLED and _CALLED[m.kind].fullmatch(said)],
    )
    found = next(filter(None, tries), [])
    if len(found) != 1:
        detail = "Give the id of one of these. A new method cannot be added here."
        raise RejectedError.of("no_such_method", detail, methods=[*map(method_in_full, methods)])
    return found[0].id
