"""Make `fork` safe while homes are open, so that the child can open its own.

A child inherits the parent's connections, locks and native libraries, but not the OS threads that
were using them. So a fork waits until none is in use, and the child then drops its copies.
"""

import concurrent.futures.thread  # noqa: F401
import ctypes
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from regulars.storage.errors import StorageError

FORK_WAIT_SECONDS = 30


class _ForkState:
    """The process's running `no_fork` blocks, and the hooks that make a fork wait for them."""

    def __init__(self) -> None:
        self.entry_lock = threading.RLock()
        """Held during a fork, so that no thread can enter a `no_fork` block."""
        self.busy_threads: list[int] = []
        """The id of the OS thread of each running `no_fork` block."""
        self.was_idle = True
        """Whether no block was running at the last fork."""
        self.is_unsafe_child = False

    def wait_until_idle(self) -> None:
        """Before a fork, take the entry lock and wait for the running blocks to end.

        The lock is released briefly every second, because a running block may be waiting for one
        that has yet to start.
        """
        self.entry_lock.acquire()
        tries = 0 if threading.get_ident() in self.busy_threads else FORK_WAIT_SECONDS
        while tries and not wait_until(lambda: not self.busy_threads, 1):
            tries -= 1
            self.entry_lock.release()
            time.sleep(0.02)
            self.entry_lock.acquire()
        self.was_idle = not self.busy_threads

    def reset_in_child(self) -> None:
        self.is_unsafe_child |= not self.was_idle
        self.busy_threads[:] = [
            thread for thread in self.busy_threads if thread == threading.get_ident()
        ]
        self.entry_lock.release()


_FORKS = _ForkState()


@contextmanager
def no_fork() -> Iterator[None]:
    """Delay any fork until this block ends, so that no child inherits a resource in mid-use."""
    thread = threading.get_ident()
    # a nested block must not wait for a fork that is waiting for the outer one
    if thread in _FORKS.busy_threads:
        _FORKS.busy_threads.append(thread)
    else:
        with _FORKS.entry_lock:
            _FORKS.busy_threads.append(thread)
    try:
        yield
    finally:
        _FORKS.busy_threads.remove(thread)


def after_fork_in_child(callback: Callable[[], object]) -> None:
    """Register `callback` to run in every forked child, right after the fork."""
    if hasattr(os, "register_at_fork"):  # Windows has no fork
        os.register_at_fork(after_in_child=callback)


def is_unsafe_child() -> bool:
    """Whether this process was forked while a `no_fork` block was still running."""
    return _FORKS.is_unsafe_child


def check_safe_child() -> None:
    if is_unsafe_child():
        raise StorageError(
            "This process was forked while its parent was in the middle of using a home, so it can"
            " open none. Fork before opening a home, or start the process with `spawn`."
        )


def leak_on_purpose(inherited: object) -> None:
    """Leak an object from the parent process on purpose.

    Its finaliser would wait for the parent's OS threads, which do not exist in the child.
    """
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(inherited))


def wait_until(condition: Callable[[], bool], seconds: float) -> bool:
    """Wait up to `seconds` for `condition` to hold, and return whether it did.

    It polls, because a child could inherit a lock or a condition variable in a held state.
    """
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.002)
    return True


# The `before` hooks run in reverse order of registration. Importing concurrent.futures.thread above
# makes ours run before that module's and logging's, which take locks that a running block may need.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_FORKS.wait_until_idle,
        after_in_parent=_FORKS.entry_lock.release,
        after_in_child=_FORKS.reset_in_child,
    )
