"""Saying what a change does with money: how much, by which method, and when."""

import re
from collections.abc import Iterator, Sequence

from regulars.shop.actions.money.methods import is_only_a_kind
from regulars.shop.actions.money.promises import RETURN_KINDS, SWAP_KINDS, price_difference
from regulars.shop.actions.proposals import Proposal, Transfer
from regulars.shop.orders.shop import PaymentKind
from regulars.text.locales import Commas, Language, Message, Money
from regulars.text.locales.detection import only_if_in

_CARD_ENDING = re.compile(r"(.{1,60}) ending (?:in )?(\d{4})")


def money_sentences(
    proposal: Proposal, language: Language, transfers: Sequence[Transfer] | None = None
) -> Iterator[Message]:
    """Yield the sentences on these of the proposal's transfers, or on all of them."""
    transfers = (proposal.money or ()) if transfers is None else transfers
    waits_for_goods = proposal.kind in RETURN_KINDS
    for transfer in transfers:
        if transfer.fee:
            key = "money.fee_to_come_off" if transfer.amount is None else "money.fee"
            yield Message(key, fee=Money(transfer.fee, transfer.currency))
    refunds = [t for t in transfers if t.direction == "refund" and t.amount is not None]
    split_refund = refunds if len(refunds) > 1 else []
    for transfer in transfers:
        if transfer in split_refund:
            continue
        yield _sentence(transfer, _amount(transfer, proposal), waits_for_goods=waits_for_goods)
        if time := _refund_time(transfer, language):
            yield Message("money.refund_time", time=time)
    if split_refund:
        key = "money.split_refund_on_return" if waits_for_goods else "money.split_refund"
        *first, last = (_share(refund, language) for refund in split_refund)
        yield Message(key, shares=Message("money.shares", first=Commas(first), last=last))


def amount_of(transfer: Transfer) -> Money | Message | None:
    """Return the transfer's amount, or None if the shop is to work it out."""
    if transfer.amount is None:
        return None
    amount = Money(transfer.amount, transfer.currency)
    return Message("money.up_to", amount=amount) if transfer.at_most else amount


def method_name(name: str | None, kind: PaymentKind | None) -> Message:
    """Return "your Visa ending 4242". A name such as "Gift card" is put in the reader's words."""
    if not name:
        return Message("money.original_method")
    if card := _CARD_ENDING.fullmatch(name):
        return Message("money.card_ending", method=method_name(card[1], kind), digits=card[2])
    if kind and is_only_a_kind(name, kind):
        return Message(f"money.{kind}")
    return Message("money.method", name=name)


def _refund_time(transfer: Transfer, language: Language) -> str:
    if transfer.direction != "refund" or transfer.needs_staff:
        return ""
    return (only_if_in(language, transfer.within or {}) or "").rstrip(".。 ")


def _share(refund: Transfer, language: Language) -> Message:
    """Word one method's part of a refund that goes to several."""
    time = _refund_time(refund, language)
    return Message(
        "money.share_with_time" if time else "money.share",
        amount=amount_of(refund),
        method=method_name(refund.name, refund.kind),
        time=time,
    )


def _amount(transfer: Transfer, proposal: Proposal) -> Money | Message | None:
    """Return the amount, which is called the difference if it is all of a swap's."""
    amount = amount_of(transfer)
    is_the_difference = (
        proposal.kind in SWAP_KINDS
        and transfer.direction != "due"
        and isinstance(amount, Money)
        and amount.amount == abs(price_difference(proposal.lines) or 0)
    )
    return Message("money.the_difference", amount=amount) if is_the_difference else amount


def _sentence(
    transfer: Transfer, amount: Money | Message | None, *, waits_for_goods: bool
) -> Message:
    method = method_name(transfer.name, transfer.kind)
    match transfer.direction:
        case "refund" if transfer.needs_staff:
            key = "refund_in_doubt"
        case "refund":
            key = "refund" if amount else "unknown_refund"
            key += "_on_return" if waits_for_goods else ""
        case "charge":
            key = "charge" if amount else "unknown_charge"
        case "difference":
            key = "unknown_difference_by" if transfer.name else "unknown_difference"
        case "due":
            key = "new_total" if amount else "unknown_total"
    return Message(f"money.{key}", amount=amount, method=method)
