"""Warnings for the merchant about sources that were imported without errors."""

from collections.abc import Iterable, Mapping

from regulars.shop.catalog.catalog import Product
from regulars.shop.catalog.currencies import with_currency
from regulars.shop.importing.knowledge_files import SourceContents
from regulars.shop.knowledge.return_periods import return_period_warning
from regulars.shop.rules.schema import Rules
from regulars.shop.settings import ShopSettings
from regulars.text.locales import Message


def warnings_about(
    sources: Mapping[str, SourceContents],
    settings: ShopSettings,
    rules: Rules,
    *,
    live_catalog: bool,
) -> list[Message]:
    """Return warnings about conflicting return periods, unclear currencies and unused products."""
    warnings = []
    for name, source in sources.items():
        if warning := return_period_warning(name, source.passages, rules, settings.return_days):
            warnings.append(warning)
        warnings += _about_currencies(name, source.products, settings.currency)
    if live_catalog and any(source.products for source in sources.values()):
        warnings.append(Message("error.warning.live_catalog"))
    return warnings


def _about_currencies(
    name: str, products: Iterable[Product], currency: str | None
) -> list[Message]:
    """Return warnings about prices whose currency is assumed, mixed or unknown."""
    priced = {p.currency: p for p in products if any(v.price is not None for v in p.variants)}
    warnings = []
    for written, product in priced.items():
        code = with_currency(product, currency).currency
        prices = (
            Message("error.warning.prices_with_sign", sign=written)
            if written
            else Message("error.warning.bare_prices")
        )
        if "/" in (written or ""):
            warnings.append(
                Message(
                    "error.warning.mixed_currencies",
                    file=name,
                    product=product.name,
                    currencies=written,
                )
            )
        elif code is None and currency is None:
            warnings.append(Message("error.warning.no_shop_currency", file=name, prices=prices))
        elif code is None:
            warnings.append(Message("error.warning.unknown_currency", file=name, prices=prices))
        elif code != written:
            warnings.append(
                Message("error.warning.currency_assumed", file=name, prices=prices, currency=code)
            )
    return warnings
