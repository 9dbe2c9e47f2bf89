"""python -m benchmarks.patterns [--seed 1] [--tries 5] [--under tools/catalog]

Lists the patterns whose time grows faster than their text, and fails if there is one.
"""

import argparse
import sys

from benchmarks.patterns.finding import all_patterns
from benchmarks.patterns.growth import fault_of


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tries", type=int, default=5, help="rounds of texts for each repeat")
    parser.add_argument("--under", default="", help="only the patterns of this folder or file")
    options = parser.parse_args()
    uses, missed = all_patterns()
    for place in missed:
        print(f"{place}: its pattern cannot be found. Compile it as the module is imported.")
    uses = {use: place for use, place in uses.items() if place.startswith(options.under)}
    slow = 0
    for use, place in uses.items():
        if fault := fault_of(use, options.seed, options.tries):
            slow += 1
            print(f"{place}: {fault}\n    {use.method} {use.pattern.pattern[:150]!r}", flush=True)
    print(f"{len(uses)} patterns, {slow} too slow, {len(missed)} not found")
    sys.exit(bool(slow or missed))


if __name__ == "__main__":
    main()
