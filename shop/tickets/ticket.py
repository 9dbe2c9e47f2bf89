"""A ticket, and which of the open ones a new note belongs to. No storage."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from regulars.storage.ids import GUEST
from regulars.text.words import terms

Category = Literal["complaint", "request", "question"]
HandOff = Literal["waiting", "answered", "missed"]
LastWriter = Literal["customer", "staff", "staff_asked"]

FIRST_NUMBER = 1000
SAME_WORDS = 0.6
PHOTO_NOTE = "They sent a photo · 顾客发来了照片"


@dataclass(frozen=True)
class Ticket:
    """One matter for staff.

    `waiting_since` is when the customer's oldest message that staff have not answered came.
    `replies` are staff's, each after its date. Nothing joins a ticket that `is_one_request`, lest
    it be closed with another matter. It began in `thread_id`, and follows its customer to where
    staff last `reached` them. `remarks` are for staff alone, each with its `at`, `by` and `text`.
    `faq` is the question and answer that a model has drawn from it, for staff to approve.
    """

    number: int
    owner: str
    thread_id: str
    order_id: str | None
    category: str
    status: str
    opened_at: datetime
    hand_off: HandOff | None
    waiting_since: datetime | None
    unsent: str | None
    notes: list[str]
    replies: list[str] = field(default_factory=list)
    closed_on: str | None = None
    is_one_request: bool = False
    reached_in: str | None = None
    assignee: str | None = None
    spoke_last: LastWriter | None = None
    remarks: list[dict[str, str]] = field(default_factory=list)
    has_faq: bool = False
    faq: dict[str, str] | None = None

    @property
    def customer_id(self) -> str | None:
        """None for a guest, and once the customer has been erased."""
        return None if self.owner.startswith(GUEST) else self.owner or None

    @property
    def current_thread(self) -> str:
        return self.reached_in or self.thread_id

    @property
    def id(self) -> str:
        return ticket_id(self.number)

    @property
    def holds_thread(self) -> bool:
        return self.hand_off in ("waiting", "answered")


def ticket_id(number: int) -> str:
    return f"T{FIRST_NUMBER + number}"


def same_matter(
    open_: list[Ticket], thread_id: str, category: Category, note: str, order_id: str | None
) -> Ticket | None:
    """The ticket on the same order; or else from this thread, or in much the same words.

    Two requests on an order are two matters, so that closing one does not lose the other.
    """
    about = re.sub(rf"{re.escape(order_id or '')}|\border\b|订单", " ", note) if order_id else note
    for ticket in reversed(open_):
        if order_id and ticket.order_id == order_id:
            are_requests = category == ticket.category == "request"
            if not are_requests or any(old == note or _alike(about, old) for old in ticket.notes):
                return ticket
    fitting = [ticket for ticket in reversed(open_) if not (order_id and ticket.order_id)]
    here = (ticket for ticket in fitting if ticket.thread_id == thread_id)
    alike = (ticket for ticket in fitting if any(_alike(note, old) for old in ticket.notes))
    return next(here, None) or (None if note == PHOTO_NOTE else next(alike, None))


def _alike(one: str, other: str) -> bool:
    ours, theirs = set(terms(one)), set(terms(other))
    return one == other or len(ours & theirs) >= max(SAME_WORDS * min(len(ours), len(theirs)), 2)
