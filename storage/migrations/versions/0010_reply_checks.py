"""What the check of each reply did, and the count of messages that the channels passed over."""

from alembic import op
from sqlalchemy import Boolean, Column, DateTime, Integer, Text, false

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    for name in ("held_back", "unchecked"):
        op.add_column("replies", Column(name, Boolean, nullable=False, server_default=false()))
    op.create_table(
        "passed_over",
        Column("id", Text, primary_key=True),
        Column("channel", Text, nullable=False),
        Column("reason", Text, nullable=False),
        Column("messages", Integer, nullable=False),
        Column("at", DateTime, nullable=False, index=True),
    )
