"""One customer's records at one revision, and changes to them. No storage."""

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
_NOT_ASKED = Consent()


class Outdated(NamedTuple):
    """A record, its form with outdated clauses cut, and the facts that have replaced those."""

    record: Record
    shown: Record
    successors: list[Fact]


@dataclass(frozen=True)
class FactViews:
    """What is worked out from a customer's facts, and kept until one of them changes.

    `outdated` is a cache by record. `provisional` caches what the rules read in each turn that
    awaits the model.
    """

    names: dict[str, str]
    changed: list[Fact]
    dated: list[Fact]
    outdated: dict[str, Outdated] = field(default_factory=dict)
    provisional: dict[tuple[str, str], list[Fact]] = field(default_factory=dict)


class Snapshot:
    """One customer's records at one revision. They never change: `after` makes the next snapshot.

    The search table is the exception. It passes from each snapshot to the next, and is updated.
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
        return self._all(Fact, "at", "value", "id")

    @property
    def holding(self) -> list[Fact]:
        """The facts but for those that have ended, or are yet to begin."""
        return [fact for fact in self.facts if fact.holds]

    @property
    def turns(self) -> list[SavedTurn]:
        return self._all(SavedTurn, "position")

    @property
    def episodes(self) -> list[Episode]:
        return self._all(Episode, "at")

    @property
    def thoughts(self) -> list[Thought]:
        return self._all(Thought, "at")

    @cached_property
    def searchable(self) -> list[Searchable]:
        return [*self.facts, *self.thoughts, *self.episodes, *self.turns]

    @cached_property
    def unreflected(self) -> list[SavedTurn]:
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
        """The mark of the last time that something was forgotten on request."""
        found = self.records.get("forgetting")
        return found if isinstance(found, Forgetting) else None

    def not_before_the_last(self, now: datetime) -> datetime:
        """The time for a new statement, which a slow clock must not make older than the last."""
        times = (record.at for record in (*self.turns[-1:], *self.facts[-1:]))
        last = max((at for at in times if now < at < now + MOST_SKEW), default=None)
        if last is None:
            return now
        return (last + timedelta(microseconds=1)).astimezone(now.tzinfo)

    def without_private_turns(self) -> "Snapshot":
        private = dict.fromkeys(turn.id for turn in self.turns if turn.private)
        return self.after(private, self.revision) if private else self

    def after(self, changes: Mapping[str, Record | None], revision: str) -> "Snapshot":
        """The snapshot with these records put, or deleted where they are None."""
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
        if added and SavedTurn in self._sorted and self._only_follow(added, changes):
            following._sorted[SavedTurn] = [*self.turns, *added]
            for thread_id in {turn.thread_id for turn in added} & self._transcripts.copy().keys():
                new = [turn for turn in added if turn.thread_id == thread_id]
                following._transcripts[thread_id] = [*self._transcripts[thread_id], *new]
        if Fact not in changed_kinds:
            following._fact_views = self._fact_views
        return following

    def holds_up(self, thought: Thought) -> bool:
        """Whether each fact that the thought rests on is as it was."""
        under = {key: self.records.get(key) for key in thought.rests_on}
        return all(
            isinstance(fact, Fact) and fingerprint(fact) == thought.rests_on[key]
            for key, fact in under.items()
        )

    def transcript(self, thread_id: str) -> list[SavedTurn]:
        if thread_id not in self._transcripts:
            self._transcripts[thread_id] = [t for t in self.turns if t.thread_id == thread_id]
        return [*self._transcripts[thread_id]]

    def _only_follow(self, added: list[SavedTurn], changes: Mapping[str, Record | None]) -> bool:
        """Whether the changes touch no old turn, and put these after them, in order."""
        places = [turn.position for turn in (*self.turns[-1:], *added)]
        touches = any(isinstance(self.records.get(key), SavedTurn) for key in changes)
        return places == sorted(places) and not touches

    def _all(self, kind: type[R], *order: str) -> list[R]:
        if kind not in self._sorted:
            found = (record for record in self.records.values() if type(record) is kind)
            self._sorted[kind] = sorted(found, key=attrgetter(*order))
        return self._sorted[kind]


@dataclass
class Edit:
    """Changes to `snapshot`, written in the order in which they were made."""

    snapshot: Snapshot
    changes: dict[str, Record | None] = field(default_factory=dict)
    jobs: list[Job] = field(default_factory=list)
    routine: bool = False
    """It only adds turns. They are indexed in a batch after their reflection, and a power cut may
    lose its jobs, since the next turn queues them again."""

    def put(self, *records: Record) -> None:
        self.changes.update((record.id, record) for record in records)

    def delete(self, *records: Record) -> None:
        self.changes.update((record.id, None) for record in records)

    def deletes(self, record: Record) -> bool:
        return record.id in self.changes and self.changes[record.id] is None

    def result(self, revision: str = "") -> Snapshot:
        return self.snapshot.after(self.changes, revision)
