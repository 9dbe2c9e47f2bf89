"""Looking up one product by its id, name or SKU."""

from itertools import islice

from regulars.shop.catalog.catalog import Catalog, Product
from regulars.shop.catalog.choosing import MAX_CANDIDATES
from regulars.text.words import normalize_text, terms


def find_product(catalog: Catalog, name: str) -> Product | None:
    """Return the product with this id or name, or with a variant that has this id or SKU."""
    if by_id := catalog.get_product(name.strip()):
        return by_id
    for product in islice(catalog.search_products(name), MAX_CANDIDATES):
        codes = [code for variant in product.variants for code in (variant.id, variant.sku) if code]
        if normalize_text(name) in map(normalize_text, (product.id, product.name, *codes)):
            return product
    return None


def named_in_part(catalog: Catalog, name: str) -> list[Product]:
    """Return the products for sale whose names have all the words of `name`."""
    words = {*terms(name)}
    found = islice(catalog.search_products(name), MAX_CANDIDATES) if words else ()
    return [product for product in found if product.offered and words <= {*terms(product.name)}]
