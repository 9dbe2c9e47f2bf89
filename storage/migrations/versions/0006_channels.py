"""Channels' contacts, queues and links, and photos."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, DateTime, Integer, Text

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "contacts",
        Column("id", Text, primary_key=True),
        Column("channel", Text, nullable=False),
        Column("sender", Text, nullable=False, index=True),
        Column("claims", Text, index=True),
        Column("owner", Text, nullable=False, index=True),
        Column("customer_id", Text),
        Column("thread_id", Text, nullable=False),
        Column("queued_through", Text),
        Column("heard_at", DateTime),
        Column("sent_since", Integer, nullable=False),
        Column("sealed", JSON, nullable=False),
    )
    op.create_table(
        "arrivals",
        Column("id", Text, primary_key=True),
        Column("contact", Text, index=True),
        Column("position", Integer, nullable=False),
        Column("kind", Text, nullable=False),
        Column("at", DateTime, nullable=False, index=True),
        Column("batch", Text),
        Column("tries", Integer, nullable=False),
        Column("sealed", JSON, nullable=False),
    )
    op.create_table(
        "departures",
        Column("id", Text, primary_key=True),
        Column("contact", Text, nullable=False, index=True),
        Column("position", Integer, nullable=False),
        Column("turn", Text, nullable=False),
        Column("part", Integer, nullable=False),
        Column("state", Text, nullable=False, index=True),
        Column("why", Text),
        Column("key", Text, nullable=False),
        Column("tries", Integer, nullable=False),
        Column("at", DateTime, nullable=False),
        Column("sealed", JSON, nullable=False),
    )
    op.create_table(
        "links",
        Column("sender", Text, primary_key=True),
        Column("channel", Text, nullable=False),
        Column("customer_id", Text, nullable=False, index=True),
        Column("at", DateTime, nullable=False),
    )
    op.create_table(
        "link_codes",
        Column("customer_id", Text, primary_key=True),
        Column("code", Text, nullable=False, index=True),
        Column("ends_at", DateTime, nullable=False),
    )
    op.create_table(
        "photos",
        Column("id", Text, primary_key=True),
        Column("owner", Text, nullable=False, index=True),
        Column("thread_id", Text, nullable=False),
        Column("turn", Text, nullable=False),
        Column("at", DateTime, nullable=False, index=True),
        Column("described", Boolean, nullable=False),
        Column("sealed", JSON, nullable=False),
    )
