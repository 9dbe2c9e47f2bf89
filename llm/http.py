"""HTTP clients that limit how long a model provider can keep a customer waiting."""

import asyncio
import ssl
import time
from collections.abc import AsyncIterator, Iterator
from functools import cache
from typing import Any

import httpx2
from openai import DefaultAsyncHttpxClient, DefaultHttpxClient

from regulars.llm.stream_merging import EventMerger

LONGEST_PAUSE = 3
"""The most seconds to wait before a retry, whatever the provider asks for."""
CAUGHT_UP_SECONDS, GATHER_SECONDS = 0.002, 0.08
"""An async read that waited longer than the first has caught up with the provider.

It then sleeps for the second, so that events accumulate and the event loop wakes less often.
"""


class _TimedBody(httpx2.SyncByteStream, httpx2.AsyncByteStream):
    """A response body that times out when the provider is silent or too slow.

    A busy provider may send keep-alives (blank lines or comments) for minutes, so those count as
    silence. Empty deltas do not, so the whole body also has a `deadline` in seconds.
    """

    def __init__(self, stream: Any, seconds: float, deadline: float) -> None:
        self._stream = stream
        self._max_silence = seconds
        self._last_data_at = time.monotonic()
        self._ends_at = self._last_data_at + deadline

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
        if time.monotonic() > self._ends_at:
            raise httpx2.ReadTimeout("The provider did not finish its reply in time.")
        if any(line.strip() and not line.startswith(b":") for line in chunk.splitlines()):
            self._last_data_at = time.monotonic()
        elif time.monotonic() - self._last_data_at > self._max_silence:
            raise httpx2.ReadTimeout("The provider sent nothing but keep-alives.")
        return chunk


class _MergedBody(httpx2.SyncByteStream, httpx2.AsyncByteStream):
    """A body of server-sent events, with the small ones merged."""

    def __init__(self, stream: _TimedBody) -> None:
        self._stream = stream
        self._merger = EventMerger()

    def __iter__(self) -> Iterator[bytes]:
        yield from filter(None, map(self._merger.take, self._stream))
        yield self._merger.finish()

    async def __aiter__(self) -> AsyncIterator[bytes]:
        asked_at = time.monotonic()
        async for chunk in self._stream:
            if merged := self._merger.take(chunk):
                yield merged
            elif self._merger.is_holding and time.monotonic() - asked_at > CAUGHT_UP_SECONDS:
                await asyncio.sleep(GATHER_SECONDS)
            asked_at = time.monotonic()
        yield self._merger.finish()

    def close(self) -> None:
        self._stream.close()

    async def aclose(self) -> None:
        await self._stream.aclose()


def _apply_limits(response: httpx2.Response, seconds: float, deadline: float) -> None:
    """Give a response its time-outs and event merging, and cap its Retry-After headers."""
    response.stream = body = _TimedBody(response.stream, seconds, deadline)
    is_events = response.headers.get("content-type", "").startswith("text/event-stream")
    if is_events and "content-encoding" not in response.headers:
        response.stream = _MergedBody(body)
    for header, limit in (("retry-after", LONGEST_PAUSE), ("retry-after-ms", 1000 * LONGEST_PAUSE)):
        requested = response.headers.get(header, "0")
        if not requested.isdecimal() or int(requested) > limit:
            response.headers[header] = str(limit)


@cache
def _certificates() -> ssl.SSLContext:
    """Load the trusted certificates once, since each client would otherwise read them again."""
    return httpx2.create_ssl_context()


def sync_client(seconds: float, deadline: float) -> httpx2.Client:
    """Return a client that allows `seconds` of silence, and `deadline` seconds for a body."""
    hooks = {"response": [lambda reply: _apply_limits(reply, seconds, deadline)]}
    return DefaultHttpxClient(event_hooks=hooks, verify=_certificates())


class AnyLoopClient(DefaultAsyncHttpxClient):
    """The async form of `sync_client`, with a connection pool for each event loop.

    A pooled connection belongs to the loop that opened it. With one pool, a second
    `asyncio.run(desk.achat(...))` would fail as if the provider were down.
    """

    def __init__(self, seconds: float, deadline: float) -> None:
        super().__init__(verify=_certificates())
        self._limits = seconds, deadline
        self._pools: dict[asyncio.AbstractEventLoop, DefaultAsyncHttpxClient] = {}

    async def send(self, request: Any, **options: Any) -> Any:
        loop = asyncio.get_running_loop()
        if loop not in self._pools:
            for closed in [other for other in list(self._pools) if other.is_closed()]:
                self._pools.pop(closed, None)
            hooks = {"response": [self._apply_limits]}
            pool = await asyncio.to_thread(
                DefaultAsyncHttpxClient, event_hooks=hooks, verify=_certificates()
            )
            self._pools.setdefault(loop, pool)
        return await self._pools[loop].send(request, **options)

    async def _apply_limits(self, response: httpx2.Response) -> None:
        _apply_limits(response, *self._limits)
