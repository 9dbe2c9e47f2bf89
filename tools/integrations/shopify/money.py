"""What was paid for an order and its lines, and what was paid back, in the shop's currency."""

from decimal import Decimal

from regulars.memory.language.resources import load_yaml
from regulars.tools.integrations.shopify.admin import DATA, Json
from regulars.tools.orders.shop import Payment

_WHOLE = load_yaml(DATA / "currencies.yaml")["whole"]


def unit_price(line: Json, order: Json) -> Decimal | None:
    """What one unit cost after every discount.

    None if the discounts do not divide evenly, or the customer paid in another currency.
    Shopify's own figure is rounded. Its discounts are spread over removed units too.
    """
    currency = order["totalPriceSet"]["shopMoney"]["currencyCode"]
    if order["presentmentCurrencyCode"] != currency:
        return None
    coin = Decimal(1 if currency in _WHOLE else "0.01")
    discount = sum(_amount(share["allocatedAmountSet"]) for share in line["discountAllocations"])
    each, left_over = divmod(discount / coin, line["quantity"])
    return None if left_over else _amount(line["originalUnitPriceSet"]) - each * coin


def payments_of(order: Json) -> tuple[Payment, ...]:
    return _successful(order, "SALE", "CAPTURE")


def refunds_of(order: Json) -> tuple[Payment, ...]:
    return _successful(order, "REFUND")


def _successful(order: Json, *kinds: str) -> tuple[Payment, ...]:
    return tuple(
        Payment(amount=_amount(one["amountSet"]), method=_method(one), at=one["processedAt"])
        for one in order["transactions"]
        if one["kind"] in kinds and one["status"] == "SUCCESS"
    )


def _method(transaction: Json) -> str | None:
    """A card's brand, which its owner knows better than the gateway, or else the gateway."""
    card = transaction["paymentDetails"] or {}
    return card.get("company") or transaction["formattedGateway"] or None


def _amount(money: Json) -> Decimal:
    return Decimal(money["shopMoney"]["amount"])
