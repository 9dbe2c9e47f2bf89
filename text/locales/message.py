"""A message that is made before its reader's language is known."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Self

from regulars.text.locales.files import shipped
from regulars.text.locales.language import Language, Localizable


class Message(Localizable, str):
    """A message's text in the source language, which keeps the key and values that it came from.

    It goes wherever a string does, such as into an error or a log. `Language.show` writes it again
    in another language. Joining it to other text gives a plain string, so nest it as a value.
    """

    key: str
    values: Mapping[str, object]

    def __new__(cls, key: str, /, **values: object) -> Self:
        message = super().__new__(cls, shipped().text(key, **values))
        message.key, message.values = key, values
        return message

    def written_in(self, language: Language) -> str:
        return language.text(self.key, **self.values)

    def __reduce__(self) -> tuple[Callable[[], Self], tuple[()]]:
        return partial(type(self), self.key, **self.values), ()
