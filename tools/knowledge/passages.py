"""The shop's policies and products, as rows in SQL."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal
from uuid import uuid4

from sqlalchemy import Connection, delete

from regulars.storage.database.engine import upsert
from regulars.storage.database.marks import set_mark
from regulars.storage.database.tables import passages
from regulars.storage.ids import digest

Kind = Literal["policy", "product"]
REVISION = "knowledge"
"""The mark that changes whenever a passage does."""


@dataclass(frozen=True)
class Passage:
    kind: Kind
    source: str
    title: str
    text: str
    details: dict[str, Any] = field(default_factory=dict)

    @property
    def id(self) -> str:
        return digest(self.kind, self.source, self.title, self.text, repr(self.details))

    @property
    def searched(self) -> str:
        return f"{self.title}\n{self.text}"


def save_passages(connection: Connection, origin: str, new: Sequence[Passage]) -> None:
    """Save passages in place of whatever came from `origin` before."""
    rows = {p.id: {"id": digest(origin, p.id), "origin": origin, **vars(p)} for p in new}
    connection.execute(delete(passages).where(passages.c.origin == origin))
    upsert(connection, passages, *rows.values())
    set_mark(connection, REVISION, uuid4().hex)
