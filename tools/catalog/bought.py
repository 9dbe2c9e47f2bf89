"""Finding in the catalogue what a line of an order is."""

from itertools import islice

from regulars.memory.language.words import plain
from regulars.tools.catalog.catalog import Catalog, Product, Variant
from regulars.tools.catalog.choosing import COUNTED
from regulars.tools.orders.shop import Item


def product_of(item: Item, catalog: Catalog) -> Product | None:
    """The product with the item's id or SKU, or else the only one with its very name."""
    if item.product_id and (product := catalog.get_product(item.product_id)):
        return product
    for product in islice(catalog.search_products(item.sku), COUNTED) if item.sku else ():
        if any(plain(item.sku or "") == plain(v.sku or v.id) for v in product.variants):
            return product
    found = islice(catalog.search_products(item.name), COUNTED)
    named = [p for p in found if plain(item.name) in names_of(p)]
    return named[0] if len(named) == 1 else None


def variant_of(item: Item, product: Product) -> Variant | None:
    """The variant that was bought, if that can be told."""
    options = {plain(value) for value in item.options.values()}
    tries = (
        [v for v in product.variants if v.id == item.variant_id],
        [v for v in product.variants if item.sku and plain(item.sku) == plain(v.sku or v.id)],
        [v for v in product.variants if options == {*map(plain, v.options.values())}],
        [v for v in product.variants if plain(item.name) == _full_name(product, v)],
    )
    found = next(filter(None, tries), [])
    return found[0] if len(found) == 1 else None


def names_of(product: Product) -> set[str]:
    return {plain(product.name), *(_full_name(product, variant) for variant in product.variants)}


def _full_name(product: Product, variant: Variant) -> str:
    """As Shopify and WooCommerce name a line."""
    return plain(f"{product.name} - {' / '.join(variant.options.values())}")
