"""Whether a catalogue ten times the size costs no more than it should.

    python -m benchmarks.catalogue [--products 5000]

Adds a generated Shopify export, then a page. A new process then opens the home, and makes four
searches at once. All of it is repeated with ten times the products.
"""

import argparse
import csv
import random
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from unittest.mock import patch

from regulars.agent.settings import Settings
from regulars.graphs.container import Container
from regulars.memory.embeddings.embedder import Embedder
from regulars.shop.catalog.choosing import MAX_CANDIDATES
from regulars.shop.importing.knowledge_files import read_sources

HEADER = "Handle,Title,Body (HTML),Option1 Name,Option1 Value,Variant Inventory Qty,Variant Price"
LOOKS = ("classic", "rugged", "slim", "vintage", "striped", "folding", "padded", "light", "tall")
STUFFS = ("wool", "linen", "steel", "oak", "cotton", "leather", "bamboo", "glass", "canvas")
THINGS = ("jacket", "mug", "lamp", "scarf", "backpack", "chair", "kettle", "boots", "blanket")
QUERIES = [f"{stuff} {thing}" for stuff in STUFFS for thing in THINGS]


def write_export(path: Path, products: int) -> None:
    pick = random.Random(0).choice
    with path.open("w", newline="") as file:
        file.write(HEADER + "\n")
        rows = csv.writer(file)
        for n in range(products):
            name = f"{pick(LOOKS)} {pick(STUFFS)} {pick(THINGS)} {n}".capitalize()
            about = f"<p>A {pick(LOOKS)} piece with {pick(STUFFS)} trim.</p>"
            rows.writerow([f"p{n}", name, about, "Size", "S", n % 7, f"{n % 190 + 9}.00"])
            rows.writerow([f"p{n}", "", "", "", "L", n % 5, f"{n % 190 + 12}.00"])


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def add(folder: Path, products: int) -> dict[str, float]:
    write_export(folder / "products.csv", products)
    with Container(Settings(home=folder / "home")) as shop:

        def add_file(name: str) -> None:
            shop.knowledge.add(read_sources([folder / name]))

        def add_page(n: int) -> float:
            (folder / f"{n}.md").write_text(f"# Rule {n}\nParcels leave within {n} days.")
            return timed(partial(add_file, f"{n}.md"))

        add_page(0)  # which loads the embedder
        return {
            "add the products, s": timed(partial(add_file, "products.csv")),
            "add a page, ms": 1000 * median(map(add_page, range(1, 10))),
        }


def search(folder: Path) -> dict[str, float]:
    counting = patch.object(Embedder, "documents", autospec=True, side_effect=Embedder.documents)
    with Container(Settings(home=folder / "home")) as shop, counting as embedded:

        def one(query: str) -> float:
            return timed(
                lambda: list(islice(shop.catalog.get().search_products(query), MAX_CANDIDATES))
            )

        with ThreadPoolExecutor(4) as pool:
            first = max(pool.map(one, QUERIES[:4]))
        return {
            "four cold searches, s": first,
            "a warm search, ms": 1000 * median(map(one, QUERIES[4:])),
            "batches embedded": embedded.call_count,
        }


def measure(products: int) -> dict[str, float]:
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool,
    ):
        added = pool.submit(add, Path(folder), products).result()
        return added | pool.submit(search, Path(folder)).result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--products", type=int, default=5000, help="in the smaller file")
    products = parser.parse_args().products
    small, large = measure(products), measure(products * 10)
    print(f"{'':24}{products:10}{products * 10:10}{'ratio':>8}")
    for name, value in small.items():
        ratio = f"{large[name] / value:.1f}" if value else "-"
        print(f"{name:24}{value:10.1f}{large[name]:10.1f}{ratio:>8}")


if __name__ == "__main__":
    main()
