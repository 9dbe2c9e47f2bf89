"""Named locks that hold across threads and processes, and fall when their holder dies."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from regulars.storage.errors import BusyError
from regulars.storage.ids import digest

PATIENCE = 300.0


class Locks:
    """A lock is named by what it guards ("thread") and which one. None is re-entrant."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @contextmanager
    def hold(self, what: str, which: str = "", *, patience: float = PATIENCE) -> Iterator[None]:
        lock = self._lock(what, which)
        pauses = _pauses(what, patience)
        while not _take(lock):
            time.sleep(next(pauses))
        try:
            yield
        finally:
            lock.release()

    @asynccontextmanager
    async def ahold(self, what: str, which: str = "") -> AsyncIterator[None]:
        """Like `hold`, but waiting occupies no thread."""
        lock = await asyncio.to_thread(self._lock, what, which)
        pauses = _pauses(what, PATIENCE)
        attempt = asyncio.ensure_future(asyncio.to_thread(_take, lock))
        try:
            while not await asyncio.shield(attempt):
                await asyncio.sleep(next(pauses))
                attempt = asyncio.ensure_future(asyncio.to_thread(_take, lock))
            yield
        finally:
            await asyncio.shield(_release_after(attempt, lock))

    def _lock(self, what: str, which: str) -> BaseFileLock:
        return FileLock(self._folder / f"{what}-{digest(which)}", thread_local=False)


async def _release_after(attempt: asyncio.Future[bool], lock: BaseFileLock) -> None:
    # A cancelled waiter's last attempt may still win the lock.
    if await attempt:
        await asyncio.to_thread(lock.release)


def _take(lock: BaseFileLock) -> bool:
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return False
    return True


def _pauses(what: str, patience: float) -> Iterator[float]:
    deadline = time.monotonic() + patience
    pause = 0.002
    while time.monotonic() < deadline:
        yield pause
        pause = min(pause * 1.5, 0.05)
    raise BusyError(f"The {what} was still busy after {patience:.0f} seconds. Try again.")
