"""Cutting clauses out of a record's text. Which clauses is for the caller to say."""

from collections.abc import Callable, Iterator
from itertools import repeat
from typing import TypeVar, cast

from regulars.memory.records import Episode, Record, SavedTurn, Summary
from regulars.text.cut_marks import FORGOTTEN, MARKS, unmarked
from regulars.text.sentences import clauses, ends_a_sentence, strip_punctuation
from regulars.text.words import language_of

R = TypeVar("R", bound=Record)
Unwanted = Callable[[str, str], bool]
"""Whether to cut a clause, given the clause and the sentence that it is in."""
_FIELDS = ("text", "event", "cause", "action", "outcome")
_MOST_CLAUSES = 30


def forgotten_mark(text: str) -> str:
    """The mark for what is forgotten, in the language of `text`."""
    if FORGOTTEN["zh"] in text:
        return FORGOTTEN["zh"]
    return FORGOTTEN[language_of(unmarked(text)) or "en"]


def words_of(record: Record) -> str:
    """All the text of a record that can be cut."""
    if isinstance(record, SavedTurn):
        return record.text
    updates = record.updates if isinstance(record, Episode) else ()
    return "\n".join([*(getattr(record, name, "") for name in _FIELDS), *updates])


def cut_text(text: str, unwanted: Unwanted, mark: str) -> str:
    """`text` with `mark` in place of each run of unwanted clauses."""
    parts: list[str] = []
    for clause, sentence in _in_sentences(text):
        if (
            strip_punctuation(clause) in MARKS
            or not strip_punctuation(clause)
            or not unwanted(clause, sentence)
        ):
            parts.append(clause)
        elif parts[-1:] != [f"{mark} "]:
            parts.append(f"{mark} ")
    cut = "".join(parts)
    return text if cut == text else cut.rstrip(" ")


def cut_record(record: R, unwanted: Unwanted, mark: str) -> R:
    """`record` with the unwanted clauses cut from each of its texts."""
    changes: dict[str, object] = {}
    for name in _FIELDS:
        if hasattr(record, name):
            changes[name] = cut_text(getattr(record, name), unwanted, mark)
    if isinstance(record, Episode):
        changes["updates"] = tuple(cut_text(news, unwanted, mark) for news in record.updates)
    if isinstance(record, Summary):
        changes["references"] = tuple(r for r in record.references if not unwanted(r, r))
    if all(getattr(record, name) == value for name, value in changes.items()):
        return record
    if isinstance(record, SavedTurn) and mark in FORGOTTEN.values():
        changes["redacted"] = True
        changes["offered"] = tuple(name for name in record.offered if not unwanted(name, name))
    return cast(R, record.model_copy(update=changes))


def _in_sentences(text: str) -> Iterator[tuple[str, str]]:
    """Each clause, with its sentence. An endless sentence is taken a part at a time."""
    run: list[str] = []
    for clause in clauses(text):
        run.append(clause)
        if ends_a_sentence(clause) or len(run) == _MOST_CLAUSES:
            yield from zip(run, repeat("".join(run)))
            run = []
    yield from zip(run, repeat("".join(run)))
