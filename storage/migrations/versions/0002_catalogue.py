"""Products, and the search segments. `shop/knowledge/upgrade.py` fills them from the passages."""

from alembic import op
from sqlalchemy import JSON, Column, DateTime, Integer, LargeBinary, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "products",
        Column("key", Text, primary_key=True),
        Column("id", Text, nullable=False, index=True),
        Column("origin", Text, nullable=False, index=True),
        Column("position", Integer, nullable=False),
        Column("added_at", DateTime, nullable=False),
        Column("product", Text, nullable=False),
    )
    op.create_table(
        "segments",
        Column("owner", Text, primary_key=True),
        Column("origin", Text, primary_key=True),
        Column("stamp", Text, nullable=False),
        Column("arrays", LargeBinary, nullable=False),
        Column("texts", JSON, nullable=False),
    )
