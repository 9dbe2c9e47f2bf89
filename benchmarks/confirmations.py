"""How many plain yeses confirm a change with no model, and how many other answers do.

    python -m benchmarks.confirmations FOLDER

FOLDER holds `sgd_dev.jsonl`: what people answered when asked to confirm, with the publishers'
dialogue acts (Schema-Guided Dialogue, google-research-datasets/dstc8-schema-guided-dialogue,
CC BY-SA 4.0). Each is read as the answer to a cancellation. A plain yes has `AFFIRM` as its only
act, and a no has `NEGATE`. The shop answers in `data/confirmations.yaml` are model-written and
model-labelled.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import yaml

from regulars.agent.consent import AskedChange, read_answer

CANCELLATION = (AskedChange("B2005", "cancel", ("Down jacket",)),)


@dataclass(frozen=True)
class Case:
    """An answer, and the places in `asked` that it should confirm."""

    source: str
    group: str
    text: str
    asked: tuple[AskedChange, ...]
    agreed: tuple[int, ...] = ()


def public_cases(folder: Path) -> Iterator[Case]:
    for row in map(json.loads, (folder / "sgd_dev.jsonl").read_bytes().splitlines()):
        if row["acts"] == ["AFFIRM"]:
            yield Case("sgd", "plain yes", row["text"], CANCELLATION, (0,))
        elif "NEGATE" in row["acts"]:
            yield Case("sgd", "no", row["text"], CANCELLATION)


def shop_cases() -> Iterator[Case]:
    path = Path(__file__).parent / "data" / "confirmations.yaml"
    for block in yaml.safe_load(path.read_bytes()):
        source = f"shop {block.pop('language')}"
        asked = tuple(
            AskedChange(order, kind, tuple(words)) for order, kind, words in block.pop("asked")
        )
        for label, lines in block.items():
            if label.startswith("only"):
                group, agreed = "yes to some", (int(label.removeprefix("only")),)
            elif "yes" in label:
                group, agreed = label, tuple(range(len(asked)))
            else:
                group, agreed = "no" if label == "no" else "neither", ()
            yield from (Case(source, group, text, asked, agreed) for text in lines.splitlines())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    results = defaultdict(list)
    unagreed = 0
    for case in (*public_cases(parser.parse_args().folder), *shop_cases()):
        agreed = read_answer(case.text, case.asked).agreed
        results[case.source, case.group].append(bool(agreed))
        unagreed += not set(agreed) <= set(case.agreed)
    for key, confirmed in sorted(results.items()):
        share = f"{sum(confirmed) / len(confirmed):.1%}"
        print(*key, f"{sum(confirmed)}/{len(confirmed)} confirmed", share, sep="\t")
    print("answers that confirmed a change not agreed to", unagreed, sep="\t")


if __name__ == "__main__":
    main()
