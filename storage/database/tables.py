"""Every SQL table. A change here needs a migration in `migrations/versions`."""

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


class UtcDateTime(TypeDecorator[datetime]):
    """A column type for time-zone-aware datetimes, stored in UTC because SQLite keeps no zone."""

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
    Column("started_at", UtcDateTime, nullable=False),
    Column("active_at", UtcDateTime, nullable=False),
    Column("unread", Boolean, nullable=False, server_default=false()),
)

# The version of each owner's memory. See `storage.revisions`.
revisions = Table(
    "revisions",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("stamp", Text, nullable=False),
    Column("trail", Text),  # JSON: the last few stamps, each with the ids that changed after it
)

# The queue of background work.
jobs = Table(
    "jobs",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("owner", Text, primary_key=True, index=True),
    Column("thread_id", Text, primary_key=True),  # `Job.key`, which is not always a thread
    Column("stamp", Text, nullable=False),
    Column("due_at", UtcDateTime, nullable=False, index=True),
    Column("can_hurry", Boolean, nullable=False),
    Column("failures", Integer, nullable=False),
    Column("error", Text),
    Column("queued_at", UtcDateTime, index=True),
)

# Named values about the home itself. See `storage.database.marks`.
marks = Table(
    "marks",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

# Encryption keys, each encrypted (wrapped) under the master key.
keys = Table(
    "keys",
    metadata,
    Column("owner", Text, primary_key=True),  # the key's label: a digest of what it is for
    Column("id", Text, primary_key=True),
    Column("wrapped", Text, nullable=False),
    Column("retired", Boolean, nullable=False),
)

# When a customer was erased, or one of their threads deleted. An older export must not undo it.
deletions = Table(
    "deletions",
    metadata,
    Column("owner", Text, primary_key=True),  # an HMAC, like `thread`
    Column("thread", Text, primary_key=True),  # empty for an erasure
    Column("at", UtcDateTime, nullable=False),
)

# Rate limits and the daily token budget.
counters = Table(
    "counters",
    metadata,
    Column("key", Text, primary_key=True),
    Column("count", Integer, nullable=False),
    Column("ends_at", UtcDateTime, nullable=False, index=True),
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
    Column("placed_at", UtcDateTime),
    Column("delivered_at", UtcDateTime),
    Column("total", Text),  # a decimal, kept exact
    Column("currency", Text),
    Column("address", Text),
    Column("email", Text),
    Column("phone", Text),
    Column("items", JSON, nullable=False),
    Column("shipments", JSON, nullable=False),
    Column("reports_delivery", Boolean, nullable=False),
    Column("return_requested", Boolean, nullable=False),
    Column("as_of", UtcDateTime),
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

# Cached tracking results from carriers.
parcels = Table(
    "parcels",
    metadata,
    Column("key", Text, primary_key=True),
    Column("status", Text),
    Column("events", JSON, nullable=False),
    Column("fetched_at", UtcDateTime),
    Column("tried_at", UtcDateTime, nullable=False),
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
    Column("proposed_at", UtcDateTime, nullable=False),
    Column("answered_at", UtcDateTime),
    Column("sealed", JSON, nullable=False),
    Column("promise", JSON),  # money, units and stock; no text from the customer
    Column("done_at", UtcDateTime),
    Index("ix_changes_kind", "kind", "state"),
)

# A row for each reply, from which the staff console's charts are drawn. It holds no message text.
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
    Column("at", UtcDateTime),
    Column("kind", Text),
    # staff resolved a failed reply
    Column("seen_to", Boolean, nullable=False, server_default=false()),
    # a sentence failed the reply's check; the words are with the saved turn
    Column("held_back", Boolean, nullable=False, server_default=false()),
    # the model that checks replies gave no verdict
    Column("unchecked", Boolean, nullable=False, server_default=false()),
)

# The orders that a thread has verified as its own, and so may access.
grants = Table(
    "grants",
    metadata,
    Column("thread_id", Text, primary_key=True),
    Column("order_id", Text, primary_key=True),
)

# The shop's knowledge: its pages and FAQs, split into passages.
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
    Column("added_at", UtcDateTime, nullable=False),
    Column("product", Text, nullable=False),  # as JSON, with its variants
)

# Precomputed search data for passages and products, built as each source is added.
segments = Table(
    "segments",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("origin", Text, primary_key=True),
    Column("stamp", Text, nullable=False),
    Column("arrays", LargeBinary, nullable=False),
    Column("texts", JSON, nullable=False),
)

# The vector index, when REGULARS_INDEX is `sql`.
vectors = Table(
    "vectors",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("embedder", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("vector", LargeBinary, nullable=False),  # little-endian float32
)

# Which vectors each customer has in the local Chroma, and those not yet written to it.
memory_vectors = Table(
    "memory_vectors",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("embedder", Text, nullable=False),
    Column("waits_for", Text, index=True),  # its partition; this and `vector` are NULL once written
    Column("vector", LargeBinary),
)

# The ids that Pinecone may hold. Its own listing lags behind writes.
sent_vectors = Table(
    "sent_vectors",
    metadata,
    Column("place", Text, primary_key=True),
    Column("owner", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("embedder", Text, nullable=False),
    Column("key", Text, nullable=False),
    Column("accepted_at", UtcDateTime),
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
    Column("opened_at", UtcDateTime, nullable=False),
    Column("hand_off", Text),
    Column("waiting_since", UtcDateTime),
    Column("unsent", Text),  # an event not yet delivered to the webhook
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
    Column("key", Text, primary_key=True),  # the name, normalised for letter case
    Column("name", Text, nullable=False),
    Column("role", Text, nullable=False),
    Column("password", Text, nullable=False),  # an Argon2 hash
)

# The log of what staff did in the console. It holds no text from customers.
staff_acts = Table(
    "staff_acts",
    metadata,
    Column("id", Text, primary_key=True),
    Column("at", UtcDateTime, nullable=False, index=True),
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
    Column("id", Text, primary_key=True),  # the id of its row in `changes`
    Column("subject", Text, nullable=False),
    Column("at", UtcDateTime, nullable=False),
    Column("fields", JSON, nullable=False),
)

# One sender's conversation on a channel. Its queues are sealed under a key of its own.
contacts = Table(
    "contacts",
    metadata,
    Column("id", Text, primary_key=True),  # a digest, as `sender` and `claims` are
    Column("channel", Text, nullable=False),
    Column("sender", Text, nullable=False, index=True),
    Column("claims", Text, index=True),  # the customer that an unverified sender claims to be
    Column("owner", Text, nullable=False, index=True),
    Column("customer_id", Text),
    Column("thread_id", Text, nullable=False),
    Column("queued_through", Text),  # the last turn that was queued for sending
    Column("heard_at", UtcDateTime),
    Column("sent_since", Integer, nullable=False),
    Column("sealed", JSON, nullable=False),
)

# The channels' inbox. A handled row loses its contact and text, and stays to detect duplicates.
arrivals = Table(
    "arrivals",
    metadata,
    Column("id", Text, primary_key=True),
    Column("contact", Text, index=True),
    Column("position", Integer, nullable=False),
    Column("kind", Text, nullable=False),
    Column("at", UtcDateTime, nullable=False, index=True),
    Column("batch", Text),
    Column("tries", Integer, nullable=False),
    Column("sealed", JSON, nullable=False),
)

# The messages that a channel did not answer, and why. A row has nothing of a message or its sender.
passed_over = Table(
    "passed_over",
    metadata,
    Column("id", Text, primary_key=True),
    Column("channel", Text, nullable=False),
    Column("reason", Text, nullable=False),
    Column("messages", Integer, nullable=False),
    Column("at", UtcDateTime, nullable=False, index=True),
)

# The channels' outbox.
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
    Column("key", Text, nullable=False),  # an idempotency key, then the channel's id for it
    Column("tries", Integer, nullable=False),
    Column("at", UtcDateTime, nullable=False),
    Column("sealed", JSON, nullable=False),
)

# Which customer each channel sender has been linked to.
links = Table(
    "links",
    metadata,
    Column("sender", Text, primary_key=True),
    Column("channel", Text, nullable=False),
    Column("customer_id", Text, nullable=False, index=True),
    Column("at", UtcDateTime, nullable=False),
)

# The short-lived codes with which a customer links a sender to their account.
link_codes = Table(
    "link_codes",
    metadata,
    Column("customer_id", Text, primary_key=True),
    Column("code", Text, nullable=False, index=True),  # a digest
    Column("ends_at", UtcDateTime, nullable=False),
)

photos = Table(
    "photos",
    metadata,
    Column("id", Text, primary_key=True),
    Column("owner", Text, nullable=False, index=True),
    Column("thread_id", Text, nullable=False),
    Column("turn", Text, nullable=False),
    Column("at", UtcDateTime, nullable=False, index=True),
    Column("described", Boolean, nullable=False),
    Column("sealed", JSON, nullable=False),
)
