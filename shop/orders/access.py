"""Access to orders, from the live shop and the home's SQL copies, and who may see each."""

import logging
import threading
from collections.abc import Iterable
from typing import cast

from cachetools import TTLCache
from sqlalchemy import delete

from regulars.shop.caller import Caller
from regulars.shop.orders.relevant import NEWEST_ORDERS, Mentioned, OrderSummary, relevant_order_ids
from regulars.shop.orders.shop import (
    Change,
    Customer,
    Order,
    Shop,
    WritableShop,
    as_writable,
    normalize_order_id,
)
from regulars.shop.orders.sql_shop import SqlShop
from regulars.storage.database.engine import upsert
from regulars.storage.database.tables import grants
from regulars.storage.errors import one_line
from regulars.storage.home import Home

log = logging.getLogger(__name__)

CACHE_SECONDS = 30
CUSTOMERS_CACHED = 1024


class Orders:
    """Reads and changes orders, and decides who may see them.

    The live shop's version of an order takes precedence over its imported copy. While the live shop
    is down the copies are used, and each one's `as_of` says how old it is.
    """

    def __init__(self, home: Home, live: Shop | None) -> None:
        self._database = home.database
        self._stored = SqlShop(home)
        self._live = live
        self._writable = as_writable(live or self._stored)
        self.dry_run = False
        """Whether changes to the live shop are skipped, as they are in a sandbox."""
        self._cache: TTLCache[str, list[Order]] = TTLCache(CUSTOMERS_CACHED, CACHE_SECONDS)
        self._accounts: TTLCache[str, Customer | None] = TTLCache(CUSTOMERS_CACHED, CACHE_SECONDS)
        self._cache_lock = threading.Lock()

    @property
    def sees_days(self) -> int | None:
        """How many days back the live shop shows orders, or None for no limit."""
        return getattr(self._live, "sees_days", None)

    def lines_have_tags(self, order: Order) -> bool:
        """Whether this order's lines reliably carry their tags. An export leaves tags out."""
        return order.as_of is None and getattr(self._live, "lines_have_tags", True)

    def accounts(self) -> tuple[bool, bool]:
        """Return whether the shop keeps accounts, and whether they have payment methods."""
        if hasattr(self._live, "customer_account"):
            return True, getattr(self._live, "keeps_payment_methods", True)
        return self._stored.accounts()

    def account(self, customer_id: str, *, cached: bool = False) -> Customer | None:
        """Return the customer's account from the live shop, or else the home's copy."""
        live = None
        if customer_account := getattr(self._live, "customer_account", None):
            with self._cache_lock:
                is_cached = cached and customer_id in self._accounts
                live = self._accounts.get(customer_id)
            if not is_cached:
                live = customer_account(customer_id)
                with self._cache_lock:
                    self._accounts[customer_id] = live
        return (
            live if live and live.id == customer_id else self._stored.customer_account(customer_id)
        )

    def account_for_display(self, customer_id: str | None) -> Customer | None:
        """Return the account for display. It may be cached, and is None if the shop is down."""
        try:
            return self.account(customer_id, cached=True) if customer_id else None
        except Exception as error:
            log.warning("The shop did not give the customer's account: %s", one_line(error))
            return None

    def seen_by(self, caller: Caller, *, cached: bool = False) -> list[Order]:
        """Return the caller's own orders and those verified in this thread, newest first."""
        own = self._orders_of(caller.customer_id, cached) if caller.customer_id else []
        return self._with_verified(caller, own)

    def relevant_to(self, caller: Caller, mentioned: Mentioned) -> list[Order]:
        """Return the caller's orders that go in the prompt. `relevant.py` chooses among many."""
        own = []
        if customer_id := caller.customer_id:
            own = self._with_live(
                self._stored.relevant_to(customer_id, mentioned), customer_id, True
            )
        if self._live and len(own) > NEWEST_ORDERS:
            wanted = relevant_order_ids([*map(_summary, _newest_first(own))], mentioned)
            own = [order for order in own if order.id in wanted]
        return self._with_verified(caller, own)

    def find(self, caller: Caller, number: str) -> Order | None:
        """Return the order with this order or parcel number, if the caller may see it."""
        order = self.own(caller.customer_id, number) if caller.customer_id else None
        granted = filter(None, map(self.find_any, self._granted_ids(caller)))
        return order or next((order for order in granted if _has_number(order, number)), None)

    def own(self, customer_id: str, number: str) -> Order | None:
        """Return the customer's own order with this order or parcel number."""
        order = self.find_any(number)
        if order and order.customer_id == customer_id:
            return order
        return next(
            (o for o in self._orders_of(customer_id, False) if _has_number(o, number)), None
        )

    def find_any(self, number: str) -> Order | None:
        """Return the order with this number, without checking whose it is."""
        try:
            live = self._live.get_order(number) if self._live else None
        except Exception as error:
            if (copy := self._stored.get_order(number)) is None:
                raise
            _log_outage(error)
            return copy
        return live or self._stored.get_order(number)

    def copies_of(self, customer_id: str) -> list[Order]:
        """Return the customer's orders stored in the home, without asking the live shop."""
        return self._stored.list_orders(customer_id)

    def grant(self, thread_id: str, order: Order) -> None:
        """Let a thread see an order that its customer has proved is theirs."""
        with self._database.begin() as connection:
            upsert(connection, grants, {"thread_id": thread_id, "order_id": order.id})

    def has_grants(self, thread_id: str) -> bool:
        """Whether the thread has been granted any order."""
        return bool(self._granted_ids(Caller(None, thread_id)))

    def revoke(self, thread_id: str) -> None:
        """Remove all the thread's grants."""
        with self._database.begin() as connection:
            connection.execute(delete(grants).where(grants.c.thread_id == thread_id))

    def can_make(self, change: Change, target: Order | Customer) -> bool:
        """Whether the shop itself would make this change to `target`. Never for a copy."""
        if target.as_of is not None or (isinstance(target, Order) and target.at_warehouse):
            return False
        shop = self._writable
        return shop is not None and change.kind in shop.change_kinds and shop.accepts(change)

    def make(self, change: Change) -> None:
        """Have the shop make a change for which `can_make` was true."""
        if self._live and self.dry_run:
            return
        cast(WritableShop, self._writable).apply(change)

    def amend(self, change: Change) -> None:
        """Apply to the home's copy, if there is one, a change that staff made in the shop."""
        self._stored.amend(change)
        self.changed(change.customer_id)

    def copy_of(self, number: str) -> Order | None:
        return self._stored.get_order(number)

    def changed(self, customer_id: str) -> None:
        """Clear the customer's cached orders and account."""
        with self._cache_lock:
            self._cache.pop(customer_id, None)
            self._accounts.pop(customer_id, None)

    def _orders_of(self, customer_id: str, cached: bool) -> list[Order]:
        return self._with_live(self._stored.list_orders(customer_id), customer_id, cached)

    def _with_verified(self, caller: Caller, own: list[Order]) -> list[Order]:
        verified = filter(None, map(self.find_any, self._granted_ids(caller)))
        return _newest_first({order.id: order for order in (*verified, *own)}.values())

    def _with_live(self, stored: list[Order], customer_id: str, cached: bool) -> list[Order]:
        """Merge the live shop's orders over `stored`. In an outage, use `stored` if not empty."""
        try:
            live = self._from_live(self._live, customer_id, cached) if self._live else []
        except Exception as error:
            if not stored:
                raise
            _log_outage(error)
            return stored
        return list({order.id: order for order in (*stored, *live)}.values())

    def _from_live(self, shop: Shop, customer_id: str, cached: bool) -> list[Order]:
        with self._cache_lock:
            live_orders = self._cache.get(customer_id) if cached else None
        if live_orders is None:
            live_orders = [o for o in shop.list_orders(customer_id) if o.customer_id == customer_id]
            with self._cache_lock:
                self._cache[customer_id] = live_orders
        return live_orders

    def _granted_ids(self, caller: Caller) -> list[str]:
        return [r.order_id for r in self._database.rows_by(grants.c.thread_id, caller.thread_id)]


def latest_shipped(orders: list[Order]) -> Order | None:
    """Return the first order in transit, or else the first with a parcel. Pass newest first."""
    on_its_way = (order for order in orders if order.status == "shipped")
    return next(on_its_way, next((order for order in orders if order.shipments), None))


def _summary(order: Order) -> OrderSummary:
    names = " ".join(item.name for item in order.items)
    return OrderSummary(order.id, normalize_order_id(order.id), order.status, names)


def _newest_first(orders: Iterable[Order]) -> list[Order]:
    return sorted(orders, key=lambda o: o.placed_at.timestamp() if o.placed_at else 0, reverse=True)


def _has_number(order: Order, number: str) -> bool:
    return normalize_order_id(number) in map(
        normalize_order_id, (order.id, *(s.number for s in order.shipments))
    )


def _log_outage(error: Exception) -> None:
    log.warning("The live shop failed, so imported copies serve: %s", one_line(error))
