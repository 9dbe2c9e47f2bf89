"""Whether the check of each reply held anything back, and whether it had no model's verdict."""

from alembic import op
from sqlalchemy import Boolean, Column, false

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    for name in ("held_back", "unchecked"):
        op.add_column("replies", Column(name, Boolean, nullable=False, server_default=false()))
