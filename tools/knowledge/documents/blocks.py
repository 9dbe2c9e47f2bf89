"""What every kind of document is read into, and the report of what was read."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Heading:
    level: int
    text: str


@dataclass(frozen=True)
class Table:
    """A merged cell stands in every place that it covers. `headed` is None if nothing says."""

    rows: list[list[str]]
    headed: bool | None = None


@dataclass(frozen=True)
class Question:
    """A row of an FAQ. `about` is what its other columns say, such as the product it is for."""

    wordings: tuple[str, ...]
    answer: str
    about: tuple[str, ...] = ()


Block = Heading | Table | Question | str


@dataclass
class Report:
    """What was understood of one file, and what was left out."""

    questions: int = 0
    products: int = 0
    variants: int = 0
    not_for_sale: int = 0
    sections: int = 0
    tables: int = 0
    skipped: list[str] = field(default_factory=list)

    def skip(self, what: str) -> None:
        if what not in self.skipped:
            self.skipped.append(what)


def with_link(text: str, address: str) -> str:
    """A link as words, which can be quoted in plain text."""
    address = address.strip()
    shown = address.removeprefix("mailto:").removeprefix("tel:")
    leads_nowhere = not address or address.lower().startswith(("#", "javascript:", "data:"))
    is_its_own_text = shown.rstrip("/").endswith(text.strip().rstrip("/")) and "." in text
    if leads_nowhere or not text.strip() or shown in text or (is_its_own_text and "/" not in shown):
        return text
    return shown if is_its_own_text else f"{text} ({shown})"
