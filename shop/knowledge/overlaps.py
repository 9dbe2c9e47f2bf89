"""Finding the older sources that a new one overlaps, by name or by content. Pure functions."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from itertools import pairwise
from pathlib import PurePosixPath
from typing import NamedTuple

from regulars.shop.knowledge.passages import Passage, exact_match_term, words_in
from regulars.shop.knowledge.return_periods import stated_return_periods
from regulars.text.locales import Message
from regulars.text.words import normalize_text

SAME_PASSAGE = 0.6
"""The share of the shorter passage's pairs of words that two versions of it have in common."""
LEAST_PAIRS = 4
"""Passages that have fewer pairs of words in common may be alike by chance."""
SAME_SOURCE = 0.5
"""The share of an old source's text or products that a new version of it has."""
MOST_HOLDERS = 20
"""A pair of words that more passages have says nothing about any of them."""

_VERSION_MARK = re.compile(
    r"\(\d{1,3}\)|20\d\d(?:[-_.年]?\d\d?){0,2}[月日]?|副本|最?新版|旧版|最终版|修订版"
    r"|(?<![a-z\d])(?:copy(?: of| \d{1,3})?|v\d{1,3}(?:\.\d{1,3})?|new|old|final|updated)"
    r"(?![a-z\d])"
)
"""What people and browsers add to the name of another version: "(1)", "copy", "v2", a date."""


@dataclass(frozen=True)
class Contents:
    """What a source holds. A new one has `saved_at`, and an old one `added_on`, if it is known."""

    passages: Sequence[Passage]
    product_ids: set[str]
    saved_at: datetime | None = None
    added_on: date | None = None


class Overlap(NamedTuple):
    """Two sources, by their names, of which the `old` one may be out of date."""

    new: str
    old: str
    warning: Message


def find_overlaps(new: Mapping[str, Contents], old: Mapping[str, Contents]) -> list[Overlap]:
    """Return the overlaps of the `new` sources with the `old`, and with each other by name."""
    overlaps = [*_among(new)]
    comparable = {
        name: kept for name, kept in old.items() if any(_are_alike(kept, o) for o in new.values())
    }
    if comparable:
        old_sources = _OldSources(comparable)
        for name, contents in new.items():
            overlaps += old_sources.overlapped_by(name, contents)
    return overlaps


def is_a_version_of(name: str, other: str) -> bool:
    """Whether two names differ only as versions do: "returns (1).md" and "Returns.pdf".

    Files in two different folders, such as "uk/" and "eu/", are not versions of each other.
    """
    folders = {PurePosixPath(one).parent for one in (name, other)} - {PurePosixPath()}
    return _base_name(name) == _base_name(other) and len(folders) < 2


def _base_name(name: str) -> str:
    stem = normalize_text(PurePosixPath(name).stem)
    return re.sub(r"[\W_]+", "", _VERSION_MARK.sub("", stem)) or stem


def _among(new: Mapping[str, Contents]) -> Iterator[Overlap]:
    """Yield the versions of one file that are added together. The last saved is the new one."""

    def age(name: str) -> tuple[float, int]:
        saved_at = new[name].saved_at
        return (saved_at.timestamp() if saved_at else 0), len(name)

    newest: dict[str, str] = {}
    for name in sorted(new, key=age, reverse=True):
        newer = newest.setdefault(_base_name(name), name)
        if newer != name and is_a_version_of(newer, name) and _are_alike(new[newer], new[name]):
            yield Overlap(newer, name, Message("error.warning.new_version", new=newer, old=name))


def _are_alike(one: Contents, other: Contents) -> bool:
    """Whether both have pages or both have products. "Tea.md" is no version of "Tea.csv"."""
    return bool((one.passages and other.passages) or (one.product_ids and other.product_ids))


class _OldSources:
    """The sources in use, indexed so that the time to compare a new one is linear in its size."""

    def __init__(self, sources: Mapping[str, Contents]) -> None:
        self._sources = sources
        self._passages = [passage for old in sources.values() for passage in old.passages]
        self._sizes: list[int] = []
        """How many pairs of words each passage has."""
        self._source_sizes: Counter[str] = Counter()
        self._holders: dict[object, list[int]] = defaultdict(list)
        """The indexes of the passages that have each pair of words, and each question."""
        for index, passage in enumerate(self._passages):
            pairs = _word_pairs(passage)
            self._sizes.append(len(pairs))
            self._source_sizes[passage.source] += len(pairs)
            for key in (*pairs, *_questions(passage)):
                self._holders[key].append(index)
        self._base_names = {name: _base_name(name) for name in sources}
        self._titles = {name: _title(old) for name, old in sources.items()}
        self._periods = {name: stated_return_periods(old.passages) for name, old in sources.items()}

    def overlapped_by(self, name: str, new: Contents) -> Iterator[Overlap]:
        repeated, changed = self._compare_passages(new.passages)
        base_name, title = _base_name(name), _title(new)
        periods = stated_return_periods(new.passages)
        for old_name, old in self._sources.items():
            names = {"new": name, "old": _with_date(old_name, old.added_on)}
            old_periods = self._periods[old_name]
            is_named_alike = base_name == self._base_names[old_name] and _are_alike(new, old)
            has_its_text = repeated[old_name] > SAME_SOURCE * self._source_sizes[old_name]
            shared_ids = new.product_ids & old.product_ids
            has_its_products = len(shared_ids) > SAME_SOURCE * len(old.product_ids)
            if (is_named_alike and is_a_version_of(name, old_name)) or has_its_text:
                warning = Message("error.warning.new_version", **names)
            elif has_its_products:
                warning = Message("error.warning.same_products", **names)
            elif periods and old_periods and periods.keys().isdisjoint(old_periods):
                days = {"new_days": next(iter(periods)), "old_days": next(iter(old_periods))}
                warning = Message("error.warning.two_return_periods", **names, **days)
            elif old_name in changed or (title and title == self._titles[old_name]):
                subject = changed.get(old_name) or new.passages[0].title.partition(" > ")[0]
                warning = Message("error.warning.same_subject", **names, subject=subject)
            else:
                continue
            yield Overlap(name, old_name, warning)

    def _compare_passages(self, new: Sequence[Passage]) -> tuple[Counter[str], dict[str, str]]:
        """Return, by old source, how many of its pairs of words `new` repeats, and a title.

        The title is of a passage that `new` has in other words. One that is the same misleads
        nobody, and may be a footer.
        """
        shared_by_passage: Counter[int] = Counter()
        changed = {}
        for passage in new:
            pairs = _word_pairs(passage)
            shared = Counter(index for pair in pairs for index in self._rare_holders(pair))
            alike = [
                index
                for index, count in shared.items()
                if count >= max(SAME_PASSAGE * min(len(pairs), self._sizes[index]), LEAST_PAIRS)
            ]
            shared_by_passage.update({index: shared[index] for index in alike})
            asking = [index for key in _questions(passage) for index in self._rare_holders(key)]
            for old in (self._passages[index] for index in (*alike, *asking)):
                if normalize_text(old.text) != normalize_text(passage.text):
                    changed[old.source] = old.title.rpartition(" > ")[2]
        repeated: Counter[str] = Counter()
        for index, count in shared_by_passage.items():
            repeated[self._passages[index].source] += min(count, self._sizes[index])
        return repeated, changed

    def _rare_holders(self, key: object) -> list[int]:
        holders = self._holders.get(key, [])
        return holders if len(holders) <= MOST_HOLDERS else []


def _word_pairs(passage: Passage) -> set[tuple[str, str]]:
    """Return the pairs of neighbouring words. Figures are left out, since versions change them."""
    return {*pairwise(word for word in words_in(passage.text) if not word[0].isdigit())}


def _questions(passage: Passage) -> list[str]:
    return [exact_match_term(question, "?") for question in passage.questions]


def _title(source: Contents) -> str | None:
    """Return the heading that a whole page stands under, if it has one. An FAQ has none."""
    titles = {normalize_text(passage.title.partition(" > ")[0]) for passage in source.passages}
    return titles.pop() if len(titles) == 1 and not source.passages[0].questions else None


def _with_date(name: str, added_on: date | None) -> str:
    return Message("error.warning.added_on", name=name, date=added_on) if added_on else name
