"""A customer's items in the Store, read as records. Other programs can write there too."""

from collections.abc import Collection, Iterator

from langgraph.store.base import GetOp, Item

from regulars.memory.records import RECORD, Consent, Record
from regulars.storage.errors import StorageError
from regulars.storage.home import Home
from regulars.storage.ids import digest
from regulars.storage.keys.keyring import MissingKeyError

EVERYTHING = 10**9


def namespace_of(owner: str) -> tuple[str, ...]:
    return ("regulars", digest(owner))


def read_items(home: Home, owner: str) -> tuple[dict[str, Record], list[str]]:
    """The customer's records by id, and the keys of the items that are foreign or damaged.

    If the customer's own key is lost, that is an error, since all that they said would seem gone.
    """
    records: dict[str, Record] = {}
    unreadable = []
    for item in home.store.search(namespace_of(owner), limit=EVERYTHING):
        try:
            record = _record_in(home, owner, item)
        except MissingKeyError:
            if home.revisions.current(owner) and not home.vault.has_key(owner):
                raise
            record = None
        if record is None:
            unreadable.append(item.key)
        else:
            records[item.key] = record
    return records, unreadable


def read_some(home: Home, owner: str, keys: Collection[str]) -> dict[str, Record | None]:
    """The records with these ids, and None for each that is gone."""
    items = home.store.batch([GetOp(namespace_of(owner), key) for key in keys])
    return {
        key: _record_in(home, owner, item) if isinstance(item, Item) else None
        for key, item in zip(keys, items, strict=True)
    }


def unreadable_items(home: Home) -> Iterator[tuple[str, str]]:
    """The customer and the key of each item that is skipped. It reads all of them."""
    for owner in home.revisions.owners():
        yield from ((owner, key) for key in read_items(home, owner)[1])


def has_opted_out(home: Home, owner: str) -> bool:
    """Whether their stored consent can be read, and says that memory is off."""
    item = home.store.get(namespace_of(owner), "consent")
    try:
        consent = item and _record_in(home, owner, item)
    except MissingKeyError:
        return False
    return isinstance(consent, Consent) and consent.off


def _record_in(home: Home, owner: str, item: Item) -> Record | None:
    try:
        record = RECORD.validate_python(home.vault.unseal(owner, item.value))
    except MissingKeyError:
        raise
    except (StorageError, KeyError, TypeError, ValueError):
        return None
    return record if (item.namespace, item.key) == (namespace_of(owner), record.id) else None
