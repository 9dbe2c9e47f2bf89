"""Keys that can be replaced, vectors saved in batches, trails of changes, and windows' lengths."""

from alembic import op
from sqlalchemy import Boolean, Column, DateTime, Float, LargeBinary, Text

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "new_keys",
        Column("owner", Text, primary_key=True),
        Column("id", Text, primary_key=True),
        Column("wrapped", Text, nullable=False),
        Column("retired", Boolean, nullable=False),
    )
    op.execute("INSERT INTO new_keys SELECT owner, id, wrapped, false FROM keys")
    op.drop_table("keys")
    op.rename_table("new_keys", "keys")
    op.create_table(
        "memory_vectors",
        Column("owner", Text, primary_key=True),
        Column("key", Text, primary_key=True),
        Column("embedder", Text, nullable=False),
        Column("waits_for", Text, index=True),
        Column("vector", LargeBinary),
    )
    op.add_column("revisions", Column("trail", Text))
    op.add_column("counters", Column("seconds", Float))
    op.create_index("ix_jobs_owner", "jobs", ["owner"])
    op.create_index("ix_orders_newest", "orders", ["customer_id", "placed_at"])
    op.add_column("jobs", Column("queued_at", DateTime))
    op.create_index("ix_jobs_queued_at", "jobs", ["queued_at"])
