"""The built-in responder's replies to a random sample of real messages, printed for labelling.

    python -m benchmarks.replies FOLDER [--sample N]

FOLDER is as for `intents.py`. The messages are shuffled with a fixed seed and dealt into samples
that share none, so one can be kept for measuring while others are read. Each message is a demo
customer's first. Label a reply useful, harmless (it says that it cannot, and offers to pass the
matter on) or wrong.
"""

import argparse
import json
import random
import tempfile
from pathlib import Path

from benchmarks.datasets import chinese_chatter, english_chatter
from regulars.graphs import Desk

SEED = 2027
CHINESE, ENGLISH = 300, 200


def sample(folder: Path, number: int) -> list[tuple[str, str]]:
    """Pairs of a demo customer and a message."""
    drawn = []
    for customer, messages, size in (
        ("xiaowang", chinese_chatter(folder.parent), CHINESE),
        ("alice", english_chatter(folder.parent), ENGLISH),
    ):
        distinct = sorted(set(messages))
        random.Random(SEED).shuffle(distinct)
        drawn += [(customer, message) for message in distinct[number * size :][:size]]
    return drawn


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sample", type=int, default=0)
    parser.add_argument("--embeddings", default="local")
    given = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as home,
        Desk.open(home, model="built-in", embeddings=given.embeddings) as desk,
    ):
        for customer, message in sample(given.folder, given.sample):
            reply = desk.chat(message, customer_id=customer)
            row = {"message": message, "tools": [use.name for use in reply.tools]}
            print(json.dumps(row | {"reply": reply.text}, ensure_ascii=False))
            desk._container.memory.conversations.drop_thread(
                customer, reply.thread_id, everything=True
            )
            desk._container.tickets.erase(customer)
            desk._container.changes.proposals.erase(customer)


if __name__ == "__main__":
    main()
