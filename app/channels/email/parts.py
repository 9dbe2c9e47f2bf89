"""Reading a mail's MIME parts: its text, its photos and its other files."""

import base64
import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from email import errors
from email.message import Message

from regulars.app.channels.email.charsets import decode
from regulars.shop.photos.cleaning import MOST_IN_A_MESSAGE, cleaned, size_of
from regulars.storage.errors import InputError

READ_CHARACTERS, READ_PARTS = 200_000, 50
SMALLEST_INLINE_PHOTO = 240
"""In pixels of its shorter side. A smaller image within the text may be a logo, and is no photo."""

_SIGNATURES = ("pgp-signature", "pkcs7-signature", "x-pkcs7-signature")
"""The MIME subtypes of cryptographic signatures, which do not count as attachments."""
_DAMAGE = (errors.InvalidBase64CharactersDefect, errors.InvalidBase64LengthDefect)
_DATA_URI = re.compile(r"data:image/[\w.+-]{1,20};base64,([A-Za-z0-9+/=\r\n]*+)")


@dataclass(frozen=True)
class Files:
    """A mail's attachments and inline images."""

    names: dict[str, str]
    """The name of every file and image, by the digest of its content."""
    photos: list[str]
    """The photos among them, cleaned and in base64."""
    has_unread: bool
    """Whether any file is neither one of `photos` nor a small inline image."""


def texts_in(message: Message, preferred: str = "plain") -> list[tuple[str, str]]:
    """Return `(subtype, text)` for each text part, in order, up to the limits on size."""
    texts, room = [], READ_CHARACTERS
    for part in _text_parts(message, preferred)[:READ_PARTS]:
        text = _text(part)[:room]
        texts.append((part.get_content_subtype(), text))
        room -= len(text)
    return texts


def has_unread_text(message: Message, preferred: str = "plain") -> bool:
    """Whether some of the mail's text is damaged, or beyond the limits on size."""
    parts = _text_parts(message, preferred)
    length = sum(len(_text(part)) for part in parts)  # decoding is what finds the damage
    is_damaged = any(isinstance(defect, _DAMAGE) for part in parts for defect in part.defects)
    return is_damaged or length > READ_CHARACTERS or len(parts) > READ_PARTS


def files_in(message: Message) -> Files:
    names, photos, has_unread = dict[str, str](), list[str](), False
    for name, data, is_inline in _files(message):
        names[hashlib.sha256(data).hexdigest()[:32]] = name
        size = size_of(data) if is_inline else None
        if size and min(size) < SMALLEST_INLINE_PHOTO:
            continue
        count_before = len(photos)
        with suppress(InputError):
            if len(photos) < MOST_IN_A_MESSAGE:
                photos.append(base64.b64encode(cleaned(data)).decode())
        has_unread = has_unread or len(photos) == count_before
    return Files(names, photos, has_unread)


def _files(message: Message) -> Iterator[tuple[str, bytes, bool]]:
    """Yield `(name, content, is_inline)` for each file, attached mail and embedded image."""
    for part in message.walk():
        name = " ".join((part.get_filename() or part.get_content_type()).split())[:100]
        if part.get_content_maintype() == "message":
            yield (
                name,
                "".join(_decoded(one) for one in part.walk()).encode(errors="replace"),
                False,
            )
        elif _is_text(part):
            for encoded in _DATA_URI.findall(_decoded(part)):
                yield "image", _from_base64(encoded), True
        elif not part.is_multipart() and part.get_content_subtype() not in _SIGNATURES:
            yield name, _bytes(part), part.get_content_disposition() != "attachment"


def _from_base64(encoded: str) -> bytes:
    try:
        return base64.b64decode(encoded)
    except ValueError:
        return encoded.encode()


def _text_parts(part: Message, preferred: str) -> list[Message]:
    """Return the text parts. Among alternatives, take a non-empty one, `preferred` if possible."""
    children = part.get_payload() if part.is_multipart() else None
    if not isinstance(children, list) or part.get_content_maintype() != "multipart":
        return [part] if _is_text(part) else []
    groups = [_text_parts(child, preferred) for child in children if isinstance(child, Message)]
    if part.get_content_subtype() != "alternative":
        return [child for group in groups for child in group]
    filled = [group for group in groups if any(_bytes(child).strip() for child in group)]
    return min(filled, key=lambda group: group[0].get_content_subtype() != preferred, default=[])


def _is_text(part: Message) -> bool:
    is_named = part.get_content_disposition() == "attachment" or part.get_filename()
    return part.get_content_type() in ("text/plain", "text/html") and not is_named


def _text(part: Message) -> str:
    """Return a part's text without its embedded images."""
    return _DATA_URI.sub("", _decoded(part))


def _bytes(part: Message) -> bytes:
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def _decoded(part: Message) -> str:
    return decode(_bytes(part), part.get_content_charset())
