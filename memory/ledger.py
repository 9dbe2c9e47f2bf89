"""Each customer's records: the Store as the truth, behind a cache that cannot go stale."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import TypeVar, cast

from langgraph.store.base import PutOp
from sqlalchemy import Connection

from regulars.memory.catalog import Catalog
from regulars.memory.records import (
    RECORD,
    Consent,
    Episode,
    Fact,
    Record,
    SavedTurn,
    Searchable,
    Thought,
    fingerprint,
)
from regulars.memory.statements import names_in
from regulars.storage.errors import storage_errors
from regulars.storage.home import Home
from regulars.storage.ids import digest
from regulars.storage.jobs import Job

CUSTOMERS_CACHED = 256
EVERYTHING = 10**9
INDEXING = 15
"""Seconds of quiet after which new vectors are saved."""

R = TypeVar("R", bound=Record)

_NOT_ASKED = Consent()
_VIEWS = {
    Fact: ("facts", "names", "changed_facts", "as_shown", "provisional"),
    SavedTurn: ("turns", "unreflected"),
    Episode: ("episodes",),
    Thought: ("thoughts",),
}


@dataclass(frozen=True)
class Page:
    """One customer's records at one revision. `catalog` passes from each page to the next."""

    revision: str
    records: Mapping[str, Record]
    catalog: Catalog = field(default_factory=Catalog)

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

    def without_private_turns(self) -> "Page":
        private = dict.fromkeys(turn.id for turn in self.turns if turn.private)
        return self.after(private, self.revision) if private else self

    def after(self, changes: Mapping[str, Record | None], revision: str) -> "Page":
        """The views of a kind that did not change are carried over, not made again."""
        records = {**self.records, **changes}
        kept = cast(dict[str, Record], records)
        for key in (key for key, record in changes.items() if record is None):
            del kept[key]
        page = Page(revision, kept, self.catalog)
        kinds = {type(r) for key, new in changes.items() for r in (new, self.records.get(key))}
        for kind, views in _VIEWS.items():
            known = {view: vars(self)[view] for view in views if view in vars(self)}
            vars(page).update({} if kind in kinds else known)
        return page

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
    """Changes to `page`, written in the order in which they were made."""

    page: Page
    changes: dict[str, Record | None] = field(default_factory=dict)
    jobs: list[Job] = field(default_factory=list)
    also: Callable[[Connection], None] | None = None
    """SQL of the caller's own, which shares the transaction that announces the changes."""

    def put(self, *records: Record) -> None:
        self.changes.update((record.id, record) for record in records)

    def delete(self, *records: Record) -> None:
        self.changes.update((record.id, None) for record in records)

    def result(self, revision: str = "") -> Page:
        return self.page.after(self.changes, revision)


class Ledger:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._pages: OrderedDict[str, Page] = OrderedDict()
        self._caching = threading.Lock()

    def read(self, owner: str) -> Page:
        page = self._pages.get(owner)
        if page and page.revision == self._home.revisions.current(owner):
            return page
        with storage_errors(), self._home.locks.hold("customer", owner):
            return self._current(owner)

    @contextmanager
    def edit(self, owner: str) -> Iterator[Edit]:
        """One writer per customer at a time. A thought falls with any fact that it rests on."""
        with storage_errors(), self._home.locks.hold("customer", owner):
            edit = Edit(self._current(owner))
            yield edit
            if edit.changes:
                after = edit.result()
                edit.delete(*(thought for thought in after.thoughts if not after.holds_up(thought)))
                self._write(owner, edit)
            elif edit.jobs:
                self._home.worker.queue(*edit.jobs)

    @contextmanager
    def erasing(self, owner: str) -> Iterator[int]:
        """Every item goes, unread, so that also damaged ones do. Gives how many, and lets nothing
        new be written until the block ends."""
        store, namespace = self._home.store, _namespace(owner)
        with self._home.locks.hold("customer", owner):
            with self._home.database.begin() as connection:
                self._home.revisions.advance(connection, owner)
            found = [item.key for item in store.search(namespace, limit=EVERYTHING)]
            store.batch(PutOp(namespace, key, None) for key in found)
            self._home.revisions.remove(owner)
            with self._caching:
                self._pages.pop(owner, None)
            yield len(found)

    def _write(self, owner: str, edit: Edit) -> None:
        # The revision and the jobs go first. A kill then costs a reload or an idle job, whereas
        # the other order would leave a stale cache, or a record that no job knows of.
        with self._home.database.begin() as connection:
            revision = self._home.revisions.advance(connection, owner)
            work = (Job("index", owner, delay=INDEXING), *edit.jobs)
            self._home.worker.queue(*work, within=connection)
            if edit.also:
                edit.also(connection)
        seal = self._home.vault.sealer(owner)
        sealed = {
            key: seal(record.model_dump(mode="json")) if record else None
            for key, record in edit.changes.items()
        }
        self._home.store.batch(PutOp(_namespace(owner), *item, False) for item in sealed.items())
        edit.page.catalog.note(edit.changes)
        self._keep(owner, edit.result(revision))

    def _current(self, owner: str) -> Page:
        revision, page = self._home.revisions.current(owner), self._pages.get(owner)
        if page is None or page.revision != revision:
            records = {
                item.key: RECORD.validate_python(self._home.vault.unseal(owner, item.value))
                for item in self._home.store.search(_namespace(owner), limit=EVERYTHING)
            }
            old = page or Page("", {})
            page = Page(revision, records, old.catalog)
            page.catalog.note({**dict.fromkeys(old.records), **records})
        self._keep(owner, page)
        return page

    def _keep(self, owner: str, page: Page) -> None:
        with self._caching:
            self._pages[owner] = page
            self._pages.move_to_end(owner)
            if len(self._pages) > CUSTOMERS_CACHED:
                self._pages.popitem(last=False)


def _namespace(owner: str) -> tuple[str, ...]:
    return ("regulars", digest(owner))
