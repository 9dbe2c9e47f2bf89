"""The tickets as staff list them: filtered, searched and paged."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, islice
from typing import Literal, get_args

from sqlalchemy import ColumnElement, case, func, select, true

from regulars.shop.tickets.store import Tickets
from regulars.shop.tickets.ticket import Category, Ticket
from regulars.storage.database.engine import Database
from regulars.storage.database.tables import tickets
from regulars.text.words import normalize_text

View = Literal["open", "to_answer", "mine", "unassigned", "closed", "all"]

READ_AT_ONCE = 500
WORDS_OF_A_NAME = 5
"""How many of a search's words are looked up among the customers."""


@dataclass(frozen=True)
class InboxFilter:
    """Which tickets to list."""

    view: View = "open"
    category: Category | None = None
    words: str = ""
    """Search text. Each word must be in the ticket, or in its customer's name or contacts."""
    me: str = ""
    """The member of staff whose tickets the view "mine" shows."""


class Inbox:
    """Lists and counts tickets for the staff console.

    `customers_with` gives the ids of the customers whose name, email or phone matches some words.
    """

    def __init__(
        self, database: Database, queue: Tickets, customers_with: Callable[[str], set[str]]
    ) -> None:
        self._customers_with = customers_with
        self._database = database
        self._queue = queue

    def page(self, wanted: InboxFilter, skip: int, most: int) -> list[Ticket]:
        """Return a page of tickets: by urgency in views of open ones, or else newest first."""
        if not wanted.words.strip():
            return self._read(wanted, skip, most)
        return [*islice(self._search(wanted), skip, skip + most)]

    def counts(self, me: str) -> dict[View, int]:
        views = get_args(View)
        query = select(*(func.count(case((_in_view(view, me), 1))) for view in views))
        with self._database.connect() as connection:
            return dict(zip(views, connection.execute(query).one(), strict=True))

    def _search(self, wanted: InboxFilter) -> Iterator[Ticket]:
        """Yield the tickets that match. Their text is encrypted, so it is read in batches."""
        query = normalize_text(wanted.words).strip()
        words = query.split()
        # The whole query is tried too, since a phone number has spaces.
        customers = {part: self._customers_with(part) for part in {query, *words[:WORDS_OF_A_NAME]}}
        for skip in count(0, READ_AT_ONCE):
            batch = self._read(wanted, skip, READ_AT_ONCE)
            for ticket in batch:
                text = _text_of(ticket)
                missing = [word for word in words if word.lstrip("#") not in text]
                if ticket.owner in customers[query] or all(
                    ticket.owner in customers.get(word, ()) for word in missing
                ):
                    yield ticket
            if len(batch) < READ_AT_ONCE:
                return

    def _read(self, wanted: InboxFilter, skip: int, most: int) -> list[Ticket]:
        c = tickets.c
        query = select(tickets).where(_in_view(wanted.view, wanted.me))
        if wanted.category:
            query = query.where(c.category == wanted.category)
        if wanted.view in ("closed", "all"):
            query = query.order_by(c.number.desc())
        else:
            is_waiting = c.waiting_since.is_not(None) & c.hand_off.in_(("waiting", "answered"))
            query = query.order_by(case((is_waiting, 0), (_awaits_staff(), 1), else_=2), c.number)
        return self._queue.matching(query.offset(skip).limit(most))


def _awaits_staff() -> ColumnElement[bool]:
    return func.coalesce(tickets.c.spoke_last, "customer") == "customer"


def _in_view(view: View, me: str) -> ColumnElement[bool]:
    is_open = tickets.c.status == "open"
    return {
        "open": is_open,
        "to_answer": is_open & _awaits_staff(),
        "mine": is_open & (tickets.c.assignee == me),
        "unassigned": is_open & tickets.c.assignee.is_(None),
        "closed": ~is_open,
        "all": true(),
    }[view]


def _text_of(ticket: Ticket) -> str:
    names = (ticket.id, ticket.customer_id, ticket.order_id, ticket.assignee)
    remarks = (remark["text"] for remark in ticket.remarks)
    return normalize_text(
        "\n".join([*filter(None, names), *ticket.notes, *ticket.replies, *remarks])
    )
