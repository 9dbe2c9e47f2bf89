"""Whether an import's time and memory grow no faster than its file.

    python benchmarks/import_orders.py [--orders 10000]

Imports a generated Shopify export, then one ten times as long, each in a process of its own.
Memory is the growth of the process's peak during the import. Unix only.
"""

import argparse
import csv
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from multiprocessing import get_context
from pathlib import Path

from regulars.shop.importing.orders.importer import import_orders
from regulars.storage.home import Home
from regulars.storage.settings import HomeSettings

HEADER = (
    "Name,Email,Financial Status,Fulfillment Status,Currency,Total,Created at,Lineitem quantity,"
    "Lineitem name,Shipping Address1,Shipping City,Shipping Phone"
)


def write_export(path: Path, orders: int) -> None:
    """Every second order has two items."""
    with path.open("w", newline="") as file:
        file.write(HEADER + "\n")
        rows = csv.writer(file)
        for n in range(orders):
            buyer = [f"#{100000 + n}", f"buyer{n // 3:06}@example.com"]
            placed = f"2026-{n % 12 + 1:02}-{n % 28 + 1:02} {n % 24:02}:{n % 59:02}:00 -0400"
            state = ["paid", "fulfilled" if n % 4 else "unfulfilled", "USD", f"{n % 997}.50"]
            address = [f"{n % 900 + 1} Example Street", "Hartford", f"860-555-{n % 10000:04}"]
            rows.writerow([*buyer, *state, placed, n % 3 + 1, f"Mug {n % 500}", *address])
            if n % 2:
                rows.writerow([*buyer, "", "", "", "", placed, 1, f"Tote {n % 70}", "", "", ""])


def peak_mb() -> float:
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit


def measure(orders: int) -> dict[str, float]:
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Home(HomeSettings(home=Path(folder, "home")))) as home,
    ):
        export = Path(folder, "orders.csv")
        write_export(export, orders)
        memory, clock, cpu = peak_mb(), time.perf_counter(), time.process_time()
        summary = import_orders(home, [export])
        return {
            "orders": summary.added,
            "file MB": export.stat().st_size / 2**20,
            "seconds": time.perf_counter() - clock,
            "CPU seconds": time.process_time() - cpu,
            "peak MB": peak_mb() - memory,
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--orders", type=int, default=10_000, help="in the smaller file")
    orders = parser.parse_args().orders
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        small, large = pool.map(measure, [orders, orders * 10])
    print(f"{'':12}{'small':>10}{'large':>10}{'ratio':>8}")
    for name, value in small.items():
        ratio = f"{large[name] / value:.1f}" if value else "-"
        print(f"{name:12}{value:10.1f}{large[name]:10.1f}{ratio:>8}")


if __name__ == "__main__":
    main()
