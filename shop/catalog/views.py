"""A product as the model reads it, and as the chat page shows it."""

from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal
from typing import Any
from urllib.parse import quote

from regulars.llm.tool_results import result_text
from regulars.shop.catalog.catalog import Product, Variant
from regulars.shop.catalog.choosing import Recommendation
from regulars.shop.catalog.excerpts import Excerpter
from regulars.shop.catalog.suitability import Needs
from regulars.shop.catalog.variant_rows import SOLD_OUT, fit_rows
from regulars.shop.orders.views import format_minute
from regulars.shop.settings import ShopSettings
from regulars.text.tokens import count_tokens, shorten

VARIANTS_IN_BRIEF = 6
GLANCE_TOKENS = 45
BRIEF_TOKENS = 120
"""The most tokens for a description or a list of ingredients, in a search result."""
FULL_TOKENS = 400
"""The same limit in the full view of one product, where a description also gets any spare room."""
ASKED_TOKENS = 1000
"""The tokens for a long description when the model asks something of it."""
VIEW_TOKENS = 1900
"""The most tokens for the full view, which must fit the default limit on a tool's result."""

_CUT_SHORT = "Parts are left out. To search them, call again with another question."

View = dict[str, Any]


class ProductViews:
    """Describes products with their prices at `now`, checked against one person's `needs`."""

    def __init__(self, settings: ShopSettings, now: datetime, needs: Needs) -> None:
        self._settings = settings
        self._now = now
        self._needs = needs

    def in_brief(self, offer: Recommendation, query: str) -> View:
        """Describe a search result: the product, with only the variants that are recommended."""
        product, variants = offer.product, offer.variants
        about = Excerpter(query).excerpt(product.description, BRIEF_TOKENS)
        view = self._common_fields(product, variants, about) | {"their_size": offer.their_size}
        if self._needs.has_restrictions:  # a model may know more than our tables
            view["ingredients"] = shorten(product.ingredients or "", BRIEF_TOKENS)
        if len(product.variants) == 1 and not variants[0].options:
            return _without_blanks(
                view | self._variant_row(product, variants[0]) | {"id": product.id}
            )
        rows = [self._variant_row(product, variant) for variant in variants[:VARIANTS_IN_BRIEF]]
        return _without_blanks(
            view | {"variants": rows, "more_variants": len(variants) - len(rows) or None}
        )

    def at_a_glance(self, offer: Recommendation, query: str) -> View:
        """Describe a product in just enough words to judge whether it is worth a look."""
        about = Excerpter(query).excerpt(offer.product.description, GLANCE_TOKENS)
        view = self._common_fields(offer.product, offer.variants, about)
        return _without_blanks(view | {"url": None, "stock_as_of": None})

    def in_full(self, product: Product, excerpter: Excerpter, *, is_asked: bool) -> View:
        """Describe a product in `VIEW_TOKENS`, which its description and its variants share."""
        ingredients = product.ingredients and shorten(product.ingredients, FULL_TOKENS)
        view = self._common_fields(product, product.offered, "") | {"ingredients": ingredients}
        rows = []
        for variant in product.offered:
            objection = self._needs.objection(product, variant)
            row = self._variant_row(product, variant) | {"unsuitable": objection}
            rows.append(_without_blanks(row))
        room = VIEW_TOKENS - _tokens_in(view)
        least = ASKED_TOKENS if is_asked else FULL_TOKENS
        reserved = min(count_tokens(product.description), least)
        variants = fit_rows(rows, room - reserved)
        spare = room - _tokens_in(variants) - count_tokens(_CUT_SHORT)
        fits = count_tokens(product.description) <= spare
        tokens = reserved if is_asked and not fits else max(spare, reserved)
        view["about"] = excerpter.excerpt(product.description, tokens)
        if view["about"] != product.description:
            view["about_is_cut"] = _CUT_SHORT
        return _without_blanks(view | variants)

    def left_out(self, product: Product | None, why: str) -> View:
        """Describe why a product was left out of the search results."""
        if product is None:
            return {"why": why}
        as_of = (
            format_minute(product.as_of, self._settings.time_zone) if "sold out" in why else None
        )
        return _without_blanks({"name": product.name, "why": why, "stock_as_of": as_of})

    def card(self, product: Product, variants: Sequence[Variant], asked: Sequence[Variant]) -> View:
        """Return the product's card for the chat page, for these of its variants.

        It is narrowed to those that the customer `asked` about, and names what they share.
        """
        asked = [v for v in asked if v in variants] or [v for v in asked if v.sold_out]
        variants = asked or variants
        images = {variant.image for variant in variants}
        return _without_blanks(
            {
                "name": product.name,
                "options": _shared_options(asked, product) or None,
                "price": price_of(product, variants, self._now),
                "url": self.url(product, variants),
                "image": (len(images) == 1 and images.pop()) or product.image,
                "sold_out": all(variant.sold_out for variant in variants) or None,
            }
        )

    def url(self, product: Product, variants: Sequence[Variant]) -> str | None:
        """Return the link to the only variant or the product, or else build one from settings."""
        catalog_url = (len(variants) == 1 and variants[0].url) or product.url
        pattern = self._settings.product_url
        return catalog_url or (pattern and pattern.replace("{id}", quote(product.id, safe="")))

    def _common_fields(self, product: Product, variants: Sequence[Variant], about: str) -> View:
        """Return the fields that the brief and the full view share."""
        unchecked = dict.fromkeys(
            need for variant in variants for need in self._needs.unchecked(product, variant)
        )
        has_stock_data = any(v.stock is not None or v.available is not None for v in variants)
        return {
            "id": product.id,
            "name": product.name,
            "about": about,
            "price": price_of(product, variants, self._now),
            "url": self.url(product, variants),
            "stock_as_of": format_minute(product.as_of, self._settings.time_zone)
            if has_stock_data
            else None,
            "safety_unchecked": [*unchecked] or None,
        }

    def _variant_row(self, product: Product, variant: Variant) -> View:
        price = variant.price_at(self._now)
        return _without_blanks(
            {
                "id": variant.id,
                "options": variant.options or None,
                "price": _format_price(price, product),
                "was": _format_price(variant.price, product) if price != variant.price else None,
                "stock": stock_of(variant),
                "note": shorten(variant.description, BRIEF_TOKENS // 2),
            }
        )


def price_of(product: Product, variants: Sequence[Variant], now: datetime) -> str | None:
    """Format what the variants cost now: "12 USD", "12–15 USD", or None if unknown."""
    prices = [p for p in (variant.price_at(now) for variant in variants) if p is not None]
    if len(set(prices)) > 1:
        return f"{min(prices)}–{_format_price(max(prices), product)}"
    if prices and len(prices) == len(variants):
        return _format_price(prices[0], product)
    return None


def usual_price_of(product: Product, variants: Sequence[Variant], now: datetime) -> str | None:
    """Format what the variants cost without their sale, or return None if none is on sale now."""
    if all(variant.price_at(now) == variant.price for variant in variants):
        return None
    undiscounted = [variant.model_copy(update={"sale_price": None}) for variant in variants]
    return price_of(product, undiscounted, now)


def stock_of(variant: Variant) -> int | str:
    """Return the number in stock, or a phrase such as "sold out" or "unknown"."""
    if variant.sold_out:
        return SOLD_OUT
    if variant.stock is not None:
        return variant.stock if variant.stock > 0 else "on back order"
    return "in stock" if variant.available else "unknown"


def _shared_options(variants: Sequence[Variant], product: Product) -> dict[str, str]:
    """Return the options that all these variants have, and some other of the product's has not."""
    return {
        name: value
        for name, value in (variants[0].options.items() if variants else ())
        if all(variant.options.get(name) == value for variant in variants)
        and any(variant.options.get(name) != value for variant in product.offered)
    }


def _format_price(amount: Decimal | None, product: Product) -> str | None:
    unit = product.currency or product.currency_sign or ""
    return None if amount is None else f"{amount} {unit}".strip()


def _tokens_in(view: View) -> int:
    return count_tokens(result_text(**_without_blanks(view)))


def _without_blanks(view: View) -> View:
    return {name: value for name, value in view.items() if value not in (None, "")}
