"""What every route shares."""

import asyncio
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, HTTPException, Request

from regulars.app.web.metrics import Metrics
from regulars.graphs.services import Services


@dataclass(frozen=True)
class Site(Services):
    """The home's services, and what this server adds to them.

    Each turn that is `in_flight` runs to its end, whether or not its client stays.
    """

    metrics: Metrics
    in_flight: set[asyncio.Task[None]] = field(default_factory=set)

    def limit(self, key: str, most: int, seconds: int = 60, *, waits: bool = True) -> None:
        count = self.counters.add if waits else self.counters.add_unless_busy
        if count(key, seconds) > most:
            wait = {"Retry-After": str(seconds)}
            raise HTTPException(429, "Too many requests. Wait a little, and try again.", wait)


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


OurSite = Annotated[Site, Depends(_site)]


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""
