"""What the fault tests run in processes of their own."""

import itertools
import json
import os
import signal
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path

import psycopg

from regulars.graphs import Desk
from regulars.graphs.turns import Incoming
from regulars.shop.importing.orders.importer import import_orders
from regulars.storage import threads
from regulars.storage.work import worker
from tests.support.shops import HostShop, order

CUSTOMERS = ["u1", "u10", "u_1", "U1", "a@b.com", "小王", "../x"]
# How many connections a piece of work opens depends on how its threads happen to overlap.
ON_CONNECTING = ("PRAGMA journal_mode=WAL", "PRAGMA secure_delete=ON", "PRAGMA synchronous=NORMAL")


class FileShop(HostShop):
    """Its one order is cancelled once a file has a line, and each change adds a line."""

    def __init__(self, file):
        super().__init__(order())
        self.file = file

    def get_order(self, order_id):
        return order(status="cancelled" if self.changes() else "paid")

    def apply(self, change):
        with self.file.open("a") as out:
            out.write(f"{change.id}\n")

    def changes(self):
        return self.file.read_text().split() if self.file.exists() else []


def settings_of(folder):
    return json.loads((folder / "settings").read_text())


def open_on(folder):
    shop = FileShop(folder / "changes")
    return Desk.open(folder / "home", embeddings="none", shop=shop, **settings_of(folder))


def _turns(desk, folder):
    for drink in ("tea", "cocoa", "cider"):
        desk.chat(f"I love {drink}", customer_id="c", thread_id="t")
        with (folder / "acknowledged").open("a") as out:
            out.write(f"{drink}\n")


def _reflection(desk, folder):
    desk.end(thread_id="t")
    desk.flush()


def ask_to_cancel(desk, _):
    desk._container.turns.take_once(Incoming("cancel order 70001", "c", "t", "one key"))


WORK = {
    "turn": _turns,
    "reflection": _reflection,
    "request": ask_to_cancel,
    "change": lambda desk, _: desk.chat("yes", customer_id="c", thread_id="t"),
    "import": lambda desk, folder: import_orders(desk._container.home, [folder / "orders.csv"]),
    "erase": lambda desk, _: desk.erase("c"),
}


def work_until_killed(name, folder, at):
    """SIGKILL comes as the work's `at`th SQL statement begins. With no `at`, they are counted."""
    connect, count, working = sqlite3.connect, itertools.count(1), []

    def tick(statement):
        if working and statement not in ON_CONNECTING and next(count) == at:
            os.kill(os.getpid(), signal.SIGKILL)

    def traced(*args, **options):
        connection = connect(*args, **options)
        connection.set_trace_callback(tick)
        return connection

    def counted(execute):
        return lambda *args, **options: tick(None) or execute(*args, **options)

    sqlite3.connect = traced
    psycopg.Cursor.execute = counted(psycopg.Cursor.execute)
    psycopg.Cursor.executemany = counted(psycopg.Cursor.executemany)
    worker.POLL_SECONDS = 3600  # or its statements would make the count differ from run to run
    threads.ACTIVITY_UPDATE_INTERVAL = timedelta(hours=1)  # and so would a slow start
    desk = open_on(folder)
    for thread in threading.enumerate():  # so would those that read the search indexes
        if thread.name == "regulars-search":
            thread.join()
    working.append(True)
    WORK[name](desk, folder)
    working.clear()
    Path(folder, "statements").write_text(str(next(count) - 1))


def crowd(home, storage, process):
    """Twenty workers. Several share each customer, and each customer has one thread."""

    def work(worker):
        who = CUSTOMERS[worker % len(CUSTOMERS)]
        for turn in range(2):
            words = f"note c{CUSTOMERS.index(who)} p{process}w{worker}t{turn}"
            desk.chat(words, customer_id=who, thread_id=f"thread of {who}")

    settings = {"embeddings": "none", "summarize": False, "window_rounds": "all"}
    with Desk.open(home, **settings, **storage) as desk, ThreadPoolExecutor(20) as pool:
        list(pool.map(work, range(20)))
