"""Errors and notes in Chinese. Code words them in English, and `data/refusals.yaml` has each."""

import re
from functools import cache
from pathlib import Path

from regulars.text.resources import load_yaml


def translated(message: str, language: str) -> str:
    """The message, with each part that is known put into the language. The rest stays."""
    if language != "zh":
        return message
    for english, chinese in _phrases():
        message = english.sub(chinese, message)
    return message


@cache
def _phrases() -> list[tuple[re.Pattern[str], str]]:
    """Each phrase's pattern and its replacement. The longest come first, as they hold others."""
    known = load_yaml(Path(__file__).parent / "data" / "refusals.yaml")
    phrases = []
    for english in sorted(known, key=len, reverse=True):
        pattern = (
            re.escape(english).replace(r"\{\}", "(.{0,300}?)").replace(r"\{n\}", r"(\d{1,12})")
        )
        chinese = re.sub(r"\{(\d)\}", r"\\g<\1>", known[english])
        phrases.append((re.compile(pattern), chinese))
    return phrases
