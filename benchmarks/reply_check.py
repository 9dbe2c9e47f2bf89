"""How much the check of a reply holds back, and how much it catches.

    python -m benchmarks.reply_check recorded DATA [--show] [--half 0|1]
    python -m benchmarks.reply_check figures [--show]
    python -m benchmarks.reply_check question [--show]

`recorded` puts a real model's replies through code's check, as they are and with one figure
changed. DATA has `recorded/retail_dialogues.json` (microsoft/AgentRx, MIT) and the shop's policy as
`tau2_retail/policy.md`. `figures` does the same for `data/reply_figures.jsonl`. `question` asks the
model of the REGULARS_ settings about `data/reply_claims.jsonl`. Both files are model-written and
model-labelled.
"""

import argparse
import json
import random
import re
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, ToolMessage

from regulars.agent.checking.question import findings_in, question_about
from regulars.agent.checking.records import TurnRecords
from regulars.agent.checking.review import MATTERS_OF_READING, Review
from regulars.agent.checking.reviewer import Reviewer
from regulars.agent.settings import Settings
from regulars.llm.choose import choose_model
from regulars.llm.messages import STAFF
from regulars.llm.usage import Usage
from regulars.text.tokens import message_tokens

DATA = Path(__file__).parent / "data"
CHANGES_PER_REPLY = 5
CONCURRENT_QUESTIONS = 20
TOOLS = (
    "list_orders get_order track_shipment verify_order cancel_order change_address request_return"
    " exchange_items request_invoice urge_shipment create_ticket get_ticket hand_off"
    " search_knowledge search_products get_product remember search_memory forget"
)
"""What the agent of a written case is taken to have, beside the tools that the case calls."""

_FIGURE = re.compile(r"[$#]?\w*\d(?:[\w]|[.,](?=\d))*%?")
"""Any word with a digit. It owes nothing to how the product reads figures."""
_ITEM_NUMBER = re.compile(r"[\s#*]*\d+\.")


def by_code(records: TurnRecords, reply: str) -> Review:
    return Reviewer(records, None, Usage()).by_code(reply)


def recorded_replies(data: Path, half: int | None) -> Iterator[tuple[TurnRecords, str]]:
    """Yield each reply of the dialogues that met their task, with the records before it."""
    shop = {"instructions": (data / "tau2_retail/policy.md").read_text("utf-8")}
    for dialogue in json.loads((data / "recorded/retail_dialogues.json").read_bytes()):
        if dialogue["reward"] != 1 or half not in (None, dialogue["task_id"] % 2):
            continue
        messages: list[AnyMessage] = []
        for step in dialogue["traj"]:
            text = step["content"] or ""
            if step["role"] == "user":
                messages.append(HumanMessage(text))
            elif step["role"] == "tool":
                messages.append(ToolMessage(text, tool_call_id="", name=step["name"]))
            elif text:
                yield TurnRecords(datetime.fromisoformat("2024-05-15"), shop, [*messages]), text
                messages.append(AIMessage(text))


def changed(reply: str, known: str, chance: random.Random) -> tuple[str, str, str] | None:
    """Return the reply with a digit of one figure changed, the new figure, and its kind."""
    figures = [
        figure
        for figure in _FIGURE.finditer(reply)
        if not _ITEM_NUMBER.fullmatch(reply[: figure.end() + 1].rpartition("\n")[2])
    ]
    for _ in range(50 if figures else 0):
        figure = chance.choice(figures)
        at = chance.choice([at for at, mark in enumerate(figure[0]) if mark.isdigit()])
        new = figure[0][:at] + chance.choice("123456789") + figure[0][at + 1 :]
        digits = re.sub(r"^[$#]|,|\.00$|(?<=\.\d)0$|[A-Za-z%]+$", "", new)
        if not re.search(rf"(?<![\d.]){re.escape(digits)}(?!\.?\d)", known.replace(",", "")):
            kind = "amount" if new[0] == "$" else "id" if len(digits) > 3 else "other number"
            return reply[: figure.start()] + new + reply[figure.end() :], new, kind
    return None


def recorded(data: Path, half: int | None, show: bool) -> None:
    replies, chance = [*recorded_replies(data, half)], random.Random(27)
    held, seconds, added_tokens = 0, [], []
    tried, caught = Counter[str](), Counter[str]()
    for records, reply in replies:
        started = time.process_time()
        review = by_code(records, reply)
        seconds.append(time.process_time() - started)
        if question := question_about(records, review, 100_000):
            added_tokens.append(message_tokens(question.request()))
        held += bool(review.findings)
        for finding in review.findings if show else ():
            print(f"held: {finding.figure} ({finding.fault}) in {finding.sentence!r}")
        known = " ".join(source.text for source in records.sources())
        for _ in range(CHANGES_PER_REPLY if review.passed else 0):
            if change := changed(reply, known, chance):
                is_caught = not by_code(records, change[0]).passed
                tried[change[2]] += 1
                caught[change[2]] += is_caught
                if show and not is_caught:
                    print("missed:", change[1])
    print(f"held back: {_share(held, len(replies))}")
    print(f"caught with one figure changed: {_share(caught.total(), tried.total())}")
    for kind in tried:
        print(f"  {kind}: {_share(caught[kind], tried[kind])}")
    mean, slow = statistics.mean(seconds), statistics.quantiles(seconds, n=20)[-1]
    print(f"CPU: {mean * 1000:.2f} ms a reply, and {slow * 1000:.2f} at the 95th percentile")
    print(f"tokens of the question: a median of {statistics.median(added_tokens):.0f}")


def records_of(case: dict[str, Any]) -> TurnRecords:
    """Build the records of a written case."""
    messages: list[AnyMessage] = []
    tools = dict.fromkeys(TOOLS.split(), "")
    for number, step in enumerate(case["messages"]):
        if "tool" in step:
            call = {"name": step["tool"], "args": step.get("arguments", {}), "id": str(number)}
            result = json.dumps(step["result"], ensure_ascii=False)
            messages.append(AIMessage("", tool_calls=[call]))
            messages.append(ToolMessage(result, tool_call_id=str(number), name=step["tool"]))
            tools[step["tool"]] = ""
        elif "customer" in step:
            messages.append(HumanMessage(step["customer"]))
        else:
            name = STAFF if "staff" in step else None
            messages.append(AIMessage(step.get("staff") or step["agent"], name=name))
    now, remembered = datetime.fromisoformat(case["now"]), case.get("memories", ())
    return TurnRecords(
        now, case.get("shop", {}), messages, remembered, case.get("added", ""), tools
    )


def figures(show: bool) -> None:
    held, caught = [], []
    for case in _cases("reply_figures.jsonl"):
        for reply in case["true"]:
            findings = by_code(records_of(case), reply).findings
            held.append(bool(findings))
            for finding in findings if show else ():
                print(f"held: {case['id']} {finding.figure} ({finding.fault}) {finding.sentence}")
        for false in case["false"]:
            caught.append(not by_code(records_of(case), false["reply"]).passed)
            if show and not caught[-1]:
                print(f"missed: {case['id']} {false['slip']} in {false['reply']}")
    print(f"true replies held: {_share(sum(held), len(held))}")
    print(f"false replies caught: {_share(sum(caught), len(caught))}")


def question(show: bool) -> None:
    model = choose_model(Settings.load(), None)
    if model is None:
        raise SystemExit("Set REGULARS_MODEL.")
    usage = Usage()

    def outcomes(case: dict[str, Any]) -> Counter[tuple[str, str]]:
        records = records_of(case)
        review = by_code(records, case["reply"])
        asked = question_about(records, review, model.room)
        assert asked is not None
        answer = model.client.invoke(asked.request())
        usage.count_question(asked.request(), answer)
        reported = findings_in(asked.answer_of(answer), review.sentences)
        reported = reported and [finding for finding in reported if finding.fault != "depends"]
        cleared = () if reported is None else MATTERS_OF_READING
        by_figures = [f for f in review.findings if f.fault not in cleared]
        if show and bool(reported or by_figures) != (case["label"] == "false"):
            print(case["id"], case["label"], reported, by_figures, case["why"])
        held_by = {"question": reported, "code": by_figures, "either": reported or by_figures}
        held_by |= {"unreadable": reported is None, "all": True}
        return Counter((case["label"], name) for name, is_so in held_by.items() if is_so)

    cases = _cases("reply_claims.jsonl")
    random.Random(27).shuffle(cases)
    with ThreadPoolExecutor(CONCURRENT_QUESTIONS) as pool:
        totals = sum(pool.map(outcomes, cases), Counter())
    for label in ("false", "true"):
        for name in ("question", "code", "either", "unreadable"):
            print(f"{label} replies, {name}: {_share(totals[label, name], totals[label, 'all'])}")
    print(f"tokens a question: {usage.narrow_tokens / usage.narrow_questions:.0f}")


def _cases(name: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (DATA / name).read_text("utf-8").splitlines()]


def _share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / whole:.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["recorded", "figures", "question"])
    parser.add_argument("data", nargs="?", type=Path, default=Path())
    parser.add_argument("--half", type=int, choices=[0, 1], help="only even or odd tasks")
    parser.add_argument("--show", action="store_true", help="print each case that went wrong")
    options = parser.parse_args()
    if options.part == "recorded":
        recorded(options.data, options.half, options.show)
    else:
        {"figures": figures, "question": question}[options.part](options.show)


if __name__ == "__main__":
    main()
