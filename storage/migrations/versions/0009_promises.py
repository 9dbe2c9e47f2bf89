"""What each change promised of money, units and stock, and when it was done."""

from alembic import op
from sqlalchemy import JSON, Column, DateTime

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("changes", Column("promise", JSON))
    op.add_column("changes", Column("done_at", DateTime))
    op.create_index("ix_changes_kind", "changes", ["kind", "state"])
