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

if TYPE_CHECKING:
    from regulars.shop.importing.knowledge_files import Contents

FILE = "file:"


@dataclass(frozen=True)
class Source:
    """`kind` is "policy" or "product", or "withheld" for people's data that format 1 took in."""

    name: str
    kind: str
    passages: int


class Knowledge:
    def __init__(self, home: Home, embedder: Embedder | None, currency: str | None) -> None:
        self._home = home
        self.pages = PassageSearch(home, embedder)
        self.products = SqlCatalog(home, embedder, currency)

    def get_ready(self) -> None:
        """Begin, in the background, whatever a first search would otherwise wait for."""
        self.pages.index.get_ready()
        self.products.index.get_ready()

    def add(self, sources: Mapping[str, "Contents"], progress: Progress | None = None) -> None:
        """Add sources. All or none. Each takes the place of an earlier source of its name."""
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
            raise InputError(f"There is no source {name!r}. `regulars knowledge list` names them.")
        with self._home.database.begin() as connection:
            save_passages(connection, FILE + name, [])
            save_products(connection, FILE + name, [], self._home.clock())

    def sources(self) -> list[Source]:
        names = (passages.c.source, passages.c.kind)
        query = select(*names, func.count()).where(passages.c.origin != DEMO).group_by(*names)
        with self._home.database.connect() as connection:
            found = [
                Source(name, kind if kind == POLICY else "withheld", count)
                for name, kind, count in connection.execute(query)
            ]
        found += [
            Source(origin.removeprefix(FILE), "product", count)
            for origin, count in self.products.counts().items()
            if origin != DEMO
        ]
        return sorted(found, key=lambda source: (source.name, source.kind))
