"""The real `langgraph dev`, started on the project's own `langgraph.json`."""

import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager

import httpx

from tests.conftest import BIN, ROOT


@contextmanager
def dev_server(folder, **variables):
    for name in ("langgraph.json", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url, log = f"http://127.0.0.1:{port}", folder / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            [BIN / "langgraph", "dev", "--no-browser", "--no-reload", "--port", str(port)],
            cwd=folder,
            env=os.environ
            | variables
            | {"LANGGRAPH_CLI_NO_ANALYTICS": "1", "LANGGRAPH_NO_VERSION_CHECK": "true"},
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
    try:
        while not _is_up(url):
            assert server.poll() is None, log.read_text()
            time.sleep(0.3)
        yield url
    finally:
        os.killpg(server.pid, signal.SIGKILL)
        server.wait()


def _is_up(url):
    try:
        return httpx.get(f"{url}/ok").is_success
    except httpx.TransportError:
        return False
