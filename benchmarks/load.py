"""300 customers at once on two `regulars serve` processes, with a model that streams for a second.

    python -m benchmarks.load [--customers N] [--turns N] [--pause SECONDS]

Each customer reads the answer, pauses, and writes again, and once confirms a change. It is run
embedded and on PostgreSQL, calmly and with faults: one server is killed half-way, and PostgreSQL
is restarted once. A failed request is sent again with the same idempotency key.
"""

import argparse
import asyncio
import json
import os
import ssl
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median, quantiles
from typing import Any
from uuid import uuid4

import httpx

from benchmarks import slow_model
from benchmarks.servers import Servers, free_port, running, variables, wait_for
from regulars.graphs import Desk
from regulars.graphs.identity import sign
from regulars.shop.demo import retire_demo
from regulars.shop.orders.sql_shop import save_orders
from regulars.tools import Order

_TLS = ssl.create_default_context()  # unused, but each client would spend time making its own
PAUSE = 16.0
"""Just longer than a customer's new vectors wait to be saved."""
ASKS_AGAIN = 60
SECRET = "the load benchmark's secret"
_THINGS = ("mugs", "teapots", "linen shirts", "lamps", "notebooks", "blankets", "kettles")


def message(number: int, turn: int) -> str:
    thing = _THINGS[(number + turn) % len(_THINGS)]
    return f"There are {turn + 2} {thing} on shelf {number} here, so which would go well with them?"


class Visitor(httpx.AsyncClient):
    """A signed-in customer, who tries the other server when one fails."""

    def __init__(self, urls: list[str], number: int, retries: Counter[str] | None = None) -> None:
        token = sign(SECRET, f"c{number}", datetime.now(UTC) + timedelta(hours=1))
        super().__init__(headers={"Authorization": f"Bearer {token}"}, timeout=120, verify=_TLS)
        self._urls, self._number = urls, number
        self._retries = Counter() if retries is None else retries

    async def ask(self, path: str, body: object) -> Any:
        """The answer, which ends a stream."""
        key = {"Idempotency-Key": str(uuid4())}
        for attempt in range(60):
            url = f"{self._urls[(self._number + attempt) % len(self._urls)]}/api/v1/{path}"
            try:
                response = await self.post(url, json=body, headers=key)
            except httpx.TransportError as error:
                self._retries[type(error).__name__] += 1
                continue
            if response.status_code < 500 and "event: error" not in response.text:
                return json.loads(response.raise_for_status().text.split("\ndata: ")[-1])
            self._retries["503"] += 1
            await asyncio.sleep(0.5)
        raise RuntimeError("No server answered.")


@dataclass
class Crowd:
    urls: list[str]
    customers: int
    turns: int
    pause: float
    seconds: list[float] = field(default_factory=list)
    acknowledged: list[tuple[str, str]] = field(default_factory=list)
    retries: Counter[str] = field(default_factory=Counter)

    async def visit(self, number: int) -> None:
        thread = str(uuid4())
        async with Visitor(self.urls, number, self.retries) as visitor:
            for turn in range(self.turns):
                await asyncio.sleep(self.pause if turn else self.pause * number / self.customers)
                changes = turn == number % self.turns
                said = f"cancel N{number}" if changes else message(number, turn)
                body = {"message": said, "thread_id": thread, "stream": True}
                start = time.perf_counter()
                answer = await visitor.ask("chat", body)
                self.seconds.append(time.perf_counter() - start)
                self.acknowledged.append((f"c{number}", said))
                if changes:
                    change = await self._question(visitor, body, answer)
                    await visitor.ask(
                        "confirm", {"thread_id": thread, "change_id": change, "yes": True}
                    )

    async def _question(
        self, visitor: Visitor, body: dict[str, Any], answer: dict[str, Any]
    ) -> str:
        """The id of the change that awaits a yes. A tool may fail in an outage, and say so."""
        for _ in range(ASKS_AGAIN):
            if answer["pending"]:
                return str(answer["pending"]["id"])
            self.retries["asked again"] += 1
            await asyncio.sleep(0.5)
            answer = await visitor.ask("chat", body | {"message": f"{body['message']} "})
        raise RuntimeError(f"{body['message']!r} was never put to a yes: {answer}")


async def faults(
    crowd: Crowd, total: int, victim: subprocess.Popen, servers: Servers | None
) -> None:
    async def after(share: float) -> None:
        while len(crowd.acknowledged) < share * total:  # noqa: ASYNC110
            await asyncio.sleep(0.05)

    if servers:
        await after(0.25)
        await asyncio.to_thread(servers.control, "restart")
    await after(0.5)
    victim.kill()


def serve(settings: dict[str, Any], stack: ExitStack) -> tuple[str, subprocess.Popen]:
    port = free_port()
    command = [Path(sys.executable).with_name("regulars"), "serve", "--port", str(port)]
    log = stack.enter_context(Path(settings["home"], f"{port}.log").open("w"))  # noqa: SIM115
    process = subprocess.Popen(command, env=os.environ | variables(settings), stderr=log)
    stack.callback(process.wait)
    stack.callback(process.kill)
    wait_for(f"http://127.0.0.1:{port}/health", process)
    return f"http://127.0.0.1:{port}", process


def damage(desk: Desk, crowd: Crowd, customers: int) -> dict[str, int]:
    container = desk._container
    pages = {f"c{n}": container.memory.reader.snapshot(f"c{n}") for n in range(customers)}
    kept = Counter((who, turn.text) for who, page in pages.items() for turn in page.turns)
    states = Counter((p.change.order_id, p.state) for p in container.changes.proposals.on())
    return {
        "lost": sum(kept[turn] == 0 for turn in crowd.acknowledged),
        "doubled": sum(kept[turn] > 1 for turn in crowd.acknowledged),
        "changes done": sum(state == "done" for _, state in states),
        "changes doubled": sum(
            count > 1 for (_, state), count in states.items() if state == "done"
        ),
        "changes unknown": sum(
            state in ("unknown", "confirmed", "requested") for _, state in states
        ),
    }


async def run(
    servers: Servers | None, customers: int, turns: int, pause: float, faulty: bool
) -> dict[str, Any]:
    provider = await asyncio.start_server(slow_model.serve, "127.0.0.1", backlog=1024)
    with tempfile.TemporaryDirectory() as home, ExitStack() as stack:
        storage = {"home": home} | (servers.new_home() if servers else {})
        with (
            Desk.open(**storage, embeddings="none") as desk,
            desk._container.home.database.begin() as sql,
        ):
            retire_demo(sql)
            orders = (
                Order(id=f"N{n}", customer_id=f"c{n}", status="paid") for n in range(customers)
            )
            save_orders(sql, orders, "load")
        url = f"http://127.0.0.1:{provider.sockets[0].getsockname()[1]}/v1"
        settings = storage | {
            "model": "slow",
            "base_url": url,
            "secret": SECRET,
            "messages_per_minute": 1000,
        }
        urls, processes = zip(*(serve(settings, stack) for _ in range(2)), strict=True)
        crowd, start = Crowd(list(urls), customers, turns, pause), time.perf_counter()
        harm = [faults(crowd, customers * turns, processes[0], servers)] if faulty else []
        await asyncio.gather(*map(crowd.visit, range(customers)), *harm)
        rate = len(crowd.seconds) / (time.perf_counter() - start)
        stack.close()
        provider.close()
        with Desk.open(**storage, embeddings="none") as desk:
            return {
                "turns a second": round(rate, 1),
                "median s": round(median(crowd.seconds), 2),
                "p95 s": round(quantiles(crowd.seconds, n=20)[-1], 2),
                "retries": dict(crowd.retries),
            } | damage(desk, crowd, customers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--customers", type=int, default=300)
    parser.add_argument("--turns", type=int, default=4)
    parser.add_argument("--pause", type=float, default=PAUSE)
    given = parser.parse_args()
    with running() as servers:
        for name, backend in (("embedded", None), ("PostgreSQL", servers)):
            for faulty in (False, True):
                result = asyncio.run(
                    run(backend, given.customers, given.turns, given.pause, faulty)
                )
                print(name, "with faults" if faulty else "calm", result, flush=True)


if __name__ == "__main__":
    main()
