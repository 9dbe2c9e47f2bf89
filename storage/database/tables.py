"""Every SQL table. A change here needs a revision in `migrations/versions`."""

from datetime import UTC, datetime

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    Dialect,
    Integer,
    LargeBinary,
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

marks = Table(
    "marks",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

keys = Table(
    "keys",
    metadata,
    Column("owner", Text, primary_key=True),  # a digest
    Column("id", Text, nullable=False),
    Column("wrapped", Text, nullable=False),
)

counters = Table(
    "counters",
    metadata,
    Column("key", Text, primary_key=True),
    Column("count", Integer, nullable=False),
    Column("ends_at", Moment, nullable=False, index=True),
)

orders = Table(
    "orders",
    metadata,
    Column("id", Text, primary_key=True),
    Column("number", Text, nullable=False, index=True),  # the id as people type it
    Column("origin", Text, nullable=False, index=True),
    Column("customer_id", Text, index=True),
    Column("status", Text, nullable=False),
    Column("placed_at", Moment),
    Column("delivered_at", Moment),
    Column("total", Text),  # a decimal, kept exact
    Column("currency", Text),
    Column("address", Text),
    Column("email", Text),
    Column("phone", Text),
    Column("items", JSON, nullable=False),
    Column("shipments", JSON, nullable=False),
    Column("reports_delivery", Boolean, nullable=False),
    Column("return_requested", Boolean, nullable=False),
    Column("as_of", Moment),
    Column("details", JSON),  # the rest of it: payments, refunds, returns and the like
)

# The shop's own record of a customer. Like their orders, it is not memory.
customers = Table(
    "customers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("origin", Text, nullable=False),
    Column("has_methods", Boolean, nullable=False, index=True),
    Column("account", JSON, nullable=False),
)

parcels = Table(
    "parcels",
    metadata,
    Column("key", Text, primary_key=True),
    Column("status", Text),
    Column("events", JSON, nullable=False),
    Column("fetched_at", Moment),
    Column("tried_at", Moment, nullable=False),
)

# Proposals and, once answered, the audit record of each.
changes = Table(
    "changes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("owner", Text, nullable=False, index=True),
    Column("thread_id", Text, nullable=False, index=True),
    Column("order_id", Text, nullable=False, index=True),
    Column("kind", Text, nullable=False),
    Column("direct", Boolean, nullable=False),
    Column("state", Text, nullable=False),
    Column("refusal", Text),
    Column("ticket", Integer),
    Column("proposed_at", Moment, nullable=False),
    Column("answered_at", Moment),
    Column("sealed", JSON, nullable=False),
)

# What the console's charts are made of. It holds no words.
replies = Table(
    "replies",
    metadata,
    Column("id", Text, primary_key=True),
    Column("owner", Text, nullable=False, index=True),
    Column("thread_id", Text, nullable=False),
    Column("day", Text, nullable=False, index=True),
    Column("tokens", Integer, nullable=False),
    Column("recalled", Boolean, nullable=False),
    Column("needed_staff", Boolean, nullable=False),
    Column("unanswered", Boolean, nullable=False),
    Column("helpful", Boolean),
)

# The orders that a thread has proved to be its own.
grants = Table(
    "grants",
    metadata,
    Column("thread_id", Text, primary_key=True),
    Column("order_id", Text, primary_key=True),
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

products = Table(
    "products",
    metadata,
    Column("key", Text, primary_key=True),  # a digest of the origin and the id
    Column("id", Text, nullable=False, index=True),
    Column("origin", Text, nullable=False, index=True),
    Column("position", Integer, nullable=False),
    Column("added_at", Moment, nullable=False),
    Column("product", Text, nullable=False),  # as JSON, with its variants
)

# What passages and products are searched by, made ready as each source is added.
segments = Table(
    "segments",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("origin", Text, primary_key=True),
    Column("stamp", Text, nullable=False),
    Column("arrays", LargeBinary, nullable=False),
    Column("texts", JSON, nullable=False),
)

# The index, when that is `sql`.
vectors = Table(
    "vectors",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("embedder", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("vector", LargeBinary, nullable=False),  # little-endian float32
)

# The ids that Pinecone may hold, which its own list shows only after a while.
sent_vectors = Table(
    "sent_vectors",
    metadata,
    Column("place", Text, primary_key=True),
    Column("owner", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("embedder", Text, nullable=False),
    Column("key", Text, nullable=False),
    Column("accepted_at", Moment),
)

tickets = Table(
    "tickets",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("owner", Text, nullable=False, index=True),
    Column("thread_id", Text, nullable=False, index=True),
    Column("order_id", Text),
    Column("category", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("opened_at", Moment, nullable=False),
    Column("hand_off", Text),
    Column("waiting_since", Moment),
    Column("unsent", Text),  # the event that the webhook has yet to carry
    Column("sealed", JSON, nullable=False),
    sqlite_autoincrement=True,
)
