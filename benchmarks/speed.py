"""Speed and cost, as ratios within one run, with an instant model and the real embedder.

    python -m benchmarks.speed DATA [turn] [search] [customers] [thread] [cost] [start]

Memories and messages are LoCoMo's turns and questions, and no message is sent twice. Systems that
are compared take turns, so that a change in the machine's load falls on all of them.
"""

import argparse
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles

from langchain_core.messages import SystemMessage
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import START, MessagesState, StateGraph

from benchmarks.datasets import locomo
from benchmarks.instant import InstantModel
from benchmarks.rivals import Remembering, mem0
from regulars.app.evaluation.runner import Runner
from regulars.app.evaluation.sandbox import EvalSandbox
from regulars.app.evaluation.scenarios import read_scenarios
from regulars.graphs import Desk
from regulars.memory import Turn
from regulars.memory.embeddings.embedder import Embedder
from regulars.memory.embeddings.local import LocalEmbeddings

System = Callable[[str, int], object]
TURNS_A_THREAD = 10


class Bench:
    def __init__(self, data: Path, stack: ExitStack) -> None:
        people = list(locomo(data))
        said = (turn for person in people for turn in person.turns)
        self.turns = [Turn(str(n), "user", turn.text) for n, turn in enumerate(said)]
        self.questions = list(dict.fromkeys(q for person in people for q, _ in person.questions))
        self.data = data
        self.stack, self.stored = stack, Remembering()

    def folder(self) -> Path:
        return Path(self.stack.enter_context(tempfile.TemporaryDirectory()))

    def desk(self, customers: int, memories: int) -> Desk:
        """Filled with vectors that are made once, then opened afresh with the real embedder."""
        home, turns = self.folder(), cycle(self.turns)
        with Desk.open(home, model="built-in", embeddings=self.stored) as filling:
            filling._container.memory.embedder.name = Embedder(LocalEmbeddings()).name
            for customer in range(customers):
                some = [replace(t, id=str(n)) for n, t in enumerate(islice(turns, memories))]
                filling.memory.ingest(f"c{customer}", f"old{customer}", some)
        return self.stack.enter_context(Desk.open(home, model=InstantModel()))

    def graph(self, textbook: bool) -> System:
        """Three bare nodes and one query embedding; the textbook's also uses Chroma each turn."""
        from langchain_chroma import Chroma

        folder, model, embeddings = self.folder(), InstantModel(), LocalEmbeddings()
        if textbook:
            texts = [turn.text for turn in self.turns[:1000]]
            options = {"persist_directory": str(folder / "chroma")}
            Chroma.from_texts(texts, self.stored, [{"user": "c0"}] * len(texts), **options)
            store = Chroma(embedding_function=embeddings, **options)

        def recall(state: MessagesState) -> None:
            if textbook:
                store.similarity_search(state["messages"][-1].text, 5, filter={"user": "c0"})
            else:
                embeddings.embed_query(state["messages"][-1].text)

        def reason(state: MessagesState) -> dict[str, object]:
            return {"messages": [model.invoke([SystemMessage("Help."), *state["messages"]])]}

        def reflect(state: MessagesState) -> None:
            if textbook:
                store.add_texts([state["messages"][-2].text], [{"user": "c0"}])

        saver = SqliteSaver(sqlite3.connect(folder / "threads.db", check_same_thread=False))
        nodes = StateGraph(MessagesState).add_sequence([recall, reason, reflect])
        graph = nodes.add_edge(START, "recall").compile(saver)
        return lambda text, n: graph.invoke(
            {"messages": [("user", text)]}, {"configurable": {"thread_id": _thread(n)}}
        )

    def race(self, systems: dict[str, System], count: int = 300) -> dict[str, list[float]]:
        times: dict[str, list[float]] = {name: [] for name in systems}
        for n, question in enumerate(self.questions[: count + 20]):
            for name, system in systems.items():
                start = time.perf_counter()
                system(question, n)
                times[name].append(1000 * (time.perf_counter() - start))
        for name, taken in times.items():
            del taken[:20]
            print(f"  {name:<22} median {median(taken):6.1f} ms   p95 {p95(taken):6.1f} ms")
        return times


def turn(bench: Bench) -> None:
    ours = chat_with(bench.desk(1, 1000), ["c0"])
    times = bench.race({"floor": bench.graph(False), "textbook": bench.graph(True), "ours": ours})
    for other in ("floor", "textbook"):
        print(f"  ours / {other}: {median(times['ours']) / median(times[other]):.2f}")


def search(bench: Bench) -> None:
    desk, theirs = bench.desk(1, 1000), bench.stack.enter_context(mem0(LocalEmbeddings()))
    for one in bench.turns[:1000]:
        theirs.add("c0", one)
    times = bench.race(
        {
            "mem0": lambda text, _: theirs.search("c0", text, 10),
            "ours": lambda text, _: desk.memory.search("c0", text, 10),
        }
    )
    for name, measure in (("median", median), ("p95", p95)):
        print(f"  ours / mem0, {name}: {measure(times['ours']) / measure(times['mem0']):.2f}")


def customers(bench: Bench) -> None:
    some = [f"c{n}" for n in range(0, 200, 7)]
    few, many = bench.race(
        {f"{count} customers": chat_with(bench.desk(count, 50), some) for count in (200, 2000)}
    ).values()
    print(f"  2,000 / 200: {median(many) / median(few):.2f}")


def thread(bench: Bench) -> None:
    """Turns 11 to 30 of one thread, against turns 491 to 510 of another that is run beside it."""
    desks, sizes = [bench.desk(0, 0), bench.desk(0, 0)], {}
    messages = [one.text for one in bench.turns]
    for desk, count in zip(desks, (10, 490), strict=True):
        for n, message in enumerate(messages[20 : 20 + count], 1):
            desk.chat(message, customer_id="c", thread_id="t")
            if n % 160 == 0:
                sizes[n] = _disk(desk)
        desk.flush()
    times, tokens = ([], []), ([], [])
    for message in messages[:20]:
        for at, desk in enumerate(desks):
            start = time.perf_counter()
            reply = desk.chat(message, customer_id="c", thread_id="t")
            times[at].append(1000 * (time.perf_counter() - start))
            tokens[at].append(reply.usage.input_tokens)
    for name, (early, late) in (("ms", map(median, times)), ("prompt tokens", map(median, tokens))):
        print(f"  {name}: turn 20 {early:.1f}, turn 500 {late:.1f}, ratio {late / early:.2f}")
    print("  disk:", ", ".join(f"{size / 1e6:.2f} MB at turn {n}" for n, size in sizes.items()))


def cost(bench: Bench) -> None:
    """The model extracts nothing, so the prompts hold only what search finds among turns."""
    scenarios = read_scenarios((bench.data / "scenarios" / "memory.jsonl").read_text("utf-8"))
    runner = Runner(EvalSandbox(bench.desk(0, 0)._container))
    report = runner.report([runner.run(scenario) for scenario in scenarios])
    turns = report["turns"]
    background = report["model_calls"] - 2 * turns  # each turn has an answer and its check
    print(f"  background model calls a turn: {background / turns:.2f}")
    print(f"  prompts with the needed words: {report['prompts_complete']} of {len(scenarios)}")


def start(bench: Bench) -> None:
    home = os.environ | {"REGULARS_HOME": str(bench.folder())}
    regulars = Path(sys.executable).with_name("regulars")
    commands = {
        "regulars --help": [regulars, "--help"],
        "imports alone": [sys.executable, "-c", "import langgraph.graph, langchain.agents"],
        "regulars chat -m": [regulars, "chat", "-c", "alice", "-m", "Where is my order?"],
    }
    rounds = [[_run(command, home) for command in commands.values()] for _ in range(8)][1:]
    medians = [[*map(median, zip(*runs, strict=True))] for runs in zip(*rounds, strict=True)]
    for name, (seconds, megabytes) in zip(commands, medians, strict=True):
        print(f"  {name}: {seconds:.2f} s, {megabytes:.0f} MB at the peak")
    print(f"  chat / imports: {medians[2][0] / medians[1][0]:.2f}")


def _run(command: Sequence[object], variables: dict[str, str]) -> tuple[float, float]:
    """From a small process of its own, since a child's peak starts at its parent's size."""
    timer = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], capture_output=True, check=True);"
        "print(time.perf_counter() - start,"
        " resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)"
    )
    seconds, size = subprocess.check_output(
        [sys.executable, "-c", timer, *command], env=variables
    ).split()
    return float(seconds), float(size)


def chat_with(desk: Desk, people: list[str]) -> System:
    return lambda text, n: desk.chat(
        text, customer_id=people[n // TURNS_A_THREAD % len(people)], thread_id=_thread(n)
    )


def _thread(n: int) -> str:
    return f"t{n // TURNS_A_THREAD}"


def _disk(desk: Desk) -> int:
    desk.flush()
    home = desk._container.home.path
    for file in home.glob("*.db"):
        sqlite3.connect(file).execute("PRAGMA wal_checkpoint(TRUNCATE)").connection.close()
    return sum(file.stat().st_size for file in home.rglob("*") if file.is_file())


def p95(times: Sequence[float]) -> float:
    return quantiles(times, n=20)[-1]


def run_parts(description: str, *every: Callable[[Bench], None]) -> None:
    parts = {part.__name__: part for part in every}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*")
    given = parser.parse_args()
    for name in given.parts or parts:
        print(name, flush=True)
        with ExitStack() as stack:
            parts[name](Bench(given.data, stack))


if __name__ == "__main__":
    run_parts(__doc__, turn, search, customers, thread, cost, start)
