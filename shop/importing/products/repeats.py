"""Dealing with a product that a file lists more than once."""

from collections.abc import Hashable, Mapping, Sequence

from regulars.shop.catalog.catalog import Product, Variant
from regulars.shop.catalog.currencies import common_currency
from regulars.shop.importing.products.home_made import is_dietary_claim
from regulars.storage.errors import InputError
from regulars.text.locales import Message
from regulars.text.words import normalize_text


def check_repeats(file: str, products_by_sheet: Mapping[str, Sequence[Product]]) -> None:
    """Raise `InputError` if one item is offered at two prices, or two tables differ on its stock.

    An item is known by its options and its product, or from one sheet to another by its SKU.
    """
    seen: dict[Hashable, tuple[str, Product, Variant]] = {}
    listed = ((title, one) for title, products in products_by_sheet.items() for one in products)
    for title, product in listed:
        for variant in product.offered:
            options = frozenset(map(normalize_text, variant.options.values()))
            for name, sku in ((normalize_text(product.id), None), (None, variant.sku)):
                key = (name, sku, options, product.currency)
                first_title, first_product, first = seen.setdefault(key, (title, product, variant))
                is_repeat = name or (sku and title != first_title)
                if is_repeat and _disagree(first, variant, is_one_table=first_product is product):
                    raise InputError(
                        Message(
                            "error.products.listed_twice",
                            file=file,
                            item=" ".join([product.name, *variant.options.values()]),
                            sheets=", ".join(dict.fromkeys([first_title, title])),
                        )
                    )


def _disagree(first: Variant, second: Variant, is_one_table: bool) -> bool:
    """Return whether two variants differ in price or stock, with nothing to tell them apart."""
    if first.sku and second.sku and first.sku != second.sku:
        return False
    if is_one_table and first.description != second.description:
        return False
    prices = {(one.price, one.sale_price) for one in (first, second) if one.price is not None}
    counts = {first.stock, second.stock} - {None}
    flags = {first.available, second.available} - {None}
    return len(prices) > 1 or (not is_one_table and (len(counts) > 1 or len(flags) > 1))


def merge_duplicates(products: Sequence[Product]) -> list[Product]:
    """Merge products with the same id, so that one on several sheets has the variants of all."""
    by_id: dict[str, Product] = {}
    for product in products:
        if first := by_id.get(product.id):
            added_variants = [
                variant.model_copy(update={"id": f"{product.id}/{position}"})
                for position, variant in enumerate(product.variants, len(first.variants) + 1)
            ]
            # A claim such as "vegan" holds only for the rows that carry it.
            tags = [tag for tag in product.tags if not is_dietary_claim(tag)]
            texts = dict.fromkeys([first.description, product.description, product.ingredients])
            description = "\n".join(filter(None, texts))
            update = {
                "variants": (*first.variants, *added_variants),
                "description": description,
                "tags": tuple(dict.fromkeys([*first.tags, *tags])),
                "currency": common_currency([first.currency, product.currency]),
            }
            product = first.model_copy(update=update)
        by_id[product.id] = product
    return [*by_id.values()]
