"""Paying for an order that has not shipped by another method on file."""

from decimal import Decimal

from regulars.tools.actions.action import Case
from regulars.tools.actions.money import all_of_it_back, held, method_meant, transfer
from regulars.tools.actions.proposals import Transfer
from regulars.tools.actions.shop_action import (
    OnAnOrder,
    ShopAction,
    Words,
    unless_paid,
    unless_unshipped,
)
from regulars.tools.actions.wording import Refusal


class NewPayment(OnAnOrder):
    """Propose paying for an order that has not shipped by another of their payment methods."""

    payment_method: Words


class ChangePayment(ShopAction[NewPayment]):
    kind = "payment"
    tool = "change_payment"
    arguments = NewPayment
    concerns = "charges"
    supersedes = True

    def admit(self, case: Case[NewPayment]) -> Case[NewPayment]:
        method = method_meant(case.arguments.payment_method, case.order, self._account(case))
        return case.cleaned(payment_method=method or "")

    def refusal(self, case: Case[NewPayment]) -> Refusal | None:
        is_the_same = not case.arguments.payment_method or self.took_effect(case)
        refusal = unless_unshipped(case.order) or unless_paid(case.order)
        return refusal or (Refusal("same_method") if is_the_same else None)

    def money(self, case: Case[NewPayment]) -> list[Transfer]:
        """The new method is charged what the others have paid, and they get that back."""
        method, order, account = case.arguments.payment_method, case.order, self._account(case)
        refunds = [back for back in all_of_it_back(order, account) if back.method != method]
        amount = sum((back.amount for back in refunds if back.amount), Decimal()) or None
        return [transfer("charge", amount, method, order, account), *refunds]

    def took_effect(self, case: Case[NewPayment]) -> bool:
        return list(held(case.order)) == [case.arguments.payment_method]
