"""The shop's policies and help pages, as rows in SQL, and what each is found by."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from sqlalchemy import Connection, delete

from regulars.shop.importing.documents.sections import pieces_of
from regulars.shop.search.segments import SearchEntry, save_entries
from regulars.storage.database.engine import upsert
from regulars.storage.database.tables import passages
from regulars.storage.ids import digest
from regulars.storage.vectors.index import KNOWLEDGE
from regulars.text.glossary import Glossary
from regulars.text.resources import load_yaml
from regulars.text.words import HAN, normalize_text, terms

POLICY = "policy"
TAUGHT = {"en": "Our staff's answers", "zh": "客服解答"}
"""The source of an answer that staff typed in the console, by its language."""
EMBEDDED_LENGTH = 400
"""The local embedder reads little more than this, so a longer passage gets several vectors."""

_ROWS = load_yaml(Path(__file__).parent / "data" / "topics.yaml")
_TOPICS = Glossary(_ROWS, ending="")
_SEVERAL = re.compile(r"\b(?:and|or)\b|[&、与和及或]", re.IGNORECASE)
_HAN = re.compile(f"[{HAN}]")


@dataclass(frozen=True)
class Passage:
    """`questions` are those that it answers in so many words, as an FAQ's row does."""

    source: str
    title: str
    text: str
    questions: tuple[str, ...] = ()

    @classmethod
    def of(cls, row: Any) -> Self:
        return cls(row.source, row.title, row.text, tuple(row.details.get("questions", ())))


def save_passages(connection: Connection, origin: str, new: Sequence[Passage]) -> None:
    """Save passages in place of whatever came from `origin` before."""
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


def words_in(text: str) -> list[str]:
    """English stems, and single Chinese characters, which shoppers and shops join differently."""
    return [part for term in terms(text) for part in (term if _HAN.match(term) else [term])]


def topics_in(text: str) -> list[str]:
    named = _TOPICS.named_in(text)
    borrowed = {other for topic in named for other in _ROWS[topic].get("in_place_of", ())}
    named = [topic for topic in named if topic not in borrowed]
    wider = [_ROWS[topic]["is"] for topic in named if "is" in _ROWS[topic]]
    return [f"#{topic}" for topic in dict.fromkeys([*named, *wider])]


def heading_terms(topics: Sequence[str]) -> tuple[list[str], list[str]]:
    """The terms of the passages whose heading has one of these topics, and has any other."""
    asked = {topic.removeprefix("#") for topic in topics}
    near = {other for topic in asked for other in _ROWS[topic].get("goes_with", ())}
    return [f"={topic}" for topic in topics], [f"^#{t}" for t in _ROWS if t not in asked | near]


def whole(text: str, mark: str) -> str:
    """One term for all of a question ("?") or a title (">"), however it is punctuated."""
    unnumbered = re.sub(r"^\d+[.、)] ?(?!\d)", "", normalize_text(text))
    return mark + re.sub(r"[\W_]+", "", unnumbered)


def _entry(key: str, passage: Passage) -> SearchEntry:
    heading = passage.title.rpartition(" > ")[2]
    # What a passage is about counts twice.
    parts = [passage.title, heading, passage.text, *passage.questions[1:]]
    found = [term for part in parts for term in (*words_in(part), *topics_in(part))]
    found += [f"={topic}" for topic in topics_in(heading)]
    if not _SEVERAL.search(heading):  # which would make it wider, and not narrower
        found += [f"^{topic}" for topic in topics_in(heading)]
    found += [whole(question, "?") for question in passage.questions]
    found += [whole(title, ">") for title in {passage.title, heading}]
    texts = [f"{heading}\n{piece}" for piece in pieces_of(passage.text, EMBEDDED_LENGTH)]
    return SearchEntry(key, found, [*texts, *passage.questions])
