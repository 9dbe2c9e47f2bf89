"""Whether a shopper's question finds the passage that answers it, and nothing if none does.

    python -m benchmarks.help_pages [--misses]

The two help centres in `help_centre/` and their questions are model-written and model-labelled.
"""

import argparse
import json
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean

from regulars.agent.settings import Settings
from regulars.graphs.container import Container
from regulars.shop.importing.knowledge_files import read_sources
from regulars.shop.knowledge.passages import Passage
from regulars.tools.knowledge import MAX_OTHER_TITLES, MAX_PASSAGES

FOLDER = Path(__file__).parent / "help_centre"


def has_answer(passages: list[Passage], headings: list[str]) -> bool:
    return any(passage.title.endswith(heading) for passage in passages for heading in headings)


def measure(language: str, misses: bool) -> dict[str, list[bool]]:
    lines = (FOLDER / "questions.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [case for case in map(json.loads, lines) if case["language"] == language]
    results = defaultdict(list)
    with tempfile.TemporaryDirectory() as home, Container(Settings(home=Path(home))) as shop:
        shop.knowledge.add(read_sources([FOLDER / language]))
        for case in cases:
            found, wanted = shop.knowledge.pages.find(case["question"]), case["answers"]
            if wanted:
                is_right = has_answer(found.answers[:MAX_PASSAGES], wanted)
                shown = len(found.answers[:MAX_PASSAGES]) + MAX_OTHER_TITLES
                results["in the top three"].append(is_right)
                results["or among the other titles"].append(
                    has_answer([*found.answers, *found.nearest][:shown], wanted)
                )
            else:
                is_right = not found.answers
                results["nothing for the unanswerable"].append(is_right)
            if misses and not is_right:
                print(case["question"], wanted, [p.title for p in found.answers[:MAX_PASSAGES]])
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--misses", action="store_true", help="print each question that failed")
    misses = parser.parse_args().misses
    for language in ("en", "zh"):
        for name, results in sorted(measure(language, misses).items()):
            print(f"{language} {name:30}{sum(results):3} of {len(results)} {mean(results):5.0%}")


if __name__ == "__main__":
    main()
