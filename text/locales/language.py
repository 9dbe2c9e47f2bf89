"""One language's messages, and how values are written in it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time
from decimal import Decimal
from functools import cached_property

from babel import Locale
from babel.dates import format_date, format_skeleton, format_time
from babel.lists import format_list
from babel.numbers import format_decimal

from regulars.text.locales.codes import best_match, locale_of, script_of

PLACEHOLDER = re.compile(r"\{([a-z][a-z0-9_]{0,40})\}")

Translations = Mapping[str, str]
"""A merchant's or a host's own text, by the code of its language."""
ANY_LANGUAGE = "*"
"""The key in `Translations` of a text that was given for every language."""

_UNSPACED_SCRIPTS = ("Hans", "Hant", "Jpan")
_SENTENCE_ENDS = tuple(".!?…。！？")


class Localizable:
    """A value that knows how it is written in each language."""

    def written_in(self, language: "Language") -> str:
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class Language:
    """Writes messages in one language."""

    code: str
    texts: Mapping[str, str] = field(repr=False)
    """The text of each message, by key. Each plural form has a key of its own: "KEY.one"."""
    fallback: "Language | None" = field(default=None, repr=False)
    """The language of any message that this one lacks."""
    money_patterns: Mapping[str, str] = field(default_factory=dict, repr=False)

    @cached_property
    def locale(self) -> Locale:
        locale = locale_of(self.code)
        if locale is None:
            raise ValueError(f"{self.code!r} is the code of no language.")
        return locale

    @property
    def name(self) -> str:
        """What the language calls itself: "Deutsch"."""
        name = self.locale.get_display_name() or self.code
        return name[0].upper() + name[1:]

    @property
    def english_name(self) -> str:
        """What a prompt calls it: "German"."""
        return self.locale.english_name or self.code

    @cached_property
    def has_spaces(self) -> bool:
        """Whether spaces go between its words and sentences."""
        return script_of(self.code) not in _UNSPACED_SCRIPTS

    def has(self, key: str) -> bool:
        """Whether the language has this message itself, without its fallback."""
        return key in self.texts or f"{key}.other" in self.texts

    def has_section(self, section: str) -> bool:
        return section in self._sections

    def section(self, section: str) -> dict[str, str]:
        """Return a section's unfilled texts by their names within it, as a page's script needs."""
        inherited = self.fallback.section(section) if self.fallback else {}
        return inherited | self._sections.get(section, {})

    def text(self, key: str, /, **values: object) -> str:
        """Return the message with its placeholders filled. `count` chooses among plural forms."""
        if self.fallback and not self.has(key):
            return self.fallback.text(key, **values)
        template = self.texts.get(key)
        if template is None:
            form = self.locale.plural_form(Decimal(str(values.get("count", 0))))
            template = self.texts.get(f"{key}.{form}") or self.texts[f"{key}.other"]
        return PLACEHOLDER.sub(lambda match: self.show(values[match[1]]), template)

    def show(self, value: object) -> str:
        """Write a value as a reader of this language expects it. A plain string stays as it is."""
        match value:
            case Localizable():
                return value.written_in(self)
            case bool():
                return self.text("word.true" if value else "word.false")
            case Decimal():
                return format_decimal(value, locale=self.locale, decimal_quantization=False)
            case datetime():
                return self.text("word.date_and_time", date=value.date(), time=value.time())
            case date():
                return format_date(value, "long", self.locale)
            case time():
                return format_time(value, "short", locale=self.locale)
            case list() | tuple():
                return format_list([*map(self.show, value)], locale=self.locale)
        return str(value)

    def day(self, day: date) -> str:
        """Write a day that is near, by its weekday and without its year."""
        return format_skeleton("MMMEd", datetime.combine(day, time()), locale=self.locale)

    def sentences(self, parts: Iterable[object]) -> str:
        """Join sentences into a paragraph, leaving out any that is empty or None."""
        return (" " if self.has_spaces else "").join(self.show(part) for part in parts if part)

    def as_sentence(self, text: str) -> str:
        """Give somebody else's words a capital and a full stop, if they lack them."""
        first_word = text.partition(" ")[0]
        capitalised = text[:1].upper() + text[1:] if first_word.islower() else text
        if not text or text.rstrip("\"'”’»」)） ").endswith(_SENTENCE_ENDS):
            return capitalised
        return capitalised + ("." if self.has_spaces or text.isascii() else "。")

    def own(self, translations: Translations) -> str | None:
        """Return the text that was given for this language or for all, if there is one."""
        return translations.get(best_match(self.code, translations) or ANY_LANGUAGE)

    def choose(self, translations: Translations) -> str:
        """Return the text for this language, or else for its fallback, or else the first."""
        if (text := self.own(translations)) is not None:
            return text
        if self.fallback:
            return self.fallback.choose(translations)
        return next(iter(translations.values()))

    @cached_property
    def _sections(self) -> dict[str, dict[str, str]]:
        sections: dict[str, dict[str, str]] = {}
        for key, text in self.texts.items():
            section, _, name = key.partition(".")
            sections.setdefault(section, {})[name] = text
        return sections
