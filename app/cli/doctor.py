"""`regulars doctor`."""

from dataclasses import asdict
from typing import Annotated

import typer

from regulars.app.cli.output import Json, out, print_json, printable


def doctor(
    retry: Annotated[bool, typer.Option("--retry", help="Queue failed work again first.")] = False,
    clear: Annotated[
        bool, typer.Option("--clear-old-indexes", help="Empty the indexes that were used before.")
    ] = False,
    forget: Annotated[
        bool,
        typer.Option("--forget-old-indexes", help="Stop naming those that you deleted yourself."),
    ] = False,
    accept: Annotated[
        bool,
        typer.Option("--accept-loss", help="Go on after a lost file, or a Redis that rolled back."),
    ] = False,
    as_json: Json = False,
) -> None:
    """Check the model, the embedder and the storage, and say how to mend what fails."""
    from regulars.agent.settings import Settings
    from regulars.app.cli.checks import repair, run_checks
    from regulars.storage.losses import accept_loss

    if accept:
        accept_loss(Settings.load())
    if retry or clear or forget:
        repair(retry=retry, clear=clear, forget=forget)
    checks = list(run_checks())
    if as_json:
        print_json([asdict(check) for check in checks])
    else:
        for check in checks:
            passed = ("warn", "yellow") if check.warns else ("ok", None)
            verdict, style = passed if check.ok else ("FAIL", "red")
            line = f"{verdict:<4}  {check.name:<10}  {check.detail}"
            out.print(printable(line), style=style, soft_wrap=True)
            if check.remedy:
                out.print(f"{'':18}{check.remedy}", style="dim", soft_wrap=True)
    raise typer.Exit(0 if all(check.ok for check in checks) else 1)
