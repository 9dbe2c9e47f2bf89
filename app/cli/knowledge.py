"""`regulars knowledge`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from regulars.app.cli.output import Encoding, Json, opened, out, print_json, print_table, warn

app = typer.Typer(help="Give the agent the shop's policies and products.", no_args_is_help=True)


@app.command()
def add(
    paths: Annotated[list[Path], typer.Argument(exists=True, help="Files, or folders of them.")],
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Add Markdown, text, HTML, PDF, docx, and FAQ or product sheets, or replace them."""
    from regulars.memory.language.decoding import Decoder
    from regulars.tools.knowledge.sources import read_sources

    sources = read_sources(paths, Decoder(encoding, warn))
    with opened() as services:
        services.knowledge.add(sources)
        added = [source for source in services.knowledge.sources() if source.name in sources]
    _print([asdict(source) for source in added], as_json)


@app.command("list")
def list_sources(as_json: Json = False) -> None:
    """List the sources that answers can come from."""
    with opened() as services:
        _print([asdict(source) for source in services.knowledge.sources()], as_json)


@app.command()
def remove(name: Annotated[str, typer.Argument(help="As `list` shows it.")]) -> None:
    """Remove a source."""
    with opened() as services:
        services.knowledge.remove(name)
    out.print("Removed.")


def _print(sources: list[dict[str, object]], as_json: bool) -> None:
    if as_json:
        print_json(sources)
    else:
        rows = ([*source.values()] for source in sources)
        print_table(["source", "kind", "passages"], rows, "There is no knowledge yet.")
