"""HTTP clients for a provider, which bound how long it can keep a customer waiting."""

import asyncio
import ssl
import time
from collections.abc import AsyncIterator, Iterator
from functools import cache
from typing import Any

import httpx2
from openai import DefaultAsyncHttpxClient, DefaultHttpxClient

from regulars.llm.stream_merging import Merger

LONGEST_PAUSE = 3
"""Seconds before a retry, whatever the provider asks for."""
CAUGHT_UP, GATHERING = 0.002, 0.08
"""A server's read that had to wait so long lets more events gather for so long, and wakes less."""


class _Impatient(httpx2.SyncByteStream, httpx2.AsyncByteStream):
    """A response's body that times out.

    A busy provider may send blank lines or comments for minutes. That counts as silence. Empty
    deltas do not, so the whole has a `deadline` too.
    """

    def __init__(self, stream: Any, seconds: float, deadline: float) -> None:
        self._stream = stream
        self._seconds = seconds
        self._heard = time.monotonic()
        self._ends = self._heard + deadline

    def __iter__(self) -> Iterator[bytes]:
        yield from map(self._checked, self._stream)

    async def __aiter__(self) -> AsyncIterator[bytes]:
        async for chunk in self._stream:
            yield self._checked(chunk)

    def close(self) -> None:
        self._stream.close()

    async def aclose(self) -> None:
        await self._stream.aclose()

    def _checked(self, chunk: bytes) -> bytes:
        if time.monotonic() > self._ends:
            raise httpx2.ReadTimeout("The provider did not finish its reply in time.")
        if any(line.strip() and not line.startswith(b":") for line in chunk.splitlines()):
            self._heard = time.monotonic()
        elif time.monotonic() - self._heard > self._seconds:
            raise httpx2.ReadTimeout("The provider sent nothing but keep-alives.")
        return chunk


class _Merged(httpx2.SyncByteStream, httpx2.AsyncByteStream):
    """A body of events, with its small ones joined."""

    def __init__(self, stream: _Impatient) -> None:
        self._stream = stream
        self._merger = Merger()

    def __iter__(self) -> Iterator[bytes]:
        yield from filter(None, map(self._merger.take, self._stream))
        yield self._merger.finish()

    async def __aiter__(self) -> AsyncIterator[bytes]:
        asked_at = time.monotonic()
        async for chunk in self._stream:
            if merged := self._merger.take(chunk):
                yield merged
            elif self._merger.is_holding and time.monotonic() - asked_at > CAUGHT_UP:
                await asyncio.sleep(GATHERING)
            asked_at = time.monotonic()
        yield self._merger.finish()

    def close(self) -> None:
        self._stream.close()

    async def aclose(self) -> None:
        await self._stream.aclose()


def _limit(response: httpx2.Response, seconds: float, deadline: float) -> None:
    response.stream = body = _Impatient(response.stream, seconds, deadline)
    is_events = response.headers.get("content-type", "").startswith("text/event-stream")
    if is_events and "content-encoding" not in response.headers:
        response.stream = _Merged(body)
    for header, most in (("retry-after", LONGEST_PAUSE), ("retry-after-ms", 1000 * LONGEST_PAUSE)):
        asked = response.headers.get(header, "0")
        if not asked.isdecimal() or int(asked) > most:
            response.headers[header] = str(most)


@cache
def _certificates() -> ssl.SSLContext:
    """The trusted certificates, loaded once, since each client would otherwise read them anew."""
    return httpx2.create_ssl_context()


def sync_client(seconds: float, deadline: float) -> httpx2.Client:
    hooks = {"response": [lambda reply: _limit(reply, seconds, deadline)]}
    return DefaultHttpxClient(event_hooks=hooks, verify=_certificates())


class AnyLoopClient(DefaultAsyncHttpxClient):
    """Keeps a pool per loop. A pooled connection belongs to the loop that opened it, so with one
    pool the second `asyncio.run(desk.achat(...))` would fail as if the provider were down."""

    def __init__(self, seconds: float, deadline: float) -> None:
        super().__init__(verify=_certificates())
        self._limits = seconds, deadline
        self._pools: dict[asyncio.AbstractEventLoop, DefaultAsyncHttpxClient] = {}

    async def send(self, request: Any, **options: Any) -> Any:
        loop = asyncio.get_running_loop()
        if loop not in self._pools:
            for closed in [other for other in list(self._pools) if other.is_closed()]:
                self._pools.pop(closed, None)
            hooks = {"response": [self._limit]}
            pool = await asyncio.to_thread(
                DefaultAsyncHttpxClient, event_hooks=hooks, verify=_certificates()
            )
            self._pools.setdefault(loop, pool)
        return await self._pools[loop].send(request, **options)

    async def _limit(self, response: httpx2.Response) -> None:
        _limit(response, *self._limits)
