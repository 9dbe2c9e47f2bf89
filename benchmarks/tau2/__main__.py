"""tau2's retail tasks, through the real graph.

    python -m benchmarks.tau2 FOLDER --gold
    python -m benchmarks.tau2 FOLDER --trials 4

FOLDER holds `db.json` and `tasks.json` of sierra-research/tau2-bench (MIT). With --gold, a scripted
model makes each task's gold writes, which shows what our tools can do. Without it, the configured
model is both the agent and the customer, and the result is pass^k: the chance that k trials of a
task all succeed. The customer is signed in, where tau2's must first be identified.
"""

import argparse
import json
import re
from collections.abc import Sequence
from decimal import Decimal
from math import comb
from pathlib import Path

from benchmarks.tau2.gold import GoldModel, replay
from benchmarks.tau2.policy import WRITES, Json, State, expected
from benchmarks.tau2.shop import opened, state_of
from regulars.app.evaluation.customer import converse
from regulars.graphs import Desk, Reply

PARTS = {
    "reason_for_call": "What you want",
    "known_info": "What you know",
    "unknown_info": "What you do not know",
    "task_instructions": "How you behave",
}


def writes_of(task: Json) -> list[Json]:
    actions = task["evaluation_criteria"].get("actions") or ()
    return [action for action in actions if action["name"] in WRITES]


def user_of(task: Json, db: Json) -> str:
    """The user whom the scenario describes. Among namesakes, the owner of its orders."""
    scenario = json.dumps(task["user_scenario"]).lower()
    words = set(re.findall(r"\w+", scenario))
    given = [action["arguments"] for action in task["evaluation_criteria"].get("actions") or ()]
    owners = {db["orders"].get(one.get("order_id"), one).get("user_id") for one in given}

    def likeness(user: Json) -> tuple[int, bool, bool]:
        named = {name.lower() for name in user["name"].values()} <= words
        identified = user["user_id"] in words or user["email"].lower() in scenario
        return (
            named or identified,
            identified + (user["user_id"] in owners),
            user["address"]["zip"] in words,
        )

    return max(db["users"].values(), key=likeness)["user_id"]


def differences(desk: Desk, db: Json, task: Json) -> list[str]:
    wanted: State = expected(db, user_of(task, db), writes_of(task))
    found = state_of(desk, db)
    return [
        f"{key} {part}: {found[key][part]}, not {value}"
        for key, parts in wanted.items()
        for part, value in parts.items()
        if found[key][part] != value
    ]


def by_gold(db: Json, task: Json) -> list[str]:
    products = db["products"].items()
    model = GoldModel(
        variants={
            v: (key, row["options"]) for key, p in products for v, row in p["variants"].items()
        }
    )
    steps = 3 + 2 * max(
        (len(w["arguments"].get("new_item_ids", ())) for w in writes_of(task)), default=0
    )
    with opened(
        db, model=model, embeddings="none", reflection_model="built-in", tool_rounds=steps
    ) as desk:
        replay(desk, model, user_of(task, db), writes_of(task))
        return differences(desk, db, task)


def by_model(db: Json, task: Json) -> list[str]:
    with opened(db, tool_rounds=12) as desk:
        model = desk._container.model
        if model is None:
            raise SystemExit("Configure a language model (docs/settings.md), or pass --gold.")
        user, scenario, replies = user_of(task, db), task["user_scenario"]["instructions"], []

        def say(words: str) -> Reply:
            reply = desk.chat(words, customer_id=user, thread_id="task")
            if reply.model == "built-in":
                raise SystemExit("The model failed, so this run measures nothing.")
            replies.append(reply.text)
            return reply

        goal = [
            f"{heading}: {scenario[key]}" for key, heading in PARTS.items() if scenario.get(key)
        ]
        converse(model.client, "\n\n".join(goal), say)
        told = " ".join(replies).lower().replace(",", "")
        facts = task["evaluation_criteria"].get("communicate_info") or ()
        return differences(desk, db, task) + [
            f"never said {f!r}" for f in facts if f.lower() not in told
        ]


def pass_k(successes: Sequence[int], trials: int, k: int) -> float:
    return sum(comb(count, k) for count in successes) / comb(trials, k) / len(successes)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--gold", action="store_true", help="Replay the gold writes.")
    parser.add_argument("--trials", type=int, default=1, help="Of each task, with the model.")
    parser.add_argument("--first", type=int, help="Run only so many tasks.")
    options = parser.parse_args(arguments)
    if options.trials < 1 or (options.first is not None and options.first < 1):
        parser.error("--trials and --first count from 1.")
    try:
        db = json.loads((options.folder / "db.json").read_bytes(), parse_float=Decimal)
        tasks = json.loads((options.folder / "tasks.json").read_bytes())[: options.first]
    except OSError as error:
        parser.error(f"{error.filename} cannot be read: {error.strerror}.")

    run, trials = (by_gold, 1) if options.gold else (by_model, options.trials)
    successes = []
    for task in tasks:
        outcomes = [run(db, task) for _ in range(trials)]
        for faults in filter(None, outcomes):
            print(f"Task {task['id']}: {'; '.join(faults)}", flush=True)
        successes.append(outcomes.count([]))
    if options.gold:
        print(f"{sum(successes)} of {len(tasks)}")
        return
    for k in range(1, trials + 1):
        print(f"pass^{k}: {pass_k(successes, trials, k):.3f}")


if __name__ == "__main__":
    main()
