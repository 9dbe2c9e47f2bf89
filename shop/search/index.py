"""The search index of the shop's pages, or of its products: keywords in SQL, and vectors."""

import logging
import threading
from collections.abc import Callable

from sqlalchemy import select

from regulars.memory.embeddings.embedder import Embedder
from regulars.shop.search.segments import EntriesOf, KeywordIndex, Segment, renew_outdated
from regulars.storage.database.marks import get_mark, read_mark
from regulars.storage.database.tables import segments
from regulars.storage.errors import BusyError, one_line
from regulars.storage.home import Home
from regulars.storage.ids import digest
from regulars.storage.vectors.index import Vector
from regulars.text.bm25 import Scores

log = logging.getLogger(__name__)

Progress = Callable[[int, int], object]
"""A callback that takes the number of texts embedded so far, and the total."""

NEAREST = 60
"""How many of the nearest vectors a search fetches."""
EMBEDDED_AT_ONCE = 250
SAVED_AT_ONCE = 5000
WAIT_SECONDS = 10
BEYOND_THE_NEAREST = 0.02
"""How much less similar than the last of those any other vector is taken to be."""


class SearchIndex:
    """The keyword index and the vectors of one collection: the shop's pages or its products.

    `owner` names the collection. Vectors are made when a source is added or in a background OS
    thread, never by a search. While many are missing, as after a change of embedder, search uses
    keywords alone. `entries_of` lets it index anew what an earlier version indexed differently.
    """

    def __init__(
        self, home: Home, embedder: Embedder | None, owner: str, entries_of: EntriesOf
    ) -> None:
        self._home = home
        self._entries_of = entries_of
        self._embedder = embedder
        self._owner = owner
        self._load_lock = threading.Lock()
        self._segments: dict[str, Segment] = {}
        self._current: tuple[str | None, KeywordIndex] = None, KeywordIndex([])
        self._embedded: KeywordIndex | None = None
        self._start_lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._wait_is_over = threading.Event()
        self._closing = False
        home.on_close(self._close)

    def keywords(self) -> KeywordIndex:
        """Return the current keyword index, reloading only the sources that have changed."""
        loaded_revision, keywords = self._current
        if loaded_revision == read_mark(self._home.database, self._owner):
            return keywords
        with self._load_lock, self._home.database.connect() as connection:
            revision = get_mark(connection, self._owner)
            if revision != self._current[0]:
                stamp_query = select(segments.c.stamp).where(segments.c.owner == self._owner)
                stamps = connection.scalars(stamp_query.order_by(segments.c.origin)).all()
                new = stamp_query.add_columns(segments.c.arrays).where(
                    segments.c.stamp.not_in(self._segments)
                )
                loaded = self._segments | {
                    stamp: Segment.unpacked(arrays) for stamp, arrays in connection.execute(new)
                }
                self._segments = {stamp: loaded[stamp] for stamp in stamps if stamp in loaded}
                self._current = revision, KeywordIndex([*self._segments.values()])
            return self._current[1]

    def similarities(self, keywords: KeywordIndex, query: str) -> Scores | None:
        """Return each entry's similarity to `query`, or None if vectors are unavailable now.

        Entries beyond the `NEAREST` few all get one score, a little below the last of those.
        """
        embedder = self._embedder
        vector = embedder.try_query(query) if embedder and len(keywords) else None
        if embedder is None or vector is None or not self._has_vectors(keywords):
            return None
        try:
            nearest = self._home.index.nearest(self._owner, embedder.name, vector, NEAREST)
        except Exception as error:
            self._warn(error)
            return None
        if not nearest:  # the vector index has lost its vectors, so make them again
            self._embedded = None
            self.get_ready()
            return None
        similarities = {key: embedder.similarity(cosine) for key, cosine in nearest.items()}
        return keywords.spread(similarities, min(similarities.values()) - BEYOND_THE_NEAREST)

    def get_ready(self) -> None:
        """Start loading the keywords and embedding any missing vectors, in the background."""
        with self._start_lock:
            if not self._closing and not (self._thread and self._thread.is_alive()):
                self._wait_is_over.clear()
                self._thread = threading.Thread(target=self.embed, name="regulars-search")
                self._thread.start()

    def embed(self, progress: Progress | None = None) -> None:
        """Add missing vectors and delete stale ones. A failure is logged, and retried later."""
        try:
            renew_outdated(self._home.database, self._owner, self._entries_of)
            if len(self.keywords()) and self._embedder and self._embedder.works():
                with self._home.locks.hold("vectors", self._owner, patience=WAIT_SECONDS / 5):
                    self._embed(self._embedder, progress)
        except BusyError:
            log.info("Another process is embedding the shop's %s.", self._owner)
        except Exception as error:
            self._warn(error)
        finally:
            self._wait_is_over.set()

    def _has_vectors(self, keywords: KeywordIndex) -> bool:
        """Whether every entry has its vectors. If only a few are missing, wait for them."""
        if self._embedded is not keywords:
            self.get_ready()
            self._wait_is_over.wait(WAIT_SECONDS)
        return self._embedded is keywords

    def _embed(self, embedder: Embedder, progress: Progress | None) -> None:
        index, keywords = self._home.index, self.keywords()
        wanted = keywords.vector_keys()
        stored = index.put(self._owner, embedder.name, {})  # adds nothing, and returns the keys
        if stored - wanted:
            index.delete(self._owner, but=wanted)
        missing = self._texts_of(wanted - stored)
        if len(missing) > EMBEDDED_AT_ONCE:
            self._wait_is_over.set()
        unsaved: dict[str, Vector] = {}
        for start in range(0, len(missing), EMBEDDED_AT_ONCE):
            keys, texts = zip(*missing[start : start + EMBEDDED_AT_ONCE], strict=True)
            unsaved.update(zip(keys, embedder.documents(texts), strict=True))
            done = start + len(keys)
            if len(unsaved) >= SAVED_AT_ONCE or done == len(missing) or self._closing:
                index.put(self._owner, embedder.name, unsaved)
                unsaved = {}
            if self._closing:
                return
            if progress:
                progress(done, len(missing))
        index.nearest(self._owner, embedder.name, embedder.query(""), 1)  # warm up the vector index
        self._embedded = keywords

    def _texts_of(self, keys: set[str]) -> list[tuple[str, str]]:
        """Return (vector key, text) for each of these keys."""
        if not keys:
            return []
        query = select(segments.c.texts).where(segments.c.owner == self._owner)
        with self._home.database.connect() as connection:
            texts = {
                digest(text): text
                for source_texts in connection.scalars(query)
                for text in source_texts
            }
        return [(key, text) for key, text in texts.items() if key in keys]

    def _warn(self, error: Exception) -> None:
        log.warning("The shop's %s: searched by keyword alone. %s", self._owner, one_line(error))

    def _close(self) -> None:
        with self._start_lock:
            self._closing = True
        if self._thread:
            self._thread.join()
