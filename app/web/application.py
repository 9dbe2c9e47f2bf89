"""Building the FastAPI application."""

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
from regulars.app.channels.relay.relay import Relay
from regulars.app.services.faq_training import FaqTraining
from regulars.app.services.guests import Guests
from regulars.app.services.language_jobs import LanguageJobs
from regulars.app.services.operations import Operations
from regulars.app.services.staff_ticket_actions import StaffTicketActions
from regulars.app.services.ticket_translations import TicketTranslations
from regulars.app.services.translator import Translator
from regulars.app.web import callbacks, public, pushes
from regulars.app.web.api import chat, links, memories
from regulars.app.web.api.events import TurnRunner
from regulars.app.web.console import (
    drafts,
    insights,
    languages,
    outbox,
    people,
    rules,
    shop,
    sign_in,
    tickets,
)
from regulars.app.web.failures import add_error_handlers
from regulars.app.web.limits import RequestLimits
from regulars.app.web.metrics import Metrics
from regulars.app.web.pages import DATA
from regulars.app.web.rate_limiter import RateLimiter
from regulars.app.web.sign_ins import SignIns
from regulars.graphs.container import Container
from regulars.text.locales.detection import load_detector

THREADS = 12
"""The number of worker threads for the graph's nodes. None is held while waiting for a model."""

PAGE_THREADS = 8
"""The number of worker threads for other routes. Each may hold a database connection."""


def application(container: Container) -> FastAPI:
    """Build the application over an open container: its services, routes and middleware."""
    settings, memory = container.settings, container.memory
    channels, relay = open_channels(settings), Relay(container)
    container.staff_accounts.seed_owner(settings.staff_password)
    operations = Operations(container.home)
    metrics = Metrics(operations)
    turn_runner = TurnRunner(
        container.turns,
        container.conversations,
        memory.reader,
        metrics,
        container.clock,
        container.languages,
    )

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(THREADS))
        anyio.to_thread.current_default_thread_limiter().total_tokens = PAGE_THREADS
        if container.judge:
            await asyncio.to_thread(container.judge.start_trial)
        if memory.embedder:
            await asyncio.to_thread(memory.embedder.works)
        await asyncio.to_thread(load_detector)
        with relay.attached(channels):
            yield
        await turn_runner.finish()

    app = FastAPI(
        title="Regulars",
        version=version("regulars"),
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
    )
    state = app.state  # which `dependencies.py` reads
    state.container = container
    state.relay = relay
    state.operations = operations
    state.metrics = metrics
    state.turn_runner = turn_runner
    state.limiter = RateLimiter(container.home.counters)
    state.guests = Guests(container)
    state.faq_training = FaqTraining(container)
    state.ticket_actions = StaffTicketActions(container, state.faq_training)
    model = container.model
    state.ticket_translations = TicketTranslations(container, model) if model else None
    translator = Translator(model, container.budget) if model else None
    state.language_jobs = LanguageJobs(container, translator) if translator else None
    state.sign_ins = SignIns(
        container.staff_accounts,
        container.home.counters,
        operations,
        container.clock,
    )
    for api in (chat.router, memories.router, links.router):
        app.include_router(api, prefix="/api/v1")
    app.include_router(public.router)
    for module in (callbacks, pushes):
        app.include_router(module.router, include_in_schema=False)
    for module in (sign_in, tickets, people, drafts, shop, rules, languages, insights, outbox):
        app.include_router(module.router, prefix="/console", include_in_schema=False)
    app.mount("/static", StaticFiles(directory=DATA / "static"))
    add_error_handlers(app)
    app.add_middleware(RequestLimits, settings=settings, sign_ins=state.sign_ins, metrics=metrics)
    app.add_middleware(
        CORSMiddleware,
        allow_origins=settings.allowed_origins,
        allow_methods=["GET", "POST", "PUT", "DELETE"],
        allow_headers=["Authorization", "Content-Type", "Idempotency-Key"],
    )
    return app
