"""A message that is made before its reader's language is known."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Self

from regulars.text.locales.files import command_line
from regulars.text.locales.language import Language, Localizable


class Message(Localizable, str):
    """A message's text in the source language, which keeps the key and values that it came from.

    It goes wherever a string does, such as into an error or a log. `Language.show` writes it again
    in another language. Joining it to other text gives a plain string, so nest it as a value.

    As a string it may advise an option or a command (`text/data/command_line.yaml`). As
    `Language.show` writes it, it never does.
    """

    key: str
    values: Mapping[str, object]

    def __new__(cls, key: str, /, **values: object) -> Self:
        message = super().__new__(cls, command_line().text(key, **values))
        message.key, message.values = key, values
        return message

    def written_in(self, language: Language) -> str:
        return language.text(self.key, **self.values)

    def __reduce__(self) -> tuple[Callable[[], Self], tuple[()]]:
        return partial(type(self), self.key, **self.values), ()


def message_of(error: BaseException) -> str:
    """Return the `Message` that an error was raised with, or else its text.

    Use it to show an error or to nest it in another, since `str(error)` gives a plain string.
    """
    given = error.args[0] if len(error.args) == 1 else None
    return given if isinstance(given, Message) else str(error)
