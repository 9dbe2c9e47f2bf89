"""The prices, payments and refunds of a Shopify order, in the currency that the customer paid."""

from collections.abc import Sequence
from decimal import Decimal

from regulars.shop.integrations.shopify.admin import DATA, Json
from regulars.shop.orders.shop import Payment
from regulars.text.resources import load_yaml

_ZERO_DECIMAL_CURRENCIES = load_yaml(DATA / "currencies.yaml")["whole"]
_UNSETTLED = ("PENDING", "AWAITING_RESPONSE", "UNKNOWN")
_AWAITING_PAYMENT = ("AUTHORIZED", "PENDING", "PARTIALLY_PAID")
_CHARGE_KINDS = ("SALE", "CAPTURE")
_AUTHORIZATION_KINDS = ("AUTHORIZATION", "EMV_AUTHORIZATION")


def unit_price(line: Json, order: Json) -> Decimal | None:
    """Return what one unit cost after all discounts, or None if they do not divide evenly.

    Shopify's own figure is rounded, so it is not used. Discounts are spread over removed units too.
    """
    currency = order["totalPriceSet"]["presentmentMoney"]["currencyCode"]
    smallest_unit = Decimal(1 if currency in _ZERO_DECIMAL_CURRENCIES else "0.01")
    discount = sum(_amount(share["allocatedAmountSet"]) for share in line["discountAllocations"])
    discount_each, left_over = divmod(discount / smallest_unit, line["quantity"])
    return (
        None if left_over else _amount(line["originalUnitPriceSet"]) - discount_each * smallest_unit
    )


def payments_of(order: Json) -> tuple[Payment, ...]:
    """Return the completed payments, plus one pending payment for what is still to come.

    Shopify does not update an authorisation or a pending sale when the money arrives or the hold
    ends. So the order's status decides whether anything is still to come.
    """
    taken = _transactions(order, _CHARGE_KINDS, ["SUCCESS"])
    due = _amount(order["currentTotalPriceSet"]) - sum(payment.amount for payment in taken)
    if order["displayFinancialStatus"] not in _AWAITING_PAYMENT or due <= 0:
        return taken
    waiting = _transactions(order, _AUTHORIZATION_KINDS, ["SUCCESS", *_UNSETTLED])
    waiting += _transactions(order, _CHARGE_KINDS, _UNSETTLED)
    last = waiting[-1] if waiting else Payment(amount=due)
    return (*taken, last.model_copy(update={"amount": min(due, last.amount), "pending": True}))


def refunds_of(order: Json) -> tuple[Payment, ...]:
    return _transactions(order, ["REFUND"], ["SUCCESS", *_UNSETTLED])


def _transactions(order: Json, kinds: Sequence[str], states: Sequence[str]) -> tuple[Payment, ...]:
    return tuple(
        Payment(
            amount=_amount(transaction["amountSet"]),
            method=_method(transaction),
            at=transaction["processedAt"],
            pending=transaction["status"] != "SUCCESS",
        )
        for transaction in order["transactions"]
        if transaction["kind"] in kinds and transaction["status"] in states
    )


def _method(transaction: Json) -> str | None:
    """Return the name that the customer knows: a card brand, a gateway or a wallet.

    "Shopify Payments" is never used, since customers do not know that name.
    """
    details = transaction["paymentDetails"] or {}
    gateway = transaction["formattedGateway"]
    name = details.get("wallet") or details.get("paymentMethodName") or ""
    name = name.replace("SHOPIFY_", "SHOP_").replace("_", " ").title()
    if details.get("company"):
        return str(details["company"])
    if gateway and gateway != "Shopify Payments":
        return str(gateway)
    return name or None


def _amount(money: Json) -> Decimal:
    return Decimal(money["presentmentMoney"]["amount"])
