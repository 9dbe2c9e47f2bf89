"""Translating errors and notes into Chinese, by matching their English in `data/refusals.yaml`."""

import re
from functools import cache
from pathlib import Path

from regulars.text.locales import Message, shipped
from regulars.text.resources import load_yaml


def translated(message: str, language: str) -> str:
    """Translate each known phrase in the message, and leave the rest in English."""
    if isinstance(message, Message):
        return shipped(language).show(message)
    if language != "zh":
        return message
    for english, chinese in _phrases():
        message = english.sub(chinese, message)
    return message


@cache
def _phrases() -> list[tuple[re.Pattern[str], str]]:
    """Return each phrase's pattern and replacement, longest first, as one may contain another.

    In the English, `{}` matches any text and `{n}` a number. In the Chinese, `{1}` is the first
    such match.
    """
    translations = load_yaml(Path(__file__).parent / "data" / "refusals.yaml")
    phrases = []
    for english in sorted(translations, key=len, reverse=True):
        pattern = (
            re.escape(english).replace(r"\{\}", "(.{0,300}?)").replace(r"\{n\}", r"(\d{1,12})")
        )
        chinese = re.sub(r"\{(\d)\}", r"\\g<\1>", translations[english])
        phrases.append((re.compile(pattern), chinese))
    return phrases
