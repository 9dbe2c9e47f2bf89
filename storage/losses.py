"""Resume service after a database file was lost or Redis rolled back to an older state."""

from contextlib import closing
from functools import partial

from langgraph.store.base import Item

from regulars.storage.files import make_missing_files
from regulars.storage.home import Home
from regulars.storage.ids import digest
from regulars.storage.keys.keyring import MissingKeyError
from regulars.storage.settings import HomeSettings
from regulars.storage.stores.moving import open_for_maintenance
from regulars.storage.stores.placement import ROOT_NAMESPACE, open_redis


def accept_loss(settings: HomeSettings) -> None:
    """Make the home usable with the data that is left. If nothing was lost, nothing changes.

    Missing files are recreated empty. A rolled-back Redis is cleared of erased customers' items.
    """
    if not settings.database_url:
        make_missing_files(settings.home.expanduser().resolve())
    if not settings.store_url:
        return
    with (
        closing(open_for_maintenance(settings)) as home,
        closing(open_redis(settings, home.database, home.lifetime)) as redis,
    ):
        if not redis.is_current():
            customers = {digest(owner) for owner in home.revisions.owners()}
            redis.delete_where(partial(_was_erased, home, customers))
            home.revisions.advance_all()
            redis.claim()
            home.jobs.retry()


def _was_erased(home: Home, customers: set[str], item: Item) -> bool:
    """Whether a Store item's customer was erased, or its key destroyed, since it was written."""
    if item.namespace[:1] != ROOT_NAMESPACE:
        return False
    try:
        if "sealed" in item.value:
            home.vault.keyring.find(item.namespace[-1], item.value["key"])
    except MissingKeyError:
        return True
    return item.namespace[-1] not in customers
