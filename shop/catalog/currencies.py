"""Which currency a product's prices are in, given what its source says and the shop's own."""

from collections.abc import Iterable, Iterator
from functools import cache

from regulars.shop.catalog.catalog import Catalog, Product

SHARED_SIGNS = {
    "$": "USD CAD AUD NZD HKD SGD TWD MOP BND FJD JMD TTD BBD BSD BMD BZD KYD XCD GYD SRD NAD LRD"
    " SBD MXN ARS CLP COP CUP DOP UYU BRL NIO CVE",
    "¥": "CNY JPY",
    "元": "CNY TWD HKD MOP SGD",
}
"""The signs that several currencies use, and those currencies."""


@cache
def currency_codes() -> frozenset[str]:
    """The codes of ISO 4217."""
    from babel.numbers import list_currencies  # slow to import

    return frozenset(list_currencies())


def common_currency(written: Iterable[str | None]) -> str | None:
    """What a product's prices are in. "EUR/GBP" if they differ, which is no currency."""
    found = {one for some in written if some for one in some.split("/")}
    found -= {sign for sign, codes in SHARED_SIGNS.items() if found.intersection(codes.split())}
    return "/".join(sorted(found)) or None


def with_currency(product: Product, shop_currency: str | None) -> Product:
    """The product with an ISO code as its currency, or else with none and the sign that it had.

    A product is stored as its sheet had it, so that the shop's currency can be set later.
    """
    written = (product.currency or product.currency_sign or "").replace("￥", "¥")
    code: str | None
    if written.upper() in currency_codes():
        code = written.upper()
    elif not written or shop_currency in SHARED_SIGNS.get(written, "").split():
        code = shop_currency
    else:
        code = "CNY" if written == "元" else None
    sign = None if code else written or None
    return product.model_copy(update={"currency": code, "currency_sign": sign})


class CatalogWithCurrency:
    """A host's catalogue, whose products take the shop's currency if they name none."""

    def __init__(self, catalog: Catalog, shop_currency: str | None) -> None:
        self._catalog = catalog
        self._currency = shop_currency

    def search_products(self, query: str) -> Iterator[Product]:
        found = self._catalog.search_products(query)
        return (with_currency(product, self._currency) for product in found)

    def get_product(self, product_id: str) -> Product | None:
        found = self._catalog.get_product(product_id)
        return with_currency(found, self._currency) if found else None
