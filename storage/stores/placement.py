"""Track whether a home's memories are in its database or in Redis.

Settings that point to the wrong place are refused, since they would silently hide the memories.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from langgraph.store.base import BaseStore, PutOp, SearchItem
from sqlalchemy import select

from regulars.storage.database import tables
from regulars.storage.database.engine import Database
from regulars.storage.database.marks import get_mark, random_mark, set_mark
from regulars.storage.errors import SettingsError, StorageError, needing_extra
from regulars.storage.lifetime import UsageGuard
from regulars.storage.settings import HomeSettings
from regulars.storage.stores.write_count import WriteCount

if TYPE_CHECKING:
    from regulars.storage.stores.redis import RedisStore

IN_REDIS = "memory in redis"  # The names of marks.
MOVING_TO = "memory moving to"
REDIS_PREFIX = "redis prefix"
ROOT_NAMESPACE = ("regulars",)
"""The prefix of every Store namespace that Regulars writes to."""
NO_LIMIT = 10**9


def open_redis(settings: HomeSettings, database: Database, lifetime: UsageGuard) -> "RedisStore":
    if settings.store_url is None:
        raise SettingsError("Set REGULARS_STORE_URL to the Redis server.")
    with needing_extra("redis", "REGULARS_STORE_URL"):
        from regulars.storage.stores.redis import RedisStore
    prefix = f"regulars:{random_mark(database, REDIS_PREFIX)[:12]}"
    return RedisStore(settings.store_url.get_secret_value(), prefix, WriteCount(database), lifetime)


def check_placement(
    database: Database, database_store: BaseStore, redis: "RedisStore | None"
) -> None:
    """Raise unless all memories are in `redis`, or in the database's Store if that is None."""
    with database.connect() as connection:
        moving_to, in_redis = get_mark(connection, MOVING_TO), get_mark(connection, IN_REDIS)
    if moving_to:
        raise StorageError(
            f"A move of memories has not finished. Run `regulars move --memory {moving_to}` again."
        )
    if redis is None:
        if in_redis:
            raise SettingsError(
                "This home's memories are in Redis. Set REGULARS_STORE_URL; with it,"
                " `regulars move --memory database` brings them back."
            )
        return
    if database_store.search(ROOT_NAMESPACE, limit=1):
        raise SettingsError(
            "This home has memories in its database, which REGULARS_STORE_URL would hide."
            " Run `regulars move --memory redis`, or unset it."
        )
    claim_and_check(database, redis)
    if not in_redis:
        with database.begin() as connection:
            set_mark(connection, IN_REDIS, "yes")


def claim_and_check(database: Database, redis: "RedisStore") -> None:
    """Claim a Redis for the home if no memories can be missing from it, and then check it.

    Raises if the Redis has lost some of the home's memories.
    """
    with database.connect() as connection:
        in_redis = get_mark(connection, IN_REDIS)
    if not redis.is_claimed():
        if not (in_redis and has_customers(database)):
            redis.claim()
    elif not WriteCount(database).get():  # a home from before writes were counted
        redis.claim()
    redis.check()


def memories_in(store: BaseStore) -> Iterator[list[SearchItem]]:
    """Yield the Store items that Regulars wrote, a list for each namespace."""
    for namespace in store.list_namespaces(prefix=ROOT_NAMESPACE, limit=NO_LIMIT):
        yield store.search(namespace, limit=NO_LIMIT)


def copy_memories(source: BaseStore, target: BaseStore) -> None:
    for items in memories_in(source):
        target.batch([PutOp(item.namespace, item.key, item.value, False) for item in items])


def has_customers(database: Database) -> bool:
    with database.connect() as connection:
        return connection.scalar(select(tables.revisions.c.owner).limit(1)) is not None
