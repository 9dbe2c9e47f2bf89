"""Who wrote a row of a helpdesk's export. A word that is not known is never guessed at."""

from collections.abc import Iterable, Mapping

from regulars.memory.records import Role
from regulars.shop.importing.cells import CellError, shown
from regulars.shop.importing.files.columns import yes_or_no
from regulars.shop.importing.histories.chat_tables import ChatRow
from regulars.shop.importing.histories.vocabulary import BESIDE_USER, NOTE, ROLES, key
from regulars.shop.importing.options import check_choice

BLANK = "blank"

_CHOICES: dict[str, Role | None] = {"customer": "user", "agent": "assistant", "skip": None}


class Roles:
    """Reads the roles of one file, whose `words` they are. `given` are the merchant's meanings."""

    def __init__(self, words: Iterable[str], given: Mapping[str, str]) -> None:
        for meaning in given.values():
            check_choice("--role", meaning, tuple(_CHOICES))
        stated = {key(word): meaning for word, meaning in given.items()}
        self._meanings = ROLES | stated
        for_customers = {w for w in map(key, words) if self._meanings.get(w) == "customer"}
        if for_customers - BESIDE_USER and "user" not in stated:
            del self._meanings["user"]

    def of(self, row: ChatRow) -> Role | None:
        """The row's role, or None if it is an internal note or the system's."""
        meaning = self._meanings.get(key(row.role or BLANK))
        if any(self._hides(mark, cell, meaning) for mark, cell in row.marks):
            return None
        if meaning is None:
            word = row.role or BLANK
            example = f"{word}=customer"
            raise CellError(
                f"the role {shown(word)} could be anyone's. Say whose with"
                f" --role {shown(example)}, =agent or =skip."
            )
        return _CHOICES[meaning]

    def _hides(self, mark: str, cell: str, meaning: str | None) -> bool:
        if mark == "kind":
            known = self._meanings.get(key(cell))
            return known == "skip" if known else bool(NOTE.search(key(cell)))
        if not cell:
            return mark == "public" and meaning != "customer"
        answer = yes_or_no({"t": "yes", "f": "no"}.get(cell, cell))
        if answer is None:
            raise CellError(
                f"{shown(cell)} does not say whether it is {mark}. Write yes or no, or ignore that"
                f" column with --map {mark}=."
            )
        return answer == (mark == "private")
