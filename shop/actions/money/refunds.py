"""How much goes back to a customer, and by which method money comes or goes. Pure functions."""

import re
from decimal import Decimal
from typing import Any, Literal

from regulars.shop.actions.action import Case, RejectedError
from regulars.shop.actions.ids import unknown_ids
from regulars.shop.actions.money.commitments import commitments_before
from regulars.shop.actions.money.holdings import Holdings, holdings
from regulars.shop.actions.proposals import Transfer
from regulars.shop.actions.wording import DATA, Refusal
from regulars.shop.orders.shop import Customer, Order, PaymentKind, PaymentMethod
from regulars.shop.orders.views import method_in_full
from regulars.text.resources import load_yaml
from regulars.text.words import mentions, normalize_text

_WORDS = load_yaml(DATA / "methods.yaml")
_BRANDS = {kind: re.compile(words) for kind, words in _WORDS.pop("brands").items()}
_CALLED = {kind: re.compile(words) for kind, words in _WORDS.items()}


def held(case: Case[Any]) -> Holdings:
    """What the shop holds of the case's order, once every earlier change is allowed for."""
    return holdings(case.order, commitments_before(case))


def paid_by(order: Order) -> list[str | None]:
    """The methods that the shop's own record has money from."""
    return list(holdings(order).by_method)


def refunds(
    wanted: Decimal, to: str | None, case: Case[Any], account: Customer | None
) -> list[Transfer]:
    """A refund of `wanted`, or of what the shop holds if that is less, method by method.

    `to` is the method that the customer asked for. If the records leave the amount in doubt, there
    is no figure, and staff decide.
    """
    order, holds = case.order, held(case)
    if (wanted > holds.least and not holds.is_exact) or _may_cash_in_a_card(to, holds, account):
        return [for_staff("refund", to, order, account)]
    amount = min(wanted, holds.least)
    shares, left = [], amount
    for method, most in _limits(to, holds, paid_by(order), account).items():
        if part := min(left, most):
            shares.append(transfer("refund", part, method, order, account))
            left -= part
    # An earlier refund that names no method leaves it unknown which of them holds the rest.
    return [transfer("refund", amount, None, order, account)] if left else shares


def all_of_it_back(case: Case[Any], account: Customer | None) -> list[Transfer]:
    holds = held(case)
    if holds.paid is None:
        return [transfer("refund", None, None, case.order, account)]
    return refunds(holds.most, None, case, account)


def unless_refundable(case: Case[Any], to: str | None, account: Customer | None) -> Refusal | None:
    """The refusal for an order with no money left, or for cashing in a gift card."""
    holds = held(case)
    if holds.is_all_given_back:
        return Refusal("already_refunded")
    is_all_credit = holds.by_method and all(_is_credit(by, account) for by in holds.by_method)
    is_another = to is not None and to not in holds.by_method and not _is_credit(to, account)
    return Refusal("gift_card_only") if is_all_credit and is_another else None


def for_staff(
    direction: Literal["charge", "refund", "difference"],
    method: str | None,
    order: Order,
    account: Customer | None,
) -> Transfer:
    """Money with no figure, which sends the change to staff."""
    unknown = transfer(direction, None, method, order, account)
    return unknown.model_copy(update={"needs_staff": True})


def transfer(
    direction: Literal["charge", "refund", "difference"],
    amount: Decimal | None,
    method: str | None,
    order: Order,
    account: Customer | None,
) -> Transfer:
    """Money by `method`, which is an id or a name. With none, it is the way the order was paid."""
    originals = paid_by(order)
    if method is None and len(originals) == 1:
        method = originals[0]
    known = on_file(method, account)
    return Transfer(
        direction=direction,
        amount=amount,
        currency=order.currency,
        method=known.id if known else None,
        name=known.name if known else method,
        kind=_kind_of(method, account),
        is_original=method is None or method in originals,
    )


def _limits(
    to: str | None, holds: Holdings, originals: list[str | None], account: Customer | None
) -> dict[str | None, Decimal]:
    """The most that each method may get, in the order in which they are refunded.

    A method that paid gets what it holds. Another stands in for those that paid, except that what
    came from a gift card goes only to a gift card.
    """
    if to is None or to in originals:
        return dict(sorted(holds.by_method.items(), key=lambda pair: pair[0] != to))
    cards = {by: part for by, part in holds.by_method.items() if _is_credit(by, account)}
    if _is_credit(to, account) or not cards:
        return {to: holds.least}
    return {to: sum(holds.by_method.values(), Decimal()) - sum(cards.values()), **cards}


def _may_cash_in_a_card(to: str | None, holds: Holdings, account: Customer | None) -> bool:
    """Whether another method would get all of "Gift card + Visa", whose shares are not known."""
    is_another = to is not None and to not in holds.by_method and not _is_credit(to, account)
    mixed = [by for by in holds.by_method if by and not _is_credit(by, account)]
    return is_another and any(_is_credit(part, None) for by in mixed for part in by.split(" + "))


def _is_credit(method: str | None, account: Customer | None) -> bool:
    return _kind_of(method, account) == "gift_card"


def _kind_of(method: str | None, account: Customer | None) -> PaymentKind | None:
    if known := on_file(method, account):
        return known.kind
    kinds = {_kind_named(part) for part in (method or "").split(" + ")}
    return kinds.pop() if len(kinds) == 1 else None


def _kind_named(name: str) -> PaymentKind | None:
    named = (*_CALLED.items(), *_BRANDS.items())
    kinds = (kind for kind, words in named if words.search(normalize_text(name)))
    return next((kind for kind in kinds if kind != "original"), None)


def on_file(method: str | None, account: Customer | None) -> PaymentMethod | None:
    methods = account.payment_methods if account else ()
    return next((one for one in methods if one.id == method), None)


def method_meant(words: str | None, order: Order, account: Customer | None) -> str | None:
    """The id of the method on file that the words name, or None for the way the order was paid.

    Where the shop keeps no methods, other words are kept as they are, for staff.
    """
    said, methods = normalize_text(words or ""), account.payment_methods if account else ()
    if exact := [m for m in methods if said == normalize_text(m.id)]:
        return exact[0].id
    is_a_kind = any(called.fullmatch(said) for called in _CALLED.values())
    if not said or _CALLED["original"].search(said):
        return None
    if not methods:
        return next((m for m in paid_by(order) if m and normalize_text(m) == said), words)
    digits = set(re.findall(r"\d{4,30}", said))
    fitting = [
        m
        for m in methods
        if digits <= set(re.findall(r"\d{4,30}", f"{m.name} {m.id}"))
        and (is_a_kind or not unknown_ids(said, [m.name], [m.id]))
    ]
    tries = (
        [m for m in methods if said == normalize_text(m.name)],
        [m for m in fitting if mentions(m.name, said) or mentions(said, m.name) or digits],
        [m for m in fitting if m.kind in _CALLED and _CALLED[m.kind].fullmatch(said)],
    )
    found = next(filter(None, tries), [])
    if len(found) != 1:
        detail = "Give the id of one of these. A new method cannot be added here."
        raise RejectedError.of("no_such_method", detail, methods=[*map(method_in_full, methods)])
    return found[0].id
