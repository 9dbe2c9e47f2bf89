"""Replacing clauses of a record's text with a placeholder. The caller decides which clauses."""

from collections.abc import Callable, Iterator
from itertools import repeat
from typing import TypeVar, cast

from regulars.memory.records import Episode, Record, SavedTurn, Summary
from regulars.text.cut_marks import FORGOTTEN, MARKS, strip_cut_marks
from regulars.text.locales import shipped
from regulars.text.locales.detection import language_of
from regulars.text.sentences import clauses, ends_a_sentence, strip_punctuation

R = TypeVar("R", bound=Record)
ClauseTest = Callable[[str, str], bool]
"""A test of whether to cut a clause. Its arguments are the clause and its whole sentence."""
_TEXT_FIELDS = ("text", "event", "cause", "action", "outcome")
"""The fields of a record that hold free text. All but the first belong to episodes."""
_MOST_CLAUSES = 30


def forgotten_mark(text: str) -> str:
    """Return the placeholder for forgotten words: the one that `text` has, or its language's."""
    in_use = next((mark for mark in FORGOTTEN if mark in text), None)
    return in_use or shipped(language_of(strip_cut_marks(text))).text("memory.forgotten")


def full_text(record: Record) -> str:
    """Return all of a record's free text, one field to a line."""
    if isinstance(record, SavedTurn):
        return record.text
    updates = record.updates if isinstance(record, Episode) else ()
    return "\n".join([*(getattr(record, name, "") for name in _TEXT_FIELDS), *updates])


def cut_text(text: str, unwanted: ClauseTest, mark: str) -> str:
    """Return `text` with the placeholder `mark` in place of each run of unwanted clauses."""
    parts: list[str] = []
    for clause, sentence in _clauses_with_sentences(text):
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


def cut_record(record: R, unwanted: ClauseTest, mark: str) -> R:
    """Return `record` with the unwanted clauses cut from each text field.

    If nothing matches, the same object is returned. A turn that loses text to forgetting is flagged
    as `redacted`.
    """
    changes: dict[str, object] = {}
    for name in _TEXT_FIELDS:
        if hasattr(record, name):
            changes[name] = cut_text(getattr(record, name), unwanted, mark)
    if isinstance(record, Episode):
        changes["updates"] = tuple(cut_text(update, unwanted, mark) for update in record.updates)
    if isinstance(record, Summary):
        changes["references"] = tuple(r for r in record.references if not unwanted(r, r))
    if all(getattr(record, name) == value for name, value in changes.items()):
        return record
    if isinstance(record, SavedTurn) and mark in FORGOTTEN:
        changes["redacted"] = True
        changes["offered"] = tuple(name for name in record.offered if not unwanted(name, name))
    return cast(R, record.model_copy(update=changes))


def _clauses_with_sentences(text: str) -> Iterator[tuple[str, str]]:
    """Yield each clause with its sentence. A very long sentence is split at `_MOST_CLAUSES`."""
    run: list[str] = []
    for clause in clauses(text):
        run.append(clause)
        if ends_a_sentence(clause) or len(run) == _MOST_CLAUSES:
            yield from zip(run, repeat("".join(run)))
            run = []
    yield from zip(run, repeat("".join(run)))


def without_held_back(turn: SavedTurn) -> SavedTurn:
    """Return the turn without the sentences that were held back from it."""
    return turn.model_copy(update={"held_back": ()})
