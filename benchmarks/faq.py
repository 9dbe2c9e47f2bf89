"""What the built-in responder makes of real messages to a shop that has an FAQ.

    python -m benchmarks.faq FOLDER

FOLDER holds HINT3's `hint3_sofmattress_train.csv` and `hint3_sofmattress_test.csv`
(hellohaptik/HINT3, ODbL). Each label of the training rows is taught as one answer, with its rows as
the questions. Each test message is a new customer's first.
"""

import argparse
import csv
import re
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from regulars.graphs import Desk
from regulars.shop.demo import retire_demo
from regulars.shop.knowledge.taught import TaughtAnswers
from regulars.text.locales import shipped


def rows_of(folder: Path, split: str) -> list[tuple[str, str]]:
    """Pairs of a message and its label."""
    with (folder / f"hint3_sofmattress_{split}.csv").open(encoding="utf-8", newline="") as file:
        return [(row["sentence"], row["label"]) for row in csv.DictReader(file)]


def outcome(reply: str, wanted: int | None) -> str:
    """Judge a reply by the first answer that it quotes. `wanted` is the right one's number."""
    quoted = re.search(r"See leaflet (\d+)\.", reply)
    if quoted is None:
        return "no answer from the FAQ"
    answer = "the right answer" if int(quoted[1]) == wanted else "a wrong answer"
    has_doubt = shipped().text("responder.page.doubt") in reply
    return f"{answer}, {'with a doubt' if has_doubt else 'surely'}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    questions = defaultdict(list)
    for message, label in rows_of(folder, "train"):
        questions[label].append(message)
    numbers = {label: number for number, label in enumerate(questions)}
    counts: Counter[tuple[str, str]] = Counter()
    with tempfile.TemporaryDirectory() as home, Desk.open(home, model="built-in") as desk:
        shop = desk._container
        with shop.home.database.begin() as connection:
            retire_demo(connection)
        taught = TaughtAnswers(shop.home, shop.knowledge.pages)
        for label, number in numbers.items():
            taught.add(questions[label], f"See leaflet {number}.")
        for at, (message, label) in enumerate(rows_of(folder, "test")):
            reply = desk.chat(message, customer_id=f"customer-{at}")
            scope = "in scope" if label in numbers else "out of scope"
            counts[scope, outcome(reply.text, numbers.get(label))] += 1
    for key, count in sorted(counts.items()):
        print(*key, count, sep="\t")


if __name__ == "__main__":
    main()
