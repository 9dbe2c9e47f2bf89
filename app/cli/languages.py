"""`regulars languages`."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from regulars.app.cli.output import (
    Json,
    open_container,
    out,
    print_json,
    print_table,
    printable,
    progress_bar,
    warn,
)
from regulars.storage.errors import RegularsError, SettingsError

if TYPE_CHECKING:
    from regulars.app.services.language_writer import WritingReport
    from regulars.text.locales.languages import LanguageStatus

FAULTS_SHOWN = 10

app = typer.Typer(help="The languages of confirmations, notices and pages.", no_args_is_help=True)


@app.command("list")
def list_languages(as_json: Json = False) -> None:
    """List the languages, with how many of their messages are missing or reworded."""
    with open_container() as container:
        statuses = container.languages.statuses()
    rows = [
        {
            "code": status.language.code,
            "name": status.language.name,
            "origin": "built-in" if status.is_shipped else "model-written",
            "missing": len(status.missing),
            "reworded": len(status.stored.reworded),
            "in_use": status.is_in_use,
            "is_the_shops": status.is_the_shops,
        }
        for status in statuses
    ]
    if as_json:
        print_json(rows)
        return
    columns = ["code", "name", "origin", "missing", "reworded"]
    cells = (
        [*(row[column] for column in columns), _use_of(status)]
        for row, status in zip(rows, statuses, strict=True)
    )
    print_table([*columns, "use"], cells, "")


@app.command()
def add(code: Annotated[str, typer.Argument(help="Such as it or pt-BR.")]) -> None:
    """Have the model write the messages that a language lacks. Your rewording stays as it is."""
    from regulars.app.services.language_writer import LanguageWriter
    from regulars.app.services.translator import Translator

    with open_container() as container:
        status = container.languages.status(code)
        code, name = status.language.code, status.language.name
        if not status.missing:
            out.print(f"{name} has every message, so nothing was written.")
            return
        if container.model is None:
            raise SettingsError(f"Writing {name} needs a language model. Set REGULARS_MODEL.")
        writer = LanguageWriter(container.languages, Translator(container.model, container.budget))
        with progress_bar() as progress:
            report = writer.fill(code, partial(progress, f"Writing {name}"))
        status = container.languages.status(code)
    _print_report(report, status, container.model.name)
    if status.missing:
        raise RegularsError(_what_is_left(report, status))


def _use_of(status: "LanguageStatus") -> str:
    uses = ["the shop's"] if status.is_the_shops else []
    if not status.is_in_use:
        uses.append("unfinished, not in use")
    return ", ".join(uses)


def _print_report(report: "WritingReport", status: "LanguageStatus", model: str) -> None:
    language = status.language
    if report.written:
        out.print(
            f"The model {model} wrote {report.written:,} of the messages in {language.name}."
            " Their placeholders are checked, but nobody has read them. An owner can read and"
            f" reword them in the console, at /console/languages?code={language.code}",
            soft_wrap=True,
        )
    if report.written and status.is_in_use:
        yes, no = language.text("answer.confirm"), language.text("answer.decline")
        use = f"{language.name} is in use. Customers confirm with “{yes}” and decline with “{no}”."
        out.print(printable(use), soft_wrap=True)
    for key, fault in [*report.faults.items()][:FAULTS_SHOWN]:
        warn(f"Not kept: {key}: {fault}")


def _what_is_left(report: "WritingReport", status: "LanguageStatus") -> str:
    language = status.language
    effect = "" if status.is_in_use else ", and is not used until it has all that customers see"
    return (
        f"{report.stopped_by or 'Some texts failed their check twice.'} {language.name} still lacks"
        f" {len(status.missing):,} of its messages{effect}. Run `regulars languages add"
        f" {language.code}` again for the rest."
    )
