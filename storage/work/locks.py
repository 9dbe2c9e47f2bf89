"""Named locks that work across threads and processes, and are released if their holder dies."""

import asyncio
import os
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial
from pathlib import Path

from filelock import lock_descriptor, unlock_descriptor

from regulars.storage.errors import BusyError
from regulars.storage.forks import after_fork_in_child, no_fork
from regulars.storage.ids import digest

PATIENCE = 300.0
"""The default number of seconds to wait for a lock."""

Release = Callable[[], object]
Take = Callable[[str], Release | None]
"""A function that tries once for the named lock. It returns a `Release`, or None if it is held."""


class Locks:
    """Named locks, none of which is re-entrant.

    A lock is named by `what` it guards and `which` one, as in `hold("thread", thread_id)`.
    """

    def __init__(self, take: Take) -> None:
        self._take = take

    def claim(self, what: str, which: str = "") -> Release | None:
        """Take the lock without waiting, or return None. Any OS thread may release it."""
        return self._take(_name(what, which))

    @contextmanager
    def hold(self, what: str, which: str = "", *, patience: float = PATIENCE) -> Iterator[None]:
        """Hold the lock for the block. Raises `BusyError` after waiting `patience` seconds."""
        pauses = _retry_delays(what, patience)
        while not (release := self._take(_name(what, which))):
            time.sleep(next(pauses))
        holder = os.getpid()
        try:
            yield
        finally:
            if os.getpid() == holder:  # a child leaves its parent's lock alone
                release()

    @asynccontextmanager
    async def ahold(self, what: str, which: str = "") -> AsyncIterator[None]:
        """Like `hold`, but waits without occupying an OS thread."""
        name, pauses = _name(what, which), _retry_delays(what, PATIENCE)
        attempt = asyncio.ensure_future(asyncio.to_thread(self._take, name))
        try:
            while not await asyncio.shield(attempt):
                await asyncio.sleep(next(pauses))
                attempt = asyncio.ensure_future(asyncio.to_thread(self._take, name))
            yield
        finally:
            await asyncio.shield(_release_after(attempt))


_HELD_FILES: set[int] = set()


def _drop_inherited() -> None:
    """In a forked child, close the parent's lock files, or its locks would outlive it."""
    while _HELD_FILES:
        os.close(_HELD_FILES.pop())


after_fork_in_child(_drop_inherited)


def file_locks(folder: Path) -> Take:
    """Return a `Take` that locks files in `folder`.

    A lock's file is deleted on release, so whoever locks one checks that it still exists.
    """

    @no_fork()
    def take(name: str) -> Release | None:
        path = f"{folder}/{name}"
        try:
            file = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
        except FileNotFoundError:
            folder.mkdir(parents=True, exist_ok=True)
            return take(name)
        if not lock_descriptor(file, blocking=False):
            os.close(file)
            return None
        if os.fstat(file).st_nlink:
            _HELD_FILES.add(file)
            return partial(release, path, file)
        os.close(file)
        return take(name)

    @no_fork()
    def release(path: str, file: int) -> None:
        _HELD_FILES.discard(file)
        with suppress(OSError):
            os.unlink(path)  # noqa: PTH108
        unlock_descriptor(file)
        os.close(file)

    return take


def remove_stale_lock_files(folder: Path) -> None:
    """Remove the lock files that killed processes have left."""
    take = file_locks(folder)
    for file in folder.glob("*-*"):
        if release := take(file.name):
            release()


def _name(what: str, which: str) -> str:
    return f"{what}-{digest(which)}"


async def _release_after(attempt: asyncio.Future[Release | None]) -> None:
    """Release the lock if `attempt` acquires it, which can happen after its waiter is cancelled."""
    if release := await attempt:
        await asyncio.to_thread(release)


def _retry_delays(what: str, patience: float) -> Iterator[float]:
    """Yield growing delays between attempts, and raise `BusyError` after `patience` seconds."""
    deadline = time.monotonic() + patience
    pause = 0.002
    while time.monotonic() < deadline:
        yield pause
        pause = min(pause * 1.5, 0.05)
    raise BusyError(f"The {what} was still busy after {patience:.0f} seconds. Try again.")
