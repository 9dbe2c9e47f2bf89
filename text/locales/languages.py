"""A home's languages: ours as the merchant has reworded them, and those that were added."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from secrets import token_hex

from regulars.storage.database.marks import (
    drop_marks,
    get_mark,
    marks_with_prefix,
    read_mark,
    set_mark,
)
from regulars.storage.errors import InputError
from regulars.storage.home import Home
from regulars.text.locales.checks import (
    STAFF_SECTIONS,
    customer_sections,
    fault_in,
    fault_in_answers,
    source_texts,
)
from regulars.text.locales.codes import best_match, usual_spelling
from regulars.text.locales.files import SHIPPED_CODES, SOURCE, shipped
from regulars.text.locales.language import Language
from regulars.text.locales.message import Message
from regulars.text.words import storable

LANGUAGES = "languages"
"""The mark that changes with every edit, so that each process knows when to read them again.

The name of each language's own mark begins with it.
"""
_PREFIX = f"{LANGUAGES}:"


@dataclass(frozen=True)
class StoredTexts:
    """What the database has of one language, by the messages' keys."""

    written: Mapping[str, str] = field(default_factory=dict)
    """The model's texts, for messages that no file of ours has in this language."""
    reworded: Mapping[str, str] = field(default_factory=dict)
    """The merchant's texts, which come before all others."""
    is_ready: bool = False
    """Whether it has ever had every message for customers. An added one is not used until then.

    It stays in use when an upgrade brings a new message, which is then in the shop's language.
    """


@dataclass(frozen=True)
class LanguageStatus:
    """Where a language's texts come from, and which it lacks."""

    language: Language
    stored: StoredTexts
    is_shipped: bool
    is_stored: bool
    is_in_use: bool
    is_the_shops: bool
    missing: Mapping[str, str]
    """The source's text of each message that the language needs and does not have."""


class Languages:
    """Gives the language in which to write to somebody. `shop_code` is the shop's own."""

    def __init__(self, home: Home, shop_code: str) -> None:
        self.shop_code = shop_code
        self._home = home
        self._cache: tuple[str | None, _Loaded] = (None, _Loaded({}, shop_code))

    @property
    def shop(self) -> Language:
        """The language in which staff read, and in which any with no file is answered."""
        return self.get(self.shop_code)

    def get(self, code: str | None) -> Language:
        """Return the closest language that the home has, or else the shop's own."""
        loaded = self._loaded()
        return loaded.language(best_match(code or "", loaded.codes) or loaded.shop_code)

    def find(self, code: str) -> Language | None:
        """Return the closest language that the home has, or None if it has none like it."""
        loaded = self._loaded()
        match = best_match(code, loaded.codes)
        return loaded.language(match) if match else None

    def all(self) -> list[Language]:
        loaded = self._loaded()
        return [*map(loaded.language, loaded.codes)]

    def statuses(self) -> list[LanguageStatus]:
        """Describe all the languages, also those that are not ready for use."""
        return [*map(self.status, sorted({*SHIPPED_CODES, *self._loaded().stored}))]

    def status(self, code: str) -> LanguageStatus:
        """Describe the language with exactly this code, which the home need not have yet."""
        code, loaded = checked_code(code), self._loaded()
        stored = loaded.stored.get(code, StoredTexts())
        language = Language(code, _texts_of(code, stored))
        is_the_shops = best_match(self.shop_code, sorted({*loaded.codes, code})) == code
        sections = [*customer_sections(), *(STAFF_SECTIONS if is_the_shops else ())]
        needed = source_texts(code, sections)
        return LanguageStatus(
            language,
            stored,
            is_shipped=code in SHIPPED_CODES,
            is_stored=code in loaded.stored,
            is_in_use=code in loaded.codes,
            is_the_shops=is_the_shops,
            missing={key: text for key, text in needed.items() if key not in language.texts},
        )

    def add(self, code: str, texts: Mapping[str, str]) -> None:
        """Keep texts that a model wrote. After an `InputError`, none of them is kept."""
        self._change(code, written=texts)

    def reword(self, code: str, texts: Mapping[str, str | None]) -> None:
        """Keep the merchant's texts. None takes one back. After an `InputError`, none is kept."""
        self._change(code, reworded=texts)

    def remove(self, code: str) -> None:
        """Drop all that is stored of a language. One of ours is then as it was shipped."""
        with self._home.locks.hold("languages"), self._home.database.begin() as connection:
            drop_marks(connection, _PREFIX + checked_code(code))
            set_mark(connection, LANGUAGES, token_hex(8))

    def _change(
        self,
        code: str,
        written: Mapping[str, str] | None = None,
        reworded: Mapping[str, str | None] | None = None,
    ) -> None:
        code = checked_code(code)
        with self._home.locks.hold("languages"):
            old = self._loaded().stored.get(code, StoredTexts())
            new = StoredTexts(
                _merged(code, old.written, written), _merged(code, old.reworded, reworded)
            )
            texts = _texts_of(code, new)
            if fault := fault_in_answers(code, texts):
                raise InputError(fault)
            is_whole = texts.keys() >= source_texts(code, customer_sections()).keys()
            new = replace(new, is_ready=old.is_ready or is_whole)
            with self._home.database.begin() as connection:
                set_mark(connection, _PREFIX + code, json.dumps(vars(new), ensure_ascii=False))
                set_mark(connection, LANGUAGES, token_hex(8))

    def _loaded(self) -> "_Loaded":
        stamp, (known_stamp, loaded) = read_mark(self._home.database, LANGUAGES), self._cache
        if stamp == known_stamp:
            return loaded
        with self._home.database.connect() as connection:
            codes = marks_with_prefix(connection, _PREFIX)
            rows = {code: get_mark(connection, _PREFIX + code) for code in codes}
        stored = {code: StoredTexts(**json.loads(row)) for code, row in rows.items() if row}
        loaded = _Loaded(stored, self.shop_code)
        self._cache = stamp, loaded
        return loaded


def checked_code(code: str) -> str:
    """Return a code in its usual spelling, or raise `InputError` if it is no language's."""
    try:
        return usual_spelling(code)
    except ValueError:
        raise InputError(Message("error.language.no_such_language", code=code[:40])) from None


class _Loaded:
    """The languages as they stood at one stamp. Each is built when it is first used."""

    def __init__(self, stored: Mapping[str, StoredTexts], shop_code: str) -> None:
        self.stored = stored
        ready = [code for code, texts in stored.items() if texts.is_ready]
        self.codes = sorted({*SHIPPED_CODES, *ready})
        self.shop_code = best_match(shop_code, self.codes) or SOURCE
        self._built: dict[str, Language] = {}

    def language(self, code: str) -> Language:
        if code not in self._built:
            next_code = SOURCE if code == self.shop_code else self.shop_code
            self._built[code] = Language(
                code,
                _texts_of(code, self.stored.get(code, StoredTexts())),
                None if code == next_code else self._fallback(code, next_code),
                shipped(code).money_patterns if best_match(code, SHIPPED_CODES) else {},
            )
        return self._built[code]

    def _fallback(self, code: str, next_code: str) -> Language:
        """The source and the shop's language fall back on each other, which must not be a loop."""
        return shipped(next_code) if code == SOURCE else self.language(next_code)


def _texts_of(code: str, stored: StoredTexts) -> dict[str, str]:
    """Combine a language's texts. One whose message an upgrade has changed is not used."""
    written, reworded = (
        {key: text for key, text in texts.items() if not fault_in(code, key, text)}
        for texts in (stored.written, stored.reworded)
    )
    return {**written, **(shipped(code).texts if code in SHIPPED_CODES else {}), **reworded}


def _merged(
    code: str, old: Mapping[str, str], changes: Mapping[str, str | None] | None
) -> dict[str, str]:
    merged = dict(old)
    for key, text in (changes or {}).items():
        if text is None:
            merged.pop(key, None)
        elif fault := fault_in(code, key, text):
            raise InputError(Message("error.language.in_message", key=key, fault=fault))
        else:
            merged[key] = storable(text).replace("\r\n", "\n").strip()
    return merged
