"""`regulars eval`."""

from pathlib import Path
from typing import Annotated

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
    failures: Annotated[bool, typer.Option("--failures", help="Show each failed reply.")] = False,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Run memory scenarios in a scratch home, with the configured model."""
    from regulars.app.evaluation.scenarios import OWN_SCENARIOS, read_scenarios, scratch_runner
    from regulars.memory.language.decoding import Decoder
    from regulars.tools.files.reading import checked_file, read_text

    scenarios = read_scenarios(
        read_text(checked_file(file or OWN_SCENARIOS), Decoder(encoding, warn))
    )
    with scratch_runner() as runner:
        shown = track(
            scenarios, "Running", console=err, transient=True, disable=not err.is_terminal
        )
        report = runner.report([runner.run(scenario) for scenario in shown])
    if as_json:
        print_json(report)
        return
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
    for result in report["results"]:
        if failures and not result["passed"]:
            out.print(printable(f"\n{result['id']}: {result['probe']}\n  {result['reply']}"))
