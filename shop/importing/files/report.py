"""The report that a merchant is shown after adding a file."""

from dataclasses import dataclass, field

from regulars.text.locales import Message

MAX_NOTES = 12
MAX_QUOTED = 120
"""How many characters of a skipped row are quoted."""


@dataclass
class Report:
    """Counts of what was read from one file, with what was skipped and what was assumed."""

    questions: int = 0
    products: int = 0
    variants: int = 0
    not_for_sale: int = 0
    sections: int = 0
    tables: int = 0
    skipped: list[Message] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    mapped: set[str] = field(default_factory=set)
    """The columns that --map names and the file has."""

    def skip(self, what: Message) -> None:
        """Record, once, that something was left out, such as "hidden text"."""
        if what not in self.skipped:
            self.skipped.append(what)

    def note(self, what: Message) -> None:
        """Record, once, an assumption or a warning. Notes past `MAX_NOTES` become one last line."""
        if what not in self.notes and len(self.notes) <= MAX_NOTES:
            is_last = len(self.notes) == MAX_NOTES
            self.notes.append(Message("error.note.more") if is_last else what)
