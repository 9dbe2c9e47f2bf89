"""Photos in SQL, encrypted under their owner's key. Each is deleted along with its turn."""

import base64
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import delete, select, update

from regulars.storage.database.engine import upsert
from regulars.storage.database.tables import photos
from regulars.storage.home import Home
from regulars.storage.ids import digest


@dataclass(frozen=True)
class Photo:
    """The record of a stored photo, without its bytes."""

    id: str
    owner: str
    thread_id: str
    turn: str
    """The id of the message that it came with."""
    at: datetime
    described: bool
    """Whether a model has seen and described it."""


class PhotoStore:
    """The table of photos. They expire after `days_kept`."""

    def __init__(self, home: Home, days_kept: float) -> None:
        self._home = home
        self._lifetime = timedelta(days=days_kept)

    def add(self, owner: str, thread_id: str, turn: str, jpegs: list[tuple[bytes, bool]]) -> None:
        """Save a turn's photos, each a (JPEG, was described) pair, and delete expired ones."""
        now = self._home.clock()
        with self._home.locks.hold("tickets", owner):
            seal = self._home.vault.sealer(owner)
            rows = [
                vars(Photo(digest(turn, str(index)), owner, thread_id, turn, now, described))
                | {"sealed": seal({"jpeg": base64.b64encode(jpeg).decode()})}
                for index, (jpeg, described) in enumerate(jpegs)
            ]
            with self._home.database.begin() as connection:
                connection.execute(delete(photos).where(photos.c.at < now - self._lifetime))
                upsert(connection, photos, *rows)

    def of(self, owner: str) -> list[Photo]:
        columns = [photos.c[name] for name in Photo.__dataclass_fields__]
        is_kept = photos.c.at >= self._home.clock() - self._lifetime
        query = select(*columns).where(photos.c.owner == owner, is_kept)
        with self._home.database.connect() as connection:
            return [Photo(*row) for row in connection.execute(query.order_by(photos.c.at))]

    def by_turn(self, owner: str) -> dict[str, list[str]]:
        """Return the ids of the owner's photos, by the id of their turn."""
        ids_by_turn: dict[str, list[str]] = {}
        for photo in self.of(owner):
            ids_by_turn.setdefault(photo.turn, []).append(photo.id)
        return ids_by_turn

    def jpeg(self, photo_id: str, owner: str | None = None) -> bytes | None:
        """Return a photo's bytes, or None if it is missing or not the given `owner`'s."""
        with self._home.database.connect() as connection:
            row = connection.execute(select(photos).where(photos.c.id == photo_id)).first()
        if row is None or owner not in (None, row.owner):
            return None
        return base64.b64decode(self._home.vault.unseal(row.owner, row.sealed)["jpeg"])

    def export(self, owner: str) -> dict[str, Any]:
        """Return the owner's photos as an addition to the export of their memory."""
        exported = [
            {
                "turn": photo.turn,
                "at": photo.at.isoformat(),
                "jpeg": base64.b64encode(self.jpeg(photo.id) or b"").decode(),
            }
            for photo in self.of(owner)
        ]
        return {"photos": exported} if exported else {}

    def give(self, former: str, owner: str) -> None:
        """Transfer the photos of `former` to `owner`, encrypting them under the new owner's key."""
        with self._home.locks.hold("tickets", owner):
            for photo in self.of(former):
                jpeg = base64.b64encode(self.jpeg(photo.id) or b"").decode()
                values = {"owner": owner, "sealed": self._home.vault.seal(owner, {"jpeg": jpeg})}
                with self._home.database.begin() as connection:
                    connection.execute(update(photos).where(photos.c.id == photo.id).values(values))

    def keep_only(self, owner: str, thread_id: str, turns: Collection[str]) -> None:
        """Delete the thread's photos, except those of these turns."""
        in_thread = (photos.c.owner == owner) & (photos.c.thread_id == thread_id)
        with self._home.database.begin() as connection:
            rows = connection.execute(select(photos.c.id, photos.c.turn).where(in_thread))
            if stale_ids := [row.id for row in rows if row.turn not in turns]:
                connection.execute(delete(photos).where(photos.c.id.in_(stale_ids)))

    def erase(self, owner: str) -> None:
        with self._home.database.begin() as connection:
            connection.execute(delete(photos).where(photos.c.owner == owner))
