"""One customer's memories as NumPy columns, so that a search needs no loop over records."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from typing import Self

import numpy as np

from regulars.memory.records import (
    Consent,
    Fact,
    Forgetting,
    Record,
    SavedTurn,
    Searchable,
    Summary,
)
from regulars.memory.wordlists.lexicon import has
from regulars.storage.vectors.index import Vector
from regulars.text.bm25 import Bm25
from regulars.text.sentences import sentences
from regulars.text.words import terms

Expiry = Callable[[Searchable], datetime | None]

COLUMNS = np.dtype(
    [
        ("until", float),  # the timestamp of its expiry; minus infinity for a removed row
        ("at", float),  # the timestamp of the record
        ("day", int),  # the same time, as a date's ordinal
        ("importance", float),
        ("thread", np.intp),  # this and the next three are numbers from `Labels`, or -1 for none
        ("speaker", int),
        ("subject", int),
        ("attribute", int),
        ("answers", np.intp),  # the row of the question that it follows, or -1
        ("personal", bool),  # the customer speaks of themselves, or the record is not a turn
        ("asks", bool),  # it contains a question
        ("only_asks", bool),  # it is nothing but questions, or a bare request
        ("ours", bool),  # it is the assistant's turn
        ("embedded", bool),  # it has a vector
    ],
    align=True,
)


class Labels(dict[str, int]):
    """A mapping of names to small numbers from 0, for storing names in a column."""

    def number(self, name: str | None) -> int:
        """Return the name's number, assigning the next one if it is new. None gives -1."""
        return -1 if name is None else self.setdefault(name, len(self))


class SearchTable:
    """The rows that a search scores, one for each searchable record.

    The repository reports each change with `note`. Rows are only appended: a changed text gets a
    new row, and the old one is marked as removed. Do everything but `note` inside a `current`
    block. `centre` is the sum of the live rows' vectors.
    """

    _columns: np.ndarray
    _vectors: Vector

    def __init__(self) -> None:
        self.asked_the_index = False
        self._lock = threading.RLock()
        self._noting = threading.Lock()
        self._changes: dict[str, Record | None] = {}
        self._clear()

    def note(self, changes: Mapping[str, Record | None]) -> None:
        """Queue changed records, or None for deleted ones, for the next `current` to apply."""
        with self._noting:
            self._changes.update(changes)

    @contextmanager
    def current(self, expiry: Expiry) -> Iterator[Self]:
        """Lock the table, apply the queued changes, and yield it."""
        with self._lock:
            with self._noting:
                changes, self._changes = self._changes, {}
            if changes:
                self._apply(changes, expiry)
            yield self

    @property
    def columns(self) -> np.ndarray:
        return self._columns[: len(self.records)]

    @property
    def vectors(self) -> Vector:
        return self._vectors[: len(self.records)]

    def unembedded(self) -> list[Searchable]:
        """Return the records that have no vector yet."""
        columns = self.columns
        rows = np.flatnonzero(~columns["embedded"] & (columns["until"] > -np.inf))
        return [self.records[row] for row in rows]

    def vector_of(self, record: Searchable) -> Vector | None:
        row = self._row_of(record)
        return None if row is None or not self._columns["embedded"][row] else self._vectors[row]

    def set_vector(self, record: Searchable, vector: Vector) -> None:
        """Store a record's vector, unless its text has changed since it was embedded."""
        if (row := self._row_of(record)) is None or self._columns["embedded"][row]:
            return
        if not self._vectors.shape[1]:
            self._vectors = np.zeros((len(self._columns), len(vector)), np.float32)
            self.centre = np.zeros(len(vector), np.float32)
        self._vectors[row] = vector
        self._columns["embedded"][row] = True
        self.centre += vector

    def _row_of(self, record: Searchable) -> int | None:
        """Return the record's row, or None if the table lacks it or has it with another text."""
        row = self.rows.get(record.id)
        return row if row is not None and self.records[row].text == record.text else None

    def _clear(self) -> None:
        self.records: list[Searchable] = []
        self.rows: dict[str, int] = {}
        self.keywords = Bm25()
        self.speakers, self.subjects, self.attributes = Labels(), Labels(), Labels()
        self.centre = np.zeros(0, np.float32)
        self._threads = Labels()
        self._last_in_thread: dict[str, int] = {}
        self._columns = np.zeros(0, COLUMNS)
        self._vectors = np.zeros((0, 0), np.float32)

    def _apply(self, changes: Mapping[str, Record | None], expiry: Expiry) -> None:
        """Bring the rows up to date, and rebuild the table once over a fifth are removed."""
        new = []
        for key, record in changes.items():
            if isinstance(record, Summary | Forgetting | Consent):
                continue
            record = None if getattr(record, "private", False) else record
            if record is not None and (row := self._row_of(record)) is not None:
                self._fill_mutable_columns(row, record, expiry)
                continue
            if (row := self.rows.pop(key, None)) is not None:
                self._columns["until"][row] = -np.inf
                if self._columns["embedded"][row]:
                    self.centre -= self._vectors[row]
            if record:
                new.append(record)
        if len(self.records) <= 1.25 * len(self.rows):
            self._extend(new, expiry)
            return
        kept = [
            (self.records[row], self.vector_of(self.records[row])) for row in self.rows.values()
        ]
        self._clear()
        self._extend([*(record for record, _ in kept), *new], expiry)
        for record, vector in kept:
            if vector is not None:
                self.set_vector(record, vector)

    def _extend(self, new: list[Searchable], expiry: Expiry) -> None:
        """Append a row for each record, growing the arrays if needed."""
        new.sort(key=lambda record: getattr(record, "position", 0))
        shortfall = len(self.records) + len(new) - len(self._columns)
        if shortfall > 0:
            more = shortfall + len(self._columns) // 4 + 8
            self._columns = np.append(self._columns, np.zeros(more, COLUMNS))
            self._vectors = np.pad(self._vectors, ((0, more), (0, 0)))
        self.keywords.extend(terms(record.text) for record in new)
        for row, record in enumerate(new, len(self.records)):
            self.records.append(record)
            self.rows[record.id] = row
            self._fill_mutable_columns(row, record, expiry)
            self._fill_conversation_columns(row, record)

    def _fill_mutable_columns(self, row: int, record: Searchable, expiry: Expiry) -> None:
        """Fill in the columns that can change while the text stays the same."""
        self.records[row] = record
        cells = self._columns[row]
        end = expiry(record)
        cells["until"] = end.timestamp() if end else np.inf
        cells["at"], cells["day"] = record.at.timestamp(), record.at.toordinal()
        cells["importance"] = getattr(record, "importance", 0.5)
        fact = record if isinstance(record, Fact) else None
        if fact and fact.ended:
            cells["until"] = 0
        cells["subject"] = self.subjects.number(fact.subject if fact else None)
        cells["attribute"] = self.attributes.number(fact.attribute if fact else None)

    def _fill_conversation_columns(self, row: int, record: Searchable) -> None:
        """Fill in the columns that describe a record's place in its conversation."""
        cells = self._columns[row]
        cells["speaker"] = cells["answers"] = -1
        if not isinstance(record, SavedTurn):
            cells["thread"] = self._threads.number(record.id)
            cells["personal"] = True
            return
        questions = [has("question", sentence) for sentence in sentences(record.text[:1000])]
        cells["thread"] = self._threads.number(f"thread {record.thread_id}")
        cells["speaker"] = self.speakers.number(record.name)
        cells["ours"] = record.role != "user"
        cells["personal"] = record.role == "user" and has("me", record.text)
        cells["asks"] = any(questions)
        cells["only_asks"] = all(questions) or _is_bare_request(record)
        before = self._last_in_thread.get(record.thread_id)
        self._last_in_thread[record.thread_id] = row
        if before is not None and self._columns[before]["asks"]:
            last = self._columns[before]
            another = (last["ours"], last["speaker"]) != (cells["ours"], cells["speaker"])
            cells["answers"] = before if another else -1


def _is_bare_request(turn: SavedTurn) -> bool:
    """Whether the turn only asks the shop to do something, and so says as little as a question."""
    text = turn.text
    if turn.role != "user" or len(sentences(text)) > 1 or has("problem", text):
        return False
    return has("business", text) and has("asks_for_help", text) and not has("habit", text)
