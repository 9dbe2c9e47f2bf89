"""The catalogue of products that were imported from files, stored in SQL."""

from collections.abc import Iterator, Sequence
from datetime import datetime

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, insert, select

from regulars.memory.embeddings.embedder import Embedder
from regulars.shop.catalog.catalog import Product
from regulars.shop.catalog.currencies import with_currency
from regulars.shop.catalog.kinds import parse_query
from regulars.shop.catalog.matching import best_by_name, closeness, rank_products, search_entry_for
from regulars.shop.search.index import SearchIndex
from regulars.shop.search.segments import KeywordIndex, SearchEntry, save_entries
from regulars.storage.database.tables import products
from regulars.storage.home import Home
from regulars.storage.ids import digest
from regulars.storage.vectors.index import PRODUCTS
from regulars.text.scripts import Script, main_script
from regulars.text.words import normalize_text

DEMO = "demo"
"""The origin of the demo shop's rows. An origin names the source that a row came from."""
BATCH_SIZE = 60
CLOSEST = 12

_OLDEST_FIRST = (products.c.added_at, products.c.origin, products.c.position)
_ANY_PRODUCT = select(products.c.key).limit(1)
_WITH_KEYS = products.c.key.in_(bindparam("keys", expanding=True))
_ROWS_SHARING_ID = (
    select(products.c.key, products.c.id, products.c.origin, products.c.product)
    .where(products.c.id.in_(select(products.c.id).where(_WITH_KEYS)))
    .order_by(*_OLDEST_FIRST)
)
"""Selects the rows with the given keys, and other origins' rows for the same product ids."""


def save_products(
    connection: Connection, origin: str, new: Sequence[Product], now: datetime
) -> None:
    """Save and index products, replacing all that came from `origin` before."""
    keyed = {digest(origin, product.id): product for product in new}
    rows = [
        {
            "key": key,
            "id": normalize_text(product.id),
            "origin": origin,
            "position": position,
            "added_at": now,
            "product": product.model_dump_json(exclude_defaults=True),
        }
        for position, (key, product) in enumerate(keyed.items())
    ]
    connection.execute(delete(products).where(products.c.origin == origin))
    if rows:
        connection.execute(insert(products), rows)
    entries = [search_entry_for(key, product) for key, product in keyed.items() if product.offered]
    save_entries(connection, PRODUCTS, origin, entries)


def _demo_script(query: str) -> Script:
    return "han" if main_script(query) == "han" else "latin"


def _stored_entries(connection: Connection, origin: str) -> Iterator[SearchEntry]:
    query = select(products.c.key, products.c.product).where(products.c.origin == origin)
    for key, stored in connection.execute(query):
        yield search_entry_for(key, Product.model_validate_json(stored))


class SqlCatalog:
    """The `Catalog` of imported products.

    When two files have the same product id, in any letter case, the one added last wins.
    """

    def __init__(self, home: Home, embedder: Embedder | None, currency: str | None) -> None:
        self._currency = currency
        self._database = home.database
        self.index = SearchIndex(home, embedder, PRODUCTS, _stored_entries)

    def search_products(self, query: str) -> Iterator[Product]:
        keywords = self.index.keywords()
        parsed_query = parse_query(query)
        similarities = self.index.similarities(keywords, query) if parsed_query.words else None
        rows = rank_products(query, parsed_query, keywords, similarities)
        return self._products_at(keywords, rows, _demo_script(query))

    def closest_to(self, query: str) -> Iterator[Product]:
        """Yield the few products that are nearest to the query, whether or not they match it."""
        keywords, parsed_query = self.index.keywords(), parse_query(query)
        similarities = self.index.similarities(keywords, query) if parsed_query.words else None
        if similarities is not None:
            rows = np.argsort(-closeness(parsed_query, keywords, similarities))[:CLOSEST]
            yield from self._products_at(keywords, rows, _demo_script(query))

    def with_words_of(self, sentences: Sequence[str], most_each: int) -> list[Product]:
        """Return the products whose names best match each sentence, by any of its words."""
        keywords = self.index.keywords()
        rows = [best_by_name(sentence, keywords, most_each) for sentence in sentences]
        distinct = np.unique(np.concatenate([np.empty(0, np.intp), *rows]))
        return [*self._products_at(keywords, distinct, None)]

    def sample(self, count: int) -> list[Product]:
        """Return up to `count` products from all over the catalogue, the same ones each time."""
        keywords = self.index.keywords()
        rows = np.random.default_rng(0).permutation(len(keywords))[:count]
        return [*self._products_at(keywords, np.sort(rows), "latin")]

    def _products_at(
        self, keywords: KeywordIndex, rows: NDArray[np.intp], demo_script: Script | None
    ) -> Iterator[Product]:
        for start in range(0, len(rows), BATCH_SIZE):
            keys = keywords.keys_at(rows[start : start + BATCH_SIZE])
            with self._database.connect() as connection:
                versions = connection.execute(_ROWS_SHARING_ID, {"keys": keys}).all()
            newest_by_id = {row.id: row for row in versions}
            newest = {row.key: row for row in newest_by_id.values()}
            for row in (newest[key] for key in keys if key in newest):
                product = self._parse_product(row.product)
                # The demo has each product once in Chinese and once in English.
                if row.origin != DEMO or demo_script in (None, main_script(product.name)):
                    yield product

    def get_product(self, product_id: str) -> Product | None:
        query = select(products.c.product).where(products.c.id == normalize_text(product_id))
        with self._database.connect() as connection:
            versions = connection.scalars(query.order_by(*_OLDEST_FIRST)).all()
        return self._parse_product(versions[-1]) if versions else None

    def everything(self) -> Iterator[Product]:
        """Return every product, for sale or not, in the order of their files."""
        return self._newest()

    def withdrawn(self) -> Iterator[Product]:
        """Return the products that are wholly or partly not for sale, which a search may miss."""
        is_withdrawn = products.c.product.contains('"for_sale":false', autoescape=True)
        return self._newest(products.c.id.in_(select(products.c.id).where(is_withdrawn)))

    def has_any(self) -> bool:
        return bool(self._database.read(_ANY_PRODUCT))

    def counts(self) -> dict[str, int]:
        """Return how many products came from each origin."""
        query = select(products.c.origin, func.count()).group_by(products.c.origin)
        with self._database.connect() as connection:
            return dict(connection.execute(query).all())

    def _newest(self, *conditions: ColumnElement[bool]) -> Iterator[Product]:
        """Return the last added version of each product that meets the conditions."""
        query = select(products.c.id, products.c.product).where(*conditions)
        with self._database.connect() as connection:
            rows = connection.execute(query.order_by(*_OLDEST_FIRST))
            newest = {row.id: row.product for row in rows}
        return map(self._parse_product, newest.values())

    def _parse_product(self, stored: str) -> Product:
        return with_currency(Product.model_validate_json(stored), self._currency)
