"""Deciding who wrote each row of a helpdesk's export. An unknown role is an error, not a guess."""

from collections.abc import Iterable, Mapping

from regulars.memory.records import Role
from regulars.shop.importing.cells import CellError, quoted
from regulars.shop.importing.files.columns import yes_or_no
from regulars.shop.importing.histories.chat_tables import ChatRow
from regulars.shop.importing.histories.vocabulary import NOTE, ROLES, USER_SYNONYMS, normalize_key
from regulars.shop.importing.options import check_choice

BLANK = "blank"
"""The word that stands for an empty role cell, as in `--role blank=customer`."""

_CHOICES: dict[str, Role | None] = {"customer": "user", "agent": "assistant", "skip": None}


class RoleReader:
    """Reads the roles of one file.

    `role_words` are those that the file uses, and `overrides` are the merchant's meanings (--role).
    "User" means staff in some helpdesks, so it is unknown if the file has another word for
    customers.
    """

    def __init__(self, role_words: Iterable[str], overrides: Mapping[str, str]) -> None:
        for meaning in overrides.values():
            check_choice("--role", meaning, tuple(_CHOICES))
        stated = {normalize_key(word): meaning for word, meaning in overrides.items()}
        self._meanings = ROLES | stated
        for_customers = {
            w for w in map(normalize_key, role_words) if self._meanings.get(w) == "customer"
        }
        if for_customers - USER_SYNONYMS and "user" not in stated:
            del self._meanings["user"]

    def role_of(self, row: ChatRow) -> Role | None:
        """Return the row's role, or None if it is an internal note or a system message."""
        meaning = self._meanings.get(normalize_key(row.role or BLANK))
        if any(self._is_internal(mark, cell, meaning) for mark, cell in row.marks):
            return None
        if meaning is None:
            word = row.role or BLANK
            example = f"{word}=customer"
            raise CellError(
                f"the role {quoted(word)} could be anyone's. Say whose with"
                f" --role {quoted(example)}, =agent or =skip."
            )
        return _CHOICES[meaning]

    def _is_internal(self, mark: str, cell: str, meaning: str | None) -> bool:
        """Return whether a cell marks its row as one that the customer never saw.

        `mark` is the column's meaning: "private", "public" or "kind". `meaning` is the row's role.
        """
        if mark == "kind":
            kind_meaning = self._meanings.get(normalize_key(cell))
            return (
                kind_meaning == "skip" if kind_meaning else bool(NOTE.search(normalize_key(cell)))
            )
        if not cell:
            return mark == "public" and meaning != "customer"
        answer = yes_or_no({"t": "yes", "f": "no"}.get(cell, cell))
        if answer is None:
            raise CellError(
                f"{quoted(cell)} does not say whether it is {mark}. Write yes or no, or ignore that"
                f" column with --map {mark}=."
            )
        return answer == (mark == "private")
