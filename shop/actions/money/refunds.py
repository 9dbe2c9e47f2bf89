"""Pure functions that decide how much is refunded, and which payment methods are used."""

import re
from decimal import Decimal
from typing import Any, Literal

from regulars.shop.actions.action import Case, RejectedError
from regulars.shop.actions.ids import unknown_ids
from regulars.shop.actions.money.commitments import commitments_before
from regulars.shop.actions.money.methods import KIND_NAMES, kind_named
from regulars.shop.actions.money.net_paid import NetPaid, order_net_paid
from regulars.shop.actions.proposals import Transfer
from regulars.shop.actions.wording import Refusal
from regulars.shop.orders.shop import Customer, Order, PaymentKind, PaymentMethod
from regulars.shop.orders.views import method_in_full
from regulars.text.words import mentions, normalize_text


def net_paid_for(case: Case[Any]) -> NetPaid:
    """Return the net amount paid for the case's order, allowing for every earlier change."""
    return order_net_paid(case.order, commitments_before(case))


def paying_methods(order: Order) -> list[str | None]:
    """Return the methods that paid and, by the shop's own record, are not fully refunded."""
    return list(order_net_paid(order).by_method)


def plan_refunds(
    wanted: Decimal, refund_to: str | None, case: Case[Any], account: Customer | None
) -> list[Transfer]:
    """Split a refund of `wanted`, capped at the net amount paid, among payment methods.

    `refund_to` is the method that the customer asked for. If the records leave the amount in doubt,
    the result is one transfer with no amount, for staff to decide.
    """
    order, net_paid = case.order, net_paid_for(case)
    if (wanted > net_paid.least and not net_paid.is_exact) or _may_cash_out_gift_card(
        refund_to, net_paid, account
    ):
        return [transfer_for_staff("refund", refund_to, order, account)]
    amount = min(wanted, net_paid.least)
    shares, unassigned = [], amount
    for method, limit in _refund_limits(
        refund_to, net_paid, paying_methods(order), account
    ).items():
        if share := min(unassigned, limit):
            shares.append(build_transfer("refund", share, method, order, account))
            unassigned -= share
    # After an earlier refund that names no method, it is unknown which method holds the rest.
    return [build_transfer("refund", amount, None, order, account)] if unassigned else shares


def plan_full_refund(case: Case[Any], account: Customer | None) -> list[Transfer]:
    """Return the transfers that refund the whole net amount paid for the order."""
    net_paid = net_paid_for(case)
    if net_paid.paid is None:
        return [build_transfer("refund", None, None, case.order, account)]
    return plan_refunds(net_paid.most, None, case, account)


def refusal_unless_refundable(
    case: Case[Any], refund_to: str | None, account: Customer | None
) -> Refusal | None:
    """Return a refusal if nothing is left to refund, or a gift card would be turned into cash."""
    net_paid = net_paid_for(case)
    if net_paid.is_fully_refunded:
        return Refusal("already_refunded")
    is_all_gift_cards = net_paid.by_method and all(
        _is_gift_card(method, account) for method in net_paid.by_method
    )
    is_other_method = (
        refund_to is not None
        and refund_to not in net_paid.by_method
        and not _is_gift_card(refund_to, account)
    )
    return Refusal("gift_card_only") if is_all_gift_cards and is_other_method else None


def transfer_for_staff(
    direction: Literal["charge", "refund", "difference"],
    method: str | None,
    order: Order,
    account: Customer | None,
) -> Transfer:
    """Return a transfer with no amount, which sends the change to staff."""
    unknown = build_transfer(direction, None, method, order, account)
    return unknown.model_copy(update={"needs_staff": True})


def build_transfer(
    direction: Literal["charge", "refund", "difference"],
    amount: Decimal | None,
    method: str | None,
    order: Order,
    account: Customer | None,
) -> Transfer:
    """Return a transfer by `method`: an id, a name, or None for the way the order was paid."""
    original_methods = paying_methods(order)
    if method is None and len(original_methods) == 1:
        method = original_methods[0]
    saved = saved_method(method, account)
    return Transfer(
        direction=direction,
        amount=amount,
        currency=order.currency,
        method=saved.id if saved else None,
        name=saved.name if saved else method,
        kind=_kind_of(method, account),
        is_original=method is None or method in original_methods,
    )


def _refund_limits(
    refund_to: str | None,
    net_paid: NetPaid,
    original_methods: list[str | None],
    account: Customer | None,
) -> dict[str | None, Decimal]:
    """Return the most that each method may be refunded, in the order in which they are used.

    A method that paid gets up to its net payment. Any other method takes the place of those
    that paid, except that money from a gift card goes only to a gift card.
    """
    if refund_to is None or refund_to in original_methods:
        return dict(sorted(net_paid.by_method.items(), key=lambda pair: pair[0] != refund_to))
    gift_cards = {
        method: part
        for method, part in net_paid.by_method.items()
        if _is_gift_card(method, account)
    }
    if _is_gift_card(refund_to, account) or not gift_cards:
        return {refund_to: net_paid.least}
    return {
        refund_to: sum(net_paid.by_method.values(), Decimal()) - sum(gift_cards.values()),
        **gift_cards,
    }


def _may_cash_out_gift_card(
    refund_to: str | None, net_paid: NetPaid, account: Customer | None
) -> bool:
    """Whether the refund could move gift card money to another kind of method.

    That happens with a combined payment such as "Gift card + Visa", whose shares are unknown.
    """
    is_other_method = (
        refund_to is not None
        and refund_to not in net_paid.by_method
        and not _is_gift_card(refund_to, account)
    )
    mixed = [
        method for method in net_paid.by_method if method and not _is_gift_card(method, account)
    ]
    return is_other_method and any(
        _is_gift_card(part, None) for method in mixed for part in method.split(" + ")
    )


def _is_gift_card(method: str | None, account: Customer | None) -> bool:
    return _kind_of(method, account) == "gift_card"


def _kind_of(method: str | None, account: Customer | None) -> PaymentKind | None:
    """Return the kind of a payment method. None if it is unknown or combines several kinds."""
    if saved := saved_method(method, account):
        return saved.kind
    kinds = {kind_named(part) for part in (method or "").split(" + ")}
    return kinds.pop() if len(kinds) == 1 else None


def saved_method(method: str | None, account: Customer | None) -> PaymentMethod | None:
    """Return the account's saved payment method with this id, if it has one."""
    methods = account.payment_methods if account else ()
    return next((one for one in methods if one.id == method), None)


def resolve_payment_method(
    description: str | None, order: Order, account: Customer | None
) -> str | None:
    """Return the id of the saved method that `description` names, or None for the original one.

    If the account has no saved methods, the description is returned as it is, for staff to read.
    Raises `RejectedError` unless exactly one saved method fits.
    """
    wanted, methods = normalize_text(description or ""), account.payment_methods if account else ()
    if exact := [m for m in methods if wanted == normalize_text(m.id)]:
        return exact[0].id
    is_a_kind = any(called.fullmatch(wanted) for called in KIND_NAMES.values())
    if not wanted or KIND_NAMES["original"].search(wanted):
        return None
    if not methods:
        return next(
            (m for m in paying_methods(order) if m and normalize_text(m) == wanted), description
        )
    digits = set(re.findall(r"\d{4,30}", wanted))
    fitting = [
        m
        for m in methods
        if digits <= set(re.findall(r"\d{4,30}", f"{m.name} {m.id}"))
        and (is_a_kind or not unknown_ids(wanted, [m.name], [m.id]))
    ]
    matches_best_first = (
        [m for m in methods if wanted == normalize_text(m.name)],
        [m for m in fitting if mentions(m.name, wanted) or mentions(wanted, m.name) or digits],
        [m for m in fitting if m.kind in KIND_NAMES and KIND_NAMES[m.kind].fullmatch(wanted)],
    )
    matches = next(filter(None, matches_best_first), [])
    if len(matches) != 1:
        detail = "Give the id of one of these. A new method cannot be added here."
        raise RejectedError.of("no_such_method", detail, methods=[*map(method_in_full, methods)])
    return matches[0].id
