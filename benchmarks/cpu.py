"""All the CPU that `regulars serve` spends on a turn, against `benchmarks/floor.py` beside it.

    python -m benchmarks.cpu [--customers N] [streamed] [unstreamed]

Returning customers, each with 40 turns in memory, send five messages and pause after each for long
enough that it is indexed. The count runs on until their conversations have ended and been
reflected on, and takes in the batches of vectors that still wait then. It needs Linux's /proc.
"""

import argparse
import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from uuid import uuid4

from langchain_core.utils.function_calling import convert_to_openai_tool

from benchmarks import slow_model
from benchmarks.load import PAUSE, SECRET, Visitor, message, serve
from benchmarks.servers import free_port, wait_for
from regulars.graphs import Desk
from regulars.memory import Turn
from regulars.storage.work.jobs import HOME

TURNS = 5
IDLE = PAUSE + 6
WARMING = 3


def prepare(home: Path, customers: int) -> None:
    with Desk.open(home, model="built-in", idle_seconds=1) as desk:
        desk.chat("What is your returns policy?")
        for number in range(-WARMING, customers):
            said = [Turn(str(n), "user", message(n % 50, n)) for n in range(40)]
            desk.memory.ingest(f"c{number}", f"earlier {number}", said)
        time.sleep(1)
        desk.flush()
        tools = map(convert_to_openai_tool, desk._container.toolbox.available_tools())
        (home / "tools.json").write_text(json.dumps([*tools]), "utf-8")


def seconds_used(process: subprocess.Popen) -> float:
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def visit(url: str, number: int, streamed: bool, start: float, pause: float) -> None:
    await asyncio.sleep(start)
    body = {"thread_id": str(uuid4()), "stream": streamed}
    async with Visitor([url], number) as visitor:
        for turn in range(TURNS):
            await asyncio.sleep(pause * bool(turn))
            await visitor.ask("chat", body | {"message": message(number, turn)})


def flushing(settings: dict[str, object]) -> float:
    """The CPU of the batches that wait. No other work may be left but what is days away."""
    import_module("chromadb")
    with Desk.open(**settings) as desk:
        home = desk._container.home
        if late := {job.kind for job in home.jobs.waiting() if job.owner != HOME} - {"tidy"}:
            raise RuntimeError(f"Work is still queued: {late}")
        start = time.process_time()
        desk.flush()
        return time.process_time() - start


async def run(customers: int, streamed: bool) -> None:
    provider = await asyncio.start_server(slow_model.serve, "127.0.0.1", backlog=1024)
    model_url = f"http://127.0.0.1:{provider.sockets[0].getsockname()[1]}/v1"
    with tempfile.TemporaryDirectory() as home, ExitStack() as stack:
        prepare(Path(home), customers)
        settings = {"home": home, "model": "slow", "base_url": model_url, "secret": SECRET}
        our_url, ours = serve(settings | {"idle_seconds": IDLE}, stack)
        port = str(free_port())
        floor = subprocess.Popen([sys.executable, "-m", "benchmarks.floor", port, model_url, home])  # noqa: ASYNC220
        stack.callback(floor.kill)
        wait_for(f"http://127.0.0.1:{port}/health", floor)
        urls = (our_url, f"http://127.0.0.1:{port}")

        await asyncio.gather(
            *(visit(u, -n - 1, streamed, 0, 0) for u in urls for n in range(WARMING))
        )
        await asyncio.sleep(IDLE + 5)
        before = [seconds_used(ours), seconds_used(floor)]
        await asyncio.gather(
            *(
                visit(url, number, streamed, (PAUSE + 1) * number / customers, PAUSE)
                for number in range(customers)
                for url in urls
            )
        )
        await asyncio.sleep(IDLE + PAUSE + 8)
        used = [seconds_used(ours) - before[0], seconds_used(floor) - before[1]]
        stack.close()
        provider.close()
        served, least, batches = (1000 * s / customers / TURNS for s in (*used, flushing(settings)))
    print(
        f"{'' if streamed else 'un'}streamed: {served:.1f} ms + {batches:.1f} ms in batches,"
        f" against {least:.1f} ms = {(served + batches) / least:.2f}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--customers", type=int, default=80)
    parser.add_argument("kinds", nargs="*", default=["streamed", "unstreamed"])
    given = parser.parse_args()
    for kind in given.kinds:
        asyncio.run(run(given.customers, kind == "streamed"))


if __name__ == "__main__":
    main()
