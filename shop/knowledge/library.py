"""The sources that a merchant has added, each with its passages and products."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sqlalchemy import func, select

from regulars.memory.embeddings.embedder import Embedder
from regulars.shop.catalog.sql_catalog import DEMO, SqlCatalog, save_products
from regulars.shop.demo import retire_demo
from regulars.shop.knowledge.passages import POLICY, save_passages
from regulars.shop.knowledge.search import PassageSearch
from regulars.shop.search.index import Progress
from regulars.storage.database.tables import passages
from regulars.storage.errors import InputError
from regulars.storage.home import Home
from regulars.text.locales import Message

if TYPE_CHECKING:
    from regulars.shop.importing.knowledge_files import SourceContents

FILE = "file:"
"""The prefix of the `origin` of rows that came from an added source."""


@dataclass(frozen=True)
class Source:
    """A file or site that the merchant added."""

    name: str
    kind: str
    """"policy" or "product", or "withheld" for personal data that storage format 1 imported."""
    passages: int
    """How many passages or products it has."""


class Knowledge:
    """The shop's searchable pages and products, and the sources that they came from."""

    def __init__(self, home: Home, embedder: Embedder | None, currency: str | None) -> None:
        self._home = home
        self.pages = PassageSearch(home, embedder)
        self.products = SqlCatalog(home, embedder, currency)

    def get_ready(self) -> None:
        """Start loading both search indexes in the background, so the first search is fast."""
        self.pages.index.get_ready()
        self.products.index.get_ready()

    def add(
        self, sources: Mapping[str, "SourceContents"], progress: Progress | None = None
    ) -> None:
        """Add sources in one transaction, and then embed them.

        Each replaces an earlier source of the same name. The demo shop is removed.
        """
        with self._home.database.begin() as connection:
            retire_demo(connection)
            for name, contents in sources.items():
                save_passages(connection, FILE + name, contents.passages)
                save_products(connection, FILE + name, contents.products, self._home.clock())
        if any(contents.passages for contents in sources.values()):
            self.pages.index.embed(progress)
        if any(contents.products for contents in sources.values()):
            self.products.index.embed(progress)

    def remove(self, name: str) -> None:
        if all(source.name != name for source in self.sources()):
            raise InputError(Message("error.knowledge.no_such_source", name=repr(name)))
        with self._home.database.begin() as connection:
            save_passages(connection, FILE + name, [])
            save_products(connection, FILE + name, [], self._home.clock())

    def sources(self) -> list[Source]:
        names = (passages.c.source, passages.c.kind)
        query = select(*names, func.count()).where(passages.c.origin != DEMO).group_by(*names)
        with self._home.database.connect() as connection:
            sources = [
                Source(name, kind if kind == POLICY else "withheld", count)
                for name, kind, count in connection.execute(query)
            ]
        sources += [
            Source(origin.removeprefix(FILE), "product", count)
            for origin, count in self.products.counts().items()
            if origin != DEMO
        ]
        return sorted(sources, key=lambda source: (source.name, source.kind))
