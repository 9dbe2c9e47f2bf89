"""Finding the catalogue's product and variant for an item of an order."""

from collections.abc import Iterable
from itertools import islice

from regulars.shop.catalog.catalog import Catalog, Product, Variant
from regulars.shop.catalog.choosing import MAX_CANDIDATES
from regulars.shop.catalog.sql_catalog import SqlCatalog
from regulars.shop.orders.shop import Item
from regulars.text.words import normalize_text


def product_of(item: Item, catalog: Catalog) -> Product | None:
    """Return the item's product, for sale or not, or None if no single product matches.

    When several match and only one of them is for sale, that one is returned.
    """
    matches = _candidates(item, catalog)
    matches = [product for product in matches if product.offered] or matches
    return matches[0] if len(matches) == 1 else None


def tags_of(item: Item, catalog: Catalog, *, lines_have_tags: bool) -> list[str] | None:
    """Return the item's tags together with its product's, or None if they cannot be known.

    `lines_have_tags` says that the order's source lists an item's tags whenever it has any.
    """
    matches = _candidates(item, catalog)
    if len({frozenset(map(normalize_text, product.tags)) for product in matches}) == 1:
        return [*item.tags, *matches[0].tags]
    if item.tags:
        return [*item.tags]
    was_removed = item.product_id and any(islice(catalog.search_products(""), 1))
    return [] if lines_have_tags and not (matches or was_removed) else None


def _candidates(item: Item, catalog: Catalog) -> list[Product]:
    """Return the products that match the item by id, or else by SKU, or else by exact name."""
    if item.product_id and (product := catalog.get_product(item.product_id)):
        return [product]
    withdrawn = list(catalog.withdrawn()) if isinstance(catalog, SqlCatalog) else []

    def search_all(query: str) -> Iterable[Product]:
        results = islice(catalog.search_products(query), MAX_CANDIDATES)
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
    """Return the variant that was bought, or None if no single variant matches.

    Variants are matched by id, or else by SKU, or else by options, or else by full name.
    """
    options = {normalize_text(value) for value in item.options.values()}
    matches_by_rule = (
        [v for v in product.variants if v.id == item.variant_id],
        [
            v
            for v in product.variants
            if item.sku and normalize_text(item.sku) == normalize_text(v.sku or v.id)
        ],
        [v for v in product.variants if options == {*map(normalize_text, v.options.values())}],
        [v for v in product.variants if normalize_text(item.name) == _full_name(product, v)],
    )
    matches = next(filter(None, matches_by_rule), [])
    return matches[0] if len(matches) == 1 else None


def names_of(product: Product) -> set[str]:
    """Return the normalized names that an order's item may have for this product."""
    return {
        normalize_text(product.name),
        *(_full_name(product, variant) for variant in product.variants),
    }


def _full_name(product: Product, variant: Variant) -> str:
    """Return the name that Shopify and WooCommerce give an order's item: "tee - red / m"."""
    return normalize_text(f"{product.name} - {' / '.join(variant.options.values())}")
