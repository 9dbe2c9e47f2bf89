"""Finding the country and postcode that an order ships to, without guessing."""

from regulars.shop.integrations.shopify import parse_address
from regulars.shop.orders.shop import Order
from regulars.text.countries import country_code
from regulars.text.words import storable


def destination_of(order: Order) -> tuple[str | None, str | None]:
    """Return the two-letter country code and the postcode, from the order or else its address."""
    country = country_code(order.country or "")
    postcode = storable(order.postcode or "").strip() or None
    parsed = parse_address(order.address or "")
    if parsed and (not order.country or country == parsed["countryCode"]):
        return parsed["countryCode"], postcode or parsed["zip"]
    return country, postcode
