"""Forgetting with time: expiry by kind, decay, renewal by use, and the cap. Pure functions."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from regulars.memory.records import Episode, Fact, Lasting, Record, SavedTurn, Searchable, Thought
from regulars.memory.settings import MemorySettings
from regulars.memory.store.snapshot import Snapshot

HALF_LIFE_DAYS = 90
TURN_IMPORTANCE = 0.05
RENEWAL = timedelta(days=1)


@dataclass(frozen=True)
class Removal:
    record: Searchable
    reason: str


def is_protected(record: Searchable) -> bool:
    """Whether it never expires: health and safety, a standing wish or an open matter."""
    if isinstance(record, Fact):
        return record.pinned
    return isinstance(record, Episode) and record.open


def expiry(record: Searchable, settings: MemorySettings) -> datetime | None:
    if is_protected(record):
        return None
    if isinstance(record, Episode | Thought):
        days = settings.episode_days if isinstance(record, Episode) else settings.thought_days
        return (record.used_at or record.at) + timedelta(days=days)
    return record.expires_at


def unexpired(snapshot: Snapshot, now: datetime, settings: MemorySettings) -> list[Searchable]:
    ends = ((record, expiry(record, settings)) for record in snapshot.searchable)
    return [record for record, end in ends if end is None or end > now]


def current(snapshot: Snapshot, now: datetime, settings: MemorySettings) -> list[Searchable]:
    """The records that have neither expired nor ended."""
    kept = unexpired(snapshot, now, settings)
    return [record for record in kept if not (isinstance(record, Fact) and record.ended)]


def strength(record: Searchable, now: datetime) -> float:
    """Importance, halved for each spell without use. Use makes the spell longer."""
    if isinstance(record, SavedTurn):
        importance, last, uses = TURN_IMPORTANCE, record.at, 0
    else:
        importance, last, uses = record.importance, record.used_at or record.at, record.uses
    idle_days = max((now - last) / timedelta(days=1), 0)
    half_life = HALF_LIFE_DAYS * (1 + math.log1p(uses))
    return float(importance * 0.5 ** (idle_days / half_life))


def renewed(used: Iterable[Record | None], now: datetime) -> list[Record]:
    """The used records with this use counted: once a day, so that a conversation is one write."""
    return [
        record.model_copy(update={"used_at": now, "uses": record.uses + 1})
        for record in used
        if isinstance(record, Lasting) and now - (record.used_at or record.at) >= RENEWAL
    ]


def removals(snapshot: Snapshot, now: datetime, settings: MemorySettings) -> list[Removal]:
    kept = unexpired(snapshot, now, settings)
    alive = {record.id for record in kept}
    expired = [
        Removal(record, "expired") for record in snapshot.searchable if record.id not in alive
    ]
    weakest_first = sorted(
        (r for r in kept if not is_protected(r) and getattr(r, "reflected", True)),
        key=lambda record: strength(record, now),
    )
    excess = max(len(kept) - settings.most_memories, 0)
    return expired + [Removal(record, "over the cap") for record in weakest_first[:excess]]
