"""The recall sets, read from their publishers' own formats.

- `locomo/`: snap-research/locomo (CC BY-NC 4.0).
- `memdaily/`: nuster1128/MemSim.
- `prefeval/`: amazon-science/PrefEval (CC BY-NC 4.0).
- `intents/`: Bitext (CDLA-Sharing-1.0) and CIC (CLUEbenchmark/DataCLUE), here only as chatter.
"""

import json
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

import yaml

from regulars.memory import Turn


@dataclass
class Customer:
    """`questions` are pairs of a question and the ids of its gold turns.

    `unrelated` are support messages, drawn at random, that have no gold turn.
    """

    threads: list[list[Turn]]
    questions: list[tuple[str, set[str]]]
    unrelated: list[str]

    @property
    def turns(self) -> list[Turn]:
        return [turn for thread in self.threads for turn in thread]


def locomo(data: Path) -> Iterator[Customer]:
    chatter, other = english_chatter(data), random.Random(2)
    for file in sorted(data.glob("locomo/*.json")):
        for sample in json.loads(file.read_bytes()):
            parts, threads = sample["conversation"], []
            for name in (name for name in parts if re.fullmatch(r"session_\d+", name)):
                at = datetime.strptime(f"{parts[f'{name}_date_time']}Z", "%I:%M %p on %d %B, %Y%z")
                threads.append(
                    [Turn(t["dia_id"], "user", t["text"], at, t["speaker"]) for t in parts[name]]
                )
            known = {turn.id for thread in threads for turn in thread}
            asked = [(q["question"], set(q["evidence"])) for q in sample["qa"] if q["category"] < 5]
            asked = [(q, gold) for q, gold in asked if gold and gold <= known]
            yield Customer(threads, asked, other.sample(chatter, 60))


def memdaily(data: Path) -> Iterator[Customer]:
    chatter, pick, other = chinese_chatter(data), random.Random(1), random.Random(2)
    for file in sorted(data.glob("memdaily/*.json")):
        for trajectory in json.loads(file.read_bytes()):
            threads = []
            for message in trajectory["message_list"]:
                at = datetime(*map(int, re.findall(r"\d+", message["time"])), tzinfo=UTC)
                turn = Turn(str(message["mid"]), "user", message["message"], at)
                threads.append(_between(turn, chatter, pick))
            asked = [
                (q["question"], set(map(str, q["target_step_id"])))
                for q in trajectory["question_list"]
                if "ERROR" not in q["question"] and q["target_step_id"]
            ]
            if asked:
                yield Customer(threads, asked, other.sample(chatter, 1))


def prefeval(data: Path) -> Iterator[Customer]:
    chatter, pick, other = english_chatter(data), random.Random(1), random.Random(2)
    topics = [json.loads(file.read_bytes()) for file in sorted(data.glob("prefeval/*.json"))]
    start = datetime(2026, 1, 1, tzinfo=UTC)
    for rows in zip(*topics, strict=False):
        turns = [
            Turn(str(n), "user", row["preference"], start + timedelta(days=n))
            for n, row in enumerate(rows)
        ]
        asked = [(row["question"], {str(n)}) for n, row in enumerate(rows)]
        threads = [_between(turn, chatter, pick) for turn in turns]
        yield Customer(threads, asked, other.sample(chatter, 15))


def chinese_chatter(data: Path) -> list[str]:
    files = sorted(data.glob("intents/cic*.jsonl"))
    return [json.loads(row)["sentence"] for f in files for row in f.read_bytes().splitlines()]


def english_chatter(data: Path) -> list[str]:
    files = sorted(data.glob("intents/bitext*.yml"))
    blocks = [block for file in files for block in yaml.safe_load(file.read_bytes())["nlu"]]
    return [line[2:] for block in blocks for line in block["examples"].splitlines()]


def _between(turn: Turn, chatter: list[str], pick: random.Random) -> list[Turn]:
    before, after = (Turn(f"{turn.id}{s}", "user", pick.choice(chatter), turn.at) for s in "ab")
    return [before, turn, after]


SETS = {"LoCoMo": (locomo, 10), "MemDaily": (memdaily, 5), "PrefEval": (prefeval, 3)}
