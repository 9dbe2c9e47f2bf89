"""Every customer, once: those who have chatted, and those who have only bought."""

import re
import threading
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, func, select

from regulars.memory.records import SELF
from regulars.memory.service.reader import MemoryReader
from regulars.shop.caller import Caller
from regulars.shop.orders.access import Orders
from regulars.shop.orders.shop import Order, normalize_order_id
from regulars.storage.database.tables import customers, orders, threads, tickets
from regulars.storage.home import Home
from regulars.storage.ids import GUEST
from regulars.text.words import normalize_text

_CONTACTS = ("name", "email", "phone")
_A_PHONE = re.compile(r"[\d\s()+.-]+")
_SHORTEST_PHONE = 4


@dataclass(frozen=True)
class CustomerEntry:
    """`contacts` are by name: their `name`, `email` and `phone`, where those are known."""

    id: str
    contacts: dict[str, str]
    orders: int
    seen_at: datetime | None


class CustomerDirectory:
    def __init__(self, home: Home, memory: MemoryReader, orders: Orders) -> None:
        self._home = home
        self._memory = memory
        self._orders = orders
        self._told: dict[str, tuple[str, dict[str, str]]] = {}
        self._reading = threading.Lock()

    def has(self, customer_id: str) -> bool:
        home = self._home
        return not customer_id.startswith(GUEST) and bool(
            home.threads.has_served(customer_id)
            or home.revisions.current(customer_id)
            or self._orders.seen_by(Caller(customer_id, ""), cached=True)
            or self._orders.known_account(customer_id)
        )

    def spelt_like(self, name: str) -> list[str]:
        """The ids that differ from `name` only in letter case or spacing."""
        return [
            one
            for one in self._last_seen()
            if normalize_text(one).strip() == normalize_text(name).strip()
        ]

    def page(self, words: str, skip: int, most: int) -> list[CustomerEntry]:
        """Those whose id, name, email, phone or order number has `words`, the latest first."""
        seen, wanted = self._last_seen(), normalize_text(words).strip()
        ids = sorted(seen)
        ids.sort(key=lambda one: at.timestamp() if (at := seen[one]) else 0, reverse=True)
        if wanted:
            found = self._by_their_orders(wanted) | self._by_what_they_told(wanted)
            ids = [one for one in ids if one in found or wanted in normalize_text(one)]
            ids += sorted(found - seen.keys())  # a live shop's buyer who has never written
        return [self.entry(one, seen.get(one)) for one in ids[skip : skip + most]]

    def nobodys_orders(self, words: str, most: int) -> list[Order]:
        """The orders that have `words`, and whose export gave their buyer no id."""
        found = self._orders_with(normalize_text(words).strip(), orders.c.customer_id.is_(None))
        return [*filter(None, map(self._orders.copy_of, [*found][:most]))]

    def entry(self, customer_id: str, seen_at: datetime | None = None) -> CustomerEntry:
        contacts: dict[str, str] = {}
        bought = self._orders.copies_of(customer_id)
        for order in sorted(bought, key=lambda o: o.placed_at.timestamp() if o.placed_at else 0):
            known = zip(_CONTACTS, (order.buyer_name, order.email, order.phone), strict=True)
            contacts |= {name: value for name, value in known if value}
        return CustomerEntry(
            customer_id, contacts | self._contacts(customer_id), len(bought), seen_at
        )

    def _last_seen(self) -> dict[str, datetime | None]:
        seen: dict[str, datetime | None] = dict.fromkeys(self._home.revisions.owners())
        with self._home.database.connect() as connection:
            for column in (customers.c.id, tickets.c.owner):
                seen |= dict.fromkeys(connection.scalars(select(column).distinct()))
            for table, when in ((orders, orders.c.placed_at), (threads, threads.c.active_at)):
                latest = select(table.c.customer_id, func.max(when)).group_by(table.c.customer_id)
                for one, at in connection.execute(latest):
                    seen[one] = max(filter(None, (at, seen.get(one))), default=None)
        return {one: at for one, at in seen.items() if one and not one.startswith(GUEST)}

    def _orders_with(self, wanted: str, *conditions: ColumnElement[bool]) -> dict[str, str | None]:
        """The orders that have these words, each with its customer."""
        c = orders.c
        name = c.details["buyer_name"].as_string()
        query = select(c.id, c.customer_id, c.number, name, c.email, c.phone).where(*conditions)
        with self._home.database.connect() as connection:
            return {
                order_id: customer_id
                for order_id, customer_id, number, *contacts in connection.execute(query)
                if normalize_order_id(wanted) in number
                or any(_has(one, wanted) for one in contacts if one)
            }

    def _by_their_orders(self, wanted: str) -> set[str]:
        found = set(self._orders_with(wanted).values())
        if " " not in wanted and re.search(r"\d{3}", wanted) and not found:
            order = self._orders.anybodys(wanted)
            found.add(order.customer_id if order else None)
        return set(filter(None, found))

    def _by_what_they_told(self, wanted: str) -> set[str]:
        """Memory is encrypted, so each customer's is read, and then again only once it changes."""
        with self._reading:
            before, self._told = self._told, {}
            for one, stamp in self._home.revisions.all().items():
                if not one.startswith(GUEST):
                    is_current = one in before and before[one][0] == stamp
                    self._told[one] = before[one] if is_current else (stamp, self._contacts(one))
            return {
                one
                for one, (_, contacts) in self._told.items()
                if any(_has(value, wanted) for value in contacts.values())
            }

    def _contacts(self, customer_id: str) -> dict[str, str]:
        facts = self._memory.snapshot(customer_id).holding
        own = (fact for fact in facts if fact.subject == SELF and not fact.negated)
        return {fact.attribute: fact.value for fact in own if fact.attribute in _CONTACTS}


def _has(contact: str, wanted: str) -> bool:
    """A phone is compared by its digits, with or without its country's."""
    if _A_PHONE.fullmatch(wanted):
        ours, theirs = (re.sub(r"\D", "", text) for text in (contact, wanted))
        is_longer = len(ours) >= 2 * _SHORTEST_PHONE and theirs.endswith(ours.lstrip("0"))
        return len(theirs) >= _SHORTEST_PHONE and (theirs.lstrip("0") in ours or is_longer)
    return all(word in normalize_text(contact) for word in wanted.split())
