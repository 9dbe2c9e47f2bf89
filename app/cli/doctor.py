"""`regulars doctor`."""

from dataclasses import asdict
from typing import Annotated

import typer

from regulars.app.cli.output import Json, out, print_json, printable


def doctor(
    retry: Annotated[bool, typer.Option("--retry", help="Queue failed work again first.")] = False,
    as_json: Json = False,
) -> None:
    """Check the model, the embedder and the storage, and say how to mend what fails."""
    from regulars.app.cli.checks import run_checks

    checks = list(run_checks(retry))
    if as_json:
        print_json([asdict(check) for check in checks])
    for check in () if as_json else checks:
        line = f"{'ok  ' if check.ok else 'FAIL'}  {check.name:<10}  {check.detail}"
        out.print(printable(line), style=None if check.ok else "red", soft_wrap=True)
        if check.remedy:
            out.print(f"{'':18}{check.remedy}", style="dim", soft_wrap=True)
    raise typer.Exit(0 if all(check.ok for check in checks) else 1)
