"""An HTTP client for a provider that any event loop may use."""

import asyncio
from typing import Any

from openai import DefaultAsyncHttpxClient


class AnyLoopClient(DefaultAsyncHttpxClient):
    """Keeps a pool per loop. A pooled connection belongs to the loop that opened it, so with one
    pool the second `asyncio.run(desk.achat(...))` would fail as if the provider were down."""

    def __init__(self) -> None:
        super().__init__()
        self._pools: dict[asyncio.AbstractEventLoop, DefaultAsyncHttpxClient] = {}

    async def send(self, request: Any, **options: Any) -> Any:
        loop = asyncio.get_running_loop()
        if loop not in self._pools:
            for closed in [other for other in list(self._pools) if other.is_closed()]:
                self._pools.pop(closed, None)
            self._pools.setdefault(loop, await asyncio.to_thread(DefaultAsyncHttpxClient))
        return await self._pools[loop].send(request, **options)
