"""What was paid for an order and its lines, and what was paid back, in the currency paid."""

from collections.abc import Sequence
from decimal import Decimal

from regulars.shop.integrations.shopify.admin import DATA, Json
from regulars.shop.orders.shop import Payment
from regulars.text.resources import load_yaml

_WHOLE = load_yaml(DATA / "currencies.yaml")["whole"]
_UNSETTLED = ("PENDING", "AWAITING_RESPONSE", "UNKNOWN")
_AWAITING_PAYMENT = ("AUTHORIZED", "PENDING", "PARTIALLY_PAID")
_TAKING = ("SALE", "CAPTURE")
_HOLDING = ("AUTHORIZATION", "EMV_AUTHORIZATION")


def unit_price(line: Json, order: Json) -> Decimal | None:
    """What one unit cost after every discount.

    None if the discounts do not divide evenly.
    Shopify's own figure is rounded. Its discounts are spread over removed units too.
    """
    currency = order["totalPriceSet"]["presentmentMoney"]["currencyCode"]
    coin = Decimal(1 if currency in _WHOLE else "0.01")
    discount = sum(_amount(share["allocatedAmountSet"]) for share in line["discountAllocations"])
    each, left_over = divmod(discount / coin, line["quantity"])
    return None if left_over else _amount(line["originalUnitPriceSet"]) - each * coin


def payments_of(order: Json) -> tuple[Payment, ...]:
    """What was taken, and as one pending payment what is authorised or under way.

    Shopify keeps an authorisation or a pending sale as it was once the money has come, or the
    hold has ended. So the order's status says whether anything is still to come.
    """
    taken = _transactions(order, _TAKING, ["SUCCESS"])
    due = _amount(order["currentTotalPriceSet"]) - sum(payment.amount for payment in taken)
    if order["displayFinancialStatus"] not in _AWAITING_PAYMENT or due <= 0:
        return taken
    waiting = _transactions(order, _HOLDING, ["SUCCESS", *_UNSETTLED])
    waiting += _transactions(order, _TAKING, _UNSETTLED)
    last = waiting[-1] if waiting else Payment(amount=due)
    return (*taken, last.model_copy(update={"amount": min(due, last.amount), "pending": True}))


def refunds_of(order: Json) -> tuple[Payment, ...]:
    return _transactions(order, ["REFUND"], ["SUCCESS", *_UNSETTLED])


def _transactions(order: Json, kinds: Sequence[str], states: Sequence[str]) -> tuple[Payment, ...]:
    return tuple(
        Payment(
            amount=_amount(one["amountSet"]),
            method=_method(one),
            at=one["processedAt"],
            pending=one["status"] != "SUCCESS",
        )
        for one in order["transactions"]
        if one["kind"] in kinds and one["status"] in states
    )


def _method(transaction: Json) -> str | None:
    """What the customer calls it: a card's brand, a gateway such as PayPal, or a wallet.

    They have never heard of Shopify Payments.
    """
    details = transaction["paymentDetails"] or {}
    gateway = transaction["formattedGateway"]
    name = details.get("wallet") or details.get("paymentMethodName") or ""
    name = name.replace("SHOPIFY_", "SHOP_").replace("_", " ").title()
    return details.get("company") or (gateway != "Shopify Payments" and gateway) or name or None


def _amount(money: Json) -> Decimal:
    return Decimal(money["presentmentMoney"]["amount"])
