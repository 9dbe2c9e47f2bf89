"""Finding one product by whatever a person calls it."""

from itertools import islice

from regulars.shop.catalog.catalog import Catalog, Product
from regulars.shop.catalog.choosing import COUNTED
from regulars.text.words import normalize_text


def find_product(catalog: Catalog, name: str) -> Product | None:
    """The product with this id or name, or with a variant that has this id or SKU."""
    if found := catalog.get_product(name.strip()):
        return found
    for product in islice(catalog.search_products(name), COUNTED):
        codes = [code for variant in product.variants for code in (variant.id, variant.sku) if code]
        if normalize_text(name) in map(normalize_text, (product.id, product.name, *codes)):
            return product
    return None
