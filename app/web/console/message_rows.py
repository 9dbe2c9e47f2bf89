"""A language's messages as the Languages page lists them."""

from dataclasses import dataclass
from typing import Literal

from regulars.text.locales import Message, shipped
from regulars.text.locales.checks import customer_sections, fault_in, section_of, source_texts
from regulars.text.locales.language import PLACEHOLDER
from regulars.text.locales.languages import LanguageStatus

RowView = Literal["all", "reworded", "to_fix"]


@dataclass(frozen=True)
class MessageRow:
    """One message in one language."""

    key: str
    source: str
    """The English. It is empty if an upgrade has dropped the message."""
    text: str
    """The text in use. It is empty if the language lacks the message."""
    original: str
    """Our text or the model's, which a rewording hides."""
    is_reworded: bool
    unused_text: str
    """A saved text that no longer passes its check."""
    fault: Message | None
    """Why that text is not in use."""

    @property
    def saved_text(self) -> str:
        """The text that the owner edits, whether or not it is in use."""
        return self.unused_text or self.text

    @property
    def placeholders(self) -> list[str]:
        return [*dict.fromkeys(match[0] for match in PLACEHOLDER.finditer(self.source))]

    def is_in(self, view: RowView) -> bool:
        if view == "to_fix":
            return bool(self.fault or not self.text)
        return view == "all" or self.is_reworded

    def matches(self, words: str) -> bool:
        """Whether the key or one of the texts has each of the words."""
        searched = f"{self.key} {self.source} {self.text} {self.unused_text}".casefold()
        return all(word in searched for word in words.casefold().split())


def message_rows(status: LanguageStatus) -> dict[str, MessageRow]:
    """Return, by key, the messages of each section that the language has or needs."""
    language = status.language
    sections = {*customer_sections(), *map(section_of, [*language.texts, *status.missing])}
    sources = source_texts(language.code, sections)
    keys = dict.fromkeys([*sources, *status.stored.reworded])
    return {key: _row(status, key, sources.get(key, "")) for key in keys}


def _row(status: LanguageStatus, key: str, source: str) -> MessageRow:
    code, stored = status.language.code, status.stored
    text = status.language.texts.get(key, "")
    written = stored.written.get(key, "")
    ours = shipped(code).texts.get(key, "") if status.is_shipped else ""
    saved = stored.reworded.get(key) or ("" if ours else written)
    fault = fault_in(code, key, saved) if saved else None
    return MessageRow(
        key,
        source,
        text,
        original=ours or ("" if fault_in(code, key, written) else written),
        is_reworded=key in stored.reworded,
        unused_text=saved if fault else "",
        fault=fault,
    )
