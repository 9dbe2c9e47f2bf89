"""Looking up products by their ids, names or SKUs."""

from collections.abc import Iterator
from itertools import islice

from regulars.shop.catalog.catalog import Catalog, Product
from regulars.shop.catalog.choosing import MAX_CANDIDATES
from regulars.shop.catalog.sql_catalog import SqlCatalog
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


def search_for_staff(catalog: SqlCatalog, query: str) -> Iterator[Product]:
    """Yield the products whose labels have all the query's words, and then what customers find.

    Unlike a customer's search, it finds drafts and withdrawn variants. An empty query finds all.
    """
    words, stems = normalize_text(query).split(), {*terms(query)}
    found = set()
    for product in catalog.everything():
        labels = _labels_of(product) if words else ""
        is_a_draft_about_it = stems and not product.offered and stems <= _all_terms_of(product)
        if is_a_draft_about_it or all(word in labels for word in words):
            found.add(product.id)
            yield product
    if words:
        yield from (other for other in catalog.search_products(query) if other.id not in found)


def _labels_of(product: Product) -> str:
    """Return a product's id, name and tags, and its variants' SKUs and options, as one text."""
    labels = [product.id, product.name, *product.tags]
    for variant in product.variants:
        labels += [variant.sku or "", *variant.options.values()]
    return normalize_text(" ".join(labels))


def _all_terms_of(product: Product) -> set[str]:
    return {*terms(f"{_labels_of(product)} {product.description}")}
