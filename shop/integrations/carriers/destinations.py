"""The country and postcode that an order goes to, where they need no guess."""

from regulars.shop.integrations.shopify import parse_address
from regulars.shop.orders.shop import Order
from regulars.text.countries import country_code
from regulars.text.words import storable


def destination_of(order: Order) -> tuple[str | None, str | None]:
    """The country's two-letter code and the postcode. The address fills in what the order lacks."""
    country = country_code(order.country or "")
    postcode = storable(order.postcode or "").strip() or None
    read = parse_address(order.address or "")
    if read and (not order.country or country == read["countryCode"]):
        return read["countryCode"], postcode or read["zip"]
    return country, postcode
