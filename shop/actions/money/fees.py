"""Taking a return fee off a refund."""

from collections.abc import Sequence
from decimal import Decimal

from regulars.shop.actions.proposals import Transfer


def after_fee(refunds: Sequence[Transfer], fee: Decimal | None) -> tuple[Transfer, ...]:
    """Return a return's refunds with the fee taken off. The first of them records the fee.

    The fee never comes to more than the refund. If it is not known (None), neither is the refund.
    """
    if not refunds or fee == 0:
        return tuple(refunds)
    if fee is None:
        return (refunds[0].model_copy(update={"amount": None, "needs_staff": True}),)
    amounts = [refund.amount for refund in refunds if refund.amount is not None]
    if len(amounts) < len(refunds):
        return (refunds[0].model_copy(update={"fee": fee}), *refunds[1:])
    fee = min(fee, sum(amounts, Decimal()))
    left_to_refund = sum(amounts, Decimal()) - fee
    shares = []
    for refund, amount in zip(refunds, amounts, strict=True):
        share = min(amount, left_to_refund)
        left_to_refund -= share
        shares.append(refund.model_copy(update={"amount": share}))
    return (shares[0].model_copy(update={"fee": fee}), *(one for one in shares[1:] if one.amount))


def leaves_fee_to_staff(refund: Transfer) -> bool:
    """Whether a fee applies, but there is no exact amount after it that a shop could pay out."""
    return bool(refund.fee) and (refund.at_most or not refund.amount)
