"""`regulars knowledge`."""

import shlex
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from regulars.app.cli.output import (
    ColumnMap,
    DateOrder,
    DecimalMark,
    Encoding,
    Json,
    StatusMap,
    all_pairs,
    err,
    open_container,
    out,
    pairs,
    print_json,
    print_table,
    printable,
    progress_bar,
    warn,
)

if TYPE_CHECKING:
    from regulars.shop.importing.files.report import Report
    from regulars.shop.knowledge.library import Source

_COLUMNS = ("source", "kind", "passages", "added", "overlaps")

app = typer.Typer(help="Give the agent the shop's policies and products.", no_args_is_help=True)


@app.command()
def add(
    paths: Annotated[list[Path], typer.Argument(exists=True, help="Files, or folders of them.")],
    columns: ColumnMap = None,
    statuses: StatusMap = None,
    dates: DateOrder = None,
    encoding: Encoding = None,
    decimal: DecimalMark = None,
    as_json: Json = False,
) -> None:
    """Add Markdown, text, HTML, PDF, docx, FAQ or product sheets and feeds, or replace them."""
    from regulars.agent.settings import Settings
    from regulars.shop.importing.knowledge_files import read_sources, unsupported_files
    from regulars.shop.importing.options import SheetOptions
    from regulars.shop.knowledge.warnings import warnings_about
    from regulars.text.decoding import Decoder

    settings = Settings.load()
    options = SheetOptions(
        decoder=Decoder(encoding, warn),
        decimal=decimal,
        zone=settings.time_zone,
        dates=dates,
        columns=all_pairs("--map", "FIELD=COLUMN", columns),
        statuses=pairs("--status", "WORD=STATUS", statuses),
    )
    with progress_bar() as progress:
        sources = read_sources(paths, options)
        with open_container() as container:
            overlaps = container.knowledge.add(sources, partial(progress, "Indexing"))
            added = [source for source in container.knowledge.sources() if source.name in sources]
            is_live, rules = container.catalog.is_live(), container.rulebook.current()
    if as_json:
        print_json([asdict(source) for source in added])
    for name, contents in sources.items():
        (err if as_json else out).print(printable(f"{name}: {_summary(contents.report)}"))
        for what in contents.report.skipped:
            warn(f"  Skipped {what}.")
        for what in contents.report.notes:
            warn(f"  {what}")
    if others := unsupported_files(paths):
        warn(f"Skipped files of other kinds: {', '.join(others)}.")
    for warning in warnings_about(sources, settings, rules, live_catalog=is_live):
        warn(warning)
    for overlap in overlaps:
        warn(overlap.warning)
        warn(f"  If it is out of date: regulars knowledge remove {shlex.quote(overlap.old)}")


@app.command("list")
def list_sources(as_json: Json = False) -> None:
    """List the sources that answers can come from."""
    with open_container() as container:
        sources = container.knowledge.sources()
    if as_json:
        print_json([asdict(source) for source in sources])
    else:
        print_table(_COLUMNS, map(_row, sources), "There is no knowledge yet.")


@app.command()
def remove(name: Annotated[str, typer.Argument(help="As `list` shows it.")]) -> None:
    """Remove a source."""
    with open_container() as container:
        container.knowledge.remove(name)
    out.print("Removed.")


def _row(source: "Source") -> list[object]:
    added, overlaps = source.added_at or "", ", ".join(source.overlaps)
    return [source.name, source.kind, source.passages, added, overlaps]


def _summary(report: "Report") -> str:
    """Summarise what a file held, as in "3 questions, 1 table"."""
    counts = {
        "question": report.questions,
        "section": report.sections,
        "table": report.tables,
        "product": report.products,
        "variant": report.variants,
    }
    parts = [f"{n:,} {noun}{'s' if n > 1 else ''}" for noun, n in counts.items() if n]
    unsold = report.not_for_sale
    hidden = f" Not for sale, and never offered: {unsold:,}." if unsold else ""
    return f"{', '.join(parts) or 'nothing'}.{hidden}"
