"""What a channel knows of a customer's language before their words show it."""

from pathlib import Path

from regulars.text.locales.codes import usual_spelling
from regulars.text.resources import load_yaml

USUAL_LANGUAGES: dict[str, str] = load_yaml(Path(__file__).parent / "data" / "languages.yaml")
"""The code of the language that most of a channel's customers write, by the channel's name."""


def first_language(*candidates: object) -> str | None:
    """Return the first of these values from outside that is the code of a language."""
    for candidate in filter(None, candidates):
        try:
            return usual_spelling(str(candidate).strip())
        except ValueError:
            continue
    return None
