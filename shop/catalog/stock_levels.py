"""Updating the stock of products that were imported from files."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from pydantic import Field
from sqlalchemy import select, update

from regulars.shop.catalog.catalog import Product
from regulars.shop.orders.shop import FrozenModel
from regulars.storage.database.tables import products
from regulars.storage.errors import InputError
from regulars.storage.home import Home
from regulars.text.words import normalize_text


class StockLevel(FrozenModel):
    """A new stock count for one variant. `sku` is the variant's SKU or its id."""

    sku: str = Field(min_length=1, coerce_numbers_to_str=True)
    stock: int = Field(strict=True)


def set_stock(home: Home, levels: Sequence[StockLevel]) -> int:
    """Set the stock of the given variants, all or none, and return how many were set."""
    stock_by_code: dict[str, int] = {}
    for level in levels:
        if stock_by_code.setdefault(normalize_text(level.sku).strip(), level.stock) != level.stock:
            raise InputError(f"{level.sku!r} is given twice, with different stock.")
    with home.locks.hold("stock"):
        changed, variants_by_code = {}, defaultdict(set)
        with home.database.connect() as connection:
            for key, stored in connection.execute(select(products.c.key, products.c.product)):
                product = Product.model_validate_json(stored)
                codes_by_variant = [
                    _normalized_codes(variant.sku, variant.id) & stock_by_code.keys()
                    for variant in product.variants
                ]
                for index, codes in enumerate(codes_by_variant):
                    for code in codes:
                        variants_by_code[code].add((normalize_text(product.id), index))
                if any(codes_by_variant):
                    stock = [
                        stock_by_code[min(codes)] if codes else None for codes in codes_by_variant
                    ]
                    changed[key] = _restocked(product, stock, home.clock())
        for code in stock_by_code:
            if len(variants_by_code[code]) != 1:
                how_many = "Several variants have" if variants_by_code[code] else "No variant has"
                raise InputError(f"{how_many} the SKU or id {code!r}. No stock was changed.")
        with home.database.begin() as connection:
            for key, product in changed.items():
                stored = product.model_dump_json(exclude_defaults=True)
                connection.execute(
                    update(products).where(products.c.key == key).values(product=stored)
                )
    return len(stock_by_code)


def _normalized_codes(*codes: str | None) -> set[str]:
    return {normalize_text(code).strip() for code in codes if code}


def _restocked(product: Product, stock: Sequence[int | None], now: datetime) -> Product:
    """Return the product with a new count for each variant. A count of None changes nothing.

    The new count decides whether a variant can be ordered, unless it is sold on back order. `as_of`
    moves to `now` only if every variant got a count.
    """
    variants = []
    for variant, count in zip(product.variants, stock, strict=True):
        on_back_order = variant.available and variant.stock is not None and variant.stock <= 0
        new = {"stock": count, "available": on_back_order or None}
        variants.append(variant if count is None else variant.model_copy(update=new))
    is_all_new = None not in stock
    return product.model_copy(
        update={"variants": tuple(variants), "as_of": now if is_all_new else product.as_of}
    )
