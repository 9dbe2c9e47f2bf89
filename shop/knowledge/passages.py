"""Passages of the shop's help pages: their SQL rows, and the terms by which they are searched.

Besides plain words there are marked terms. "#return" is a topic of the passage, "?..." a whole
question that it answers, and ">..." its whole title.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from sqlalchemy import Connection, delete, select

from regulars.shop.search.segments import SearchEntry, save_entries
from regulars.storage.database.engine import upsert
from regulars.storage.database.tables import passages
from regulars.storage.ids import digest
from regulars.storage.vectors.index import KNOWLEDGE
from regulars.text.glossary import Glossary
from regulars.text.locales.stored import stored_wordings
from regulars.text.resources import load_yaml
from regulars.text.words import HAN, normalize_text, terms

POLICY = "policy"
STAFF_ANSWER_SOURCES = stored_wordings("source.staff_answers")
"""The source name of answers that staff typed in the console, in every language."""

_TOPIC_ROWS = load_yaml(Path(__file__).parent / "data" / "topics.yaml")
_TOPICS = Glossary(_TOPIC_ROWS, ending="")
_HAN = re.compile(f"[{HAN}]")


@dataclass(frozen=True)
class Passage:
    """One section of a help page, or one row of an FAQ."""

    source: str
    title: str
    text: str
    questions: tuple[str, ...] = ()
    """The questions that it explicitly answers, as an FAQ's row does."""

    @classmethod
    def of(cls, row: Any) -> Self:
        return cls(row.source, row.title, row.text, tuple(row.details.get("questions", ())))


def save_passages(connection: Connection, origin: str, new: Sequence[Passage]) -> None:
    """Save and index passages, replacing those that came from `origin` before."""
    keyed = {digest(origin, p.source, p.title, p.text): p for p in new}
    rows = [
        {
            "id": key,
            "origin": origin,
            "kind": POLICY,
            "source": passage.source,
            "title": passage.title,
            "text": passage.text,
            "details": {"questions": passage.questions},
        }
        for key, passage in keyed.items()
    ]
    connection.execute(delete(passages).where(passages.c.origin == origin))
    upsert(connection, passages, *rows)
    save_entries(connection, KNOWLEDGE, origin, [_entry(key, p) for key, p in keyed.items()])


def stored_entries(connection: Connection, origin: str) -> list[SearchEntry]:
    """Build the search entries of the passages that came from `origin`."""
    rows = connection.execute(select(passages).where(passages.c.origin == origin))
    return [_entry(row.id, Passage.of(row)) for row in rows]


def words_in(text: str) -> list[str]:
    """Split text into English stems and single Chinese characters.

    Chinese is split this finely because shoppers and shops combine characters differently.
    """
    return [part for term in terms(text) for part in (term if _HAN.match(term) else [term])]


def topics_in(text: str) -> list[str]:
    """Return the topics of `topics.yaml` that the text mentions, and their parents: "#return"."""
    named = _TOPICS.named_in(text)
    borrowed = {other for topic in named for other in _TOPIC_ROWS[topic].get("in_place_of", ())}
    named = [topic for topic in named if topic not in borrowed]
    wider = [_TOPIC_ROWS[topic]["is"] for topic in named if "is" in _TOPIC_ROWS[topic]]
    return [f"#{topic}" for topic in dict.fromkeys([*named, *wider])]


def exact_match_term(text: str, mark: str) -> str:
    """Return one search term for a whole text, ignoring case, punctuation and numbering.

    `mark` is "?" for a question or ">" for a title: "1. Can I pay?" becomes "?canipay".
    """
    unnumbered = re.sub(r"^\d+[.、)] ?(?!\d)", "", normalize_text(text))
    return mark + re.sub(r"[\W_]+", "", unnumbered)


def _entry(key: str, passage: Passage) -> SearchEntry:
    """Build a passage's search terms, and the texts to embed for it."""
    heading = passage.title.rpartition(" > ")[2]
    # The heading is also part of the title, so that it counts twice.
    parts = [passage.title, heading, passage.text, *passage.questions[1:]]
    search_terms = [term for part in parts for term in (*words_in(part), *topics_in(part))]
    search_terms += [exact_match_term(question, "?") for question in passage.questions]
    search_terms += [exact_match_term(title, ">") for title in {passage.title, heading}]
    return SearchEntry(key, search_terms, [f"{passage.title}\n{passage.text}", *passage.questions])
