"""The search index of the shop's pages, or of its products: keywords in SQL, and vectors."""

import logging
import threading
from collections.abc import Callable
from itertools import combinations

import numpy as np
from sqlalchemy import select

from regulars.memory.embeddings.embedder import Embedder
from regulars.shop.search.segments import Keywords, Segment
from regulars.storage.database.marks import get_mark, read_mark
from regulars.storage.database.tables import segments
from regulars.storage.errors import BusyError, one_line
from regulars.storage.home import Home
from regulars.storage.ids import digest
from regulars.storage.vectors.index import Vector
from regulars.text.bm25 import Scores

log = logging.getLogger(__name__)

Progress = Callable[[int, int], object]
"""Takes how many texts have been embedded, and how many there are."""

NEAREST = 60
EMBEDDED_AT_ONCE = 250
SAVED_AT_ONCE = 5000
WAIT_SECONDS = 10
# Some embedders find everything somewhat alike. These show by how much.
_UNRELATED = ("The train left at noon.", "这把椅子是木头做的。", "Seven is a prime number.")
_USUAL_LIKENESS = 0.1


class SearchIndex:
    """Vectors are made by whoever adds a source, or else on a thread, and never by a search.

    While many are missing, as after a change of embedder, search is by keyword.
    """

    def __init__(self, home: Home, embedder: Embedder | None, owner: str) -> None:
        self._home = home
        self._embedder = embedder
        self._owner = owner
        self._reading = threading.Lock()
        self._segments: dict[str, Segment] = {}
        self._current: tuple[str | None, Keywords] = None, Keywords([])
        self._embedded: Keywords | None = None
        self._floor = 0.0
        self._starting = threading.Lock()
        self._thread: threading.Thread | None = None
        self._wait_is_over = threading.Event()
        self._closing = False
        home.on_close(self._close)

    def keywords(self) -> Keywords:
        """The keywords as they stand. Only the sources that have changed are read again."""
        known, keywords = self._current
        if known == read_mark(self._home.database, self._owner):
            return keywords
        with self._reading, self._home.database.connect() as connection:
            revision = get_mark(connection, self._owner)
            if revision != self._current[0]:
                ours = select(segments.c.stamp).where(segments.c.owner == self._owner)
                stamps = connection.scalars(ours.order_by(segments.c.origin)).all()
                new = ours.add_columns(segments.c.arrays).where(
                    segments.c.stamp.not_in(self._segments)
                )
                held = self._segments | {
                    stamp: Segment.unpacked(arrays) for stamp, arrays in connection.execute(new)
                }
                self._segments = {stamp: held[stamp] for stamp in stamps if stamp in held}
                self._current = revision, Keywords([*self._segments.values()])
            return self._current[1]

    def cosines(self, keywords: Keywords, query: str) -> Scores | None:
        """How near each entry is to `query`. None if that cannot be told just now.

        Those beyond the nearest few are put a little below the last of them.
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
        if not nearest:  # the index has lost them
            self._embedded = None
            self.get_ready()
            return None
        cosines = keywords.spread(nearest, otherwise=min(0.8 * min(nearest.values()), 0.3))
        return (cosines - self._floor) / (1 - self._floor)

    def get_ready(self) -> None:
        """Begin to read the keywords, and to embed whatever lacks a vector."""
        with self._starting:
            if not self._closing and not (self._thread and self._thread.is_alive()):
                self._wait_is_over.clear()
                self._thread = threading.Thread(target=self.embed, name="regulars-search")
                self._thread.start()

    def embed(self, progress: Progress | None = None) -> None:
        """Bring the vectors in line with the sources. If that fails, it is tried again later."""
        try:
            if len(self.keywords()) and self._embedder and self._embedder.works():
                with self._home.locks.hold("vectors", self._owner, patience=WAIT_SECONDS / 5):
                    self._embed(self._embedder, progress)
        except BusyError:
            log.info("Another process is embedding the shop's %s.", self._owner)
        except Exception as error:
            self._warn(error)
        finally:
            self._wait_is_over.set()

    def _has_vectors(self, keywords: Keywords) -> bool:
        """Whether every entry has its vectors. It waits for them only if few are missing."""
        if self._embedded is not keywords:
            self.get_ready()
            self._wait_is_over.wait(WAIT_SECONDS)
        return self._embedded is keywords

    def _embed(self, embedder: Embedder, progress: Progress | None) -> None:
        index, keywords = self._home.index, self.keywords()
        wanted, held = keywords.vector_keys(), index.put(self._owner, embedder.name, {})
        if held - wanted:
            index.delete(self._owner, but=wanted)
        missing = self._texts_of(wanted - held)
        if len(missing) > EMBEDDED_AT_ONCE:
            self._wait_is_over.set()
        made: dict[str, Vector] = {}
        for start in range(0, len(missing), EMBEDDED_AT_ONCE):
            keys, texts = zip(*missing[start : start + EMBEDDED_AT_ONCE], strict=True)
            made.update(zip(keys, embedder.documents(texts), strict=True))
            done = start + len(keys)
            if len(made) >= SAVED_AT_ONCE or done == len(missing) or self._closing:
                index.put(self._owner, embedder.name, made)
                made = {}
            if self._closing:
                return
            if progress:
                progress(done, len(missing))
        pairs = combinations(embedder.queries(_UNRELATED), 2)
        likeness = float(np.mean([one @ other for one, other in pairs]))
        self._floor = min(max(likeness - _USUAL_LIKENESS, 0), 0.9)
        index.nearest(self._owner, embedder.name, embedder.query(""), 1)  # which opens the index
        self._embedded = keywords

    def _texts_of(self, keys: set[str]) -> list[tuple[str, str]]:
        if not keys:
            return []
        ours = select(segments.c.texts).where(segments.c.owner == self._owner)
        with self._home.database.connect() as connection:
            texts = {digest(text): text for some in connection.scalars(ours) for text in some}
        return [(key, text) for key, text in texts.items() if key in keys]

    def _warn(self, error: Exception) -> None:
        log.warning("The shop's %s: searched by keyword alone. %s", self._owner, one_line(error))

    def _close(self) -> None:
        with self._starting:
            self._closing = True
        if self._thread:
            self._thread.join()
