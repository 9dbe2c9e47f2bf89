"""A LangGraph Store on plain Redis. It needs no Redis module, and its keys never expire."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from typing import Any
from urllib.parse import quote, unquote

import redis
from langgraph.store.base import (
    GetOp,
    Item,
    ListNamespacesOp,
    Op,
    PutOp,
    Result,
    SearchItem,
    SearchOp,
)
from langgraph.store.memory import InMemoryStore
from redis.backoff import NoBackoff
from redis.retry import Retry

from regulars.storage.database.async_mixins import AsyncStore
from regulars.storage.errors import SettingsError, StorageError, one_line
from regulars.storage.lifetime import UsageGuard
from regulars.storage.stores.write_count import WriteCount

TIMEOUT_SECONDS = 10

# A Lua script that applies a batch of writes atomically. KEYS: the claim key, the set of
# namespaces, then each write's hash. ARGV: the minimum write count that the claim key must hold,
# the time, then each write's namespace, key and value (empty to delete). Returns the new count, or
# nil without writing if the count is too low. The "#!lua" line makes a full Redis refuse the whole
# script, unless it has the flag that we add for a batch that only deletes.
_WRITE = """#!lua%s
local claim = redis.call('GET', KEYS[1])
local count = tonumber(claim) or 0
if not claim or count < tonumber(ARGV[1]) then return nil end
for n = 3, #KEYS do
    local namespace, key, value = ARGV[3 * n - 6], ARGV[3 * n - 5], ARGV[3 * n - 4]
    if value == '' then
        redis.call('HDEL', KEYS[n], key)
        if redis.call('EXISTS', KEYS[n]) == 0 then redis.call('ZREM', KEYS[2], namespace) end
    else
        local created = string.match(redis.call('HGET', KEYS[n], key) or ARGV[2], '^%%S+')
        redis.call('HSET', KEYS[n], key, created .. ' ' .. ARGV[2] .. ' ' .. value)
        redis.call('ZADD', KEYS[2], 0, namespace)
    end
end
redis.call('SET', KEYS[1], count + 1)
return count + 1
"""
# An empty script, which a Redis that accepts no writes (a full one, or a replica) also refuses.
_TRY_A_WRITE = "#!lua\nreturn 1"

_LOST = (
    "The Redis at REGULARS_STORE_URL does not have this home's memories: it is another server, or"
    " it has lost its data. Restore it, or go on without them by `regulars move --memory none`."
)
_ROLLED_BACK = (
    "The Redis at REGULARS_STORE_URL has rolled back to an older state, so it may hold what has"
    " been forgotten since. Restore its newest data; or give up all memories by"
    " `regulars move --memory none`; or go on with the older ones by"
    " `regulars doctor --accept-loss`."
)


class RedisStore(AsyncStore):
    """A Store with a Redis hash for each namespace and a sorted set of namespaces, under `prefix`.

    A batch reads first, and then makes all of its writes or none. A search ignores its `query`,
    like any Store without an embedder.

    A "claim" key marks the server as this home's and counts its writes. If that count is below the
    database's `count`, the server has rolled back, and every batch is refused.
    """

    def __init__(self, url: str, prefix: str, count: WriteCount, lifetime: UsageGuard) -> None:
        try:
            self._redis: Any = redis.Redis.from_url(
                url,
                decode_responses=True,
                socket_timeout=TIMEOUT_SECONDS,
                socket_connect_timeout=TIMEOUT_SECONDS,
                retry=Retry(NoBackoff(), 1),
            )
        except ValueError:
            raise SettingsError(
                "REGULARS_STORE_URL must be like redis://host:6379/0, or rediss:// for TLS."
            ) from None
        self._count = count
        self._lifetime = lifetime
        self._prefix = prefix
        self._namespaces_key = f"{prefix}:namespaces"
        self._claim_key = f"{prefix}:home"
        self._write_script = self._redis.register_script(_WRITE % "")
        self._delete_script = self._redis.register_script(_WRITE % " flags=allow-oom")

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        self._lifetime.check()
        operations = list(ops)
        with _redis_errors():
            results = [self._read(op) for op in operations]
        if writes := [op for op in operations if isinstance(op, PutOp)]:
            self._count.advance(partial(self._put, writes))
        else:
            self.check()  # after the reads, so that a rollback just before them is seen
        return results

    def check(self) -> None:
        """Raise unless the server answers, and has every write that it has confirmed."""
        if not self.is_current():
            raise self._data_loss_error()

    def check_writable(self) -> None:
        self.check()
        with _redis_errors():
            self._redis.eval(_TRY_A_WRITE, 0)

    def is_current(self) -> bool:
        """Whether the server is claimed, and has every write that it has confirmed."""
        confirmed = self._count.get()  # read first, since other processes keep writing
        on_server = self._server_write_count()
        return on_server is not None and on_server >= confirmed

    def is_claimed(self) -> bool:
        return self._server_write_count() is not None

    def claim(self) -> None:
        """Accept this server, with the data that it has now, as the home's memory store."""

        def set_next_count(confirmed: int) -> int:
            count = max(confirmed, self._server_write_count() or 0) + 1
            self._redis.set(self._claim_key, count)
            return count

        with _redis_errors():
            major = int(str(self._redis.info("server")["redis_version"]).partition(".")[0])
            if major < 7:
                raise SettingsError(f"REGULARS_STORE_URL needs Redis 7 or later, not {major}.")
            self._count.advance(set_next_count)

    def delete_where(self, is_gone: Callable[[Item], bool]) -> None:
        """Delete the matching items from a rolled-back server. This does not count as a write."""
        with _redis_errors():
            for path in self._paths_under(()):
                stored = self._redis.hgetall(self._hash_key(path)).items()
                items = [Item(**_item_fields(_namespace(path), *pair)) for pair in stored]
                if keys := [item.key for item in items if is_gone(item)]:
                    self._redis.hdel(self._hash_key(path), *keys)
                if len(keys) == len(items):
                    self._redis.zrem(self._namespaces_key, path)

    def release(self) -> None:
        """Remove the home's claim on this server."""
        with _redis_errors():
            self._redis.delete(self._claim_key)

    def risks(self) -> dict[str, str]:
        """Return the ways in which the server's settings could lose memories, with remedies."""
        with _redis_errors():
            info = self._redis.info()
            risks = {}
            if not info.get("aof_enabled"):
                risks[self._persistence_risk()] = "Set `appendonly yes` in Redis."
        policy = str(info.get("maxmemory_policy"))
        if policy.startswith("allkeys"):
            evicts = f"Redis may evict memories when it is full, since its policy is {policy}"
            risks[evicts] = "Set `maxmemory-policy noeviction` in Redis."
        return risks

    def close(self) -> None:
        self._redis.close()

    def _persistence_risk(self) -> str:
        """Describe what could be lost, given that the server keeps no append-only log."""
        try:
            snapshots = self._redis.config_get("save").get("save")
        except redis.ResponseError:
            return "Redis keeps no log of writes, and does not say whether it takes snapshots"
        if snapshots:
            return "Redis only takes snapshots, so a crash loses what was written since the last"
        return "Redis does not persist, so a restart loses every memory"

    def _read(self, op: Op) -> Result:
        if isinstance(op, GetOp):
            stored = self._redis.hget(self._hash_key(_path(op.namespace)), op.key)
            return Item(**_item_fields(op.namespace, op.key, stored)) if stored else None
        if isinstance(op, SearchOp):
            return self._search(op)
        if isinstance(op, ListNamespacesOp):
            # Let LangGraph's in-memory Store apply the listing's filters and limits.
            names = InMemoryStore()
            names.batch([PutOp(_namespace(path), "", {}) for path in self._paths_under(())])
            return names.batch([op])[0]
        return None

    def _search(self, op: SearchOp) -> list[SearchItem]:
        paths = self._paths_under(op.namespace_prefix)
        pipeline = self._redis.pipeline(transaction=False)  # a full Redis refuses a transaction
        for path in paths:
            pipeline.hgetall(self._hash_key(path))
        items = [
            SearchItem(**_item_fields(_namespace(path), key, stored))
            for path, stored_items in zip(paths, pipeline.execute(), strict=True)
            for key, stored in sorted(stored_items.items())
        ]
        if op.filter:
            items = _matching(items, op.filter)
        items.sort(key=lambda item: item.updated_at, reverse=True)
        return items[op.offset : op.offset + op.limit]

    def _server_write_count(self) -> int | None:
        """Return the server's write count, or None if it is unclaimed.

        A 0.1.0 claim counts as 0.
        """
        with _redis_errors():
            claim = self._redis.get(self._claim_key)
        if claim is None:
            return None
        return int(claim) if claim.isdigit() else 0

    def _data_loss_error(self) -> StorageError:
        return StorageError(_ROLLED_BACK if self.is_claimed() else _LOST)

    def _put(self, ops: Sequence[PutOp], confirmed: int) -> int:
        keys = [self._claim_key, self._namespaces_key]
        arguments = [str(confirmed), datetime.now(UTC).isoformat()]
        for op in ops:
            path = _path(op.namespace)
            keys.append(self._hash_key(path))
            arguments += [path, op.key, "" if op.value is None else json.dumps(op.value)]
        script = self._delete_script if all(op.value is None for op in ops) else self._write_script
        with _redis_errors():
            count: int | None = script(keys, arguments)
        if count is None:
            raise self._data_loss_error()
        return count

    def _paths_under(self, prefix: tuple[str, ...]) -> list[str]:
        start = _path(prefix)
        return list(self._redis.zrangebylex(self._namespaces_key, f"[{start}", f"({start}\x7f"))

    def _hash_key(self, path: str) -> str:
        return f"{self._prefix}:items:{path}"


def _path(namespace: tuple[str, ...]) -> str:
    """Encode a namespace as ASCII: ("a", "b") is "a/b/", so only its children's start with it."""
    return "".join(f"{quote(label, safe='')}/" for label in namespace)


def _namespace(path: str) -> tuple[str, ...]:
    return tuple(map(unquote, path.split("/")[:-1]))


def _item_fields(namespace: tuple[str, ...], key: str, stored: str) -> dict[str, Any]:
    """Parse a stored "<created> <updated> <JSON>" into the arguments of an `Item`."""
    created, updated, value = stored.split(" ", 2)
    return {
        "namespace": namespace,
        "key": key,
        "value": json.loads(value),
        "created_at": datetime.fromisoformat(created),
        "updated_at": datetime.fromisoformat(updated),
    }


def _matching(items: Sequence[SearchItem], conditions: dict[str, Any]) -> list[SearchItem]:
    """Return the items that match a filter, using LangGraph's own matching rules."""
    store = InMemoryStore()
    store.batch([PutOp(("items",), str(n), item.value) for n, item in enumerate(items)])
    return [items[int(hit.key)] for hit in store.search((), filter=conditions, limit=len(items))]


@contextmanager
def _redis_errors() -> Iterator[None]:
    try:
        yield
    except redis.RedisError as error:
        raise StorageError(
            f"Redis failed ({one_line(error, 160)}). Check REGULARS_STORE_URL and that server."
        ) from None
