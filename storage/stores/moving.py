"""Move long-term memory between the database and Redis. A failed move can be run again."""

from contextlib import closing
from typing import Literal

from langgraph.store.base import BaseStore, GetOp, Item, PutOp

from regulars.storage.database.marks import drop_marks, read_mark, set_mark
from regulars.storage.errors import InputError, StorageError
from regulars.storage.home import Home
from regulars.storage.settings import HomeSettings
from regulars.storage.stores.placement import (
    IN_REDIS,
    MOVING_TO,
    ROOT_NAMESPACE,
    claim_and_check,
    copy_memories,
    memories_in,
    open_redis,
)


def move_memory(settings: HomeSettings, to: Literal["redis", "database"]) -> int:
    """Copy the memories to the other Store, verify the copy, and return how many moved.

    The originals are then deleted, since erasure would not reach them. The home cannot be opened
    for service until that is done.
    """
    with (
        closing(open_for_maintenance(settings)) as home,
        closing(open_redis(settings, home.database, home.lifetime)) as redis,
    ):
        claim_and_check(home.database, redis)
        with home.database.begin() as connection:
            set_mark(connection, MOVING_TO, to)
            set_mark(connection, IN_REDIS, "yes")
        source, target = (home.store, redis) if to == "redis" else (redis, home.store)
        copy_memories(source, target)
        count = _verify_copy(source, target)
        for items in memories_in(source):
            source.batch([PutOp(item.namespace, item.key, None) for item in items])
        home.upkeep.scrub()
        with home.database.begin() as connection:
            drop_marks(connection, MOVING_TO)
            if to == "database":
                drop_marks(connection, IN_REDIS)
        if to == "database":
            redis.release()
    return count


def give_up_memory(settings: HomeSettings) -> None:
    """Abandon the memories in a Redis that lost them or rolled back, so the home opens again."""
    with closing(open_for_maintenance(settings)) as home:
        if not read_mark(home.database, IN_REDIS):
            raise InputError("This home's memories are not in Redis, so none is given up.")
        if settings.store_url:
            with closing(open_redis(settings, home.database, home.lifetime)) as redis:
                if redis.is_current():
                    raise InputError("That Redis has this home's memories, so none is given up.")
                redis.delete_where(lambda item: item.namespace[:1] == ROOT_NAMESPACE)
                redis.release()
        home.revisions.advance_all()
        with home.database.begin() as connection:
            drop_marks(connection, IN_REDIS, MOVING_TO)


def open_for_maintenance(settings: HomeSettings) -> Home:
    """Open the home for maintenance, with the database's own Store even if Redis is set."""
    return Home(settings.model_copy(update={"index": "sql"}), as_found=True)


def _verify_copy(source: BaseStore, target: BaseStore) -> int:
    """Check that `target` has every memory in `source`, and return how many there are."""
    count = 0
    for items in memories_in(source):
        copies = target.batch([GetOp(item.namespace, item.key) for item in items])
        values = [copy.value if isinstance(copy, Item) else None for copy in copies]
        if values != [item.value for item in items]:
            raise StorageError("The copy of the memories differs. Run the move again.")
        count += len(items)
    return count
