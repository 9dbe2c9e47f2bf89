"""A few products' labels, which show memory the language that the catalogue is written in."""

import logging
import threading
from collections.abc import Callable
from itertools import islice

from cachetools import TTLCache

from regulars.shop.catalog.catalog import Catalog
from regulars.storage.errors import one_line

log = logging.getLogger(__name__)

SAMPLED = 3
LABELS_LAST_SECONDS = 600


def product_labels(catalog: Callable[[], Catalog]) -> Callable[[], list[str]]:
    """A function that gives the labels, and caches them."""
    kept: TTLCache[str, list[str]] = TTLCache(1, LABELS_LAST_SECONDS)
    lock = threading.Lock()

    def labels() -> list[str]:
        with lock:
            if known := kept.get("labels"):
                return known
        try:
            products = list(islice(catalog().search_products(""), SAMPLED))
        except Exception as error:  # a host's catalogue may raise anything
            log.warning("The catalogue gave no products: %s", one_line(error))
            return []
        found = [f"{one.name}: {one.ingredients or one.description}" for one in products]
        with lock:
            kept["labels"] = found
        return found

    return labels
