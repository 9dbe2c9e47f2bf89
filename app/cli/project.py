"""`regulars init` and `--version`."""

from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from regulars.app.cli.output import out, warn
from regulars.storage.errors import InputError, install_command

_FILES = Path(__file__).parent / "data" / "project"
_WRITTEN = {"langgraph.json": "langgraph.json", ".env.example": "env.example"}
"""The files that `init` writes, each with the name of its template in `_FILES`."""


def init(folder: Annotated[Path, typer.Argument(help="Where to write them.")] = Path()) -> None:
    """Write langgraph.json and .env.example. A file that is there already is left alone."""
    for name, shipped in _WRITTEN.items():
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if (folder / name).exists():
                warn(f"{name} is there already, and was left alone.")
                continue
            (folder / name).write_bytes((_FILES / shipped).read_bytes())
        except OSError as error:
            raise InputError(f"{folder / name} cannot be written: {error.strerror}.") from None
        out.print(f"Wrote {name}.")
    out.print(
        f"For Studio: {install_command('studio')}, and then run langgraph dev.", soft_wrap=True
    )


def _print_version(wanted: bool) -> None:
    if wanted:
        out.print(f"regulars {version('regulars')}")
        raise typer.Exit


def options(
    _: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    pass
