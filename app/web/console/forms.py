"""What the console's routes share: their fields, their paging, and where a form leads."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from fastapi import Form, Query, Response
from fastapi.responses import RedirectResponse
from pydantic import AfterValidator

from regulars.app.web.pages import link

ROWS = 50

Row = TypeVar("Row")

Field = Annotated[str, Form(), AfterValidator(lambda text: text.replace("\r\n", "\n"))]
Id = Annotated[str, Query(alias="id", min_length=1)]
SearchQuery = Annotated[str, Query(alias="q", max_length=200)]
PageNumber = Annotated[int, Query(alias="page", ge=1, le=1_000_000)]


@dataclass(frozen=True)
class Paged(Generic[Row]):
    rows: Sequence[Row]
    number: int
    has_more: bool


def paged(number: int, read: Callable[[int, int], Sequence[Row]]) -> Paged[Row]:
    """One page. `read` takes how many rows to skip, and the most to give."""
    rows = read((number - 1) * ROWS, ROWS + 1)
    return Paged(rows[:ROWS], number, len(rows) > ROWS)


def go_to(path: str, **query: object) -> Response:
    """`done` in the query names the text that tells of success."""
    return RedirectResponse(link(path, **query), 303)
