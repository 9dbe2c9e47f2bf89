"""The first tables."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, DateTime, Integer, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "threads",
        Column("id", Text, primary_key=True),
        Column("customer_id", Text, index=True),
        Column("started_at", DateTime, nullable=False),
        Column("active_at", DateTime, nullable=False),
    )
    op.create_table(
        "revisions",
        Column("owner", Text, primary_key=True),
        Column("stamp", Text, nullable=False),
    )
    op.create_table(
        "jobs",
        Column("kind", Text, primary_key=True),
        Column("owner", Text, primary_key=True),
        Column("thread_id", Text, primary_key=True),
        Column("stamp", Text, nullable=False),
        Column("due_at", DateTime, nullable=False, index=True),
        Column("can_hurry", Boolean, nullable=False),
        Column("failures", Integer, nullable=False),
        Column("error", Text),
    )
    op.create_table(
        "marks",
        Column("name", Text, primary_key=True),
        Column("value", Text, nullable=False),
    )
    op.create_table(
        "keys",
        Column("owner", Text, primary_key=True),
        Column("id", Text, nullable=False),
        Column("wrapped", Text, nullable=False),
    )
    op.create_table(
        "counters",
        Column("key", Text, primary_key=True),
        Column("count", Integer, nullable=False),
        Column("ends_at", DateTime, nullable=False, index=True),
    )
    op.create_table(
        "orders",
        Column("id", Text, primary_key=True),
        Column("number", Text, nullable=False, index=True),
        Column("origin", Text, nullable=False, index=True),
        Column("customer_id", Text, index=True),
        Column("status", Text, nullable=False),
        Column("placed_at", DateTime),
        Column("delivered_at", DateTime),
        Column("total", Text),
        Column("currency", Text),
        Column("address", Text),
        Column("email", Text),
        Column("phone", Text),
        Column("items", JSON, nullable=False),
        Column("shipments", JSON, nullable=False),
        Column("reports_delivery", Boolean, nullable=False),
        Column("return_requested", Boolean, nullable=False),
        Column("as_of", DateTime),
    )
    op.create_table(
        "parcels",
        Column("key", Text, primary_key=True),
        Column("status", Text),
        Column("events", JSON, nullable=False),
        Column("fetched_at", DateTime),
        Column("tried_at", DateTime, nullable=False),
    )
    op.create_table(
        "changes",
        Column("id", Text, primary_key=True),
        Column("owner", Text, nullable=False, index=True),
        Column("thread_id", Text, nullable=False, index=True),
        Column("order_id", Text, nullable=False, index=True),
        Column("kind", Text, nullable=False),
        Column("direct", Boolean, nullable=False),
        Column("state", Text, nullable=False),
        Column("refusal", Text),
        Column("ticket", Integer),
        Column("proposed_at", DateTime, nullable=False),
        Column("answered_at", DateTime),
        Column("sealed", JSON, nullable=False),
    )
    op.create_table(
        "replies",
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
    op.create_table(
        "grants",
        Column("thread_id", Text, primary_key=True),
        Column("order_id", Text, primary_key=True),
    )
    op.create_table(
        "passages",
        Column("id", Text, primary_key=True),
        Column("origin", Text, nullable=False, index=True),
        Column("kind", Text, nullable=False),
        Column("source", Text, nullable=False),
        Column("title", Text, nullable=False),
        Column("text", Text, nullable=False),
        Column("details", JSON, nullable=False),
    )
    op.create_table(
        "tickets",
        Column("number", Integer, primary_key=True),
        Column("owner", Text, nullable=False, index=True),
        Column("thread_id", Text, nullable=False, index=True),
        Column("order_id", Text),
        Column("category", Text, nullable=False),
        Column("status", Text, nullable=False),
        Column("opened_at", DateTime, nullable=False),
        Column("hand_off", Text),
        Column("waiting_since", DateTime),
        Column("unsent", Text),
        Column("sealed", JSON, nullable=False),
        sqlite_autoincrement=True,
    )
