"""Photos in SQL, under their customer's key. Each lasts as long as the turn that it came with."""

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
    """One that is not `described` has been seen by no model."""

    id: str
    owner: str
    thread_id: str
    turn: str
    at: datetime
    described: bool


class PhotoStore:
    def __init__(self, home: Home, days_kept: float) -> None:
        self._home = home
        self._lifetime = timedelta(days=days_kept)

    def add(self, owner: str, thread_id: str, turn: str, jpegs: list[tuple[bytes, bool]]) -> None:
        """Keep a turn's photos, each with whether it was described."""
        now = self._home.clock()
        with self._home.locks.hold("tickets", owner):
            seal = self._home.vault.sealer(owner)
            rows = [
                vars(Photo(digest(turn, str(at)), owner, thread_id, turn, now, described))
                | {"sealed": seal({"jpeg": base64.b64encode(jpeg).decode()})}
                for at, (jpeg, described) in enumerate(jpegs)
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
        found: dict[str, list[str]] = {}
        for photo in self.of(owner):
            found.setdefault(photo.turn, []).append(photo.id)
        return found

    def jpeg(self, photo_id: str, owner: str | None = None) -> bytes | None:
        """The photo, if there is one; and with an `owner`, only if it is theirs."""
        with self._home.database.connect() as connection:
            row = connection.execute(select(photos).where(photos.c.id == photo_id)).first()
        if row is None or owner not in (None, row.owner):
            return None
        return base64.b64decode(self._home.vault.unseal(row.owner, row.sealed)["jpeg"])

    def export(self, owner: str) -> dict[str, Any]:
        """What an export of the customer's memory gains."""
        found = [
            {
                "turn": photo.turn,
                "at": photo.at.isoformat(),
                "jpeg": base64.b64encode(self.jpeg(photo.id) or b"").decode(),
            }
            for photo in self.of(owner)
        ]
        return {"photos": found} if found else {}

    def give(self, former: str, owner: str) -> None:
        """Put one owner's photos under another's key."""
        with self._home.locks.hold("tickets", owner):
            for photo in self.of(former):
                jpeg = base64.b64encode(self.jpeg(photo.id) or b"").decode()
                values = {"owner": owner, "sealed": self._home.vault.seal(owner, {"jpeg": jpeg})}
                with self._home.database.begin() as connection:
                    connection.execute(update(photos).where(photos.c.id == photo.id).values(values))

    def keep_only(self, owner: str, thread_id: str, turns: Collection[str]) -> None:
        """Delete the thread's photos that are of none of these turns."""
        here = (photos.c.owner == owner) & (photos.c.thread_id == thread_id)
        with self._home.database.begin() as connection:
            rows = connection.execute(select(photos.c.id, photos.c.turn).where(here))
            if gone := [row.id for row in rows if row.turn not in turns]:
                connection.execute(delete(photos).where(photos.c.id.in_(gone)))

    def erase(self, owner: str) -> None:
        with self._home.database.begin() as connection:
            connection.execute(delete(photos).where(photos.c.owner == owner))
