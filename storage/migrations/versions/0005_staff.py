"""Staff's accounts and what they did, and what the console keeps of tickets and replies."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, DateTime, Integer, Text, false

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "staff",
        Column("key", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("role", Text, nullable=False),
        Column("password", Text, nullable=False),
    )
    op.create_table(
        "staff_acts",
        Column("id", Text, primary_key=True),
        Column("at", DateTime, nullable=False, index=True),
        Column("staff", Text, nullable=False),
        Column("act", Text, nullable=False),
        Column("ticket", Integer, index=True),
        Column("owner", Text, index=True),
        Column("about", Text),
    )
    op.create_table(
        "amendments",
        Column("id", Text, primary_key=True),
        Column("subject", Text, nullable=False),
        Column("at", DateTime, nullable=False),
        Column("fields", JSON, nullable=False),
    )
    op.add_column("threads", Column("unread", Boolean, nullable=False, server_default=false()))
    for name in ("reached_in", "assignee", "spoke_last"):
        op.add_column("tickets", Column(name, Text))
    op.add_column("tickets", Column("has_faq", Boolean, nullable=False, server_default=false()))
    op.create_index("ix_tickets_status", "tickets", ["status"])
    op.add_column("replies", Column("at", DateTime))
    op.add_column("replies", Column("kind", Text))
    op.add_column("replies", Column("seen_to", Boolean, nullable=False, server_default=false()))
