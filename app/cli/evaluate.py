"""`regulars eval`."""

from pathlib import Path
from textwrap import indent
from typing import Annotated, Any

import typer
from rich.progress import track

from regulars.app.cli.output import (
    Encoding,
    Json,
    err,
    out,
    print_json,
    print_table,
    printable,
    warn,
)


def evaluate(
    file: Annotated[
        Path | None,
        typer.Argument(exists=True, dir_okay=False, help="Scenarios, one JSON object a line."),
    ] = None,
    shop: Annotated[
        bool, typer.Option("--shop", help="Use a copy of your own shop, not the demo.")
    ] = False,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Run scenarios in a scratch home, with the configured model. Exits with 1 if any fails."""
    from regulars.app.evaluation.runner import Runner
    from regulars.app.evaluation.sandbox import open_sandbox
    from regulars.app.evaluation.scenarios import OWN_SCENARIOS, read_scenarios
    from regulars.shop.importing.files.reading import checked_file, read_text
    from regulars.text.decoding import Decoder

    scenarios = read_scenarios(
        read_text(checked_file(file or OWN_SCENARIOS), Decoder(encoding, warn)), warn
    )
    with open_sandbox(own_shop=shop) as sandbox:
        runner = Runner(sandbox)
        runner.check(scenarios)
        with_progress = track(
            scenarios, "Running", console=err, transient=True, disable=not err.is_terminal
        )
        report = runner.report([runner.run(scenario) for scenario in with_progress])

    failed = [result for result in report["results"] if not result["passed"]]
    if as_json:
        print_json(report)
    else:
        for result in failed:
            _print_failure(result)
        _print_score(report)
    if failed:
        raise typer.Exit(1)


def _print_failure(result: dict[str, Any]) -> None:
    lines = [f"{result['id']} failed: {'; '.join(result['faults'])}."]
    for turn in result["transcript"]:
        tools = [f"  [{', '.join(turn['tools'])}]"] if turn["tools"] else []
        lines += [f"  > {turn['customer']}", *tools, indent(turn["agent"], "  ")]
    out.print(printable("\n".join([*lines, ""])), soft_wrap=True)


def _print_score(report: dict[str, Any]) -> None:
    kinds = {**report["kinds"], "all": report}
    rows = ((kind, f"{k['passed']}/{k['total']}", f"{k['rate']:.0%}") for kind, k in kinds.items())
    print_table(["kind", "passed", "rate"], rows, "")
    out.print(
        f"\nModel: {report['model']}. In {report['turns']} turns:"
        f" {report['model_calls']} model calls,"
        f" {report['input_tokens']:,} tokens in and {report['output_tokens']:,} out."
        f"\nThe probe's prompt held the needed words in {report['prompts_complete']} of"
        f" {report['total']}, and something forgotten or secret in {report['prompts_leaking']}.",
        soft_wrap=True,
    )
    if report["fallbacks"]:
        out.print(
            f"The built-in responder stood in for {report['fallbacks']} replies.", style="yellow"
        )
