"""Restrict an open home to the process that opened it, and to the time before it closes."""

import os
import threading
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import TypeVar

from regulars.storage.errors import StorageError
from regulars.storage.forks import leak_on_purpose, wait_until

T = TypeVar("T")

CLOSE_WAIT_SECONDS = 10
_CLOSED = "This home is closed. Open it again, with Desk.open or MemoryManager.open."


class UsageGuard:
    """Tracks whether a home may still be used, and which calls are using it."""

    def __init__(self) -> None:
        self._process = os.getpid()
        self._callers: list[int] = []
        """The id of the OS thread of each running call."""
        self._is_ending = self._has_ended = False

    @property
    def is_inherited(self) -> bool:
        """Whether this process is a forked child of the one that opened the home."""
        return os.getpid() != self._process

    def raise_if_forked(self) -> None:
        if self.is_inherited:
            raise StorageError(
                "This home was opened before the process was forked, and only the parent can use"
                " it. Call Desk.open or MemoryManager.open in each process, after the fork."
            )

    def check(self) -> None:
        """Raise if the home is closed, or was opened by a parent process."""
        self.raise_if_forked()
        if self._has_ended:
            raise StorageError(_CLOSED)

    @contextmanager
    def call(self) -> Iterator[None]:
        """Wrap a public call. It is either refused before it starts, or `end` waits for it."""
        self.check()
        caller = threading.get_ident()
        self._callers.append(caller)
        try:
            if self._is_ending:
                raise StorageError(_CLOSED)
            yield
        finally:
            self._callers.remove(caller)

    def stream(self, chunks: Generator[T, None, None]) -> Generator[T, None, None]:
        """Yield `chunks`, and raise if the home closes or the process forks between two."""
        try:
            for chunk in chunks:
                yield chunk
                self.check()
        finally:
            if self.is_inherited:
                leak_on_purpose(chunks)
            else:
                chunks.close()

    def end(self) -> None:
        """Refuse new calls, and give those in other OS threads some time to finish."""
        self._is_ending = True
        wait_until(lambda: {*self._callers} <= {threading.get_ident()}, CLOSE_WAIT_SECONDS)
        self._has_ended = True
