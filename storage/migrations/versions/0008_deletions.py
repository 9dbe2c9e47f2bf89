"""The times of erasures and of threads' deletions. Activity loses the questions that it held."""

from alembic import op
from sqlalchemy import Column, DateTime, Text

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "deletions",
        Column("owner", Text, primary_key=True),
        Column("thread", Text, primary_key=True),
        Column("at", DateTime, nullable=False),
    )
    op.execute("UPDATE staff_acts SET about = NULL WHERE act IN ('taught', 'untaught')")
