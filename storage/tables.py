"""Every SQL table. A change here needs a revision in `migrations/versions`."""

from datetime import UTC, datetime

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    Dialect,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
)


class Moment(TypeDecorator[datetime]):
    """An aware datetime, stored in UTC because SQLite keeps no zone."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.astimezone(UTC).replace(tzinfo=None) if value else None

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.replace(tzinfo=UTC) if value else None


metadata = MetaData()

threads = Table(
    "threads",
    metadata,
    Column("id", Text, primary_key=True),
    Column("customer_id", Text, index=True),  # NULL for a guest
    Column("started_at", Moment, nullable=False),
    Column("active_at", Moment, nullable=False),
)

revisions = Table(
    "revisions",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("stamp", Text, nullable=False),
)

jobs = Table(
    "jobs",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("owner", Text, primary_key=True),
    Column("thread_id", Text, primary_key=True),
    Column("stamp", Text, nullable=False),
    Column("due_at", Moment, nullable=False, index=True),
    Column("can_hurry", Boolean, nullable=False),
    Column("failures", Integer, nullable=False),
    Column("error", Text),
)

orders = Table(
    "orders",
    metadata,
    Column("id", Text, primary_key=True),
    Column("origin", Text, nullable=False, index=True),
    Column("customer_id", Text, index=True),
    Column("status", Text, nullable=False),
    Column("placed_at", Moment, nullable=False),
    Column("delivered_at", Moment),
    Column("total", Text, nullable=False),  # a decimal, kept exact
    Column("currency", Text, nullable=False),
    Column("address", Text),
    Column("items", JSON, nullable=False),
    Column("shipments", JSON, nullable=False),
    Column("saved_at", Moment, nullable=False),
)

passages = Table(
    "passages",
    metadata,
    Column("id", Text, primary_key=True),
    Column("origin", Text, nullable=False, index=True),
    Column("kind", Text, nullable=False),
    Column("source", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("details", JSON, nullable=False),
)

tickets = Table(
    "tickets",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("owner", Text, nullable=False, index=True),
    Column("thread_id", Text, nullable=False),
    Column("order_id", Text),
    Column("category", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("opened_at", Moment, nullable=False),
    Column("sealed", JSON, nullable=False),
    sqlite_autoincrement=True,
)
