"""The console's pages on the shop's data: its files and its products."""

from dataclasses import dataclass
from datetime import date, datetime, time
from itertools import islice
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Form, Request, Response, UploadFile
from pydantic import BaseModel
from pydantic import Field as Constraint

from regulars.app.cli.output import all_pairs, pairs
from regulars.app.web.cards import written_price
from regulars.app.web.console.forms import Field, PageNumber, SearchQuery, paged, redirect_to
from regulars.app.web.console.staff import STAFF_ONLY, Owner
from regulars.app.web.console.uploads import advice_lines, as_temporary_files, option_values
from regulars.app.web.dependencies import (
    ActivityDep,
    CatalogDep,
    ClockDep,
    KnowledgeDep,
    OperationsDep,
    SettingsDep,
)
from regulars.app.web.pages import link, page
from regulars.shop.catalog.views import price_of
from regulars.shop.importing.knowledge_files import read_sources
from regulars.shop.importing.options import Options, SheetOptions
from regulars.shop.knowledge.warnings import warnings_about
from regulars.storage.clock import Clock
from regulars.storage.errors import InputError
from regulars.text.decoding import Decoder
from regulars.text.locales import Message, message_of

router = APIRouter(dependencies=STAFF_ONLY)


class Upload(BaseModel):
    """The upload form: files, and the same options for reading them as the command line has."""

    files: list[UploadFile] = []
    saved_at: list[Annotated[float, Constraint(ge=0, le=2**33)]] = []
    """When each file was last modified on the sender's disk, in Unix seconds."""
    exported_on: date | Literal[""] = ""
    """The date of the export, if staff gave one. It overrides `saved_at`."""
    dry_run: bool = False
    map: str = ""
    status: str = ""
    default_status: str = ""
    dates: str = ""
    decimal: str = ""
    currency: str = ""
    encoding: str = ""

    def times(self, clock: Clock) -> list[float]:
        """Return the time as of which each file is true, in Unix seconds."""
        if not self.exported_on:
            return self.saved_at
        start = datetime.combine(self.exported_on, time(), clock().tzinfo)
        return [start.timestamp()] * len(self.files)


Uploaded = Annotated[Upload, Form()]


@dataclass(frozen=True)
class DataPage:
    """Renders the page on which orders and knowledge are uploaded."""

    request: Request
    knowledge: KnowledgeDep
    operations: OperationsDep

    def render(self, status: int = 200, **outcome: Any) -> Response:
        """Render the page. `outcome` has the template's values for the upload just made.

        `of_orders` and `of_knowledge` are an `Upload` with which to fill in that form again.
        """
        defaults = {
            "sources": self.knowledge.sources(),
            "demo": self.operations.serves_demo(),
            "notes": [],
            "summary": None,
            "added": None,
            "of_orders": None,
            "of_knowledge": None,
            "advice_lines": advice_lines,
        }
        return page(self.request, "data.html", status, here=link("data"), **(defaults | outcome))


DataPageDep = Annotated[DataPage, Depends()]


@router.get("/data")
def data(data_page: DataPageDep) -> Response:
    return data_page.render()


@router.post("/data/orders")
def upload_orders(
    settings: SettingsDep,
    clock: ClockDep,
    operations: OperationsDep,
    activity: ActivityDep,
    data_page: DataPageDep,
    me: Owner,
    upload: Uploaded,
) -> Response:
    try:
        options = Options(
            columns=pairs("--map", "FIELD=COLUMN", option_values(upload.map)),
            statuses=pairs("--status", "WORD=STATUS", option_values(upload.status)),
            default_status=upload.default_status or None,
            dates=upload.dates or None,
            decimal=upload.decimal or None,
            currency=upload.currency.strip() or None,
            encoding=upload.encoding.strip() or None,
            zone=settings.time_zone,
            shop_currency=settings.currency,
            dry_run=upload.dry_run,
            undated=not upload.times(clock),
        )
        with as_temporary_files(upload.files, upload.times(clock)) as paths:
            summary = operations.import_orders(paths, options)
    except InputError as error:
        return data_page.render(422, of_orders=upload, form_error=message_of(error))
    if not upload.dry_run:
        names = ", ".join(source.name for source in summary.sources)
        activity.record(me.name, "imported", about=names)
    # The options are kept only after a dry run, or they would apply to the next file too.
    kept_options = upload if upload.dry_run else None
    return data_page.render(of_orders=kept_options, summary=summary, notes=summary.notes)


@router.post("/data/knowledge")
def upload_knowledge(
    settings: SettingsDep,
    clock: ClockDep,
    knowledge: KnowledgeDep,
    activity: ActivityDep,
    catalog: CatalogDep,
    data_page: DataPageDep,
    me: Owner,
    upload: Uploaded,
) -> Response:
    notes: list[str] = []
    try:
        if not upload.files:
            raise InputError(Message("error.file.none"))
        options = SheetOptions(
            decoder=Decoder(upload.encoding.strip() or None, notes.append),
            decimal=upload.decimal or None,
            zone=settings.time_zone,
            dates=upload.dates or None,
            columns=all_pairs("--map", "FIELD=COLUMN", option_values(upload.map)),
            statuses=pairs("--status", "WORD=STATUS", option_values(upload.status)),
        )
        with as_temporary_files(upload.files, upload.times(clock)) as paths:
            added = read_sources(paths, options)
        knowledge.add(added)
    except InputError as error:
        return data_page.render(422, of_knowledge=upload, form_error=message_of(error))
    activity.record(me.name, "added", about=", ".join(added))
    is_live = catalog.is_live()
    notes += warnings_about(added, settings, live_catalog=is_live)
    return data_page.render(added=added, notes=notes)


@router.post("/data/remove")
def remove_knowledge(
    knowledge: KnowledgeDep, activity: ActivityDep, me: Owner, name: Field
) -> Response:
    knowledge.remove(name)
    activity.record(me.name, "removed", about=name)
    return redirect_to("data", done="remove")


@router.get("/products")
def products(
    request: Request,
    clock: ClockDep,
    catalog: CatalogDep,
    words: SearchQuery = "",
    number: PageNumber = 1,
) -> Response:
    now = clock()
    all_stored = not catalog.is_live() and not words.strip()
    listed = catalog.stored.everything() if all_stored else catalog.get().search_products(words)
    return page(
        request,
        "products.html",
        listing=paged(number, lambda skip, most: [*islice(listed, skip, skip + most)]),
        words=words,
        price_of=lambda product, variants: price_of(product, variants, now),
        written_price=written_price,
    )
