"""What each index and each Store costs, in one run.

    python -m benchmarks.backends [--customers 50] [--products 5000]

Each customer has 40 records, and the vectors are random, with 384 dimensions. The back ends take
turns at each call, so that a busy moment falls on all alike. Pinecone is the tests' imitation on
loopback, so its row shows the client's cost and nothing of the service.
"""

import argparse
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
from langgraph.store.base import PutOp

from benchmarks.servers import running, running_redis
from regulars.memory.store.items import NO_LIMIT, namespace_of
from regulars.shop.search.index import NEAREST
from regulars.storage.home import Home
from regulars.storage.ids import digest
from regulars.storage.settings import HomeSettings
from regulars.storage.vectors.index import PRODUCTS, Vector
from tests.support.pinecone_server import PineconeServer

RECORDS, DIMENSIONS, QUERIES, ERASED = 40, 384, 30, 10
EMBEDDER = "random-384"
COLUMNS = ("Save", "Load", "Delete", "Add products", "Search products")

Homes = dict[str, Home]
Column = dict[str, float]


def units(count: int, seed: int) -> dict[str, Vector]:
    made = np.random.default_rng(seed).normal(size=(count, DIMENSIONS)).astype(np.float32)
    made /= np.linalg.norm(made, axis=1, keepdims=True)
    return {f"k{row}": vector for row, vector in enumerate(made)}


def timed(homes: Homes, work: Callable[..., object], cases: Iterable[object]) -> Column:
    """The median milliseconds of `work(home, case)` in each home."""
    times: dict[str, list[float]] = {name: [] for name in homes}
    for case in cases:
        for name, home in homes.items():
            start = time.perf_counter()
            work(home, case)
            times[name].append(1000 * (time.perf_counter() - start))
    return {name: median(some) for name, some in times.items()}


def measure_indexes(homes: Homes, customers: int, products: int) -> list[Column]:
    theirs = {digest(str(n)): units(RECORDS, n) for n in range(customers)}

    def load(home: Home, owner: str) -> None:
        assert len(home.index.load(owner, EMBEDDER)) == RECORDS

    def purge(home: Home, owner: str) -> None:
        assert home.index.purge(owner) == RECORDS

    def add(home: Home, catalogue: dict[str, Vector]) -> None:
        home.index.put(PRODUCTS, EMBEDDER, catalogue)

    def search(home: Home, query: Vector) -> None:
        assert len(home.index.nearest(PRODUCTS, EMBEDDER, query, NEAREST)) == min(NEAREST, products)

    saving = timed(homes, lambda home, who: home.index.put(who, EMBEDDER, theirs[who]), theirs)
    for home in homes.values():
        home.worker.flush()  # the batches
    return [
        saving,
        timed(homes, load, theirs),
        timed(homes, purge, [*theirs][:ERASED]),
        timed(homes, add, [units(products, customers)]),
        timed(homes, search, units(QUERIES, customers + 1).values()),
    ]


def measure_stores(homes: Homes, customers: int) -> list[Column]:
    owners, keys = [*map(str, range(customers))], [*map(str, range(RECORDS))]
    sealed = {"key": "0" * 12, "sealed": "x" * 600}

    def save(home: Home, owner: str) -> None:
        home.store.batch([PutOp(namespace_of(owner), key, sealed, False) for key in keys])

    def load(home: Home, owner: str) -> None:
        assert len(home.store.search(namespace_of(owner), limit=NO_LIMIT)) == RECORDS

    def delete(home: Home, owner: str) -> None:
        home.store.batch([PutOp(namespace_of(owner), key, None) for key in keys])

    return [timed(homes, work, owners) for work in (save, load, delete)]


def print_rows(columns: list[Column]) -> None:
    for name in columns[0]:
        times = [column[name] for column in columns]
        cells = [f"{one:,.0f}" if one >= 10 else f"{one:.1f}" for one in times]
        print("|", " | ".join([name, *cells, *[""] * (len(COLUMNS) - len(cells))]), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--customers", type=int, default=50)
    parser.add_argument("--products", type=int, default=5000)
    given = parser.parse_args()
    with ExitStack() as stack:
        servers, redis = stack.enter_context(running()), stack.enter_context(running_redis())
        pinecone = stack.enter_context(PineconeServer(DIMENSIONS, upserts_lag=False))

        def opened(**settings: str) -> Home:
            folder = Path(stack.enter_context(TemporaryDirectory()))
            plain = {"home": folder, "encrypt": False, "index": "chroma"}
            no_servers = dict.fromkeys(("database_url", "chroma_url", "store_url"))
            return stack.enter_context(closing(Home(HomeSettings(**plain | no_servers | settings))))

        indexes = {
            "chroma, in the home": opened(),
            "chroma, on a server": opened(**servers.new_home()),
            "sql, on SQLite": opened(index="sql"),
            "sql, on PostgreSQL": opened(**servers.new_home(), index="sql"),
            "faiss": opened(index="faiss"),
            "pinecone, imitated": opened(**pinecone.settings),
        }
        stores = {
            "Store on SQLite": indexes["chroma, in the home"],
            "Store on PostgreSQL": indexes["chroma, on a server"],
            "Store on Redis": opened(store_url=redis.url),
        }
        print("| Milliseconds |", " | ".join(COLUMNS), "|")
        print_rows(measure_indexes(indexes, given.customers, given.products))
        print_rows(measure_stores(stores, given.customers))


if __name__ == "__main__":
    main()
