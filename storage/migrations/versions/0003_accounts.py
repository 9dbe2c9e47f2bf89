"""Customers' accounts, and the details of orders."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("orders", Column("details", JSON))
    op.create_table(
        "customers",
        Column("id", Text, primary_key=True),
        Column("origin", Text, nullable=False),
        Column("has_methods", Boolean, nullable=False, index=True),
        Column("account", JSON, nullable=False),
    )
