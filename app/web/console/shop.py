"""The console's pages on the shop's data: its files and its products."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Literal

from fastapi import APIRouter, Depends, Form, Query, Request, Response, UploadFile
from pydantic import BaseModel
from pydantic import Field as Constraint

from regulars.app.cli.output import all_pairs, pairs
from regulars.app.web.cards import written_price
from regulars.app.web.console.forms import Field, PageNumber, SearchQuery, paged, redirect_to
from regulars.app.web.console.staff import STAFF_ONLY, Owner
from regulars.app.web.console.uploads import (
    advice_lines,
    as_temporary_files,
    name_of,
    option_values,
    options_named_in,
)
from regulars.app.web.dependencies import (
    ActivityDep,
    CatalogDep,
    ClockDep,
    KnowledgeDep,
    OperationsDep,
    RulebookDep,
    SettingsDep,
)
from regulars.app.web.pages import link, page
from regulars.shop.catalog.catalog import Product
from regulars.shop.catalog.finding import search_for_staff
from regulars.shop.catalog.views import price_of, usual_price_of
from regulars.shop.importing.knowledge_files import SourceContents, read_sources
from regulars.shop.importing.options import Options, SheetOptions
from regulars.shop.knowledge.overlaps import Overlap
from regulars.shop.knowledge.source_records import SourceRecord
from regulars.shop.knowledge.warnings import warnings_about
from regulars.storage.clock import Clock
from regulars.storage.errors import InputError
from regulars.text.decoding import Decoder
from regulars.text.locales import Commas, Message, message_of

if TYPE_CHECKING:
    from regulars.shop.importing.orders.importer import Summary

router = APIRouter(dependencies=STAFF_ONLY)

VARIANTS_LISTED = 100
"""How many variants a product shows in the list. Its own page has them all."""


class Upload(BaseModel):
    """The upload form: files, and the same options for reading them as the command line has."""

    files: list[UploadFile] = []
    saved_at: list[Annotated[float, Constraint(ge=0, le=2**33)]] = []
    """When each file was last modified on the sender's disk, in Unix seconds."""
    exported_on: date | Literal[""] = ""
    """The date of the export, if staff gave one. It overrides `saved_at`."""
    dry_run: bool = False
    overwrite: bool = False
    as_typed: bool = False
    """Whether the form already shows a file's options, so that empty boxes are meant."""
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

    def with_options_of(self, earlier: SourceRecord) -> "Upload":
        """Return the upload with the columns and statuses that an earlier file was read with."""
        lines = {"map": earlier.columns, "status": earlier.statuses.items()}
        typed = {box: "\n".join(map("=".join, entries)) for box, entries in lines.items()}
        return self.model_copy(update=typed)


Uploaded = Annotated[Upload, Form()]


@dataclass(frozen=True)
class DataPage:
    """Renders the page on which orders and knowledge are uploaded."""

    request: Request
    knowledge: KnowledgeDep
    operations: OperationsDep

    def render(
        self,
        form: Literal["orders", "knowledge"] | None = None,
        upload: Upload | None = None,
        *,
        form_error: str | None = None,
        notes: Sequence[str] = (),
        summary: "Summary | None" = None,
        added: Mapping[str, SourceContents] | None = None,
        warnings: Sequence[str] = (),
        overlaps: Sequence[Overlap] = (),
    ) -> Response:
        """Render the page, with what came of an `upload` by one of its forms."""
        reports = [contents.report for contents in (added or {}).values()]
        all_notes = [*notes, *(note for report in reports for note in report.notes)]
        only_checked = bool(upload and upload.dry_run)
        return page(
            self.request,
            "data.html",
            422 if form_error else 200,
            here=link("data"),
            sources=self.knowledge.sources(),
            demo=self.operations.serves_demo(),
            form=form,
            # Once a file is in, its options go, or they would apply to the next file too.
            typed=upload if form_error or only_checked else None,
            asked=options_named_in([form_error] if form_error else all_notes),
            only_checked=only_checked,
            form_error=form_error,
            notes=notes,
            summary=summary,
            added=added,
            warnings=warnings,
            overlaps=overlaps,
            advice_lines=advice_lines,
        )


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
            overwrite=upload.overwrite,
            undated=not upload.times(clock),
        )
        with as_temporary_files(upload.files, upload.times(clock)) as paths:
            summary = operations.import_orders(paths, options)
    except InputError as error:
        return data_page.render("orders", upload, form_error=message_of(error))
    if not upload.dry_run:
        names = ", ".join(source.name for source in summary.sources)
        activity.record(me.name, "imported", about=names)
    return data_page.render("orders", upload, summary=summary, notes=summary.notes)


@router.post("/data/knowledge")
def upload_knowledge(
    settings: SettingsDep,
    clock: ClockDep,
    knowledge: KnowledgeDep,
    activity: ActivityDep,
    catalog: CatalogDep,
    rulebook: RulebookDep,
    data_page: DataPageDep,
    me: Owner,
    upload: Uploaded,
) -> Response:
    notes: list[str] = []
    has_no_options = not (upload.as_typed or upload.map.strip() or upload.status.strip())
    if has_no_options and len(upload.files) == 1:
        earlier = knowledge.earlier_version(name_of(upload.files[0]))
        upload = upload.with_options_of(earlier) if earlier else upload
        if lines := [*upload.map.splitlines(), *upload.status.splitlines()]:
            notes.append(Message("console.read_as_before", lines=Commas(lines)))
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
        overlaps = knowledge.overlaps(added) if upload.dry_run else knowledge.add(added)
    except InputError as error:
        return data_page.render("knowledge", upload, notes=notes, form_error=message_of(error))
    if not upload.dry_run:
        activity.record(me.name, "added", about=", ".join(added))
    warnings = warnings_about(added, settings, rulebook.own(), live_catalog=catalog.is_live())
    return data_page.render(
        "knowledge", upload, added=added, notes=notes, warnings=warnings, overlaps=overlaps
    )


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
    product_id: Annotated[str, Query(alias="id", max_length=500)] = "",
) -> Response:
    """List the products, or those that a search finds, or show one with all its variants."""
    now = clock()
    listed: Iterable[Product]
    if product_id:
        listed = filter(None, [catalog.get().get_product(product_id)])
    elif catalog.is_live():
        listed = catalog.get().search_products(words)
    else:
        listed = search_for_staff(catalog.stored, words)
    return page(
        request,
        "products.html",
        listing=paged(number, lambda skip, most: [*islice(listed, skip, skip + most)]),
        words=words,
        product_id=product_id,
        most_variants=None if product_id else VARIANTS_LISTED,
        now=now,
        price_of=partial(price_of, now=now),
        usual_price_of=partial(usual_price_of, now=now),
        written_price=written_price,
    )
