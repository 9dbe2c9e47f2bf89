"""Reading a customer's Store items as records. Other programs may write to the Store too."""

from collections.abc import Collection, Iterator

from langgraph.store.base import GetOp, Item

from regulars.memory.records import RECORD, Consent, Record
from regulars.storage.errors import StorageError
from regulars.storage.home import Home
from regulars.storage.ids import digest
from regulars.storage.keys.keyring import MissingKeyError

NO_LIMIT = 10**9
"""A search limit high enough to return every item."""


def namespace_of(owner: str) -> tuple[str, ...]:
    """Return the Store namespace of an owner's records. It has only a digest of their id."""
    return ("regulars", digest(owner))


def read_items(home: Home, owner: str) -> tuple[dict[str, Record], list[str]]:
    """Return the customer's records by id, and the keys of any foreign or damaged items.

    Raises `MissingKeyError` if the customer's encryption key is lost, since their memory would
    otherwise seem empty.
    """
    records: dict[str, Record] = {}
    unreadable = []
    for item in home.store.search(namespace_of(owner), limit=NO_LIMIT):
        try:
            record = _parse_item(home, owner, item)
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
    """Return the records with these ids, with None for each that is gone."""
    items = home.store.batch([GetOp(namespace_of(owner), key) for key in keys])
    return {
        key: _parse_item(home, owner, item) if isinstance(item, Item) else None
        for key, item in zip(keys, items, strict=True)
    }


def unreadable_items(home: Home) -> Iterator[tuple[str, str]]:
    """Yield the owner and the key of each foreign or damaged item. This reads the whole Store."""
    for owner in home.revisions.owners():
        yield from ((owner, key) for key in read_items(home, owner)[1])


def has_opted_out(home: Home, owner: str) -> bool:
    """Whether the owner's stored consent is readable, and says that memory is off."""
    item = home.store.get(namespace_of(owner), "consent")
    try:
        consent = item and _parse_item(home, owner, item)
    except MissingKeyError:
        return False
    return isinstance(consent, Consent) and consent.off


def _parse_item(home: Home, owner: str, item: Item) -> Record | None:
    """Decrypt and validate an item. Returns None if it is damaged, or not this owner's record."""
    try:
        record = RECORD.validate_python(home.vault.unseal(owner, item.value))
    except MissingKeyError:
        raise
    except (StorageError, KeyError, TypeError, ValueError):
        return None
    return record if (item.namespace, item.key) == (namespace_of(owner), record.id) else None
