"""Staff's accounts. Only a password's Argon2 hash is kept."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from pydantic import SecretStr
from sqlalchemy import delete, select, update

from regulars.storage.database.engine import Database, insert_for, upsert
from regulars.storage.database.tables import staff, tickets
from regulars.storage.errors import InputError
from regulars.text.words import normalize_text, storable

Role = Literal["owner", "staff"]

SHARED = "owner"
"""The name of the shared password's account. The command line acts under it too."""
SHORTEST_PASSWORD = 8
LONGEST_NAME = 60


@dataclass(frozen=True)
class Member:
    """`stamp` changes with their password, so that it can end their sign-ins."""

    name: str
    role: Role
    stamp: str = ""


class StaffAccounts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, name: str, password: str, role: Role | None = None) -> Member:
        """Add an account, or give one a new password. With no `role` it keeps the one it has."""
        name, known = " ".join(name.split()), self.get(name)
        if not (name.isprintable() and 0 < len(name) <= LONGEST_NAME):
            raise InputError(f"A name has 1 to {LONGEST_NAME} characters that can be printed.")
        _check_not_shared(name)
        if len(password) < SHORTEST_PASSWORD:
            raise InputError(f"A password has at least {SHORTEST_PASSWORD} characters.")
        member = Member(
            known.name if known else name,
            role or (known.role if known else "staff"),
            PasswordHasher().hash(storable(password)),
        )
        row = {"key": _key(name), "name": member.name, "role": member.role}
        with self._database.begin() as connection:
            upsert(connection, staff, row | {"password": member.stamp})
        return member

    def seed_owner(self, password: SecretStr | None) -> None:
        """Give the shared account this password, or with None remove the account.

        A password that it already has is left alone, so a restart signs nobody out. Of servers
        that start together, only the first writes.
        """
        shared = staff.c.key == SHARED
        if password is None:
            with self._database.begin() as connection:
                connection.execute(delete(staff).where(shared))
            return
        known, words = self.get(SHARED), password.get_secret_value()
        if known and _matches(known.stamp, words):
            return
        stamp = PasswordHasher().hash(storable(words))
        with self._database.begin() as connection:
            if known:
                unchanged = update(staff).where(shared, staff.c.password == known.stamp)
                connection.execute(unchanged.values(password=stamp))
            else:
                row = {"key": SHARED, "name": SHARED, "role": "owner", "password": stamp}
                new = insert_for(connection.dialect.name, staff).values(row)
                connection.execute(new.on_conflict_do_nothing())

    def remove(self, name: str) -> Member:
        """Remove an account. Its open tickets are then nobody's."""
        _check_not_shared(name)
        if (member := self.get(name)) is None:
            raise InputError(f"Nobody is called {name!r}. `regulars staff list` names them.")
        theirs = (tickets.c.assignee == member.name) & (tickets.c.status == "open")
        with self._database.begin() as connection:
            connection.execute(delete(staff).where(staff.c.key == _key(name)))
            connection.execute(update(tickets).where(theirs).values(assignee=None))
        return member

    def get(self, name: str) -> Member | None:
        row = next(iter(self._database.rows_by(staff.c.key, _key(name))), None)
        return Member(row.name, row.role, row.password) if row else None

    def all(self) -> list[Member]:
        with self._database.connect() as connection:
            rows = connection.execute(select(staff).order_by(staff.c.key))
            return [Member(row.name, row.role, row.password) for row in rows]

    def with_password(self, name: str, password: str) -> Member | None:
        """The member, if that is their password. An unknown name takes as long to refuse."""
        member = self.get(name)
        return member if _matches(member.stamp if member else _decoy(), password) else None


def _matches(stamp: str, password: str) -> bool:
    try:
        return PasswordHasher().verify(stamp, storable(password))
    except VerificationError:
        return False


def _check_not_shared(name: str) -> None:
    if _key(name) == SHARED:
        raise InputError(
            f"{SHARED!r} is the shared password's account. To change or remove it, change or unset"
            " REGULARS_STAFF_PASSWORD and start the server again."
        )


def _key(name: str) -> str:
    return " ".join(normalize_text(storable(name)).split())


@cache
def _decoy() -> str:
    return PasswordHasher().hash("nobody's")
