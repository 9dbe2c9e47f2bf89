"""Paying for an order that has not shipped by another method on file."""

from decimal import Decimal

from regulars.llm.tools import Traits
from regulars.shop.actions.action import Case
from regulars.shop.actions.money.refunds import (
    build_transfer,
    net_paid_for,
    paying_methods,
    plan_full_refund,
    resolve_payment_method,
    transfer_for_staff,
)
from regulars.shop.actions.proposals import Transfer
from regulars.shop.actions.shop_action import (
    CustomerText,
    OrderArguments,
    ShopAction,
    refusal_unless_paid,
    refusal_unless_unshipped,
)
from regulars.shop.actions.wording import Refusal


class NewPayment(OrderArguments):
    """Propose paying for an order that has not shipped by another of their payment methods."""

    payment_method: CustomerText


class ChangePayment(ShopAction[NewPayment]):
    """Moves an order's payment to another of the customer's saved methods."""

    kind = "payment"
    tool = "change_payment"
    arguments = NewPayment
    only_before_shipping = True
    concerns = "charges"
    supersedes = True

    @property
    def tool_traits(self) -> Traits:
        return Traits(offered_if=self._shop_has_payment_methods, drop_order=20)

    def _shop_has_payment_methods(self) -> bool:
        _, has_payment_methods = self._shop.orders.accounts()
        return has_payment_methods

    def resolve_arguments(self, case: Case[NewPayment]) -> Case[NewPayment]:
        method = resolve_payment_method(
            case.arguments.payment_method, case.order, self._account(case)
        )
        return case.with_arguments(payment_method=method or "")

    def refusal(self, case: Case[NewPayment]) -> Refusal | None:
        if refusal := refusal_unless_unshipped(case.order) or refusal_unless_paid(case.order):
            return refusal
        if not case.arguments.payment_method or self.took_effect(case):
            return Refusal("same_method")
        return Refusal("already_refunded") if net_paid_for(case).is_fully_refunded else None

    def transfers(self, case: Case[NewPayment]) -> list[Transfer]:
        """Charge the new method what the other methods paid, and refund those.

        Staff work out the amount if money is still owed, or if it is unclear which method paid
        what.
        """
        method = case.arguments.payment_method
        order = case.order
        account = self._account(case)
        net_paid = net_paid_for(case)
        is_all_attributed = sum(net_paid.by_method.values()) == net_paid.most
        if net_paid.customer_owes or (net_paid.paid is not None and not is_all_attributed):
            return [transfer_for_staff("charge", method, order, account)]
        refunds = [
            refund
            for refund in plan_full_refund(case, account)
            if (refund.method or refund.name) != method
        ]
        amount = sum((refund.amount for refund in refunds if refund.amount), Decimal()) or None
        return [build_transfer("charge", amount, method, order, account), *refunds]

    def took_effect(self, case: Case[NewPayment]) -> bool:
        return paying_methods(case.order) == [case.arguments.payment_method]
