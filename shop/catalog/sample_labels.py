"""A sample of product labels, from which memory learns what languages the catalogue is in."""

import logging
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import chain, islice, zip_longest

from cachetools import TTLCache

from regulars.shop.catalog.catalog import Catalog, Product
from regulars.shop.catalog.sql_catalog import SqlCatalog
from regulars.storage.errors import one_line
from regulars.text.locales.detection import detect

log = logging.getLogger(__name__)

STORED_PRODUCTS_READ = 120
LIVE_PRODUCTS_READ = 48
"""A live catalogue gives only its first products, and each page of them is a request."""
FEWEST_LABELS = 3
MOST_LABELS = 6
CACHE_SECONDS = 600


def product_labels(catalog: Callable[[], Catalog]) -> Callable[[], list[str]]:
    """Return a cached function that lists a few labels, in each of the catalogue's languages."""
    cache: TTLCache[str, list[str]] = TTLCache(1, CACHE_SECONDS)
    lock = threading.Lock()

    def labels() -> list[str]:
        with lock:
            if cached := cache.get("labels"):
                return cached
        try:
            products = _some_products(catalog())
        except Exception as error:  # a host's catalogue may raise anything
            log.warning("The catalogue gave no products: %s", one_line(error))
            return []
        sampled = [f"{product.name}: {_text_of(product)}" for product in _typical(products)]
        with lock:
            cache["labels"] = sampled
        return sampled

    return labels


def _some_products(catalog: Catalog) -> list[Product]:
    if isinstance(catalog, SqlCatalog):
        return catalog.sample(STORED_PRODUCTS_READ)
    return list(islice(catalog.search_products(""), LIVE_PRODUCTS_READ))


def _typical(products: Iterable[Product]) -> list[Product]:
    """Choose a product of each language, commonest language first, and at least a few in all.

    Those with only a name, which is often a brand, count only if no other shows a language.
    """
    offered = [product for product in products if product.offered]
    groups = _by_language(filter(_text_of, offered)) or _by_language(offered) or [offered]
    in_turns = filter(None, chain.from_iterable(zip_longest(*groups)))
    return list(islice(in_turns, min(max(len(groups), FEWEST_LABELS), MOST_LABELS)))


def _by_language(products: Iterable[Product]) -> list[list[Product]]:
    """Group the products that show a language. The largest group comes first."""
    groups: dict[str, list[Product]] = defaultdict(list)
    for product in products:
        guess = detect(_text_of(product) or product.name)
        if guess and guess.confidence in ("sure", "likely"):
            groups[guess.code].append(product)
    return sorted(groups.values(), key=len, reverse=True)


def _text_of(product: Product) -> str:
    return product.ingredients or product.description
