"""When an open home may be used: in the process that opened it, and until it is closed."""

import os
import threading
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import TypeVar

from regulars.storage.errors import StorageError
from regulars.storage.forks import abandon, wait_until

T = TypeVar("T")

PATIENCE = 10
_CLOSED = "This home is closed. Open it again, with Desk.open or MemoryManager.open."


class Lifetime:
    def __init__(self) -> None:
        self._process = os.getpid()
        self._callers: list[int] = []
        self._is_ending = self._has_ended = False

    @property
    def is_inherited(self) -> bool:
        return os.getpid() != self._process

    def check_process(self) -> None:
        if self.is_inherited:
            raise StorageError(
                "This home was opened before the process was forked, and only the parent can use"
                " it. Call Desk.open or MemoryManager.open in each process, after the fork."
            )

    def check(self) -> None:
        self.check_process()
        if self._has_ended:
            raise StorageError(_CLOSED)

    @contextmanager
    def call(self) -> Iterator[None]:
        """A call from outside. It is refused before it begins, or else `end` waits for it."""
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
        """The chunks, for as long as the home may be used."""
        try:
            for chunk in chunks:
                yield chunk
                self.check()
        finally:
            if self.is_inherited:
                abandon(chunks)
            else:
                chunks.close()

    def end(self) -> None:
        """Refuse new calls, and give those of other threads some time to finish."""
        self._is_ending = True
        wait_until(lambda: {*self._callers} <= {threading.get_ident()}, PATIENCE)
        self._has_ended = True
