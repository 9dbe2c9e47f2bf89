"""Whether a clause is a question, and what about."""

from collections.abc import Sequence
from typing import Literal

from regulars.agent.consent.phrases import DATA, KINDS, Asked, pattern
from regulars.text.glossary import simplified
from regulars.text.resources import load_yaml
from regulars.text.words import terms

Subject = Literal["statement", "change", "elsewhere", "unplaced"]

_CUES: dict[str, str] = load_yaml(DATA / "questions.yaml")


def has(cue: str, text: str) -> bool:
    """Whether `text` has one of the wordings that `data/questions.yaml` lists under `cue`."""
    return bool(pattern(_CUES[cue]).search(text))


def subject_of(clause: str, asked: Sequence[Asked]) -> Subject:
    """What `clause`, which is folded, asks about.

    "Elsewhere" takes a sign of another subject, since 要审核吗 asks about the change unnamed.
    """
    if not has("question", clause):
        return "statement"
    names_ours = any(shown_terms(one).intersection(terms(simplified(clause))) for one in asked)
    if has("another_order", clause) and not (
        names_ours or has("change", clause) or has("request", clause)
    ):
        return "elsewhere"
    if any(_concerns(clause, change) for change in asked):
        return "change"
    if has("general", clause):
        return "elsewhere"
    if has("change", clause):
        return "change"
    if has("elsewhere", clause) and not has("request", clause):
        return "elsewhere"
    return "unplaced"


def shown_terms(change: Asked) -> set[str]:
    """The terms that the question had for `change`, with its order's digits alone."""
    digits = "".join(filter(str.isdigit, change.order_id))
    return set(terms(simplified(" ".join((change.order_id, digits, change.kind, *change.words)))))


def _concerns(clause: str, change: Asked) -> bool:
    on_topic = change.kind in KINDS and pattern(KINDS[change.kind]["topics"]).search(clause)
    return bool(on_topic or shown_terms(change).intersection(terms(simplified(clause))))
