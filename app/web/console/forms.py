"""What the console's routes share: parameter types, paging, and the steps of saving a form."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from fastapi import Form, Query, Response
from fastapi.responses import RedirectResponse
from pydantic import AfterValidator

from regulars.app.web.pages import link
from regulars.storage.errors import InputError
from regulars.storage.ids import digest
from regulars.storage.work.locks import Locks
from regulars.text.locales import Message

ROWS = 50

Row = TypeVar("Row")

Field = Annotated[str, Form(), AfterValidator(lambda text: text.replace("\r\n", "\n"))]
"""A form's text field, with its line endings normalized."""
Id = Annotated[str, Query(alias="id", min_length=1)]
SearchQuery = Annotated[str, Query(alias="q", max_length=200)]
PageNumber = Annotated[int, Query(alias="page", ge=1, le=1_000_000)]


@dataclass(frozen=True)
class Paged(Generic[Row]):
    """One page of a list. `number` starts at 1."""

    rows: Sequence[Row]
    number: int
    has_next_page: bool


def paged(number: int, read: Callable[[int, int], Sequence[Row]]) -> Paged[Row]:
    """Read page `number`, by calling `read(offset, limit)`."""
    rows = read((number - 1) * ROWS, ROWS + 1)
    return Paged(rows[:ROWS], number, len(rows) > ROWS)


@contextmanager
def unless_changed(
    locks: Locks, seen: str, read: Callable[[], str], typed: str | None = None
) -> Iterator[None]:
    """Run the block that saves a form, or raise `InputError` if the form is stale.

    `read` returns the text that the form replaces, and `seen` is its digest from when the form was
    loaded (see `kept` in parts.html). A form whose `typed` text is what is saved now is not stale.
    """
    with locks.hold("console-form"):
        saved = read()
        if seen not in ("", digest(saved)) and typed != saved:
            raise InputError(Message("error.console.changed_meanwhile"))
        yield


def redirect_to(path: str, **query: object) -> Response:
    """Redirect to a console page. `done="x"` shows the message `console.done_x`."""
    return RedirectResponse(link(path, **query), 303)
