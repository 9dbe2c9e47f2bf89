"""The vectors of the `sql` index, and the record of what was sent to Pinecone."""

from alembic import op
from sqlalchemy import Column, DateTime, LargeBinary, Text

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "vectors",
        Column("owner", Text, primary_key=True),
        Column("embedder", Text, primary_key=True),
        Column("key", Text, primary_key=True),
        Column("vector", LargeBinary, nullable=False),
    )
    op.create_table(
        "sent_vectors",
        Column("place", Text, primary_key=True),
        Column("owner", Text, primary_key=True),
        Column("id", Text, primary_key=True),
        Column("embedder", Text, nullable=False),
        Column("key", Text, nullable=False),
        Column("accepted_at", DateTime),
    )
