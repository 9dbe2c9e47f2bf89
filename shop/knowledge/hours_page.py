"""The hours of the shop's rules, as a passage that answers a question about them."""

from pathlib import Path

from regulars.shop.knowledge.passages import Passage, topics_in
from regulars.shop.knowledge.search import MAX_QUERY_LENGTH, PassageSearch
from regulars.shop.rules.rulebook import Rulebook
from regulars.storage.clock import Clock
from regulars.text.glossary import pattern_of, simplified
from regulars.text.locales.detection import language_of
from regulars.text.locales.languages import Languages
from regulars.text.resources import load_yaml

_ABOUT_HOURS = pattern_of(load_yaml(Path(__file__).parent / "data" / "hours.yaml"))
_RELATED_TOPICS = {"#hours", "#contact", "#weekend", "#holiday"}
"""With any other topic, a question may be about other hours, such as a showroom's."""


class HoursPage:
    """Writes the passage when it is asked for, so that it is never out of date."""

    def __init__(
        self, rulebook: Rulebook, pages: PassageSearch, languages: Languages, clock: Clock
    ) -> None:
        self._rulebook = rulebook
        self._pages = pages
        self._languages = languages
        self._clock = clock

    def answer_to(self, query: str, message: str) -> Passage | None:
        """Return the passage if the search is only about the hours, and no FAQ has the message."""
        query = query[:MAX_QUERY_LENGTH]
        if not _ABOUT_HOURS.search(simplified(query)) or set(topics_in(query)) - _RELATED_TOPICS:
            return None
        hours = self._rulebook.current().hours
        if hours is None or self._pages.asked_in(message):
            return None
        language = self._languages.find(language_of(message) or "") or self._languages.shop
        text = hours.in_words(self._clock(), language)
        return Passage(language.text("hours.source"), language.text("hours.title"), text)
