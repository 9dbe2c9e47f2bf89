"""One FastAPI application over an open home."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from importlib.metadata import version

import anyio.to_thread
from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi.staticfiles import StaticFiles

from regulars.app.channels import open_channels
from regulars.app.web import callbacks, public, pushes
from regulars.app.web.api import chat, links, memories
from regulars.app.web.console import drafts, insights, outbox, people, shop, tickets
from regulars.app.web.console import sign_in as door
from regulars.app.web.failures import explain_failures
from regulars.app.web.limits import RequestLimits
from regulars.app.web.metrics import Metrics
from regulars.app.web.pages import DATA
from regulars.app.web.site import Site
from regulars.graphs.services import Services

THREADS = 12
"""For the nodes' own code. None is held while a model thinks."""

PAGE_THREADS = 8
"""For every other route. Each thread may hold a connection to the database."""


def application(services: Services) -> FastAPI:
    site = Site(**vars(services), metrics=Metrics(services.operations))
    channels = open_channels(services.settings)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(THREADS))
        anyio.to_thread.current_default_thread_limiter().total_tokens = PAGE_THREADS
        await asyncio.to_thread(services.operations.start_trial)
        if services.memory.embedder:
            await asyncio.to_thread(services.memory.embedder.works)
        with services.relay.attached(channels):
            yield
        await asyncio.gather(*site.in_flight, return_exceptions=True)

    app = FastAPI(
        title="Regulars",
        version=version("regulars"),
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
    )
    app.state.site = site
    for api in (chat.router, memories.router, links.router):
        app.include_router(api, prefix="/api/v1")
    app.include_router(public.router)
    for machines in (callbacks, pushes):
        app.include_router(machines.router, include_in_schema=False)
    for pages in (door, tickets, people, drafts, shop, insights, outbox):
        app.include_router(pages.router, prefix="/console", include_in_schema=False)
    app.mount("/static", StaticFiles(directory=DATA / "static"))
    explain_failures(app)
    app.add_middleware(RequestLimits, site=site)
    app.add_middleware(
        CORSMiddleware,
        allow_origins=services.settings.allowed_origins,
        allow_methods=["GET", "POST", "PUT", "DELETE"],
        allow_headers=["Authorization", "Content-Type", "Idempotency-Key"],
    )
    return app
