"""What Shopify's JSON says of money and refunded units, in the form that the layouts read."""

from typing import Any

_SET = "_set"
_PRICES = ("price", "total_price", "subtotal_price")
_DISCOUNTS = ("amount", "total_discount", "total_discounts")


def in_currency_paid(order: dict[str, Any]) -> dict[str, Any]:
    """The order with its amounts in the buyer's currency, which is what refunds are made in.

    Shopify gives each amount in the shop's currency, and again in a `_set` in both. An amount
    with no such set is left out.
    """
    paid_in = order.get("presentment_currency")
    if not isinstance(paid_in, str) or paid_in in ("", order.get("currency")):
        return order
    converted: dict[str, Any] = _converted(order)
    refunds = {"refunds": order["refunds"]} if "refunds" in order else {}
    return converted | refunds | {"currency": paid_in}


def refunded_lines(order: dict[str, Any]) -> list[dict[str, Any]]:
    """The order's lines that its refunds were for, each with the quantity refunded."""
    lines = {str(line.get("id")): line for line in objects(order, "line_items") if line.get("id")}
    found = []
    for refund in objects(order, "refunds"):
        for entry in objects(refund, "refund_line_items"):
            line = lines.get(str(entry.get("line_item_id"))) or entry.get("line_item")
            if isinstance(line, dict):
                found.append(line | {"quantity": entry.get("quantity")})
    return found


def objects(order: dict[str, Any], name: str) -> list[dict[str, Any]]:
    listed = order.get(name)
    return (
        [entry for entry in listed if isinstance(entry, dict)] if isinstance(listed, list) else []
    )


def _converted(value: Any) -> Any:
    if isinstance(value, list):
        return [*map(_converted, value)]
    if not isinstance(value, dict):
        return value
    found = {}
    for name, inner in value.items():
        both = value.get(name + _SET)
        if isinstance(both, dict) and isinstance(both.get("presentment_money"), dict):
            found[name] = both["presentment_money"].get("amount")
        elif name in _DISCOUNTS:
            found[name] = _zero_or_unknown(inner)
        elif name not in _PRICES and not name.endswith(_SET):
            found[name] = _converted(inner)
    return found


def _zero_or_unknown(discount: Any) -> Any:
    """A discount that cannot be converted must not read as none."""
    return discount if not str(discount or "").strip("0.") else "unknown"
