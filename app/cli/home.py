"""The commands on a whole home: `erase`, `backup`, `restore`, `move`, `rotate-key` and `token`."""

from contextlib import closing
from dataclasses import asdict
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Literal

import typer

from regulars.app.cli.output import (
    Customer,
    Json,
    open_container,
    out,
    print_json,
    print_table,
    printable,
)
from regulars.storage.errors import InputError, SettingsError

MemoryPlace = Literal["redis", "database", "none"]
CustomerId = Annotated[str | None, typer.Argument(metavar="CUSTOMER", help="The customer's id.")]


def erase(
    who: CustomerId = None,
    customer: Customer = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask at a terminal.")] = False,
    as_json: Json = False,
) -> None:
    """Erase all that a customer said, and all that came of it. Their orders stay."""
    from regulars.shop.staff.accounts import SHARED_ACCOUNT
    from regulars.storage.ids import GUEST

    name = _customer_id(who, customer)
    if not yes and out.is_terminal:
        typer.confirm(printable(f"Erase {name}? It cannot be undone."), abort=True)
    with open_container() as container:
        is_known = container.directory.has(name) or name.startswith(GUEST)
        if not is_known and (alike := container.directory.similar_ids(name)):
            raise InputError(
                f"Nothing was erased: there is no {name!r}, but there is {alike[0]!r}."
            )
        erased = container.erasure.erase(name)
        container.activity.record(SHARED_ACCOUNT, "erased")
    if as_json:
        print_json(asdict(erased))
        return
    if not is_known:
        out.print(printable(f"Nothing is known of a customer {name!r}."))
    out.print(
        f"Removed: {erased.memories} memories and turns, {erased.threads} threads, the text of"
        f" {erased.ticket_texts} tickets, {erased.queued_jobs} queued jobs"
        f" and {erased.vectors} vectors."
    )
    out.print(
        f"Kept: {erased.orders_kept} orders, and {erased.audit_records_kept} records of changes"
        " to them, without words. Older backups still hold the rest."
    )
    for name in erased.indexes_not_reached:
        out.print(
            f"Not reached: the old index {name}, which may still hold their vectors."
            " Run `regulars doctor --clear-old-indexes`.",
            soft_wrap=True,
        )


def backup(
    file: Annotated[Path | None, typer.Argument(help="By default, named after the time.")] = None,
    as_json: Json = False,
) -> None:
    """Copy the home into one file. It is safe beside a running server."""
    from regulars.storage.backups import back_up
    from regulars.storage.home import Home
    from regulars.storage.settings import HomeSettings

    settings = HomeSettings.load()
    with closing(Home(settings)) as home:
        file = file or Path(f"regulars-{home.clock():%Y%m%d-%H%M%S}.zip")
        key = back_up(home, file)
    if as_json:
        print_json({"file": str(file), "master_key": key})
    else:
        source = "REGULARS_MASTER_KEY" if settings.master_key else home.path / "master.key"
        needs = f"master key {key}, which is not in it: keep a copy of {source}"
        out.print(
            f"Saved {file}. To restore it you need {needs if key else 'no key'}.", soft_wrap=True
        )


def restore(file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)]) -> None:
    """Unpack a backup into a new home."""
    from regulars.storage import backups
    from regulars.storage.settings import HomeSettings

    out.print(f"Restored into {backups.restore(HomeSettings.load(), file)}.", soft_wrap=True)


def move(
    memory: Annotated[
        MemoryPlace | None,
        typer.Option(help="Move only the memories, to there. `none` gives up those in Redis."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Copy the embedded home to PostgreSQL, and verify it. Stop it first."""
    from regulars.storage import moving
    from regulars.storage.settings import HomeSettings

    if memory:
        _move_memory(memory, as_json)
        return
    moved = moving.move(HomeSettings.load())
    if as_json:
        print_json(moved)
    else:
        print_table(["moved and verified", "count"], moved.items(), "")
        out.print("Give every server the same master key. The old home is as it was.")


def rotate_key() -> None:
    """Change the master key, to REGULARS_NEW_MASTER_KEY or a new file. Stop the servers first."""
    from regulars.storage.rotation import rotate_master_key
    from regulars.storage.settings import HomeSettings

    settings = HomeSettings.load()
    name = rotate_master_key(settings)
    step = (
        "Put it in REGULARS_MASTER_KEY for every server, and unset REGULARS_NEW_MASTER_KEY"
        if settings.master_key
        else f"It is in {settings.home / 'master.key'}: keep a copy"
    )
    out.print(
        f"The master key is now {name}. {step}. Restart any server that is running."
        " Older backups still need the old key.",
        soft_wrap=True,
    )


def token(
    who: CustomerId = None,
    customer: Customer = None,
    hours: Annotated[float, typer.Option(min=0, max=10**6, help="How long it is good for.")] = 12,
) -> None:
    """Sign a customer's id, as the shop's own site would."""
    from regulars.agent.settings import Settings
    from regulars.graphs.identity import sign
    from regulars.storage.clock import now

    if (secret := Settings.load().secret) is None:
        raise SettingsError("Set REGULARS_SECRET first, to 16 or more random characters.")
    print(
        sign(secret.get_secret_value(), _customer_id(who, customer), now() + timedelta(hours=hours))
    )


def _move_memory(to: MemoryPlace, as_json: bool) -> None:
    """Move the memories between Redis and the database, or with "none" abandon those in Redis."""
    from regulars.storage.settings import HomeSettings
    from regulars.storage.stores.moving import give_up_memory, move_memory

    if to == "none":
        give_up_memory(HomeSettings.load())
        count, message = 0, "The home opens again, without the memories that were in Redis."
    else:
        count = move_memory(HomeSettings.load(), to)
        step = "Keep REGULARS_STORE_URL set" if to == "redis" else "Now unset REGULARS_STORE_URL"
        message = f"Moved and verified {count} memories and turns. {step}."
    if as_json:
        print_json({"memories": count})
    else:
        out.print(message, soft_wrap=True)


def _customer_id(argument: str | None, option: str | None) -> str:
    """Return the customer's id, which may be given as an argument or as --customer."""
    names = {name for name in (argument, option) if name}
    if len(names) != 1:
        raise InputError("Name one customer.")
    return names.pop()
