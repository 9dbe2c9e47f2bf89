"""The country and postcode that an order goes to, where they need no guess."""

import re

from regulars.memory.language.resources import load_yaml
from regulars.memory.language.words import plain, storable
from regulars.tools.integrations.carriers.tracking import DATA
from regulars.tools.integrations.shopify import parse_address
from regulars.tools.orders.shop import Order

_COUNTRIES = load_yaml(DATA / "countries.yaml")
_CODES = {name: code for code, names in _COUNTRIES.items() for name in names}


def destination_of(order: Order) -> tuple[str | None, str | None]:
    """The country's two-letter code and the postcode. The address fills in what the order lacks."""
    country = _code(order.country or "")
    postcode = storable(order.postcode or "").strip() or None
    read = parse_address(order.address or "")
    if read and (not order.country or country == read["countryCode"]):
        return read["countryCode"], postcode or read["zip"]
    return country, postcode


def _code(country: str) -> str | None:
    name = plain(country)
    return _CODES.get(name) or (name.upper() if re.fullmatch("[a-z]{2}", name) else None)
