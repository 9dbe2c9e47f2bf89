"""Named locks that hold across threads and processes, and fall when their holder dies."""

import asyncio
import os
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial
from pathlib import Path

from filelock import lock_descriptor, unlock_descriptor

from regulars.storage.errors import BusyError
from regulars.storage.forks import in_child, no_fork
from regulars.storage.ids import digest

PATIENCE = 300.0

Release = Callable[[], object]
Take = Callable[[str], Release | None]
"""Tries once for the lock of this name, and gives the way to release it if it was free."""


class Locks:
    """Takes locks, waiting for them if need be.

    A lock is named by what it guards ("thread") and which one. None is re-entrant.
    """

    def __init__(self, take: Take) -> None:
        self._take = take

    def claim(self, what: str, which: str = "") -> Release | None:
        """Take the lock if it is free. Any thread may release it."""
        return self._take(_name(what, which))

    @contextmanager
    def hold(self, what: str, which: str = "", *, patience: float = PATIENCE) -> Iterator[None]:
        pauses = _pauses(what, patience)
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
        """Like `hold`, but waiting occupies no thread."""
        name, pauses = _name(what, which), _pauses(what, PATIENCE)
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
    """Close the parent's lock files, in a child, or its locks would not fall when it dies."""
    while _HELD_FILES:
        os.close(_HELD_FILES.pop())


in_child(_drop_inherited)


def in_files(folder: Path) -> Take:
    """A lock's file goes as it is released, so whoever wins one checks that it is still there."""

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


def clear_files(folder: Path) -> None:
    """Remove the lock files that killed processes have left."""
    take = in_files(folder)
    for file in folder.glob("*-*"):
        if release := take(file.name):
            release()


def _name(what: str, which: str) -> str:
    return f"{what}-{digest(which)}"


async def _release_after(attempt: asyncio.Future[Release | None]) -> None:
    # A cancelled waiter's last attempt may still win the lock.
    if release := await attempt:
        await asyncio.to_thread(release)


def _pauses(what: str, patience: float) -> Iterator[float]:
    deadline = time.monotonic() + patience
    pause = 0.002
    while time.monotonic() < deadline:
        yield pause
        pause = min(pause * 1.5, 0.05)
    raise BusyError(f"The {what} was still busy after {patience:.0f} seconds. Try again.")
