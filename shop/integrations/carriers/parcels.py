"""The SQL cache of each parcel's last tracking result, and of when it was last requested."""

from datetime import datetime

from sqlalchemy import select

from regulars.shop.integrations.carriers.tracking import Tracking
from regulars.shop.orders.shop import TrackingEvent
from regulars.storage.database.engine import Database, insert_for, upsert
from regulars.storage.database.tables import parcels


class ParcelCache:
    """Tracking results, by a key that stands for one service and one parcel."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def read(self, key: str) -> tuple[Tracking, datetime | None]:
        """Return the last result and the time of the last attempt.

        The result is marked as failed if that attempt got no answer.
        """
        with self._database.connect() as connection:
            row = connection.execute(select(parcels).where(parcels.c.key == key)).first()
        if row is None:
            return Tracking(), None
        events = tuple(map(TrackingEvent.model_validate, row.events))
        failed = row.fetched_at is None or row.fetched_at < row.tried_at
        return Tracking(row.status, events, row.fetched_at, failed), row.tried_at

    def record_attempt(self, key: str, at: datetime) -> None:
        with self._database.begin() as connection:
            new = insert_for(connection.dialect.name, parcels).values(
                key=key, events=[], tried_at=at
            )
            connection.execute(
                new.on_conflict_do_update(parcels.primary_key, set_={"tried_at": at})
            )

    def first_seen_at(self, key: str, at: datetime) -> datetime:
        """Return when this was first called with `key`. The row holds nothing but that time."""
        if noted := self.read(key)[1]:
            return noted
        self.record_attempt(key, at)
        return at

    def keep(self, key: str, answer: Tracking, at: datetime) -> None:
        """Save the result of a successful attempt."""
        events = [event.model_dump(mode="json") for event in answer.events]
        row = {"key": key, "status": answer.status, "events": events}
        with self._database.begin() as connection:
            upsert(connection, parcels, row | {"fetched_at": at, "tried_at": at})
