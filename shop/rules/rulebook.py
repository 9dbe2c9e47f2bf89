"""The rules document in the home's database. Every process reads it at every turn."""

from collections.abc import Collection
from functools import cache
from pathlib import Path

from sqlalchemy import select

from regulars.shop.catalog.sql_catalog import DEMO
from regulars.shop.demo import RETIRED
from regulars.shop.rules.parsing import checked_rules, stored_rules
from regulars.shop.rules.schema import Rules
from regulars.storage.database.engine import Database
from regulars.storage.database.marks import set_mark
from regulars.storage.database.tables import marks

RULES = "rules"

_MARKS = select(marks.c.name, marks.c.value).where((marks.c.name == RULES) | (marks.c.name == DEMO))


class Rulebook:
    """Reads and replaces the rules document."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def current(self) -> Rules:
        return stored_rules(self.text())

    def own(self) -> Rules:
        """Return the merchant's rules, and never the demo's, which end once a file is added."""
        return stored_rules(str(dict(self._database.read(_MARKS)).get(RULES, "")))

    def text(self) -> str:
        """Return the document as written. With none, return the demo's while the demo is in use."""
        stored = dict(self._database.read(_MARKS))
        return str(stored.get(RULES, "" if stored.get(DEMO) == RETIRED else _demo_rules()))

    def is_the_demos(self) -> bool:
        """Whether the rules in force are the demo shop's, which end with it."""
        stored = dict(self._database.read(_MARKS))
        return RULES not in stored and stored.get(DEMO) != RETIRED

    def replace(self, name: str, text: str, kinds: Collection[str]) -> Rules:
        """Validate and save a new document. After an `InputError`, the old rules stay in force."""
        rules = checked_rules(name, text, kinds)
        with self._database.begin() as connection:
            set_mark(connection, RULES, text)
        return rules


@cache
def _demo_rules() -> str:
    return (Path(__file__).parent.parent / "data" / "demo" / "rules.yaml").read_text("utf-8")
