"""`regulars rules`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from regulars.app.cli.output import Encoding, err, open_container, out, warn

_COUNTED = ("rules", "guidance", "requests")

app = typer.Typer(help="The shop's own rules, hours, guidance and requests.", no_args_is_help=True)


@app.command("set")
def set_rules(
    file: Annotated[Path, typer.Argument(help="A YAML document.")], encoding: Encoding = None
) -> None:
    """Check the file, and put it in force in place of the rules so far."""
    from regulars.shop.importing.files.reading import checked_file, read_text
    from regulars.text.decoding import Decoder

    text = read_text(checked_file(file), Decoder(encoding, warn))
    with open_container() as container:
        rules = container.rulebook.replace(file.name, text, container.changes.actions.of_the_shop())
    counts = ", ".join(f"{name}: {len(getattr(rules, name))}" for name in _COUNTED)
    out.print(f"In force ({counts}, hours: {'yes' if rules.hours else 'none'}).")


@app.command()
def show() -> None:
    """Print the document that is in force, as it was written."""
    with open_container() as container:
        text, days = container.rulebook.text(), container.settings.return_days
    if text:
        sys.stdout.write(text if text.endswith("\n") else f"{text}\n")
    else:
        err.print(f"No rules are set. Returns and exchanges run for {days} days from delivery.")
