"""What is kept about an added file beside its contents: its dates, and how it was read."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from pydantic import BaseModel
from sqlalchemy import Connection, delete, select

from regulars.storage.database.marks import set_mark
from regulars.storage.database.tables import marks

_PREFIX = "source:"


class SourceRecord(BaseModel):
    """The record of one file. A file that was added by an older version has none."""

    added_at: datetime
    saved_at: datetime | None
    """When the file was last changed."""
    columns: Sequence[tuple[str, str]]
    """Each field and header of the column map that it was read with."""
    statuses: Mapping[str, str]
    """What its status words were said to mean."""
    overlaps: list[str]
    """The names of the older sources that it overlapped."""


def save_record(connection: Connection, name: str, record: SourceRecord | None) -> None:
    """Replace a source's record. None deletes it."""
    if record is None:
        connection.execute(delete(marks).where(marks.c.name == _PREFIX + name))
    else:
        set_mark(connection, _PREFIX + name, record.model_dump_json())


def read_records(connection: Connection) -> dict[str, SourceRecord]:
    """Return all the records, by their sources' names."""
    rows = connection.execute(select(marks).where(marks.c.name.startswith(_PREFIX)))
    return {
        row.name.removeprefix(_PREFIX): SourceRecord.model_validate_json(row.value) for row in rows
    }
