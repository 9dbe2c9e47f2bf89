"""The `regulars` command."""

import gc
import io
import logging
import sys

import typer

from regulars.app import (
    chat,
    doctor,
    evaluate,
    home_commands,
    knowledge_commands,
    memory_commands,
    order_commands,
    serve,
    thread_commands,
    ticket_commands,
)
from regulars.app.console import err
from regulars.storage.errors import RegularsError, storage_errors

app = typer.Typer(
    help="Regulars (熟客): a shop's support agent that remembers its customers.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command("chat")(chat.chat)
app.command("serve")(serve.serve)
app.command("doctor")(doctor.doctor)
app.command("eval")(evaluate.evaluate)
for command in ("erase", "backup", "restore", "move", "token"):
    app.command(command)(getattr(home_commands, command))
app.add_typer(thread_commands.app, name="threads")
app.add_typer(knowledge_commands.app, name="knowledge")
app.add_typer(ticket_commands.app, name="tickets")
app.add_typer(memory_commands.app, name="memory")
app.add_typer(order_commands.app, name="orders")


def main() -> None:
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
