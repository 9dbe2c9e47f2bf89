"""A customer's view of a shop's orders. The rule on who may see an order is here."""

import threading
import time
import unicodedata
from collections import OrderedDict

from regulars.tools.shop import Order, Shop

CACHE_SECONDS = 30
CUSTOMERS_CACHED = 1024


class Orders:
    def __init__(self, shop: Shop) -> None:
        self._shop = shop
        self._cache: OrderedDict[str, tuple[float, list[Order]]] = OrderedDict()
        self._caching = threading.Lock()

    def of(self, customer_id: str) -> list[Order]:
        """Newest first, straight from the shop."""
        own = (o for o in self._shop.list_orders(customer_id) if o.customer_id == customer_id)
        found = sorted(
            own, key=lambda o: o.placed_at.timestamp() if o.placed_at else 0, reverse=True
        )
        with self._caching:
            self._cache[customer_id] = time.monotonic(), found
            self._cache.move_to_end(customer_id)
            if len(self._cache) > CUSTOMERS_CACHED:
                self._cache.popitem(last=False)
        return found

    def cached(self, customer_id: str) -> list[Order]:
        at, found = self._cache.get(customer_id, (None, []))
        return found if at and time.monotonic() - at < CACHE_SECONDS else self.of(customer_id)

    def find(self, customer_id: str, number: str) -> Order | None:
        """By its number as people type it, or its parcel's. Someone else's order is None too."""
        order = self._shop.get_order(number)
        if order and order.customer_id == customer_id:
            return order
        for order in self.of(customer_id):
            if _loose(number) in map(_loose, (order.id, *(s.number for s in order.shipments))):
                return order
        return None


def latest_shipped(orders: list[Order]) -> Order | None:
    """The newest order that is on its way, or else the newest that has a parcel at all."""
    on_its_way = (order for order in orders if order.status == "shipped")
    return next(on_its_way, next((order for order in orders if order.shipments), None))


def _loose(number: str) -> str:
    return unicodedata.normalize("NFKC", number).strip().lstrip("#").casefold()
