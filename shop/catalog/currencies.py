"""Working out the currency of a product's prices, from its source and the shop's currency."""

from collections.abc import Iterable, Iterator
from functools import cache

from regulars.shop.catalog.catalog import Catalog, Product

SHARED_SIGNS = {
    "$": "USD CAD AUD NZD HKD SGD TWD MOP BND FJD JMD TTD BBD BSD BMD BZD KYD XCD GYD SRD NAD LRD"
    " SBD MXN ARS CLP COP CUP DOP UYU BRL NIO CVE",
    "¥": "CNY JPY",
    "元": "CNY TWD HKD MOP SGD",
}
"""Each currency sign that is ambiguous, with the codes that it may stand for."""


@cache
def currency_codes() -> frozenset[str]:
    """Return the ISO 4217 currency codes."""
    from babel.numbers import list_currencies  # slow to import

    return frozenset(list_currencies())


def common_currency(written: Iterable[str | None]) -> str | None:
    """Combine the currencies written for a product's prices into one.

    A sign is dropped if one of its codes is present, so "$" and "USD" give "USD". Currencies that
    differ give a value such as "EUR/GBP", which is not a valid code.
    """
    currencies = {currency for text in written if text for currency in text.split("/")}
    currencies -= {
        sign for sign, codes in SHARED_SIGNS.items() if currencies.intersection(codes.split())
    }
    return "/".join(sorted(currencies)) or None


def with_currency(product: Product, shop_currency: str | None) -> Product:
    """Return the product with an ISO code as its `currency`, or else with only a `currency_sign`.

    Products are stored with the currency as their sheet wrote it, and resolved here on reading, so
    that the shop's currency can be set after an import.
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
    """A wrapper of a host's catalogue that gives the shop's currency to products that name none."""

    def __init__(self, catalog: Catalog, shop_currency: str | None) -> None:
        self._catalog = catalog
        self._currency = shop_currency

    def search_products(self, query: str) -> Iterator[Product]:
        found = self._catalog.search_products(query)
        return (with_currency(product, self._currency) for product in found)

    def get_product(self, product_id: str) -> Product | None:
        found = self._catalog.get_product(product_id)
        return with_currency(found, self._currency) if found else None
