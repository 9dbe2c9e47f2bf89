"""`Snapshot`, one customer's records at one revision, and `Edit`, changes to them. No storage."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from regulars.memory.records import (
    Consent,
    Episode,
    Fact,
    Forgetting,
    Record,
    SavedTurn,
    Searchable,
    Thought,
    fingerprint,
)
from regulars.memory.retrieval.search_table import SearchTable
from regulars.memory.wordlists.statements import names_in
from regulars.storage.work.jobs import Job

R = TypeVar("R", bound=Record)

MOST_SKEW = timedelta(days=1)
"""The largest difference between two machines' clocks that is corrected for."""
_NOT_ASKED = Consent()


class Outdated(NamedTuple):
    """A `record`, its `shown` form with outdated clauses cut, and the facts that replace them."""

    record: Record
    shown: Record
    successors: list[Fact]


@dataclass(frozen=True)
class FactViews:
    """Values derived from a customer's facts, which are cached until any fact changes."""

    names: dict[str, str]
    """The subject that each known proper name stands for, such as {"milo": "cat"}."""
    changed: list[Fact]
    """The facts that have earlier or retracted values."""
    dated: list[Fact]
    """The facts that have a first or a last day."""
    outdated: dict[str, Outdated] = field(default_factory=dict)
    """A cache of each record's `Outdated` view, by record id."""
    provisional: dict[tuple[str, str], list[Fact]] = field(default_factory=dict)
    """A cache of the facts that the rules find in turns that await the model, by turn id and text.
    """


class Snapshot:
    """One customer's records at one revision. It is immutable: `after` makes the next snapshot.

    The search table is the exception. It is shared with the next snapshot, and updated in place.
    Each list of one kind of record is sorted oldest first.
    """

    def __init__(
        self, revision: str, records: Mapping[str, Record], table: SearchTable | None = None
    ) -> None:
        self.revision = revision
        self.records = records
        self.table = table or SearchTable()
        self._sorted: dict[type, list[Any]] = {}
        self._transcripts: dict[str, list[SavedTurn]] = {}
        self._fact_views: FactViews | None = None

    @property
    def facts(self) -> list[Fact]:
        return self._sorted_records(Fact, "at", "value", "id")

    @property
    def holding(self) -> list[Fact]:
        """The facts that are in force: neither ended nor only planned."""
        return [fact for fact in self.facts if fact.is_in_force]

    @property
    def turns(self) -> list[SavedTurn]:
        return self._sorted_records(SavedTurn, "position")

    @property
    def episodes(self) -> list[Episode]:
        return self._sorted_records(Episode, "at")

    @property
    def thoughts(self) -> list[Thought]:
        return self._sorted_records(Thought, "at")

    @cached_property
    def searchable(self) -> list[Searchable]:
        return [*self.facts, *self.thoughts, *self.episodes, *self.turns]

    @cached_property
    def unreflected(self) -> list[SavedTurn]:
        """The turns that reflection has not read yet."""
        return [turn for turn in self.turns if not turn.reflected]

    @property
    def fact_views(self) -> FactViews:
        if self._fact_views is None:
            changed = [fact for fact in self.facts if fact.history or fact.retracted]
            dated = [fact for fact in self.facts if fact.valid_from or fact.valid_until]
            self._fact_views = FactViews(names_in(self.facts), changed, dated)
        return self._fact_views

    @property
    def consent(self) -> Consent:
        found = self.records.get("consent")
        return found if isinstance(found, Consent) else _NOT_ASKED

    @property
    def forgetting(self) -> Forgetting | None:
        """The marker of the last forgetting or masking, if there has been one."""
        found = self.records.get("forgetting")
        return found if isinstance(found, Forgetting) else None

    def not_before_the_last(self, now: datetime) -> datetime:
        """Return the time for a new record: `now`, or just after the newest turn or fact if later.

        This keeps records in order when one machine's clock is behind another's.
        """
        times = (record.at for record in (*self.turns[-1:], *self.facts[-1:]))
        last = max((at for at in times if now < at < now + MOST_SKEW), default=None)
        if last is None:
            return now
        return (last + timedelta(microseconds=1)).astimezone(now.tzinfo)

    def without_private_turns(self) -> "Snapshot":
        private = dict.fromkeys(turn.id for turn in self.turns if turn.private)
        return self.after(private, self.revision) if private else self

    def after(self, changes: Mapping[str, Record | None], revision: str) -> "Snapshot":
        """Return the snapshot with `changes` applied. A change of None deletes its record."""
        records = dict(self.records)
        changed_kinds: set[type] = set()
        for key, record in changes.items():
            changed_kinds |= {type(record), type(records.get(key))}
            if record is None:
                records.pop(key, None)
            else:
                records[key] = record

        following = Snapshot(revision, records, self.table)
        # Reuse the sorted lists that the changes leave valid.
        for kind in self._sorted.copy().keys() - changed_kinds:
            following._sorted[kind] = self._sorted[kind]
        added = [record for record in changes.values() if isinstance(record, SavedTurn)]
        if added and SavedTurn in self._sorted and self._only_appends(added, changes):
            following._sorted[SavedTurn] = [*self.turns, *added]
            for thread_id in {turn.thread_id for turn in added} & self._transcripts.copy().keys():
                new = [turn for turn in added if turn.thread_id == thread_id]
                following._transcripts[thread_id] = [*self._transcripts[thread_id], *new]
        if Fact not in changed_kinds:
            following._fact_views = self._fact_views
        return following

    def supports(self, thought: Thought) -> bool:
        """Whether every fact that the thought rests on is unchanged."""
        supporting = {key: self.records.get(key) for key in thought.rests_on}
        return all(
            isinstance(fact, Fact) and fingerprint(fact) == thought.rests_on[key]
            for key, fact in supporting.items()
        )

    def transcript(self, thread_id: str) -> list[SavedTurn]:
        """Return one thread's turns, oldest first."""
        if thread_id not in self._transcripts:
            self._transcripts[thread_id] = [t for t in self.turns if t.thread_id == thread_id]
        return [*self._transcripts[thread_id]]

    def _only_appends(self, added: list[SavedTurn], changes: Mapping[str, Record | None]) -> bool:
        """Whether `changes` alter no existing turn, and `added` follow the last one in order."""
        positions = [turn.position for turn in (*self.turns[-1:], *added)]
        touches = any(isinstance(self.records.get(key), SavedTurn) for key in changes)
        return positions == sorted(positions) and not touches

    def _sorted_records(self, kind: type[R], *order: str) -> list[R]:
        """Return the records of one kind, sorted by the fields in `order`. The list is cached."""
        if kind not in self._sorted:
            records = (record for record in self.records.values() if type(record) is kind)
            self._sorted[kind] = sorted(records, key=attrgetter(*order))
        return self._sorted[kind]


@dataclass
class Edit:
    """Pending changes to `snapshot`, which are written in the order in which they were made."""

    snapshot: Snapshot
    changes: dict[str, Record | None] = field(default_factory=dict)
    """The new record for each id, or None to delete it."""
    jobs: list[Job] = field(default_factory=list)
    """The jobs to queue with the write."""
    routine: bool = False
    """Whether the edit only adds turns, and so can be written more cheaply.

    No indexing job is queued, since turns are indexed after their reflection. Its jobs are not
    synced to disk, since the next turn queues them again.
    """

    def put(self, *records: Record) -> None:
        self.changes.update((record.id, record) for record in records)

    def delete(self, *records: Record) -> None:
        self.changes.update((record.id, None) for record in records)

    def deletes(self, record: Record) -> bool:
        """Whether this edit deletes the record."""
        return record.id in self.changes and self.changes[record.id] is None

    def result(self, revision: str = "") -> Snapshot:
        """Return the snapshot as it will be once this edit is written."""
        return self.snapshot.after(self.changes, revision)
