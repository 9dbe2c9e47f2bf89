"""Decode a file's bytes as text, and report any encoding that had to be guessed."""

import logging
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from charset_normalizer import CharsetMatch, from_bytes

from regulars.storage.errors import InputError
from regulars.text.locales import Message

log = logging.getLogger(__name__)

ENCODINGS = ("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "gb18030", "cp1252")
_BEYOND_ASCII = re.compile(r"[A-Za-z]{0,10}[^\0-\x7f]\w{0,10}")


class DecodingError(InputError):
    """A file cannot be decoded. The message names the file and the line."""


@dataclass(frozen=True)
class Decoder:
    """Decodes files with a given encoding, or a detected one."""

    encoding: str | None = None
    """The encoding of every file, or None to detect it."""
    tell: Callable[[str], object] = log.warning
    """Receives a notice whenever the detected encoding is not UTF-8."""

    def __post_init__(self) -> None:
        try:
            "".encode(self.encoding or "utf-8")
        except (LookupError, ValueError):
            raise InputError(Message("error.option.encoding", given=repr(self.encoding))) from None

    def text(self, name: str, data: bytes, among: Sequence[str] = ENCODINGS) -> str:
        """Decode the file called `name`, and drop its byte-order mark.

        `among` lists the encodings that detection may choose.
        """
        if self.encoding:
            cause = Message("error.encoding.wrong", encoding=self.encoding)
            return _decoded(name, data, self.encoding, cause)
        # UTF-8 needs no guess, and the library would take a "€" in it for Windows-1252.
        if b"\0" not in data[:1000]:  # NUL bytes suggest UTF-16
            with suppress(UnicodeDecodeError):
                return data.decode("utf-8-sig").lstrip("\ufeff")
        # The default thresholds reject a shop's "★★★", and misread a lone Chinese name.
        guesses = from_bytes(data, cp_isolation=list(among), threshold=0.4, language_threshold=1.0)
        best = guesses.best()
        if best is None:
            return _decoded(name, data, "utf-8", Message("error.encoding.unknown"))
        if best.encoding != "utf_8":
            rivals = [other for other in guesses if other.chaos <= best.chaos and other is not best]
            self.tell(_notice(name, best, rivals))
        return str(best).lstrip("\ufeff")


DEFAULT_DECODER = Decoder()
"""The default decoder, which detects the encoding and logs its guesses."""


def _notice(name: str, best: CharsetMatch, rivals: Sequence[CharsetMatch]) -> Message:
    guess = _describe_guess(best)
    if not rivals:
        return Message("error.encoding.guessed", file=name, guess=guess)
    other = _describe_guess(rivals[0])
    return Message("error.encoding.one_of_two", file=name, guess=guess, other=other)


def _describe_guess(guess: CharsetMatch) -> str:
    """Return an encoding's name, with a sample non-ASCII word as it decodes."""
    encoding, word = guess.encoding.replace("_", "-").upper(), _BEYOND_ASCII.search(str(guess))
    return (
        Message("error.encoding.with_sample", encoding=encoding, word=repr(word[0]))
        if word
        else encoding
    )


def _decoded(name: str, data: bytes, encoding: str, cause: Message) -> str:
    """Decode `data`, or raise a `DecodingError` that gives the line and the `cause`."""
    try:
        return data.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        if re.search("end of data|incomplete|truncated", error.reason):
            cause = Message("error.encoding.cut_off")
        place = Message("error.place.line", file=name, number=line)
        raise DecodingError(Message("error.at", place=place, cause=cause)) from None
