"""What a merchant is told of a file that was read."""

from dataclasses import dataclass, field

MOST_NOTES = 12
_MORE = "There are more notes like these, which are not shown"


@dataclass
class Report:
    """What was understood of one file, what was left out, and what was assumed."""

    questions: int = 0
    products: int = 0
    variants: int = 0
    not_for_sale: int = 0
    sections: int = 0
    tables: int = 0
    skipped: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def skip(self, what: str) -> None:
        if what not in self.skipped:
            self.skipped.append(what)

    def note(self, what: str) -> None:
        if what not in self.notes and len(self.notes) <= MOST_NOTES:
            self.notes.append(what if len(self.notes) < MOST_NOTES else _MORE)
