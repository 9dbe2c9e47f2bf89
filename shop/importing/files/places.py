"""Naming the place in a file that an error or a note is about."""

from regulars.storage.errors import InputError
from regulars.text.locales import Message


def sheet_of(file: str, title: str) -> Message:
    return Message("error.place.sheet", file=file, title=title)


def row_of(table: str, number: int) -> Message:
    return Message("error.place.row", table=table, number=number)


def error_at(place: str, cause: str) -> InputError:
    """Return an error that starts with its place, such as "orders.csv, row 3"."""
    return InputError(Message("error.at", place=place, cause=cause))
