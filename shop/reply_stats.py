"""Statistics on the agent's replies: a row for each reply, and totals by day."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any, Literal, NamedTuple
from uuid import uuid4

from sqlalchemy import ColumnElement, Connection, case, func, select, update

from regulars.storage.database.engine import upsert
from regulars.storage.database.tables import replies
from regulars.storage.home import Home
from regulars.storage.ids import DRAFT_THREAD

ReplyKind = Literal["answers", "asks", "greets"]
"""What a reply does. "asks" means that it needs a yes or a detail before anything is done."""
ConversationOutcome = Literal["resolved", "unanswered", "with_staff", "abandoned"]

FAILURES_READ = 300

_FAILED = replies.c.unanswered | replies.c.helpful.is_(False)
_IS_A_DRAFT = replies.c.thread_id.startswith(DRAFT_THREAD)


@dataclass(frozen=True)
class DayStats:
    """The totals for one day."""

    day: date
    replies: int = 0
    with_memory: int = 0
    """How many replies used recalled memory."""
    rated: int = 0
    """How many replies got a thumbs up or down."""
    helpful: int = 0
    """How many replies got a thumbs up."""
    tokens: int = 0
    held_back: int = 0
    """How many replies had a sentence that failed its check."""
    unchecked: int = 0
    """How many were checked by code alone, because the model gave no verdict."""
    endings: Counter[ConversationOutcome] = field(default_factory=Counter)
    """The outcomes of the conversations that began on this day."""

    @property
    def conversations(self) -> int:
        return self.endings.total()


class FailedReply(NamedTuple):
    """A reply that could not answer the question, failed its check, or got a thumbs down."""

    id: str
    owner: str
    thread_id: str
    thumbs_down: bool
    held_back: bool


class ReplyStats:
    """Records replies and their ratings, and reports on them."""

    def __init__(self, home: Home) -> None:
        self._home = home

    @contextmanager
    def recording(self, **row: object) -> Iterator[Connection]:
        """Add a reply's row, and yield the transaction so that other writes can share it."""
        now = self._home.clock()
        with self._home.database.begin(synced=False) as connection:
            upsert(connection, replies, row | {"day": str(now.date()), "at": now})
            yield connection

    def rate(self, owner: str, reply_id: str, helpful: bool) -> bool:
        """Record a thumbs up or down. Return False if the owner has no such reply."""
        update_reply = update(replies).where(replies.c.id == reply_id, replies.c.owner == owner)
        with self._home.database.begin() as connection:
            return bool(connection.execute(update_reply.values(helpful=helpful)).rowcount)

    def ratings(self, owner: str) -> dict[str, bool]:
        """Return whether each of the owner's rated replies was helpful, by reply id."""
        rated = (replies.c.owner == owner) & replies.c.helpful.is_not(None)
        with self._home.database.connect() as connection:
            rows = connection.execute(select(replies.c.id, replies.c.helpful).where(rated))
            return {row.id: row.helpful for row in rows}

    def days(self, count: int) -> list[DayStats]:
        """Return the totals for the last `count` days, oldest first."""
        today, c = self._home.clock().date(), replies.c
        dates = [today - timedelta(days=back) for back in reversed(range(count))]
        query = select(
            c.day,
            func.count(),
            func.count(_when(c.recalled, 1)),
            func.count(c.helpful),
            func.count(_when(c.helpful, 1)),
            func.sum(c.tokens),
            func.count(_when(c.held_back, 1)),
            func.count(_when(c.unchecked, 1)),
        )
        with self._home.database.connect() as connection:
            rows = connection.execute(query.where(c.day >= str(dates[0])).group_by(c.day))
            totals: dict[str, Any] = {row[0]: row[1:] for row in rows}
            endings = _outcomes_by_day(connection, dates[0])
        days = [DayStats(day, *totals.get(str(day), ())) for day in dates]
        for day in days:
            day.endings.update(endings[str(day.day)])
        return days

    def failures(self) -> list[FailedReply]:
        """Return the latest failed replies that staff have not resolved. Drafts do not count."""
        c = replies.c
        query = select(c.id, c.owner, c.thread_id, c.helpful.is_(False), c.held_back)
        query = query.where(_FAILED | c.held_back, ~c.seen_to, c.owner != "", ~_IS_A_DRAFT)
        query = query.order_by(c.day.desc(), c.at.desc()).limit(FAILURES_READ)
        with self._home.database.connect() as connection:
            return [FailedReply(*row) for row in connection.execute(query)]

    def mark_resolved(self, reply_ids: Collection[str]) -> None:
        """Take these replies off the list of failures, without changing the totals."""
        these = update(replies).where(replies.c.id.in_(reply_ids))
        with self._home.database.begin() as connection:
            connection.execute(these.values(seen_to=True))

    def erase(self, owner: str) -> None:
        """Anonymize the customer's rows. They still count, and each thread gets a random new id."""
        is_owned = replies.c.owner == owner
        with self._home.database.begin() as connection:
            thread_ids = select(replies.c.thread_id).where(is_owned).distinct()
            for thread in connection.scalars(thread_ids).all():
                prefix = DRAFT_THREAD if thread.startswith(DRAFT_THREAD) else ""
                name = prefix + uuid4().hex
                update_thread = update(replies).where(is_owned, replies.c.thread_id == thread)
                connection.execute(update_thread.values(owner="", thread_id=name))


def _outcomes_by_day(connection: Connection, since: date) -> dict[str, list[ConversationOutcome]]:
    """Return each conversation's outcome, by the day of its first reply. Drafts do not count."""
    c = replies.c
    answers = func.coalesce(c.kind, "answers") == "answers"
    query = select(
        func.min(c.day).label("day"),
        func.count(_when(c.needed_staff, 1)).label("with_staff"),
        func.count(_when(_FAILED, 1)).label("failures"),
        func.count(_when(answers, 1)).label("answers"),
        func.max(_when(answers, c.at)).label("answered_at"),
        func.max(_when(c.kind == "asks", c.at)).label("asked_at"),
    ).where(c.day >= str(since), ~_IS_A_DRAFT)
    endings = defaultdict(list)
    for row in connection.execute(query.group_by(c.thread_id)):
        endings[row.day].append(_outcome(row))
    return endings


def _outcome(thread: Any) -> ConversationOutcome:
    if thread.with_staff:
        return "with_staff"
    if thread.failures:
        return "unanswered"
    is_left_open = thread.asked_at and (
        thread.answered_at is None or thread.asked_at > thread.answered_at
    )
    return "abandoned" if is_left_open or not thread.answers else "resolved"


def _when(condition: ColumnElement[bool], value: object) -> ColumnElement[Any]:
    """Return SQL for `value` where the condition holds and NULL elsewhere, for an aggregate."""
    return case((condition, value))
