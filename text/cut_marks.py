"""The marks that stand in a text where a clause was forgotten or is out of date."""

from regulars.text.words import Language

FORGOTTEN: dict[Language, str] = {"en": "[forgotten]", "zh": "[已忘记]"}
OUTDATED = "[outdated part removed]"
MARKS = (*FORGOTTEN.values(), OUTDATED)


def unmarked(text: str) -> str:
    """`text` without the marks of the clauses that were cut from it."""
    for mark in MARKS:
        text = text.replace(mark, " ")
    return text.strip()
