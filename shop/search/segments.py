"""Keyword indexes, built when a source is added so that a search only has to load them."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from io import BytesIO
from itertools import accumulate, chain
from typing import Any, NamedTuple, Self
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, delete, insert, select, update

from regulars.storage.database.engine import Database
from regulars.storage.database.marks import set_mark
from regulars.storage.database.tables import segments
from regulars.storage.ids import digest
from regulars.text.bm25 import Scores, rarity, saturated

FEWEST_ENTRIES = 40
"""A smaller index is scored as if it had this many entries, or every word would seem common."""
STAMP_PREFIX = "2-"
"""Begins the stamp of each new segment. Change it when entries change, to have all made anew."""


class SearchEntry(NamedTuple):
    """A passage or product to index."""

    key: str
    """A digest that identifies it."""
    terms: Sequence[str]
    """Its keywords, with repeats."""
    texts: Sequence[str]
    """The texts to embed. Each gets its own vector."""


EntriesOf = Callable[[Connection, str], Iterable[SearchEntry]]
"""Builds the entries of all that is stored from one origin, in any order."""


@dataclass(frozen=True)
class Segment:
    """The inverted index of one source, as numpy arrays. A row is the position of an entry.

    The entries that contain `terms[n]` are `rows[starts[n]:starts[n + 1]]`, and the same slice of
    `counts` says how often.
    """

    keys: NDArray[np.bytes_]
    """Each entry's key."""
    lengths: NDArray[Any]
    """Each entry's number of terms."""
    terms: NDArray[np.uint64]
    """The hashes of all terms, sorted."""
    starts: NDArray[Any]
    rows: NDArray[Any]
    counts: NDArray[Any]
    vector_keys: NDArray[np.bytes_]
    """The digests of the embedded texts, sorted."""
    vector_rows: NDArray[Any]
    """The row of the entry to which each of `vector_keys` belongs."""

    @classmethod
    def of(cls, entries: Sequence[SearchEntry]) -> Self:
        rows_by_term, counts = defaultdict(list), defaultdict(list)
        for row, entry in enumerate(entries):
            for term, count in Counter(entry.terms).items():
                rows_by_term[term].append(row)
                counts[term].append(min(count, 255))
        terms = sorted(rows_by_term, key=_hash_term)
        vectors = sorted((digest(text), row) for row, e in enumerate(entries) for text in e.texts)
        return cls(
            keys=np.array([entry.key for entry in entries], "S32"),
            lengths=np.array([len(entry.terms) for entry in entries], np.float32),
            terms=_hash_terms(terms),
            starts=np.cumsum([0, *(len(rows_by_term[term]) for term in terms)]),
            rows=np.fromiter(chain.from_iterable(rows_by_term[term] for term in terms), np.int32),
            counts=np.fromiter(chain.from_iterable(counts[term] for term in terms), np.uint8),
            vector_keys=np.array([key for key, _ in vectors], "S32"),
            vector_rows=np.array([row for _, row in vectors], np.int32),
        )

    @classmethod
    def unpacked(cls, data: bytes) -> Self:
        return cls(**np.load(BytesIO(data)))

    def packed(self) -> bytes:
        file = BytesIO()
        np.savez(file, **vars(self))
        return file.getvalue()


def save_entries(
    connection: Connection, owner: str, origin: str, entries: Sequence[SearchEntry]
) -> None:
    """Index `entries`, replacing those that came from `origin` before."""
    delete_old = delete(segments).where(segments.c.owner == owner, segments.c.origin == origin)
    if not connection.execute(delete_old).rowcount and not entries:
        return
    columns = _columns(entries)
    if entries:
        connection.execute(insert(segments), columns | {"owner": owner, "origin": origin})
    set_mark(connection, owner, columns["stamp"])


def renew_outdated(database: Database, owner: str, entries_of: EntriesOf) -> None:
    """Replace each segment that an earlier version made, unless its source changes meanwhile."""
    is_outdated = (segments.c.owner == owner) & ~segments.c.stamp.startswith(STAMP_PREFIX)
    with database.connect() as connection:
        query = select(segments.c.origin, segments.c.stamp, segments.c.arrays).where(is_outdated)
        outdated = connection.execute(query).all()
    for origin, stamp, arrays in outdated:
        with database.connect() as connection:
            entries = {entry.key: entry for entry in entries_of(connection, origin)}
        keys = (key.decode() for key in Segment.unpacked(arrays).keys)
        columns = _columns([entries[key] for key in keys if key in entries])
        with database.begin() as connection:
            replace = update(segments).where(is_outdated, segments.c.stamp == stamp)
            if connection.execute(replace.values(columns)).rowcount:
                set_mark(connection, owner, columns["stamp"])


def _columns(entries: Sequence[SearchEntry]) -> dict[str, Any]:
    return {
        "stamp": STAMP_PREFIX + uuid4().hex,
        "arrays": Segment.of(entries).packed(),
        "texts": [text for entry in entries for text in entry.texts],
    }


class KeywordIndex:
    """The segments of all sources, searched as one. Result arrays have an element per entry."""

    def __init__(self, parts: Sequence[Segment]) -> None:
        sizes = [len(part.keys) for part in parts]
        self._parts = list(zip(accumulate([0, *sizes]), parts, strict=False))
        self._keys = np.concatenate([np.empty(0, "S32"), *(part.keys for part in parts)])
        self._lengths = np.concatenate([np.empty(0), *(part.lengths for part in parts)])
        self._usual_length = max(self._lengths.sum() / (len(self) or 1), 1)

    def __len__(self) -> int:
        return len(self._keys)

    def keys_at(self, rows: NDArray[np.intp]) -> list[str]:
        return [key.decode() for key in self._keys[rows]]

    def vector_keys(self) -> set[str]:
        return {key.decode() for _, part in self._parts for key in part.vector_keys.tolist()}

    def scores(self, terms: Iterable[str]) -> Scores:
        """Return each entry's BM25 score, damped so that a long query scores little more."""
        scores, total_weight = np.zeros(len(self)), 0.0
        for rows, counts in self._postings(terms):
            weight = rarity(len(rows), max(len(self), FEWEST_ENTRIES))
            scores[rows] += weight * saturated(counts, self._lengths[rows], self._usual_length)
            total_weight += weight
        return np.asarray(scores / np.sqrt(max(total_weight, 1)))

    def held(self, terms: Iterable[str]) -> NDArray[np.int16]:
        """Return how many of the terms each entry contains."""
        held = np.zeros(len(self), np.int16)
        for rows, _ in self._postings(terms):
            held[rows] += 1
        return held

    def spread(self, scores: dict[str, float], otherwise: float) -> Scores:
        """Return each entry's best score, at least `otherwise`, given scores by vector key."""
        keys, values = np.array([*scores], "S32"), [*scores.values()]
        best = np.full(len(self), otherwise)
        for offset, part in self._parts:
            starts = np.searchsorted(part.vector_keys, keys)
            ends = np.searchsorted(part.vector_keys, keys, "right")
            for index in np.flatnonzero(ends > starts):
                rows = offset + part.vector_rows[starts[index] : ends[index]]
                best[rows] = np.maximum(best[rows], values[index])
        return best

    def _postings(self, terms: Iterable[str]) -> list[tuple[NDArray[np.intp], Scores]]:
        """Return, for each term, the rows of the entries that contain it and their counts."""
        wanted = _hash_terms(set(terms))
        rows = [[np.empty(0, np.intp)] for _ in wanted]
        counts = [[np.empty(0)] for _ in wanted]
        for offset, part in self._parts:
            places = np.searchsorted(part.terms, wanted)
            for index in np.flatnonzero(np.searchsorted(part.terms, wanted, "right") > places):
                span = slice(part.starts[places[index]], part.starts[places[index] + 1])
                rows[index].append(offset + part.rows[span])
                counts[index].append(part.counts[span])
        return [(np.concatenate(r), np.concatenate(c)) for r, c in zip(rows, counts, strict=True)]


def _hash_term(term: str) -> int:
    return int.from_bytes(hashlib.blake2b(term.encode(), digest_size=8).digest())


def _hash_terms(terms: Iterable[str]) -> NDArray[np.uint64]:
    return np.fromiter(map(_hash_term, terms), np.uint64)
