"""Preparing Shopify's JSON orders for flattening: the buyer's currency, and refunded units."""

from typing import Any

_SET_SUFFIX = "_set"
_PRICES = ("price", "total_price", "subtotal_price")
_DISCOUNTS = ("amount", "total_discount", "total_discounts")


def in_currency_paid(order: dict[str, Any]) -> dict[str, Any]:
    """Return the order with its amounts in the buyer's currency, which refunds are made in.

    Shopify gives each amount in the shop's currency, as in `price`, and again in both currencies,
    as in `price_set`. An amount with no such set is left out.
    """
    paid_in = order.get("presentment_currency")
    if not isinstance(paid_in, str) or paid_in in ("", order.get("currency")):
        return order
    converted: dict[str, Any] = _converted(order)
    refunds = {"refunds": order["refunds"]} if "refunds" in order else {}
    return converted | refunds | {"currency": paid_in}


def refunded_lines(order: dict[str, Any]) -> list[dict[str, Any]]:
    """Return the order's lines that were refunded, each with the quantity refunded."""
    lines = {
        str(line.get("id")): line for line in objects_under(order, "line_items") if line.get("id")
    }
    refunded = []
    for refund in objects_under(order, "refunds"):
        for entry in objects_under(refund, "refund_line_items"):
            line = lines.get(str(entry.get("line_item_id"))) or entry.get("line_item")
            if isinstance(line, dict):
                refunded.append(line | {"quantity": entry.get("quantity")})
    return refunded


def objects_under(order: dict[str, Any], name: str) -> list[dict[str, Any]]:
    """Return the JSON objects in the list under `name`, or nothing if it is not a list."""
    listed = order.get(name)
    return (
        [entry for entry in listed if isinstance(entry, dict)] if isinstance(listed, list) else []
    )


def _converted(value: Any) -> Any:
    """Return a JSON value with each amount replaced by its value in the buyer's currency."""
    if isinstance(value, list):
        return [*map(_converted, value)]
    if not isinstance(value, dict):
        return value
    converted = {}
    for name, inner in value.items():
        amount_set = value.get(name + _SET_SUFFIX)
        if isinstance(amount_set, dict) and isinstance(amount_set.get("presentment_money"), dict):
            converted[name] = amount_set["presentment_money"].get("amount")
        elif name in _DISCOUNTS:
            converted[name] = _zero_or_unknown(inner)
        elif name not in _PRICES and not name.endswith(_SET_SUFFIX):
            converted[name] = _converted(inner)
    return converted


def _zero_or_unknown(discount: Any) -> Any:
    """Return a zero discount as it is, and any other as "unknown", so it is not read as none."""
    return discount if not str(discount or "").strip("0.") else "unknown"
