"""The facts that the rules store from support messages, listed so that each can be judged.

python -m benchmarks.learnt DATA
"""

import argparse
from pathlib import Path

from benchmarks.datasets import chinese_chatter, english_chatter
from regulars.memory.learning.by_rules import candidates_in
from regulars.memory.store.snapshot import Snapshot
from regulars.memory.store.transcripts import unsaved_turn
from regulars.storage.clock import now


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    messages = dict.fromkeys([*chinese_chatter(data), *english_chatter(data)])
    nobody, stored = Snapshot("", {}), 0
    for message in messages:
        for claim in candidates_in(unsaved_turn(message, now()), [], nobody):
            fact, stored = claim.fact, stored + 1
            value = f"not {fact.value}" if fact.negated else fact.value
            print(f"{fact.attribute} of {fact.subject}: {value}  <-  {message}")
    print(f"{stored} facts from {len(messages)} messages")


if __name__ == "__main__":
    main()
