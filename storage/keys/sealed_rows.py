"""The tickets, proposals and photos that are sealed under a customer's key.

Callers must hold the customer's "tickets" lock.
"""

from sqlalchemy import exists, select, update

from regulars.storage.database import tables
from regulars.storage.database.engine import Database
from regulars.storage.keys.vault import Vault

_TABLES = (tables.tickets, tables.changes, tables.photos)


def has_rows(database: Database, owner: str) -> bool:
    with database.connect() as connection:
        return any(connection.scalar(select(exists().where(t.c.owner == owner))) for t in _TABLES)


def reseal_rows(database: Database, vault: Vault, owner: str) -> None:
    """Re-encrypt the owner's rows under their current key."""
    seal = vault.sealer(owner)
    for table in _TABLES:
        (id_column,) = table.primary_key
        with database.connect() as connection:
            query = select(id_column, table.c.sealed).where(table.c.owner == owner)
            rows = connection.execute(query).all()
        for row_id, sealed in rows:
            if sealed:
                new = seal(vault.unseal(owner, sealed))
                with database.begin() as connection:
                    connection.execute(update(table).where(id_column == row_id).values(sealed=new))
