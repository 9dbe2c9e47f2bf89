"""The staff's directory of customers: those who have chatted, and those who have only bought."""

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
from regulars.text.words import letters_of, normalize_text

_CONTACTS = ("name", "email", "phone")
_PHONE_QUERY = re.compile(r"[\d\s()+.-]+")
_SHORTEST_PHONE = 4


@dataclass(frozen=True)
class CustomerEntry:
    """One row of the directory."""

    id: str
    contacts: dict[str, str]
    """Their "name", "email" and "phone", where known."""
    orders: int
    """How many of their orders the home has."""
    seen_at: datetime | None
    """When they last chatted or ordered."""


class CustomerDirectory:
    """Lists and searches customers across threads, memory, tickets and orders."""

    def __init__(self, home: Home, memory: MemoryReader, orders: Orders) -> None:
        self._home = home
        self._memory = memory
        self._orders = orders
        # A cache, by customer: their memory's revision, and the contact details in it.
        self._remembered: dict[str, tuple[str, dict[str, str]]] = {}
        self._lock = threading.Lock()

    def has(self, customer_id: str) -> bool:
        """Whether the home or the live shop knows a customer with this id."""
        home = self._home
        return not customer_id.startswith(GUEST) and bool(
            home.threads.has_records_of(customer_id)
            or home.revisions.current(customer_id)
            or self._orders.seen_by(Caller(customer_id, ""), cached=True)
            or self._orders.account_for_display(customer_id)
        )

    def similar_ids(self, name: str) -> list[str]:
        """Return the ids that differ from `name` only in letter case or surrounding spaces."""
        return [
            customer_id
            for customer_id in self._last_seen()
            if normalize_text(customer_id).strip() == normalize_text(name).strip()
        ]

    def page(self, words: str, skip: int, most: int) -> list[CustomerEntry]:
        """Return a page of customers, most recently seen first.

        If `words` is not empty, it must match their id, name, email, phone or an order's number.
        """
        seen, wanted = self._last_seen(), normalize_text(words).strip()
        ids = sorted(seen)
        timestamps = {customer_id: at.timestamp() if at else 0 for customer_id, at in seen.items()}
        ids.sort(key=lambda customer_id: timestamps[customer_id], reverse=True)
        if wanted:
            matches = self._search_orders(wanted) | self._search_memory(wanted)
            ids = [
                customer_id
                for customer_id in ids
                if customer_id in matches or wanted in normalize_text(customer_id)
            ]
            ids += sorted(matches - seen.keys())  # a live shop's buyer who has never written
        return [
            self.entry(customer_id, seen.get(customer_id))
            for customer_id in ids[skip : skip + most]
        ]

    def with_contact(self, words: str) -> set[str]:
        """Return the ids of the customers whose name, email or phone matches `words`."""
        wanted = normalize_text(words).strip()
        buyers = self._orders_with(wanted, by_number=False).values()
        return set(filter(None, buyers)) | self._search_memory(wanted)

    def orders_without_customer(self, words: str, most: int) -> list[Order]:
        """Return the imported orders that match `words` and have no customer id."""
        matches = self._orders_with(normalize_text(words).strip(), orders.c.customer_id.is_(None))
        return [*filter(None, map(self._orders.copy_of, [*matches][:most]))]

    def entry(self, customer_id: str, seen_at: datetime | None = None) -> CustomerEntry:
        """Build a customer's row. Details in memory override those of their newest order."""
        contacts: dict[str, str] = {}
        bought = self._orders.copies_of(customer_id)
        for order in sorted(bought, key=lambda o: o.placed_at.timestamp() if o.placed_at else 0):
            details = zip(_CONTACTS, (order.buyer_name, order.email, order.phone), strict=True)
            contacts |= {name: value for name, value in details if value}
        return CustomerEntry(
            customer_id, contacts | self._contacts_in_memory(customer_id), len(bought), seen_at
        )

    def _last_seen(self) -> dict[str, datetime | None]:
        """Return every customer in the home, with when they last chatted or ordered, if known."""
        seen: dict[str, datetime | None] = dict.fromkeys(self._home.revisions.owners())
        with self._home.database.connect() as connection:
            for column in (customers.c.id, tickets.c.owner):
                seen |= dict.fromkeys(connection.scalars(select(column).distinct()))
            for table, when in ((orders, orders.c.placed_at), (threads, threads.c.active_at)):
                latest = select(table.c.customer_id, func.max(when)).group_by(table.c.customer_id)
                for customer_id, at in connection.execute(latest):
                    seen[customer_id] = max(filter(None, (at, seen.get(customer_id))), default=None)
        return {
            customer_id: at
            for customer_id, at in seen.items()
            if customer_id and not customer_id.startswith(GUEST)
        }

    def _orders_with(
        self, wanted: str, *conditions: ColumnElement[bool], by_number: bool = True
    ) -> dict[str, str | None]:
        """Return the stored orders that match the search, as a map from order id to customer id."""
        c = orders.c
        name = c.details["buyer_name"].as_string()
        query = select(c.id, c.customer_id, c.number, name, c.email, c.phone).where(*conditions)
        with self._home.database.connect() as connection:
            return {
                order_id: customer_id
                for order_id, customer_id, number, *contacts in connection.execute(query)
                if (by_number and normalize_order_id(wanted) in number)
                or any(_contact_matches(one, wanted) for one in contacts if one)
            }

    def _search_orders(self, wanted: str) -> set[str]:
        """Return the customers with a matching order. A number may be looked up live."""
        customer_ids = set(self._orders_with(wanted).values())
        if " " not in wanted and re.search(r"\d{3}", wanted) and not customer_ids:
            order = self._orders.find_any(wanted)
            customer_ids.add(order.customer_id if order else None)
        return set(filter(None, customer_ids))

    def _search_memory(self, wanted: str) -> set[str]:
        """Return the customers whose remembered contact details match.

        Memory is encrypted, so SQL cannot search it. Each customer's is decrypted once and cached
        until it changes.
        """
        with self._lock:
            before, self._remembered = self._remembered, {}
            for customer_id, stamp in self._home.revisions.all().items():
                if not customer_id.startswith(GUEST):
                    is_current = customer_id in before and before[customer_id][0] == stamp
                    self._remembered[customer_id] = (
                        before[customer_id]
                        if is_current
                        else (stamp, self._contacts_in_memory(customer_id))
                    )
            return {
                customer_id
                for customer_id, (_, contacts) in self._remembered.items()
                if any(_contact_matches(value, wanted) for value in contacts.values())
            }

    def _contacts_in_memory(self, customer_id: str) -> dict[str, str]:
        facts = self._memory.snapshot(customer_id).holding
        own = (fact for fact in facts if fact.subject == SELF and not fact.negated)
        return {fact.attribute: fact.value for fact in own if fact.attribute in _CONTACTS}


def _contact_matches(contact: str, wanted: str) -> bool:
    """Whether a contact detail matches a search.

    A phone is compared by its digits, with or without the country code. Accents may be left out.
    """
    if _PHONE_QUERY.fullmatch(wanted):
        stored_digits, typed_digits = (re.sub(r"\D", "", text) for text in (contact, wanted))
        adds_country_code = len(stored_digits) >= 2 * _SHORTEST_PHONE and typed_digits.endswith(
            stored_digits.lstrip("0")
        )
        return len(typed_digits) >= _SHORTEST_PHONE and (
            typed_digits.lstrip("0") in stored_digits or adds_country_code
        )
    spellings = normalize_text(contact)
    if not spellings.isascii():
        spellings = " ".join([spellings, *map(letters_of, spellings.split())])
    return all(word in spellings for word in wanted.split())
