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
        "orders",
        Column("id", Text, primary_key=True),
        Column("origin", Text, nullable=False, index=True),
        Column("customer_id", Text, index=True),
        Column("status", Text, nullable=False),
        Column("placed_at", DateTime, nullable=False),
        Column("delivered_at", DateTime),
        Column("total", Text, nullable=False),
        Column("currency", Text, nullable=False),
        Column("address", Text),
        Column("items", JSON, nullable=False),
        Column("shipments", JSON, nullable=False),
        Column("saved_at", DateTime, nullable=False),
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
        Column("thread_id", Text, nullable=False),
        Column("order_id", Text),
        Column("category", Text, nullable=False),
        Column("status", Text, nullable=False),
        Column("opened_at", DateTime, nullable=False),
        Column("sealed", JSON, nullable=False),
        sqlite_autoincrement=True,
    )
