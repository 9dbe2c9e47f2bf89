"""`regulars chat`."""

import threading
from dataclasses import asdict
from typing import Annotated

import typer

from regulars.app.cli.output import Customer, Json, open_container, print_json, warn


def chat(
    customer: Customer = None,
    thread: Annotated[
        str | None, typer.Option("--thread", "-t", help="Continue this thread.")
    ] = None,
    message: Annotated[
        str | None, typer.Option("--message", "-m", help="Say this, and exit.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Talk to the agent as a customer."""
    if as_json and message is None:
        raise typer.BadParameter("--json needs a message: add -m TEXT.")

    from regulars.memory.embeddings.local import load_ahead
    from regulars.text.locales.detection import load_detector

    load_ahead()
    threading.Thread(target=load_detector, name="regulars-languages").start()

    from regulars.app.cli.terminal import Terminal

    with open_container() as container:
        for notice in container.startup_notices():
            warn(notice)
        terminal = Terminal(container, customer, thread, message or "")
        if message is None:
            container.get_ready()
            terminal.converse()
        elif as_json:
            print_json(asdict(terminal.ask(message)))
        else:
            terminal.introduce(message)
            terminal.say(message)
