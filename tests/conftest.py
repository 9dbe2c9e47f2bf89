import gc
import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psycopg
import pytest

from benchmarks.servers import running, variables
from regulars.agent.settings import Settings
from regulars.graphs import Desk
from regulars.graphs.container import Container
from regulars.memory.embeddings.local import LocalEmbeddings
from regulars.memory.records import Consent
from regulars.memory.store import snapshot as snapshots
from regulars.storage.ids import digest
from tests.support import shortcuts
from tests.support.provider import KEY, MODEL, Provider, call
from tests.support.shortcuts import closed_at_once

gc.set_threshold(50_000)

ROOT = Path(__file__).parent.parent
PACKAGES = [marker.parent.name for marker in ROOT.glob("*/py.typed")]
BIN = Path(sys.executable).parent


@pytest.fixture(scope="session", autouse=True)
def _no_real_provider():
    """After the embedder's one download, no key is left and no address but loopback is reached."""
    LocalEmbeddings().embed_query("")
    resolve = socket.getaddrinfo

    def loopback_only(host, *args, **options):
        assert host in ("127.0.0.1", "localhost", b"127.0.0.1"), f"a test tried to reach {host}"
        return resolve(host, *args, **options)

    with pytest.MonkeyPatch.context() as patch:
        ours = ("REGULARS_", "OPENAI_", "LANGSMITH_", "LANGCHAIN_", "TIKTOKEN_")
        for name in list(os.environ):
            if name.startswith(ours) or name.endswith("_API_KEY"):
                patch.delenv(name)
        patch.setattr(socket, "getaddrinfo", loopback_only)
        yield


@pytest.fixture(scope="session", autouse=True)
def _repeated_work_is_done_once():
    gc.freeze()  # the modules are no garbage, and need not be looked through again
    with pytest.MonkeyPatch.context() as patch:
        shortcuts.remember_vectors(patch)
        shortcuts.remember_tool_schemas(patch)
        shortcuts.remember_migrations(patch)
        shortcuts.remember_bytecode(patch)
        shortcuts.remember_the_demo(patch)
        shortcuts.never_wait_for_the_disk(patch)
        shortcuts.remember_certificates(patch)
        shortcuts.index_when_searched(patch)
        yield


@pytest.fixture(autouse=True)
def _away_from_any_dotenv(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def pytest_addoption(parser):
    parser.addoption("--servers", action="store_true", help="Use PostgreSQL and a Chroma server.")


@pytest.fixture(scope="session")
def servers():
    with running() as started:
        yield started


@pytest.fixture
def new_storage(request):
    """Makes the settings, besides its folder, of an empty home on the back end under test."""
    return (
        request.getfixturevalue("servers").new_home if request.config.getoption("servers") else dict
    )


@pytest.fixture(autouse=True)
def _back_end(request, new_storage, monkeypatch):
    if request.config.getoption("servers") and request.node.get_closest_marker("files_only"):
        pytest.skip("It is about the embedded home's files.")
    for name, value in variables(new_storage()).items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def home(tmp_path):
    return tmp_path / ".regulars"


@pytest.fixture
def provider():
    server = Provider()
    yield server
    server.close()
    assert server.rejected == []


def customers_have_had_the_memory_notice(patch):
    """A customer with no record of consent reads as one who has been told about memory."""
    patch.setattr(snapshots, "_NOT_ASKED", Consent(told=True))


@pytest.fixture
def scripted(provider, request, monkeypatch):
    """The settings that point at the scripted server.

    Its customers are regulars, so that a reply is just what was scripted, unless the test is
    marked `new_customers`.
    """
    if not request.node.get_closest_marker("new_customers"):
        customers_have_had_the_memory_notice(monkeypatch)
    return {"model": MODEL, "base_url": provider.url, "api_key": KEY}


@pytest.fixture
def open_desk(home):
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(closed_at_once(Desk.open(home, **options)))


@pytest.fixture
def desk(open_desk):
    return open_desk()


@pytest.fixture
def open_llm(scripted, open_desk):
    """A desk on the real client. It has no embedder unless the test asks for one."""
    return lambda **options: open_desk(**(scripted | {"embeddings": "none"} | options))


@pytest.fixture
def llm(open_llm):
    return open_llm()


WHO = {"customer_id": "c", "thread_id": "t"}


@pytest.fixture
def use(provider):
    """A turn in which the model calls one tool, on order 70001 unless another is named."""

    def use_(desk, tool, words="Please", **arguments):
        provider.script(call(tool, **{"order_id": "70001"} | arguments))
        return desk.chat(words, **WHO)

    return use_


def result_of(reply):
    return json.loads(reply.tools[-1].result)


class Clock:
    def __init__(self):
        self.now = datetime(2027, 3, 3, 10, tzinfo=UTC)

    def __call__(self):
        self.now += timedelta(milliseconds=1)
        return self.now

    def skip(self, **time):
        self.now += timedelta(**time)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def open_timed(home, clock):
    """A desk whose clock the test moves."""
    with ExitStack() as stack:

        def open_(shop=None, **settings):
            container = Container(
                Settings.load(home=home, **{"embeddings": "none"} | settings),
                shop=shop,
                clock=clock,
            )
            return stack.enter_context(closed_at_once(Desk(container)))

        yield open_


def say(desk, *messages, customer="c", thread=None):
    """One conversation. Returns the last reply."""
    for message in messages:
        reply = desk.chat(message, customer_id=customer, thread_id=thread)
        thread = reply.thread_id
    return reply


def snapshot(desk, customer="c"):
    return desk._container.memory.reader.snapshot(customer)


def indexed(desk, customer):
    """The customer's vectors in the index."""
    container = desk._container
    return container.home.index.load(digest(customer), container.memory.embedder.name)


def files_holding(folder, *needles, url=None):
    """The files under `folder` in whose bytes any needle is, as UTF-8 or escaped as JSON does.
    On servers, the tables in whose rows it is."""
    forms = [n if isinstance(n, bytes) else n.encode() for n in needles]
    forms += [json.dumps(n)[1:-1].encode() for n in needles if isinstance(n, str)]
    if url := url or os.environ.get("REGULARS_DATABASE_URL"):
        return _tables_holding(url, [*forms, *(form.hex().encode() for form in forms)])
    found = []
    for file in sorted(Path(folder).rglob("*")):
        # Closing any handle on a database drops this process's locks on it, so another reads.
        data = (
            subprocess.check_output(["cat", file])
            if file.is_file() and file.stat().st_size
            else b""
        )
        found += [file.name] if any(form in data for form in forms) else []
    return found


def _tables_holding(url, forms):
    with psycopg.connect(url) as database:
        names = database.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        rows = {n: database.execute(f"SELECT t::text FROM {n} t").fetchall() for (n,) in [*names]}
    return [name for name in rows if any(form in repr(rows[name]).encode() for form in forms)]


def config(thread):
    return {"configurable": {"thread_id": thread}}


def messages_in(desk, thread):
    return desk.graph.get_state(config(thread)).values.get("messages", [])
