"""200 customers at once on two `regulars serve` processes, with a model that takes one second.

    python -m benchmarks.load [--customers N] [--turns N]

Each customer sends a message as soon as the last is answered, and once confirms a change. It is
run embedded and on PostgreSQL, calmly and with faults: one server is killed half-way, and
PostgreSQL is restarted once. A failed request is sent again with the same idempotency key.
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

from benchmarks.servers import Servers, free_port, running, variables, wait_for
from regulars.graphs import Desk
from regulars.graphs.identity import sign
from regulars.tools import Order
from regulars.tools.demo import retire_demo
from regulars.tools.orders.sql_shop import save_orders

_TLS = ssl.create_default_context()  # unused, but each client would spend time making its own
DELAY = 1.0
SECRET = "the load benchmark's secret"


async def model(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    """An OpenAI-compatible server that cancels an order when it is asked to."""
    try:
        while True:
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            length = int(head.split(b"content-length:")[1].split()[0])
            messages = json.loads(await reader.readexactly(length))["messages"]
            said = messages[-1]["content"].partition("\n\n<shop_context>")[0]
            message: dict[str, Any] = {"role": "assistant", "content": "Noted, thank you."}
            if messages[0]["content"].startswith("You keep a shop's"):
                message["content"] = '{"facts": []}'
            elif said.startswith("cancel "):
                function = {"name": "cancel_order", "arguments": json.dumps({"order_id": said[7:]})}
                message["tool_calls"] = [{"id": "1", "type": "function", "function": function}]
            body = json.dumps({"choices": [{"message": message, "finish_reason": "stop"}]}).encode()
            await asyncio.sleep(DELAY)
            writer.write(b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\n")
            writer.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    except (asyncio.IncompleteReadError, ConnectionError, asyncio.CancelledError):
        writer.close()


@dataclass
class Crowd:
    urls: list[str]
    turns: int
    seconds: list[float] = field(default_factory=list)
    acknowledged: list[tuple[str, str]] = field(default_factory=list)
    retries: Counter[str] = field(default_factory=Counter)

    async def visit(self, number: int) -> None:
        who, thread = f"c{number}", str(uuid4())
        token = sign(SECRET, who, datetime.now(UTC) + timedelta(hours=1))
        headers = {"Authorization": f"Bearer {token}"}
        async with httpx.AsyncClient(headers=headers, timeout=120, verify=_TLS) as client:
            for turn in range(self.turns):
                changes = turn == number % self.turns
                said = f"cancel N{number}" if changes else f"I have {turn} mugs on shelf {number}"
                body = {"message": said, "thread_id": thread, "stream": False}
                start = time.perf_counter()
                answer = await self._post(client, number, "chat", body)
                self.seconds.append(time.perf_counter() - start)
                self.acknowledged.append((who, said))
                while changes and not answer["pending"]:  # the tool failed, and the reply says so
                    self.retries["asked again"] += 1
                    answer = await self._post(
                        client, number, "chat", body | {"message": f"{said} "}
                    )
                if changes:
                    body = {"thread_id": thread, "change_id": answer["pending"]["id"], "yes": True}
                    await self._post(client, number, "confirm", body)

    async def _post(self, client: httpx.AsyncClient, server: int, path: str, body: object) -> Any:
        key = {"Idempotency-Key": str(uuid4())}
        for attempt in range(60):
            url = f"{self.urls[(server + attempt) % 2]}/api/v1/{path}"
            try:
                response = await client.post(url, json=body, headers=key)
                if response.status_code < 500:
                    return response.raise_for_status().json()
                self.retries[str(response.status_code)] += 1
                await asyncio.sleep(0.5)
            except httpx.TransportError as error:
                self.retries[type(error).__name__] += 1
        raise RuntimeError("No server answered.")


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
    pages = {f"c{n}": container.memory.snapshot(f"c{n}") for n in range(customers)}
    kept = Counter((who, turn.text) for who, page in pages.items() for turn in page.turns)
    states = Counter((p.change.order_id, p.state) for p in container.shop.changes.proposals.on())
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


async def run(servers: Servers | None, customers: int, turns: int, faulty: bool) -> dict[str, Any]:
    provider = await asyncio.start_server(model, "127.0.0.1", backlog=1024)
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
        crowd, start = Crowd(list(urls), turns), time.perf_counter()
        harm = [faults(crowd, customers * turns, processes[0], servers)] if faulty else []
        await asyncio.gather(*map(crowd.visit, range(customers)), *harm)
        rate = len(crowd.seconds) / (time.perf_counter() - start)
        stack.close()
        provider.close()
        with Desk.open(**storage, embeddings="none") as desk:
            return {
                "turns a second": round(rate, 1),
                "share of what the delay allows": round(rate / (customers / DELAY), 2),
                "median s": round(median(crowd.seconds), 2),
                "p95 s": round(quantiles(crowd.seconds, n=20)[-1], 2),
                "retries": dict(crowd.retries),
            } | damage(desk, crowd, customers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--customers", type=int, default=200)
    parser.add_argument("--turns", type=int, default=4)
    given = parser.parse_args()
    with running() as servers:
        for name, backend in (("embedded", None), ("PostgreSQL", servers)):
            for faulty in (False, True):
                result = asyncio.run(run(backend, given.customers, given.turns, faulty))
                print(name, "with faults" if faulty else "calm", result, flush=True)


if __name__ == "__main__":
    main()
