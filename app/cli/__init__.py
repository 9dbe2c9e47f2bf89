"""The `regulars` command. Each command does its heavy imports itself, so that `--help` is fast."""

import gc
import io
import logging
import sys

import typer

from regulars.app.cli import (
    chat,
    doctor,
    evaluate,
    home,
    knowledge,
    languages,
    mcp,
    memory,
    orders,
    products,
    project,
    rules,
    serve,
    staff,
    threads,
    tickets,
)
from regulars.app.cli.output import err
from regulars.storage.errors import RegularsError, storage_errors

app = typer.Typer(
    help="Regulars (熟客): a shop's support agent that remembers its customers.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.callback()(project.options)
app.command("init")(project.init)
app.command("chat")(chat.chat)
app.command("serve")(serve.serve)
app.command("mcp")(mcp.mcp)
app.command("doctor")(doctor.doctor)
app.command("eval")(evaluate.evaluate)
for command in ("erase", "backup", "restore", "move", "token"):
    app.command(command)(getattr(home, command))
app.command("rotate-key")(home.rotate_key)
app.add_typer(threads.app, name="threads")
app.add_typer(knowledge.app, name="knowledge")
app.add_typer(products.app, name="products")
app.add_typer(rules.app, name="rules")
app.add_typer(languages.app, name="languages")
app.add_typer(staff.app, name="staff")
app.add_typer(tickets.app, name="tickets")
app.add_typer(memory.app, name="memory")
app.add_typer(orders.app, name="orders")


def main() -> None:
    """Run the command line. A `RegularsError` is printed as one line, and exits with 1."""
    gc.set_threshold(50_000)  # most of a start-up's objects are modules, and never garbage
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")  # an export must not depend on the locale
    try:
        with storage_errors():
            app()
    except RegularsError as error:
        err.print(f"Error: {error}", style="red")
        sys.exit(1)
    finally:
        gc.freeze()  # or Python looks through them all once more as it exits
