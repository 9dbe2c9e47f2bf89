"""What must not slow down as a shop grows, each as a ratio within one run.

    python -m benchmarks.growth DATA [orders] [reload] [forget] [erase]

The model is instant and the embedder is the real one. Memories are LoCoMo's turns.
"""

import threading
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import partial
from statistics import median

from benchmarks.instant import InstantModel
from benchmarks.speed import Bench, chat_with, p95, run_parts
from regulars.graphs import Desk
from regulars.shop.orders.sql_shop import save_orders
from regulars.tools import Item, Order


def orders(bench: Bench) -> None:
    """One customer has them all."""
    systems, now = {}, datetime.now(UTC)
    for count in (200, 2000):
        desk = bench.desk(1, 50)
        bought = [
            Order(
                id=f"N{n}",
                customer_id="c0",
                status="delivered",
                placed_at=now - timedelta(days=n),
                items=[Item(name=f"Mug {n}")],
            )
            for n in range(count)
        ]
        with desk._container.home.database.begin() as sql:
            save_orders(sql, bought, "benchmark")
        systems[f"{count} orders"] = chat_with(desk, ["c0"])
    few, many = bench.race(systems, 100).values()
    print(f"  2,000 / 200: {median(many) / median(few):.2f}")


def reload(bench: Bench) -> None:
    """The customer has 5,000 memories. Of each three turns, another desk takes the first."""
    desk = bench.desk(1, 5000)
    other = bench.stack.enter_context(Desk.open(desk._container.home.path, model=InstantModel()))
    ours, theirs = chat_with(desk, ["c0"]), chat_with(other, ["c0"])
    _, after, warm = bench.race(
        {
            "the other": lambda text, n: theirs(f"So, {text}", n),
            "after it": ours,
            "warm": lambda text, n: ours(f"And {text}", n),
        },
        60,
    ).values()
    print(f"  after another wrote / warm: {median(after) / median(warm):.2f}")


def forget(bench: Bench) -> None:
    """A fact is told and then forgotten, with all the background work that follows."""
    desks, times = {count: bench.desk(0, 0) for count in (20, 200)}, {20: [], 200: []}
    for count, desk in desks.items():
        for n in range(2 * count):
            desk.chat(bench.turns[n].text, customer_id="c", thread_id=f"t{n // 2}")
    for n, thing in enumerate(["kiwi", "mango", "celery", "walnuts", "sesame", "soy", "lupin"]):
        for count, desk in desks.items():
            desk.chat(f"I am allergic to {thing}", customer_id="c", thread_id=f"t{n}")
            (fact,) = desk.memory.add("c", f"I am allergic to {thing}")
            desk.flush()
            times[count].append(_timed(partial(desk.memory.forget, "c", fact.id), desk.flush))
    few, many = map(median, times.values())
    print(f"  20 threads {few:.0f} ms, 200 threads {many:.0f} ms: {many / few:.2f}")


def erase(bench: Bench) -> None:
    """Each customer has 20 memories. Those erased have also chatted, and a bystander goes on."""
    desks = {count: bench.desk(count, 20) for count in (200, 2000)}
    times = {count: [] for count in desks}
    for desk in desks.values():
        for n in range(40):
            desk.chat(bench.questions[n], customer_id=f"c{n}")
        desk.flush()
    for n in range(20):
        for count, desk in desks.items():
            times[count].append(_timed(partial(desk.erase, f"c{n}")))
    few, many = map(median, times.values())
    print(f"  200 customers {few:.0f} ms, 2,000 customers {many:.0f} ms: {many / few:.2f}")

    desk, said = desks[2000], enumerate(bench.questions[40:])
    bystander = chat_with(desk, ["c199"])

    def turn() -> float:
        n, text = next(said)
        return _timed(partial(bystander, text, n))

    usual, during = [turn() for _ in range(70)][10:], []
    erasing = threading.Thread(target=lambda: [desk.erase(f"c{n}") for n in range(20, 120)])
    erasing.start()
    while erasing.is_alive():
        during.append(turn())
    for name, measure in (("median", median), ("p95", p95)):
        calm, busy = measure(usual), measure(during)
        print(f"  a bystander, {name}: {busy:.0f} ms against {calm:.0f} ms: {busy / calm:.2f}")


def _timed(*steps: Callable[[], object]) -> float:
    start = time.perf_counter()
    for step in steps:
        step()
    return 1000 * (time.perf_counter() - start)


if __name__ == "__main__":
    run_parts(__doc__, orders, reload, forget, erase)
