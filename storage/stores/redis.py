"""A LangGraph Store on plain Redis. It needs no module, and gives no key an expiry."""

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

from regulars.storage.database.async_forms import AsyncStore
from regulars.storage.errors import SettingsError, StorageError, one_line
from regulars.storage.lifetime import Lifetime
from regulars.storage.stores.write_count import WriteCount

TIMEOUT = 10

# KEYS are the claim, the set of namespaces, then each write's hash. ARGV are the least count of
# writes that the claim must hold, the time, then each write's namespace, key and value. It gives
# the new count, or nil if it wrote nothing because the count is too low. The first line has a full
# Redis refuse it whole, unless it only deletes.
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
# A Redis that takes no writes, such as a full one or a replica, refuses this too.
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
    """A hash for each namespace, and a sorted set of the namespaces, all under `prefix`.

    A batch reads first, and then makes all of its writes or none. A search ignores its `query`,
    as any Store does that has no embedder.

    The key that claims the server for a home holds a count of writes. While that is lower than
    `count`, no batch is served.
    """

    def __init__(self, url: str, prefix: str, count: WriteCount, lifetime: Lifetime) -> None:
        try:
            self._redis: Any = redis.Redis.from_url(
                url,
                decode_responses=True,
                socket_timeout=TIMEOUT,
                socket_connect_timeout=TIMEOUT,
                retry=Retry(NoBackoff(), 1),
            )
        except ValueError:
            raise SettingsError(
                "REGULARS_STORE_URL must be like redis://host:6379/0, or rediss:// for TLS."
            ) from None
        self._count = count
        self._lifetime = lifetime
        self._prefix = prefix
        self._namespaces = f"{prefix}:namespaces"
        self._claim = f"{prefix}:home"
        self._write = self._redis.register_script(_WRITE % "")
        self._delete = self._redis.register_script(_WRITE % " flags=allow-oom")

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        self._lifetime.check()
        listed = list(ops)
        with _errors():
            results = [self._read(op) for op in listed]
        if writes := [op for op in listed if isinstance(op, PutOp)]:
            self._count.advance(partial(self._put, writes))
        else:
            self.check()  # after the reads, so that a rollback just before them is seen
        return results

    def check(self) -> None:
        """Raise unless the server answers, and has every write that it has confirmed."""
        if not self.is_current():
            raise self._refusal()

    def check_writable(self) -> None:
        self.check()
        with _errors():
            self._redis.eval(_TRY_A_WRITE, 0)

    def is_current(self) -> bool:
        confirmed = self._count.get()  # first, since other processes go on writing
        found = self._writes()
        return found is not None and found >= confirmed

    def is_claimed(self) -> bool:
        return self._writes() is not None

    def claim(self) -> None:
        """Take this server, as it is now, for the one with the home's memories."""

        def count_on(confirmed: int) -> int:
            count = max(confirmed, self._writes() or 0) + 1
            self._redis.set(self._claim, count)
            return count

        with _errors():
            major = int(str(self._redis.info("server")["redis_version"]).partition(".")[0])
            if major < 7:
                raise SettingsError(f"REGULARS_STORE_URL needs Redis 7 or later, not {major}.")
            self._count.advance(count_on)

    def delete_where(self, is_gone: Callable[[Item], bool]) -> None:
        """Delete items from a server that has rolled back. This is not counted as a write."""
        with _errors():
            for path in self._paths_under(()):
                stored = self._redis.hgetall(self._hash(path)).items()
                items = [Item(**_fields(_namespace(path), *one)) for one in stored]
                if keys := [item.key for item in items if is_gone(item)]:
                    self._redis.hdel(self._hash(path), *keys)
                if len(keys) == len(items):
                    self._redis.zrem(self._namespaces, path)

    def release(self) -> None:
        with _errors():
            self._redis.delete(self._claim)

    def risks(self) -> dict[str, str]:
        """How the server's settings could lose memories, each with its remedy."""
        with _errors():
            info = self._redis.info()
            found = {}
            if not info.get("aof_enabled"):
                found[self._without_a_log()] = "Set `appendonly yes` in Redis."
        policy = str(info.get("maxmemory_policy"))
        if policy.startswith("allkeys"):
            evicts = f"Redis may evict memories when it is full, since its policy is {policy}"
            found[evicts] = "Set `maxmemory-policy noeviction` in Redis."
        return found

    def close(self) -> None:
        self._redis.close()

    def _without_a_log(self) -> str:
        try:
            snapshots = self._redis.config_get("save").get("save")
        except redis.ResponseError:
            return "Redis keeps no log of writes, and does not say whether it takes snapshots"
        if snapshots:
            return "Redis only takes snapshots, so a crash loses what was written since the last"
        return "Redis does not persist, so a restart loses every memory"

    def _read(self, op: Op) -> Result:
        if isinstance(op, GetOp):
            stored = self._redis.hget(self._hash(_path(op.namespace)), op.key)
            return Item(**_fields(op.namespace, op.key, stored)) if stored else None
        if isinstance(op, SearchOp):
            return self._search(op)
        if isinstance(op, ListNamespacesOp):
            names = InMemoryStore()
            names.batch([PutOp(_namespace(path), "", {}) for path in self._paths_under(())])
            return names.batch([op])[0]
        return None

    def _search(self, op: SearchOp) -> list[SearchItem]:
        paths = self._paths_under(op.namespace_prefix)
        reading = self._redis.pipeline(transaction=False)  # a full Redis refuses a transaction
        for path in paths:
            reading.hgetall(self._hash(path))
        items = [
            SearchItem(**_fields(_namespace(path), key, stored))
            for path, found in zip(paths, reading.execute(), strict=True)
            for key, stored in sorted(found.items())
        ]
        if op.filter:
            items = _matching(items, op.filter)
        items.sort(key=lambda item: item.updated_at, reverse=True)
        return items[op.offset : op.offset + op.limit]

    def _writes(self) -> int | None:
        """The server's count of writes, or None if it is not claimed. 0.1.0 did not count."""
        with _errors():
            claim = self._redis.get(self._claim)
        if claim is None:
            return None
        return int(claim) if claim.isdigit() else 0

    def _refusal(self) -> StorageError:
        return StorageError(_ROLLED_BACK if self.is_claimed() else _LOST)

    def _put(self, ops: Sequence[PutOp], confirmed: int) -> int:
        keys = [self._claim, self._namespaces]
        arguments = [str(confirmed), datetime.now(UTC).isoformat()]
        for op in ops:
            path = _path(op.namespace)
            keys.append(self._hash(path))
            arguments += [path, op.key, "" if op.value is None else json.dumps(op.value)]
        script = self._delete if all(op.value is None for op in ops) else self._write
        with _errors():
            count: int | None = script(keys, arguments)
        if count is None:
            raise self._refusal()
        return count

    def _paths_under(self, prefix: tuple[str, ...]) -> list[str]:
        start = _path(prefix)
        return list(self._redis.zrangebylex(self._namespaces, f"[{start}", f"({start}\x7f"))

    def _hash(self, path: str) -> str:
        return f"{self._prefix}:items:{path}"


def _path(namespace: tuple[str, ...]) -> str:
    """The namespace in ASCII, such that it begins the paths of just those below it."""
    return "".join(f"{quote(label, safe='')}/" for label in namespace)


def _namespace(path: str) -> tuple[str, ...]:
    return tuple(map(unquote, path.split("/")[:-1]))


def _fields(namespace: tuple[str, ...], key: str, stored: str) -> dict[str, Any]:
    created, updated, value = stored.split(" ", 2)
    return {
        "namespace": namespace,
        "key": key,
        "value": json.loads(value),
        "created_at": datetime.fromisoformat(created),
        "updated_at": datetime.fromisoformat(updated),
    }


def _matching(items: Sequence[SearchItem], wanted: dict[str, Any]) -> list[SearchItem]:
    """The items that pass a filter, as LangGraph's own Store reads it."""
    sieve = InMemoryStore()
    sieve.batch([PutOp(("items",), str(n), item.value) for n, item in enumerate(items)])
    return [items[int(hit.key)] for hit in sieve.search((), filter=wanted, limit=len(items))]


@contextmanager
def _errors() -> Iterator[None]:
    try:
        yield
    except redis.RedisError as error:
        raise StorageError(
            f"Redis failed ({one_line(error, 160)}). Check REGULARS_STORE_URL and that server."
        ) from None
