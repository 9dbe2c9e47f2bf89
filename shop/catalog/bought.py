"""Finding in the catalogue what a line of an order is."""

from collections.abc import Iterable
from itertools import islice

from regulars.shop.catalog.catalog import Catalog, Product, Variant
from regulars.shop.catalog.choosing import COUNTED
from regulars.shop.catalog.sql_catalog import SqlCatalog
from regulars.shop.orders.shop import Item
from regulars.text.words import normalize_text


def product_of(item: Item, catalog: Catalog) -> Product | None:
    """The product that the item is of, for sale or not. Of several, the only one for sale."""
    found = _candidates(item, catalog)
    found = [product for product in found if product.offered] or found
    return found[0] if len(found) == 1 else None


def tags_of(item: Item, catalog: Catalog, *, lines_have_tags: bool) -> list[str] | None:
    """The item's tags and its product's. None if they cannot be known.

    `lines_have_tags` says that the order's source would have given the item's tags if it had any.
    """
    found = _candidates(item, catalog)
    if len({frozenset(map(normalize_text, product.tags)) for product in found}) == 1:
        return [*item.tags, *found[0].tags]
    if item.tags:
        return [*item.tags]
    is_gone = item.product_id and any(islice(catalog.search_products(""), 1))
    return [] if lines_have_tags and not (found or is_gone) else None


def _candidates(item: Item, catalog: Catalog) -> list[Product]:
    """The product with the item's id, or else those with its SKU, or else with its very name."""
    if item.product_id and (product := catalog.get_product(item.product_id)):
        return [product]
    withdrawn = list(catalog.withdrawn()) if isinstance(catalog, SqlCatalog) else []

    def search_all(query: str) -> Iterable[Product]:
        results = islice(catalog.search_products(query), COUNTED)
        return {product.id: product for product in (*results, *withdrawn)}.values()

    if item.sku:
        sku = normalize_text(item.sku)
        with_sku = [
            product
            for product in search_all(item.sku)
            if sku in (normalize_text(variant.sku or variant.id) for variant in product.variants)
        ]
        if with_sku:
            return with_sku
    name = normalize_text(item.name)
    return [product for product in search_all(item.name) if name in names_of(product)]


def variant_of(item: Item, product: Product) -> Variant | None:
    """The variant that was bought, if that can be told."""
    options = {normalize_text(value) for value in item.options.values()}
    tries = (
        [v for v in product.variants if v.id == item.variant_id],
        [
            v
            for v in product.variants
            if item.sku and normalize_text(item.sku) == normalize_text(v.sku or v.id)
        ],
        [v for v in product.variants if options == {*map(normalize_text, v.options.values())}],
        [v for v in product.variants if normalize_text(item.name) == _full_name(product, v)],
    )
    found = next(filter(None, tries), [])
    return found[0] if len(found) == 1 else None


def names_of(product: Product) -> set[str]:
    return {
        normalize_text(product.name),
        *(_full_name(product, variant) for variant in product.variants),
    }


def _full_name(product: Product, variant: Variant) -> str:
    """As Shopify and WooCommerce name a line."""
    return normalize_text(f"{product.name} - {' / '.join(variant.options.values())}")
