"""A forked child cannot use its parent's home, does it no harm, and can open its own."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, suppress

import pytest

from regulars.graphs import Desk
from regulars.memory import MemoryManager
from regulars.storage import StorageError, forks
from tests.conftest import ROOT, say
from tests.storage.test_lifetime import doors, refusals
from tests.support.back_ends import settings_for

pytestmark = pytest.mark.slow


@pytest.fixture(params=["chroma", "faiss", "postgres+sql", "postgres+sql+redis"])
def settings(request, home):
    with ExitStack() as stack:
        yield {"home": str(home), **settings_for(request.param, request, stack)}


def run(program, settings):
    """What a function below prints, in an interpreter of its own whose children exit as usual."""
    code = f"from {__name__} import {program.__name__} as program; program({settings!r})"
    variables = os.environ | {"PYTHONPATH": os.pathsep.join([*sys.path, str(ROOT)])}
    with subprocess.Popen(
        [sys.executable, "-c", code], env=variables, stdout=subprocess.PIPE, start_new_session=True
    ) as process:
        try:
            return [json.loads(line) for line in process.communicate(timeout=90)[0].splitlines()]
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def tell(value):
    os.write(1, f"{json.dumps(value)}\n".encode())  # in one piece, since children share the pipe


def turns_in(settings, thread):
    with Desk.open(**settings | {"embeddings": "none"}) as desk:
        saved = desk.graph.get_state({"configurable": {"thread_id": thread}}).values["messages"]
        said = [message for message in saved if message.type == "human"]
        assert len(desk.transcript(customer_id="noor", thread_id=thread)) == 2 * len(said)
        return len(said)


def _child_uses_the_parents(settings):
    desk = Desk.open(**settings, embeddings="none")
    say(desk, "I love rhubarb", customer="noor", thread="t")
    stream = desk.stream("hello", customer_id="noor", thread_id="t")
    next(stream)
    if not (child := os.fork()):
        tell(refusals(doors(desk) | {"begun": lambda: list(stream)}))
        desk.close()
        sys.exit()
    tell(os.waitpid(child, 0)[1])
    tell(desk._container.home.locks.claim("thread", "t") is None)
    list(stream)
    say(desk, "hello again", customer="noor", thread="t")


def test_a_child_is_refused_at_every_door_and_its_exit_harms_nothing(settings):
    found, status, is_still_locked = run(_child_uses_the_parents, settings)
    assert found == dict.fromkeys(found, found["Desk.chat"])
    assert "after the fork" in found["Desk.chat"]
    assert (status, is_still_locked, turns_in(settings, "t")) == (0, True, 3)


def _children_open_their_own(settings):
    """The parent is busy as it forks, and closes while they write. They die without closing."""
    desk, stop = Desk.open(**settings), threading.Event()
    say(desk, "what is your return policy?", customer="noor")

    def keep_busy():
        while not stop.is_set():
            say(desk, "I love figs", "do you sell kettles?", customer="omar")

    busy = threading.Thread(target=keep_busy)
    busy.start()
    (opened, has_opened), (closed, has_closed) = os.pipe(), os.pipe()
    for thread in ("one", "two"):
        if not os.fork():
            own = Desk.open(**settings)
            reply = say(own, "what is your return policy?", customer="noor", thread=thread)
            os.write(has_opened, b".")
            os.read(closed, 1)
            say(own, "I keep bees", "thanks", customer="noor", thread=thread)
            tell(["7" in reply.text, own.memory.search("noor", "养蜜蜂")[0].text])
            os._exit(0)
        os.read(opened, 1)
    stop.set()
    busy.join()
    desk.close()
    os.write(has_closed, b"..")
    os.wait()
    os.wait()


def test_children_open_the_home_beside_their_parent_and_keep_every_turn(settings):
    assert run(_children_open_their_own, settings) == [[True, "I keep bees"]] * 2
    assert (turns_in(settings, "one"), turns_in(settings, "two")) == (3, 3)


def _child_follows_at_once(settings):
    """The parent is still loading its embedder, as under a server that preloads."""
    Desk.open(**settings)
    if not os.fork():
        tell("7" in say(Desk.open(**settings), "what is your return policy?").text)
        sys.exit()
    tell(os.wait()[1])


def test_a_child_that_is_forked_as_the_parent_starts_up_opens_and_exits(home):
    assert run(_child_follows_at_once, {"home": str(home)}) == [True, 0]


def _parent_dies_with_a_lock(settings):
    parent, memory = os.getpid(), MemoryManager.open(**settings, embeddings="none")
    with memory._home.locks.hold("customer", "noor"):
        if os.fork():
            os._exit(0)
        while os.getppid() == parent:
            time.sleep(0.01)
        with MemoryManager.open(**settings, embeddings="none") as own:
            tell(len(own.add("noor", "I love figs")))


def test_a_child_keeps_no_lock_of_a_parent_that_has_died(settings):
    assert run(_parent_dies_with_a_lock, settings) == [1]


def _fork_cannot_wait(settings):
    memory = MemoryManager.open(**settings, embeddings="none")
    with memory._home.database.begin():
        if not os.fork():
            try:
                MemoryManager.open(**settings, embeddings="none")
            except StorageError as error:
                tell(str(error))
            os._exit(0)
    os.wait()
    tell([forks.is_unsafe_child(), len(memory.add("noor", "I love figs"))])


def test_a_child_that_was_forked_in_the_middle_of_a_write_opens_nothing(home):
    refusal, parent = run(_fork_cannot_wait, {"home": str(home)})
    assert ("spawn" in refusal, parent) == (True, [False, 1])
