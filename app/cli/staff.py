"""`regulars staff`."""

import sys
from typing import Annotated, Literal

import typer

from regulars.app.cli.output import Json, open_container, out, print_json, print_table, printable

app = typer.Typer(help="Who may sign in to the console.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="What they sign in with, in any letter case.")]


@app.command()
def add(
    name: Name,
    role: Annotated[
        Literal["staff", "owner"] | None,
        typer.Option(help="An owner may also erase customers and change the shop's data."),
    ] = None,
) -> None:
    """Add an account, or give one a new password. That is asked for, or read from a pipe."""
    if sys.stdin.isatty():
        password = typer.prompt("Password", hide_input=True, confirmation_prompt=True)
    else:
        password = sys.stdin.readline().rstrip("\r\n")
    with open_container() as container:
        is_new = container.staff_accounts.get(name) is None
        member = container.staff_accounts.add(name, password, role)
    what = "Added" if is_new else "Changed the password of"
    out.print(printable(f"{what} {member.name} ({member.role})."))


@app.command("list")
def list_staff(as_json: Json = False) -> None:
    """List the accounts."""
    with open_container() as container:
        rows = [
            {"name": member.name, "role": member.role} for member in container.staff_accounts.all()
        ]
    if as_json:
        print_json(rows)
    else:
        print_table(["name", "role"], ([*row.values()] for row in rows), "There are no accounts.")


@app.command()
def remove(name: Name) -> None:
    """Remove an account, which signs it out. The record of what it did stays."""
    with open_container() as container:
        member = container.staff_accounts.remove(name)
    out.print(printable(f"Removed {member.name}."))
