"""Reading from a Shopify order's returns which of its units are going back."""

from collections import Counter

from regulars.shop.integrations.shopify.admin import Json

_RETURNING = ("RETURN_REQUESTED", "IN_PROGRESS", "INSPECTION_COMPLETE", "RETURNED")
_CALLED_OFF = ("CANCELED", "DECLINED")


def has_returns(order: Json) -> bool:
    return order["returnStatus"] in _RETURNING


def units_going_back(order: Json) -> Counter[str] | None:
    """Count the units in returns by their line's id, or return None if some cannot be told.

    Refunded units are left out, since Shopify has taken them off their line's current quantity.
    """
    units = Counter[str]()
    if not has_returns(order):
        return units
    if "returns" not in order:  # the app may not read them
        return None
    for return_ in order["returns"]:
        if return_["status"] in _CALLED_OFF:
            continue
        lines = return_["returnLineItems"]
        if lines["pageInfo"]["hasNextPage"]:
            return None
        for line in lines["nodes"]:
            if "fulfillmentLineItem" not in line:  # a unit that staff have not identified
                return None
            line_id = line["fulfillmentLineItem"]["lineItem"]["id"]
            units[line_id] += line["quantity"] - line["refundedQuantity"]
    return units
