"""Every SQL table. A change here needs a revision in `migrations/versions`."""

from datetime import UTC, datetime

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    Dialect,
    Float,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    false,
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
    Column("unread", Boolean, nullable=False, server_default=false()),
)

revisions = Table(
    "revisions",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("stamp", Text, nullable=False),
    Column("trail", Text),  # JSON: the last few stamps, each with the ids that changed after it
)

jobs = Table(
    "jobs",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("owner", Text, primary_key=True, index=True),
    Column("thread_id", Text, primary_key=True),
    Column("stamp", Text, nullable=False),
    Column("due_at", Moment, nullable=False, index=True),
    Column("can_hurry", Boolean, nullable=False),
    Column("failures", Integer, nullable=False),
    Column("error", Text),
    Column("queued_at", Moment, index=True),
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
    Column("id", Text, primary_key=True),
    Column("wrapped", Text, nullable=False),
    Column("retired", Boolean, nullable=False),
)

# When a customer was erased, or one of their threads deleted. An older export must not undo it.
deletions = Table(
    "deletions",
    metadata,
    Column("owner", Text, primary_key=True),  # a keyed digest, as `thread` is
    Column("thread", Text, primary_key=True),  # empty for an erasure
    Column("at", Moment, nullable=False),
)

counters = Table(
    "counters",
    metadata,
    Column("key", Text, primary_key=True),
    Column("count", Integer, nullable=False),
    Column("ends_at", Moment, nullable=False, index=True),
    Column("seconds", Float),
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
    Index("ix_orders_newest", "customer_id", "placed_at"),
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
    Column("promise", JSON),  # money, units and stock, with none of the customer's words
    Column("done_at", Moment),
    Index("ix_changes_kind", "kind", "state"),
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
    Column("at", Moment),
    Column("kind", Text),
    Column("seen_to", Boolean, nullable=False, server_default=false()),  # by staff, if it failed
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

# The customers' vectors that the home's Chroma holds, and those that wait to be put there.
memory_vectors = Table(
    "memory_vectors",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("embedder", Text, nullable=False),
    Column("waits_for", Text, index=True),  # its partition; this and `vector` are NULL once there
    Column("vector", LargeBinary),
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
    Column("status", Text, nullable=False, index=True),
    Column("opened_at", Moment, nullable=False),
    Column("hand_off", Text),
    Column("waiting_since", Moment),
    Column("unsent", Text),  # the event that the webhook has yet to carry
    Column("sealed", JSON, nullable=False),
    Column("reached_in", Text),
    Column("assignee", Text),
    Column("spoke_last", Text),
    Column("has_faq", Boolean, nullable=False, server_default=false()),
    sqlite_autoincrement=True,
)

staff = Table(
    "staff",
    metadata,
    Column("key", Text, primary_key=True),  # the name, in any letter case
    Column("name", Text, nullable=False),
    Column("role", Text, nullable=False),
    Column("password", Text, nullable=False),  # an Argon2 hash
)

# Who did what in the console. It holds none of a customer's words.
staff_acts = Table(
    "staff_acts",
    metadata,
    Column("id", Text, primary_key=True),
    Column("at", Moment, nullable=False, index=True),
    Column("staff", Text, nullable=False),
    Column("act", Text, nullable=False),
    Column("ticket", Integer, index=True),
    Column("owner", Text, index=True),
    Column("about", Text),
)

# What staff have changed in an imported order or account, which an older export must not undo.
amendments = Table(
    "amendments",
    metadata,
    Column("id", Text, primary_key=True),  # the change's
    Column("subject", Text, nullable=False),
    Column("at", Moment, nullable=False),
    Column("fields", JSON, nullable=False),
)

# One sender's conversation on a channel. Its queues are sealed under a key of its own.
contacts = Table(
    "contacts",
    metadata,
    Column("id", Text, primary_key=True),  # a digest, as `sender` and `claims` are
    Column("channel", Text, nullable=False),
    Column("sender", Text, nullable=False, index=True),
    Column("claims", Text, index=True),  # whom an unproven sender says that they are
    Column("owner", Text, nullable=False, index=True),
    Column("customer_id", Text),
    Column("thread_id", Text, nullable=False),
    Column("queued_through", Text),  # the last turn that the outbox has been given
    Column("heard_at", Moment),
    Column("sent_since", Integer, nullable=False),
    Column("sealed", JSON, nullable=False),
)

# What has come in. A row that is done with loses its contact and words, and stops a repeat.
arrivals = Table(
    "arrivals",
    metadata,
    Column("id", Text, primary_key=True),
    Column("contact", Text, index=True),
    Column("position", Integer, nullable=False),
    Column("kind", Text, nullable=False),
    Column("at", Moment, nullable=False, index=True),
    Column("batch", Text),
    Column("tries", Integer, nullable=False),
    Column("sealed", JSON, nullable=False),
)

departures = Table(
    "departures",
    metadata,
    Column("id", Text, primary_key=True),
    Column("contact", Text, nullable=False, index=True),
    Column("position", Integer, nullable=False),
    Column("turn", Text, nullable=False),
    Column("part", Integer, nullable=False),
    Column("state", Text, nullable=False, index=True),
    Column("why", Text),
    Column("key", Text, nullable=False),  # what the channel knows it by
    Column("tries", Integer, nullable=False),
    Column("at", Moment, nullable=False),
    Column("sealed", JSON, nullable=False),
)

links = Table(
    "links",
    metadata,
    Column("sender", Text, primary_key=True),
    Column("channel", Text, nullable=False),
    Column("customer_id", Text, nullable=False, index=True),
    Column("at", Moment, nullable=False),
)

link_codes = Table(
    "link_codes",
    metadata,
    Column("customer_id", Text, primary_key=True),
    Column("code", Text, nullable=False, index=True),  # a digest
    Column("ends_at", Moment, nullable=False),
)

photos = Table(
    "photos",
    metadata,
    Column("id", Text, primary_key=True),
    Column("owner", Text, nullable=False, index=True),
    Column("thread_id", Text, nullable=False),
    Column("turn", Text, nullable=False),
    Column("at", Moment, nullable=False, index=True),
    Column("described", Boolean, nullable=False),
    Column("sealed", JSON, nullable=False),
)
