"""A product as the model reads it, and as the chat page shows it."""

from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal
from typing import Any
from urllib.parse import quote

from regulars.llm.tool_results import result
from regulars.shop.catalog.catalog import Product, Variant
from regulars.shop.catalog.choosing import Recommendation
from regulars.shop.catalog.suitability import Needs
from regulars.shop.orders.views import minute
from regulars.shop.settings import ShopSettings
from regulars.text.tokens import count_tokens, shorten

VALUES_LISTED = 30
VARIANTS_IN_BRIEF = 6
BRIEF_TOKENS = 120
FULL_TOKENS = 400
VARIANT_TOKENS = 1300

View = dict[str, Any]


class ProductViews:
    """Describes products to one person at one moment."""

    def __init__(self, settings: ShopSettings, now: datetime, needs: Needs) -> None:
        self._settings = settings
        self._now = now
        self._needs = needs

    def in_brief(self, offer: Recommendation) -> View:
        """The product, with only the variants that are offered."""
        product, variants = offer.product, offer.variants
        view = self._heading(product, variants, BRIEF_TOKENS) | {"their_size": offer.their_size}
        if self._needs.allergens or self._needs.diets:  # a model may know more than our tables
            view["ingredients"] = shorten(product.ingredients or "", BRIEF_TOKENS)
        if len(product.variants) == 1 and not variants[0].options:
            return _without_blanks(view | self._variant(product, variants[0]) | {"id": product.id})
        rows = [self._variant(product, variant) for variant in variants[:VARIANTS_IN_BRIEF]]
        return _without_blanks(
            view | {"variants": rows, "more_variants": len(variants) - len(rows) or None}
        )

    def in_full(self, product: Product) -> View:
        """The product with all its variants, or with as many whole ones as there is room for."""
        rows, room = [], VARIANT_TOKENS
        for variant in product.offered:
            objection = self._needs.objection(product, variant)
            row = _without_blanks(self._variant(product, variant) | {"unsuitable": objection})
            room -= count_tokens(result(**row))
            if room < 0:
                break
            rows.append(row)
        unlisted = product.offered[len(rows) :]
        return _without_blanks(
            self._heading(product, product.offered, FULL_TOKENS)
            | {
                "ingredients": product.ingredients and shorten(product.ingredients, FULL_TOKENS),
                "variants": rows,
                "more_variants": len(unlisted) or None,
                "their_options": _options(unlisted) or None,
                "detail": "For the rest, call search_products with options." if unlisted else None,
            }
        )

    def left_out(self, product: Product | None, why: str) -> View:
        if product is None:
            return {"why": why}
        as_of = minute(product.as_of, self._settings.time_zone) if "sold out" in why else None
        return _without_blanks({"name": product.name, "why": why, "stock_as_of": as_of})

    def card(self, product: Product, variants: Sequence[Variant]) -> View:
        return _without_blanks(
            {
                "name": product.name,
                "price": price_of(product, variants, self._now),
                "url": self.url(product, variants),
                "image": (len(variants) == 1 and variants[0].image) or product.image,
                "sold_out": all(variant.sold_out for variant in variants) or None,
            }
        )

    def url(self, product: Product, variants: Sequence[Variant]) -> str | None:
        own = (len(variants) == 1 and variants[0].url) or product.url
        pattern = self._settings.product_url
        return own or (pattern and pattern.replace("{id}", quote(product.id, safe="")))

    def _heading(self, product: Product, variants: Sequence[Variant], tokens: int) -> View:
        unchecked = {
            need: None
            for variant in variants[:VARIANTS_IN_BRIEF]
            for need in self._needs.unchecked(product, variant)
        }
        counted = any(v.stock is not None or v.available is not None for v in variants)
        return {
            "id": product.id,
            "name": product.name,
            "about": shorten(product.description, tokens),
            "price": price_of(product, variants, self._now),
            "url": self.url(product, variants),
            "stock_as_of": minute(product.as_of, self._settings.time_zone) if counted else None,
            "safety_unchecked": [*unchecked] or None,
        }

    def _variant(self, product: Product, variant: Variant) -> View:
        price = variant.price_at(self._now)
        return _without_blanks(
            {
                "id": variant.id,
                "options": variant.options or None,
                "price": _money(price, product),
                "was": _money(variant.price, product) if price != variant.price else None,
                "stock": stock_of(variant),
                "note": shorten(variant.description, BRIEF_TOKENS // 2),
            }
        )


def price_of(product: Product, variants: Sequence[Variant], now: datetime) -> str | None:
    """What the variants cost now: one price, or a range."""
    prices = [p for p in (variant.price_at(now) for variant in variants) if p is not None]
    if len(set(prices)) > 1:
        return f"{min(prices)}–{_money(max(prices), product)}"
    return _money(prices[0], product) if len(prices) == len(variants) > 0 else None


def stock_of(variant: Variant) -> int | str:
    if variant.sold_out:
        return "sold out"
    if variant.stock is not None:
        return variant.stock if variant.stock > 0 else "on back order"
    return "in stock" if variant.available else "unknown"


def _options(variants: Sequence[Variant]) -> dict[str, list[str]]:
    values: dict[str, dict[str, None]] = {}
    for name, value in (option for variant in variants for option in variant.options.items()):
        values.setdefault(name, {})[value] = None
    listed = {name: [*found][:VALUES_LISTED] for name, found in values.items()}
    for name, found in values.items():
        if len(found) > VALUES_LISTED:
            listed[name].append(f"… (+{len(found) - VALUES_LISTED})")
    return listed


def _money(amount: Decimal | None, product: Product) -> str | None:
    unit = product.currency or product.currency_sign or ""
    return None if amount is None else f"{amount} {unit}".strip()


def _without_blanks(view: View) -> View:
    return {name: value for name, value in view.items() if value not in (None, "")}
