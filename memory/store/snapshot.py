"""One customer's records at one revision, and changes to them. No storage."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import TypeVar, cast

from sqlalchemy import Connection

from regulars.memory.language.statements import names_in
from regulars.memory.records import (
    Consent,
    Episode,
    Fact,
    Record,
    SavedTurn,
    Searchable,
    Thought,
    fingerprint,
)
from regulars.memory.retrieval.search_table import SearchTable
from regulars.storage.work.jobs import Job

R = TypeVar("R", bound=Record)

_NOT_ASKED = Consent()
_VIEWS = {
    Fact: ("facts", "names", "changed_facts", "as_shown", "provisional"),
    SavedTurn: ("turns", "unreflected"),
    Episode: ("episodes",),
    Thought: ("thoughts",),
}


@dataclass(frozen=True)
class Snapshot:
    """One customer's records at one revision. `table` passes from each page to the next."""

    revision: str
    records: Mapping[str, Record]
    table: SearchTable = field(default_factory=SearchTable)

    @cached_property
    def facts(self) -> list[Fact]:
        return sorted(self._all(Fact), key=attrgetter("at", "id"))

    @cached_property
    def names(self) -> dict[str, str]:
        return names_in(self.facts)

    @cached_property
    def changed_facts(self) -> list[Fact]:
        return [fact for fact in self.facts if fact.history or fact.retracted]

    @cached_property
    def as_shown(self) -> dict[str, tuple[Record, Record]]:
        """Records beside their form with outdated clauses cut, kept while no fact changes."""
        return {}

    @cached_property
    def provisional(self) -> dict[tuple[str, str], list[Fact]]:
        """What the rules read in turns that await the model, kept while no fact changes."""
        return {}

    @cached_property
    def turns(self) -> list[SavedTurn]:
        return sorted(self._all(SavedTurn), key=attrgetter("position"))

    @cached_property
    def episodes(self) -> list[Episode]:
        return sorted(self._all(Episode), key=attrgetter("at"))

    @cached_property
    def thoughts(self) -> list[Thought]:
        return sorted(self._all(Thought), key=attrgetter("at"))

    @cached_property
    def searchable(self) -> list[Searchable]:
        return [*self.facts, *self.thoughts, *self.episodes, *self.turns]

    @cached_property
    def unreflected(self) -> list[SavedTurn]:
        return [turn for turn in self.turns if not turn.reflected]

    @property
    def consent(self) -> Consent:
        found = self.records.get("consent")
        return found if isinstance(found, Consent) else _NOT_ASKED

    def without_private_turns(self) -> "Snapshot":
        private = dict.fromkeys(turn.id for turn in self.turns if turn.private)
        return self.after(private, self.revision) if private else self

    def after(self, changes: Mapping[str, Record | None], revision: str) -> "Snapshot":
        """The views of a kind that did not change are carried over, not made again."""
        records = {**self.records, **changes}
        kept = cast(dict[str, Record], records)
        for key in (key for key, record in changes.items() if record is None):
            del kept[key]
        snapshot = Snapshot(revision, kept, self.table)
        kinds = {type(r) for key, new in changes.items() for r in (new, self.records.get(key))}
        for kind, views in _VIEWS.items():
            known = {view: vars(self)[view] for view in views if view in vars(self)}
            vars(snapshot).update({} if kind in kinds else known)
        return snapshot

    def holds_up(self, thought: Thought) -> bool:
        under = {key: self.records.get(key) for key in thought.rests_on}
        return all(
            isinstance(fact, Fact) and fingerprint(fact) == thought.rests_on[key]
            for key, fact in under.items()
        )

    def transcript(self, thread_id: str) -> list[SavedTurn]:
        return [turn for turn in self.turns if turn.thread_id == thread_id]

    def _all(self, kind: type[R]) -> list[R]:
        return [record for record in self.records.values() if type(record) is kind]


@dataclass
class Edit:
    """Changes to `snapshot`, written in the order in which they were made."""

    snapshot: Snapshot
    changes: dict[str, Record | None] = field(default_factory=dict)
    jobs: list[Job] = field(default_factory=list)
    routine: bool = False
    """Its jobs will be queued again with the next turn, so a power cut may lose them."""
    also: Callable[[Connection], None] | None = None
    """SQL of the caller's own, which shares the transaction that announces the changes."""

    def put(self, *records: Record) -> None:
        self.changes.update((record.id, record) for record in records)

    def delete(self, *records: Record) -> None:
        self.changes.update((record.id, None) for record in records)

    def result(self, revision: str = "") -> Snapshot:
        return self.snapshot.after(self.changes, revision)
