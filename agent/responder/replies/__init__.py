"""What the responder says, with a file for each subject. The texts are in the catalogue."""

from collections.abc import Sequence
from typing import Any

from regulars.text.locales import Language, Message
from regulars.text.locales.language import Localizable

ToolData = dict[str, Any]
"""A tool's result, or a part of it, as the model would read it."""


class Reply(Localizable):
    """A paragraph of `sentences`, then a list, and then lines `below` it. Any may be None.

    If it or a reply within it `offers_staff`, the whole message ends with that offer, once.
    """

    def __init__(
        self,
        *sentences: object,
        listed: Sequence[object] = (),
        below: Sequence[object] = (),
        offers_staff: bool = False,
    ) -> None:
        self._sentences, self._listed, self._below = sentences, listed, below
        within = [part for part in (*sentences, *below) if isinstance(part, Reply)]
        self.offers_staff: bool = offers_staff or any(part.offers_staff for part in within)

    def written_in(self, language: Language) -> str:
        listed = [f"- {language.show(entry)}" for entry in self._listed]
        below = [language.show(line) for line in self._below if line]
        return "\n".join(filter(None, [language.sentences(self._sentences), *listed, *below]))


def say(key: str, /, **values: object) -> Reply:
    """Return a reply of one message."""
    return Reply(Message(key, **values))


def offer_staff(key: str, /, **values: object) -> Reply:
    """Return a reply of one message, after which we offer to pass the matter to staff."""
    return Reply(Message(key, **values), offers_staff=True)
