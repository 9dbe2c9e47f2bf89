"""Making `fork` harmless to the homes that are open, so that the child can open its own.

A child gets copies of the parent's connections, locks and native libraries, but not of the threads
that were using them. So a fork waits until none is in use, and the child then drops its copies.
"""

import concurrent.futures.thread  # noqa: F401
import ctypes
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from regulars.storage.errors import StorageError

PATIENCE = 30


class _Forks:
    def __init__(self) -> None:
        self.turnstile = threading.RLock()
        self.busy: list[int] = []
        """The thread of each `no_fork` block that is running."""
        self.was_quiet = True
        self.is_unsafe_child = False

    def wait_for_quiet(self) -> None:
        """Hold new blocks back, a second at a time, since a running one may be waiting for one."""
        self.turnstile.acquire()
        tries = 0 if threading.get_ident() in self.busy else PATIENCE
        while tries and not wait_until(lambda: not self.busy, 1):
            tries -= 1
            self.turnstile.release()
            time.sleep(0.02)
            self.turnstile.acquire()
        self.was_quiet = not self.busy

    def begin_child(self) -> None:
        self.is_unsafe_child |= not self.was_quiet
        self.busy[:] = [thread for thread in self.busy if thread == threading.get_ident()]
        self.turnstile.release()


_FORKS = _Forks()


@contextmanager
def no_fork() -> Iterator[None]:
    """A fork waits for this block, which uses something that a child must not get half used."""
    thread = threading.get_ident()
    if thread in _FORKS.busy:
        _FORKS.busy.append(thread)
    else:
        with _FORKS.turnstile:
            _FORKS.busy.append(thread)
    try:
        yield
    finally:
        _FORKS.busy.remove(thread)


def in_child(callback: Callable[[], object]) -> None:
    """Have `callback` run first thing in every child."""
    if hasattr(os, "register_at_fork"):  # Windows has no fork
        os.register_at_fork(after_in_child=callback)


def is_unsafe_child() -> bool:
    """Whether this process was forked in the middle of a `no_fork` block after all."""
    return _FORKS.is_unsafe_child


def check_safe_child() -> None:
    if is_unsafe_child():
        raise StorageError(
            "This process was forked while its parent was in the middle of using a home, so it can"
            " open none. Fork before opening a home, or start the process with `spawn`."
        )


def abandon(inherited: object) -> None:
    """Keep an object from ever being finalised, which would wait for the parent's threads."""
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(inherited))


def wait_until(is_so: Callable[[], bool], seconds: float) -> bool:
    """It polls, since a lock or a condition could be inherited in a held state."""
    deadline = time.monotonic() + seconds
    while not is_so():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.002)
    return True


# These run in reverse before a fork. The import of concurrent.futures.thread puts ours before its
# own and logging's, which take locks that a running block may need.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_FORKS.wait_for_quiet,
        after_in_parent=_FORKS.turnstile.release,
        after_in_child=_FORKS.begin_child,
    )
