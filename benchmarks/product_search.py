"""Whether a few words find a product that is wanted, and nothing if the shop has none.

    python -m benchmarks.product_search

The catalogues in `products/` and their queries are model-written and model-labelled.
"""

import csv
import json
import tempfile
from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path

from regulars.agent.settings import Settings
from regulars.graphs.container import Container
from regulars.shop.catalog.choosing import (
    MAX_CANDIDATES,
    PAGE_SIZE,
    Filters,
    choose,
    closest_others,
)
from regulars.shop.catalog.suitability import Needs
from regulars.shop.importing.knowledge_files import read_sources

FOLDER = Path(__file__).parent / "products"


def measure(language: str, results: dict[str, list[tuple[bool, bool]]]) -> None:
    """Add, for each query, whether the matches were right, alone and with the closest."""
    sheet = FOLDER / f"{language}.csv"
    with sheet.open(encoding="utf-8") as file:
        ids = {row["name"]: row["id"] for row in csv.DictReader(file)}
    cases = map(json.loads, (FOLDER / "queries.jsonl").read_bytes().splitlines())
    with tempfile.TemporaryDirectory() as home, Container(Settings(home=Path(home))) as shop:
        shop.knowledge.add(read_sources([sheet]))
        products = shop.knowledge.products
        for case in (case for case in cases if case["language"] == language):
            query, wanted = case["query"], {*case["wanted"]}
            filters = Filters(datetime.now(UTC), in_stock=False, query=query)
            choice = choose(products.search_products(query), filters, Needs(), MAX_CANDIDATES)
            closest = closest_others(choice, products.closest_to(query), filters, Needs())
            matches = {ids[offer.product.name] for offer in choice.offers[:PAGE_SIZE]}
            given = matches | {ids[offer.product.name] for offer in closest}
            if wanted:
                results[case["type"]].append((bool(wanted & matches), bool(wanted & given)))
            else:
                tolerable = {*case["tolerable"]}
                results[case["type"]].append((matches <= tolerable, given <= tolerable))


def main() -> None:
    results: dict[str, list[tuple[bool, bool]]] = defaultdict(list)
    for language in ("en", "zh"):
        measure(language, results)
    for kind, pairs in results.items():
        matched, given = map(sum, zip(*pairs, strict=True))
        print(f"{kind:8} of {len(pairs)}: {matched:2} by the matches, {given:2} with the closest")


if __name__ == "__main__":
    main()
