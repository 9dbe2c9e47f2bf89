"""The rows of SQL tables that are under a customer's key. Hold the customer's "tickets" lock."""

from sqlalchemy import exists, select, update

from regulars.storage.database import tables
from regulars.storage.database.engine import Database
from regulars.storage.keys.vault import Vault

_TABLES = (tables.tickets, tables.changes, tables.photos)


def has_rows(database: Database, owner: str) -> bool:
    with database.connect() as connection:
        return any(connection.scalar(select(exists().where(t.c.owner == owner))) for t in _TABLES)


def reseal_rows(database: Database, vault: Vault, owner: str) -> None:
    """Put them under the owner's current key."""
    seal = vault.sealer(owner)
    for table in _TABLES:
        (key,) = table.primary_key
        with database.connect() as connection:
            theirs = select(key, table.c.sealed).where(table.c.owner == owner)
            rows = connection.execute(theirs).all()
        for name, sealed in rows:
            if sealed:
                new = seal(vault.unseal(owner, sealed))
                with database.begin() as connection:
                    connection.execute(update(table).where(key == name).values(sealed=new))
