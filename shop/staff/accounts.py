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
from regulars.text.locales import Message
from regulars.text.words import normalize_text, storable

Role = Literal["owner", "staff"]

SHARED_ACCOUNT = "owner"
"""The account of the shared staff password. The command line acts under this name too."""
SHORTEST_PASSWORD = 8
LONGEST_NAME = 60


@dataclass(frozen=True)
class Member:
    """A member of staff."""

    name: str
    role: Role
    stamp: str = ""
    """The password's hash. A sign-in is tied to it, so a new password ends old sign-ins."""


class StaffAccounts:
    """The table of staff accounts. Names are compared without regard to case or spacing."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, name: str, password: str, role: Role | None = None) -> Member:
        """Add an account, or set the password of an existing one.

        With no `role`, an existing account keeps its role and a new one gets "staff".
        """
        existing = self.get(name)
        name = " ".join(name.split())
        if not (name.isprintable() and 0 < len(name) <= LONGEST_NAME):
            raise InputError(f"A name has 1 to {LONGEST_NAME} characters that can be printed.")
        _check_not_shared(name)
        if len(password) < SHORTEST_PASSWORD:
            raise InputError(f"A password has at least {SHORTEST_PASSWORD} characters.")
        member = Member(
            existing.name if existing else name,
            role or (existing.role if existing else "staff"),
            PasswordHasher().hash(storable(password)),
        )
        row = {"key": account_key(name), "name": member.name, "role": member.role}
        with self._database.begin() as connection:
            upsert(connection, staff, row | {"password": member.stamp})
        return member

    def seed_owner(self, password: SecretStr | None) -> None:
        """Set the shared account's password, or remove the account if `password` is None.

        An unchanged password is not hashed again, so a restart signs nobody out. If several servers
        start together, only the first one writes.
        """
        shared = staff.c.key == SHARED_ACCOUNT
        if password is None:
            with self._database.begin() as connection:
                connection.execute(delete(staff).where(shared))
            return
        existing, plaintext = self.get(SHARED_ACCOUNT), password.get_secret_value()
        if existing and _password_matches(existing.stamp, plaintext):
            return
        stamp = PasswordHasher().hash(storable(plaintext))
        with self._database.begin() as connection:
            if existing:
                unchanged = update(staff).where(shared, staff.c.password == existing.stamp)
                connection.execute(unchanged.values(password=stamp))
            else:
                row = {
                    "key": SHARED_ACCOUNT,
                    "name": SHARED_ACCOUNT,
                    "role": "owner",
                    "password": stamp,
                }
                new = insert_for(connection.dialect.name, staff).values(row)
                connection.execute(new.on_conflict_do_nothing())

    def remove(self, name: str) -> Member:
        """Remove an account, and unassign its open tickets."""
        _check_not_shared(name)
        if (member := self.get(name)) is None:
            raise InputError(Message("error.console.no_such_member", name=repr(name)))
        is_assigned = (tickets.c.assignee == member.name) & (tickets.c.status == "open")
        with self._database.begin() as connection:
            connection.execute(delete(staff).where(staff.c.key == account_key(name)))
            connection.execute(update(tickets).where(is_assigned).values(assignee=None))
        return member

    def get(self, name: str) -> Member | None:
        row = next(iter(self._database.rows_by(staff.c.key, account_key(name))), None)
        return Member(row.name, row.role, row.password) if row else None

    def all(self) -> list[Member]:
        with self._database.connect() as connection:
            rows = connection.execute(select(staff).order_by(staff.c.key))
            return [Member(row.name, row.role, row.password) for row in rows]

    def authenticate(self, name: str, password: str) -> Member | None:
        """Return the member if the password is right. An unknown name takes as long to refuse."""
        member = self.get(name)
        return (
            member
            if _password_matches(member.stamp if member else _decoy_hash(), password)
            else None
        )


def _password_matches(stamp: str, password: str) -> bool:
    try:
        return PasswordHasher().verify(stamp, storable(password))
    except VerificationError:
        return False


def _check_not_shared(name: str) -> None:
    if account_key(name) == SHARED_ACCOUNT:
        raise InputError(
            f"{SHARED_ACCOUNT!r} is the shared password's account. To change or remove it,"
            " change or unset REGULARS_STAFF_PASSWORD and start the server again."
        )


def account_key(name: str) -> str:
    """Return the form of a name under which its account is found, however it was typed."""
    return " ".join(normalize_text(storable(name)).split())


@cache
def _decoy_hash() -> str:
    """Return a hash to check against for an unknown name, so that timing reveals nothing."""
    return PasswordHasher().hash("nobody's")
