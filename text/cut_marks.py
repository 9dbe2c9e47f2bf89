"""The placeholders that replace a forgotten or outdated clause in a text."""

from regulars.text.words import Language

FORGOTTEN: dict[Language, str] = {"en": "[forgotten]", "zh": "[已忘记]"}
OUTDATED = "[outdated part removed]"
MARKS = (*FORGOTTEN.values(), OUTDATED)


def strip_cut_marks(text: str) -> str:
    """Return `text` without these placeholders."""
    for mark in MARKS:
        text = text.replace(mark, " ")
    return text.strip()
