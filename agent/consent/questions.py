"""Deciding whether a clause is a question, and what it asks about."""

from collections.abc import Sequence
from typing import Literal

from regulars.agent.consent.phrases import DATA, KINDS, AskedChange, pattern
from regulars.text.glossary import simplified
from regulars.text.resources import load_yaml
from regulars.text.words import terms

Subject = Literal["statement", "change", "elsewhere", "unplaced"]
"""What a clause asks about.

- "statement": it is not a question.
- "change": the change that awaits confirmation.
- "elsewhere": something else.
- "unplaced": it is a question, but its subject is unclear.
"""

_CUES: dict[str, str] = load_yaml(DATA / "questions.yaml")


def has_cue(cue: str, text: str) -> bool:
    """Whether `text` has one of the wordings that `data/questions.yaml` lists under `cue`."""
    return bool(pattern(_CUES[cue]).search(text))


def subject_of(clause: str, asked: Sequence[AskedChange]) -> Subject:
    """Return what a normalized clause asks about.

    "elsewhere" needs a positive sign of another subject, because a question such as "does it need
    approval?" is about the change without naming it.
    """
    if not has_cue("question", clause):
        return "statement"
    names_a_change = any(
        shown_terms(change).intersection(terms(simplified(clause))) for change in asked
    )
    if has_cue("another_order", clause) and not (
        names_a_change or has_cue("change", clause) or has_cue("request", clause)
    ):
        return "elsewhere"
    if any(_concerns(clause, change) for change in asked):
        return "change"
    if has_cue("general", clause):
        return "elsewhere"
    if has_cue("change", clause):
        return "change"
    if has_cue("elsewhere", clause) and not has_cue("request", clause):
        return "elsewhere"
    return "unplaced"


def shown_terms(change: AskedChange) -> set[str]:
    """Return the terms that the question showed for `change`, and its order id's bare digits."""
    digits = "".join(filter(str.isdigit, change.order_id))
    return set(terms(simplified(" ".join((change.order_id, digits, change.kind, *change.words)))))


def _concerns(clause: str, change: AskedChange) -> bool:
    """Whether the clause names the change, or a topic of its kind."""
    on_topic = change.kind in KINDS and pattern(KINDS[change.kind]["topics"]).search(clause)
    return bool(on_topic or shown_terms(change).intersection(terms(simplified(clause))))
