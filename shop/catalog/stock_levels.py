"""Setting the stock of products that were added from files."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from pydantic import Field
from sqlalchemy import select, update

from regulars.shop.catalog.catalog import Product
from regulars.shop.orders.shop import Value
from regulars.storage.database.tables import products
from regulars.storage.errors import InputError
from regulars.storage.home import Home
from regulars.text.words import normalize_text


class Level(Value):
    """`sku` is a variant's SKU or its id."""

    sku: str = Field(min_length=1, coerce_numbers_to_str=True)
    stock: int = Field(strict=True)


def set_stock(home: Home, levels: Sequence[Level]) -> int:
    """Set all of them or none, and count them."""
    wanted: dict[str, int] = {}
    for level in levels:
        if wanted.setdefault(normalize_text(level.sku).strip(), level.stock) != level.stock:
            raise InputError(f"{level.sku!r} is given twice, with different stock.")
    with home.locks.hold("stock"):
        changed, found = {}, defaultdict(set)
        with home.database.connect() as connection:
            for key, stored in connection.execute(select(products.c.key, products.c.product)):
                product = Product.model_validate_json(stored)
                names = [
                    _names(variant.sku, variant.id) & wanted.keys() for variant in product.variants
                ]
                for at, named in enumerate(names):
                    for name in named:
                        found[name].add((normalize_text(product.id), at))
                if any(names):
                    stock = [wanted[min(named)] if named else None for named in names]
                    changed[key] = _restocked(product, stock, home.clock())
        for name in wanted:
            if len(found[name]) != 1:
                how_many = "Several variants have" if found[name] else "No variant has"
                raise InputError(f"{how_many} the SKU or id {name!r}. No stock was changed.")
        with home.database.begin() as connection:
            for key, product in changed.items():
                stored = product.model_dump_json(exclude_defaults=True)
                connection.execute(
                    update(products).where(products.c.key == key).values(product=stored)
                )
    return len(wanted)


def _names(*given: str | None) -> set[str]:
    return {normalize_text(name).strip() for name in given if name}


def _restocked(product: Product, stock: Sequence[int | None], now: datetime) -> Product:
    """The count now says what can be ordered, but for a variant that is sold on back order."""
    variants = []
    for variant, count in zip(product.variants, stock, strict=True):
        on_back_order = variant.available and variant.stock is not None and variant.stock <= 0
        new = {"stock": count, "available": on_back_order or None}
        variants.append(variant if count is None else variant.model_copy(update=new))
    is_all_new = None not in stock
    return product.model_copy(
        update={"variants": tuple(variants), "as_of": now if is_all_new else product.as_of}
    )
