"""The sources that a merchant has added, each with its passages and products."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING

from sqlalchemy import func, select

from regulars.memory.embeddings.embedder import Embedder
from regulars.shop.catalog.sql_catalog import DEMO, SqlCatalog, save_products
from regulars.shop.demo import retire_demo
from regulars.shop.knowledge.overlaps import Contents, Overlap, find_overlaps, is_a_version_of
from regulars.shop.knowledge.passages import POLICY, STAFF_ANSWER_SOURCES, Passage, save_passages
from regulars.shop.knowledge.search import PassageSearch
from regulars.shop.knowledge.source_records import SourceRecord, read_records, save_record
from regulars.shop.search.index import Progress
from regulars.storage.database.tables import passages, products
from regulars.storage.errors import InputError
from regulars.storage.home import Home
from regulars.text.locales import Message
from regulars.text.words import normalize_text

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
    added_at: datetime | None
    """None if it was added by a version that kept no date."""
    saved_at: datetime | None
    """When its file was last changed."""
    overlaps: list[str]
    """The older sources that it overlapped when it was added, and that are still as they were."""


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
    ) -> list[Overlap]:
        """Add sources in one transaction, embed them, and return what they overlap.

        Each replaces an earlier source of the same name. The demo shop is removed.
        """
        overlaps, now = self.overlaps(sources), self._home.clock()
        with self._home.database.begin() as connection:
            retire_demo(connection)
            for name, contents in sources.items():
                save_passages(connection, FILE + name, contents.passages)
                save_products(connection, FILE + name, contents.products, now)
                record = SourceRecord(
                    added_at=now,
                    saved_at=contents.saved_at,
                    columns=contents.columns,
                    statuses=contents.statuses,
                    overlaps=[overlap.old for overlap in overlaps if overlap.new == name],
                )
                save_record(connection, name, record)
        if any(contents.passages for contents in sources.values()):
            self.pages.index.embed(progress)
        if any(contents.products for contents in sources.values()):
            self.products.index.embed(progress)
        return overlaps

    def overlaps(self, sources: Mapping[str, "SourceContents"]) -> list[Overlap]:
        """Return where these sources would overlap each other, or those that they leave in use."""
        new = {
            name: Contents(
                contents.passages,
                {normalize_text(product.id) for product in contents.products},
                saved_at=contents.saved_at,
            )
            for name, contents in sources.items()
        }
        stored = self._stored_contents(with_products=any(one.product_ids for one in new.values()))
        old = {name: kept for name, kept in stored.items() if name not in new}
        return find_overlaps(new, old)

    def earlier_version(self, name: str) -> SourceRecord | None:
        """Return the record of the source that has this name, or else of its newest version."""
        with self._home.database.connect() as connection:
            records = read_records(connection)
        versions = [record for other, record in records.items() if is_a_version_of(name, other)]
        return records.get(name) or max(versions, key=lambda one: one.added_at, default=None)

    def remove(self, name: str) -> None:
        if all(source.name != name for source in self.sources()):
            raise InputError(Message("error.knowledge.no_such_source", name=repr(name)))
        with self._home.database.begin() as connection:
            save_passages(connection, FILE + name, [])
            save_products(connection, FILE + name, [], self._home.clock())
            save_record(connection, name, None)

    def sources(self) -> list[Source]:
        names = (passages.c.source, passages.c.kind)
        query = select(*names, func.count()).where(passages.c.origin != DEMO).group_by(*names)
        with self._home.database.connect() as connection:
            counts = [
                (name, kind if kind == POLICY else "withheld", count)
                for name, kind, count in connection.execute(query)
            ]
            records = read_records(connection)
        counts += [
            (origin.removeprefix(FILE), "product", count)
            for origin, count in self.products.counts().items()
            if origin != DEMO
        ]
        in_use = {name: records.get(name) for name, _, _ in counts}
        return [_source(name, kind, count, in_use) for name, kind, count in sorted(counts)]

    def _stored_contents(self, *, with_products: bool) -> dict[str, Contents]:
        """Return what each added file holds. Staff's answers override a file's, so are left out."""
        pages: dict[str, list[Passage]] = defaultdict(list)
        product_ids: dict[str, set[str]] = defaultdict(set)
        is_a_page = (passages.c.kind == POLICY) & passages.c.source.not_in(STAFF_ANSWER_SOURCES)
        all_pages = select(passages).where(is_a_page, passages.c.origin != DEMO)
        all_ids = select(products.c.origin, products.c.id).where(products.c.origin != DEMO)
        with self._home.database.connect() as connection:
            for row in connection.execute(all_pages):
                pages[row.source].append(Passage.of(row))
            for origin, product_id in connection.execute(all_ids) if with_products else ():
                product_ids[origin.removeprefix(FILE)].add(product_id)
            records = read_records(connection)
        zone = self._home.clock().tzinfo
        added_on = {name: one.added_at.astimezone(zone).date() for name, one in records.items()}
        return {
            name: Contents(pages[name], product_ids[name], added_on=added_on.get(name))
            for name in sorted({*pages, *product_ids})
        }


def _source(name: str, kind: str, count: int, in_use: Mapping[str, SourceRecord | None]) -> Source:
    record = in_use[name]
    if record is None:
        return Source(name, kind, count, None, None, [])

    def is_unchanged(old: str) -> bool:
        its_record = in_use[old]
        return its_record is None or its_record.added_at <= record.added_at

    overlaps = [old for old in record.overlaps if old in in_use and is_unchanged(old)]
    return Source(name, kind, count, record.added_at, record.saved_at, overlaps)
