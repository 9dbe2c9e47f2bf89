"""A sample of product labels, from which memory learns what language the catalogue is in."""

import logging
import threading
from collections.abc import Callable
from itertools import islice

from cachetools import TTLCache

from regulars.shop.catalog.catalog import Catalog
from regulars.storage.errors import one_line

log = logging.getLogger(__name__)

SAMPLE_SIZE = 3
CACHE_SECONDS = 600


def product_labels(catalog: Callable[[], Catalog]) -> Callable[[], list[str]]:
    """Return a cached function that lists a few labels, each as "name: ingredients".

    A product with no ingredients gives its description instead.
    """
    cache: TTLCache[str, list[str]] = TTLCache(1, CACHE_SECONDS)
    lock = threading.Lock()

    def labels() -> list[str]:
        with lock:
            if cached := cache.get("labels"):
                return cached
        try:
            products = list(islice(catalog().search_products(""), SAMPLE_SIZE))
        except Exception as error:  # a host's catalogue may raise anything
            log.warning("The catalogue gave no products: %s", one_line(error))
            return []
        sampled = [
            f"{product.name}: {product.ingredients or product.description}" for product in products
        ]
        with lock:
            cache["labels"] = sampled
        return sampled

    return labels
