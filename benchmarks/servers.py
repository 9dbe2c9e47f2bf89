"""Real PostgreSQL, Chroma and Redis servers on loopback, for the benchmarks and the tests."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import httpx
import psycopg
import redis


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(url: str, process: subprocess.Popen) -> None:
    while process.poll() is None:
        try:
            if httpx.get(url).is_success:
                return
        except httpx.TransportError:
            time.sleep(0.1)
    raise RuntimeError(f"{process.args} stopped before it answered.")


class Servers:
    def __init__(self, folder: Path, stack: ExitStack) -> None:
        debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
        initdb = shutil.which("initdb", path=os.pathsep.join([os.environ["PATH"], *debian]))
        if initdb is None:
            raise RuntimeError("PostgreSQL's server programs are not installed.")
        self._programs, self._data, self._port = Path(initdb).parent, folder / "pg", free_port()
        self._user = "postgres" if os.geteuid() == 0 else None  # it will not run as root
        if self._user:
            shutil.chown(folder, self._user)
        self._run("initdb", "-U", "regulars", "-A", "trust", "-E", "UTF8", "--no-sync")
        self.control("start")
        stack.callback(self.control, "stop")

        port = str(free_port())
        self.chroma_url = f"http://127.0.0.1:{port}"
        command = ["run", "--path", folder / "chroma", "--host", "127.0.0.1", "--port", port]
        chroma = subprocess.Popen(
            [Path(sys.executable).with_name("chroma"), *command], stdout=subprocess.DEVNULL
        )
        stack.callback(chroma.wait)
        stack.callback(chroma.kill)
        wait_for(f"{self.chroma_url}/api/v2/heartbeat", chroma)

    def control(self, action: str) -> None:
        options = f"-h 127.0.0.1 -p {self._port} -k {self._data}"
        self._run("pg_ctl", action, "-m", "fast", "-o", options, "-l", self._data / "log")

    def new_home(self) -> dict[str, str]:
        """The settings of an empty one."""
        name, server = f"home_{uuid4().hex}", f"postgresql://regulars@127.0.0.1:{self._port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return {"database_url": f"{server}/{name}", "chroma_url": self.chroma_url}

    def _run(self, program: str, *words: object) -> None:
        command = [self._programs / program, "-D", self._data, *words]
        subprocess.run(command, user=self._user, cwd="/", check=True, stdout=subprocess.DEVNULL)


class RedisServer:
    """A Redis that logs every write, unless `options` say otherwise."""

    def __init__(self, folder: Path, *options: str) -> None:
        if shutil.which("redis-server") is None:
            raise RuntimeError("redis-server is not installed.")
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        self.client = redis.Redis.from_url(self.url)
        place = ["--bind", "127.0.0.1", "--port", str(port), "--dir", folder]
        self._command = ["redis-server", *place, "--appendonly", "yes", *options]
        self.start()

    def start(self) -> None:
        self._process = subprocess.Popen(self._command, stdout=subprocess.DEVNULL)
        while self._process.poll() is None:
            try:
                self.client.ping()
                return
            except redis.ConnectionError:
                time.sleep(0.02)
        raise RuntimeError("redis-server stopped before it answered.")

    def kill(self) -> None:
        self.client.close()
        self._process.kill()
        self._process.wait()


@contextmanager
def running_redis(*options: str) -> Iterator[RedisServer]:
    with TemporaryDirectory(prefix="regulars-redis-") as folder:
        server = RedisServer(Path(folder), *options)
        try:
            yield server
        finally:
            server.kill()


@contextmanager
def running() -> Iterator[Servers]:
    with TemporaryDirectory(prefix="regulars-servers-") as folder, ExitStack() as stack:
        yield Servers(Path(folder), stack)


def variables(settings: dict[str, object]) -> dict[str, str]:
    return {f"REGULARS_{name.upper()}": str(value) for name, value in settings.items()}
