"""The placeholders that replace a forgotten or outdated clause in a text."""

from regulars.text.locales.stored import stored_wordings

FORGOTTEN = stored_wordings("memory.forgotten")
"""The mark for forgotten words, in every language."""
OUTDATED = "[outdated part removed]"
MARKS = (*FORGOTTEN, OUTDATED)


def strip_cut_marks(text: str) -> str:
    """Return `text` without these placeholders."""
    for mark in MARKS:
        text = text.replace(mark, " ")
    return text.strip()
