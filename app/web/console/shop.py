"""The console's pages on the shop: its data, and how the agent is doing."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response, UploadFile

from regulars.app.web.console.people import STAFF_ONLY, Field, go_to
from regulars.app.web.console.pictures import charts
from regulars.app.web.pages import page
from regulars.app.web.site import OurSite, Site
from regulars.memory.language.decoding import Decoder
from regulars.memory.language.words import storable
from regulars.memory.records import SavedTurn
from regulars.storage.errors import InputError
from regulars.tools.importing import Options
from regulars.tools.knowledge import sheets
from regulars.tools.knowledge.sources import read_sources
from regulars.tools.knowledge.warnings import warnings_about

router = APIRouter(dependencies=STAFF_ONLY)

DAYS_CHARTED = 14


@router.get("/insights")
def insights(request: Request, site: OurSite) -> Response:
    figures = site.figures
    asked = (_question(site, *reply) for reply in figures.unanswered())
    questions = sorted(filter(None, asked), key=lambda turn: turn.at, reverse=True)
    return page(
        request, "insights.html", charts=charts(figures.days(DAYS_CHARTED)), questions=questions
    )


@router.get("/data")
def data(request: Request, site: OurSite) -> Response:
    return _data_page(request, site)


@router.post("/data/orders")
def upload_orders(
    request: Request,
    site: OurSite,
    files: list[UploadFile],
    dry_run: Annotated[bool, Form()] = False,
) -> Response:
    options = Options(zone=site.settings.time_zone, dry_run=dry_run)
    try:
        with _saved(files) as paths:
            return _data_page(request, site, summary=site.operations.import_orders(paths, options))
    except InputError as error:
        return _data_page(request, site, 422, refusal=str(error))


@router.post("/data/knowledge")
def upload_knowledge(request: Request, site: OurSite, files: list[UploadFile]) -> Response:
    notes: list[str] = []
    options = sheets.Options(Decoder(tell=notes.append), zone=site.settings.time_zone)
    try:
        with _saved(files) as paths:
            added = read_sources(paths, options)
        site.knowledge.add(added)
    except InputError as error:
        return _data_page(request, site, 422, refusal=str(error))
    is_live = site.catalog() is not site.knowledge.products
    notes += warnings_about(added.values(), site.settings.return_days, live_catalog=is_live)
    return _data_page(request, site, added=added, notes=notes)


@router.post("/data/remove")
def remove_knowledge(site: OurSite, name: Field) -> Response:
    site.knowledge.remove(name)
    return go_to("data")


def _data_page(request: Request, site: Site, status: int = 200, **outcome: Any) -> Response:
    shown = {"sources": site.knowledge.sources(), "demo": site.operations.demo}
    return page(
        request,
        "data.html",
        status,
        **{"summary": None, "refusal": None, "added": None} | shown | outcome,
    )


def _question(site: Site, owner: str, thread_id: str, reply_id: str) -> SavedTurn | None:
    turns = site.memory.transcript(owner, thread_id)
    return next((said for said, reply in pairwise(turns) if reply.sources[0] == reply_id), None)


@contextmanager
def _saved(files: list[UploadFile]) -> Iterator[list[Path]]:
    """The uploads as temporary files, each under its own name and in a folder of its own."""
    with TemporaryDirectory(prefix="regulars-upload-") as folder:
        paths = []
        for at, file in enumerate(files):
            name = storable(file.filename or "").replace("\\", "/").rpartition("/")[2][-60:]
            paths.append(Path(folder, str(at), name.strip(". ") or "upload"))
            paths[-1].parent.mkdir()
            with paths[-1].open("wb") as out:
                shutil.copyfileobj(file.file, out)
        yield paths
