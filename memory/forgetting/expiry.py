"""Forgetting over time: expiry, decay, renewal by use, and the cap on memories. Pure functions."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from regulars.memory.records import Episode, Fact, Lasting, Record, SavedTurn, Searchable, Thought
from regulars.memory.settings import MemorySettings
from regulars.memory.store.snapshot import Snapshot

HALF_LIFE_DAYS = 90
TURN_IMPORTANCE = 0.05
RENEWAL_INTERVAL = timedelta(days=1)
"""A record's use is counted at most this often."""


@dataclass(frozen=True)
class Removal:
    """A record that tidying deletes, with the reason to show, such as "expired"."""

    record: Searchable
    reason: str


def is_protected(record: Searchable) -> bool:
    """Whether the record never expires: a pinned fact, or the episode of an open issue."""
    if isinstance(record, Fact):
        return record.pinned
    return isinstance(record, Episode) and record.open


def expiry(record: Searchable, settings: MemorySettings) -> datetime | None:
    """Return when the record expires, or None if it never does."""
    if is_protected(record):
        return None
    if isinstance(record, Episode | Thought):
        days = settings.episode_days if isinstance(record, Episode) else settings.thought_days
        return (record.used_at or record.at) + timedelta(days=days)
    return record.expires_at


def unexpired(snapshot: Snapshot, now: datetime, settings: MemorySettings) -> list[Searchable]:
    """Return the records that have not expired, including facts that have ended."""
    ends = ((record, expiry(record, settings)) for record in snapshot.searchable)
    return [record for record, end in ends if end is None or end > now]


def live_records(snapshot: Snapshot, now: datetime, settings: MemorySettings) -> list[Searchable]:
    """Return the records that have neither expired nor ended."""
    kept = unexpired(snapshot, now, settings)
    return [record for record in kept if not (isinstance(record, Fact) and record.ended)]


def strength(record: Searchable, now: datetime) -> float:
    """Return the record's importance, decayed by the time since its last use.

    It halves every `HALF_LIFE_DAYS`, and more slowly the more often the record has been used.
    """
    if isinstance(record, SavedTurn):
        importance, last_used, uses = TURN_IMPORTANCE, record.at, 0
    else:
        importance, last_used, uses = record.importance, record.used_at or record.at, record.uses
    idle_days = max((now - last_used) / timedelta(days=1), 0)
    half_life = HALF_LIFE_DAYS * (1 + math.log1p(uses))
    return float(importance * 0.5 ** (idle_days / half_life))


def renewed(used: Iterable[Record | None], now: datetime) -> list[Record]:
    """Return copies of the `used` records with this use counted.

    Records that were counted in the last day are left out, so a conversation costs one write.
    """
    return [
        record.model_copy(update={"used_at": now, "uses": record.uses + 1})
        for record in used
        if isinstance(record, Lasting) and now - (record.used_at or record.at) >= RENEWAL_INTERVAL
    ]


def removals(snapshot: Snapshot, now: datetime, settings: MemorySettings) -> list[Removal]:
    """Return the records to delete: the expired, then the weakest of those over the cap.

    Protected records and turns that await reflection are never removed to meet the cap.
    """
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
