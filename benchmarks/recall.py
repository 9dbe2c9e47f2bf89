"""The share of gold turns in the top k, through `ingest` and `search` with the default settings.

And precision: the tokens, besides facts, that an unrelated support message brings to a prompt.

python -m benchmarks.recall DATA [--ablate] [--mem0]
"""

import argparse
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import fields, replace
from pathlib import Path
from statistics import mean

from benchmarks.datasets import SETS, Customer
from benchmarks.rivals import Recipes, Remembering, mem0
from regulars.graphs import Desk
from regulars.memory import Recalled
from regulars.memory.records import Fact
from regulars.memory.retrieval.context import format_memory
from regulars.memory.retrieval.ranking import Weights
from regulars.text.tokens import count_tokens

Results = dict[str, list[float]]


def share(found: Iterable[str], gold: set[str], k: int | None) -> float:
    return len(gold.intersection(list(dict.fromkeys(found))[:k])) / len(gold)


def sources(memories: Iterable[Recalled]) -> list[str]:
    return [source for memory in memories for source in memory.sources]


def ours(desk: Desk, name: str, customer: Customer, k: int, ablate: bool, out: Results) -> None:
    memory = desk._container.memory
    for number, thread in enumerate(customer.threads):
        desk.memory.ingest(name, f"{name}-{number}", thread)
    for question, gold in customer.questions:
        out["Regulars"].append(share(sources(desk.memory.search(name, question, k)), gold, k))
        shown = memory.recaller.relevant_to(name, question)
        out["Regulars, in the prompt"].append(share(sources(shown), gold, None))
        for part in fields(Weights) if ablate else ():
            memory.recaller._search.weights = replace(Weights(), **{part.name: 0})
            hits = desk.memory.search(name, question, k)
            out[f"  without {part.name}"].append(share(sources(hits), gold, k))
        memory.recaller._search.weights = Weights()


def noise(desk: Desk, name: str, message: str) -> int:
    shown = desk._container.memory.recaller.relevant_to(name, message)
    return sum(count_tokens(format_memory(one)) for one in shown if not isinstance(one, Fact))


def rivals(
    customer: Customer, k: int, embeddings: Remembering, with_mem0: bool, out: Results
) -> None:
    recipes = Recipes(customer.threads, embeddings)
    for question, gold in customer.questions:
        for recipe, found in zip(Recipes.NAMES, recipes.search(question), strict=True):
            out[recipe].append(share(found, gold, k))
    if with_mem0:
        with mem0(embeddings) as memory:
            for turn in customer.turns:
                memory.add("c", turn)
            out["mem0"] += [share(memory.search("c", q, k), g, k) for q, g in customer.questions]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--ablate", action="store_true", help="Leave out each signal in turn.")
    parser.add_argument("--mem0", action="store_true", help="Needs the package mem0ai.")
    given, embeddings = parser.parse_args(), Remembering()
    for title, (read, k) in SETS.items():
        results: Results = defaultdict(list)
        tokens: list[int] = []
        with (
            tempfile.TemporaryDirectory() as home,
            Desk.open(home, model="built-in", embeddings=embeddings) as desk,
        ):
            for number, customer in enumerate(read(given.data)):
                rivals(customer, k, embeddings, given.mem0, results)
                ours(desk, str(number), customer, k, given.ablate, results)
                tokens += [noise(desk, str(number), message) for message in customer.unrelated]
        print(f"{title} @{k}, {len(results['Regulars'])} questions")
        for name, shares in results.items():
            print(f"  {name:<34}{100 * mean(shares):5.1f}")
        print(
            f"  tokens for each of {len(tokens)} unrelated messages: {mean(tokens):.0f}", flush=True
        )


if __name__ == "__main__":
    main()
