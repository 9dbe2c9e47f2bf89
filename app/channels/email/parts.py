"""A mail's MIME parts: its text in order, its photos, and whether it has anything else."""

import base64
import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from email import errors
from email.message import Message

from regulars.shop.photos.cleaning import MOST_IN_A_MESSAGE, cleaned, size_of
from regulars.storage.errors import InputError

READ_CHARACTERS, READ_PARTS = 200_000, 50
SMALLEST_INLINE_PHOTO = 240
"""In pixels of its shorter side. A smaller image within the text may be a logo, and is no photo."""

_SIGNATURES = ("pgp-signature", "pkcs7-signature", "x-pkcs7-signature")
_DAMAGE = (errors.InvalidBase64CharactersDefect, errors.InvalidBase64LengthDefect)
_DATA_URI = re.compile(r"data:image/[\w.+-]{1,20};base64,([A-Za-z0-9+/=\r\n]*+)")


@dataclass(frozen=True)
class Files:
    """`names` has every file and image by its digest. `photos` are cleaned, and in base64."""

    names: dict[str, str]
    photos: list[str]
    has_unread: bool


def texts_in(message: Message, preferred: str = "plain") -> list[tuple[str, str]]:
    """The subtype and text of each text part, in order, as far as the limits allow."""
    texts, room = [], READ_CHARACTERS
    for part in _text_parts(message, preferred)[:READ_PARTS]:
        text = _text(part)[:room]
        texts.append((part.get_content_subtype(), text))
        room -= len(text)
    return texts


def has_unread_text(message: Message, preferred: str = "plain") -> bool:
    """Whether some of its text is damaged, or past the limits."""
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
        before = len(photos)
        with suppress(InputError):
            if len(photos) < MOST_IN_A_MESSAGE:
                photos.append(base64.b64encode(cleaned(data)).decode())
        has_unread = has_unread or len(photos) == before
    return Files(names, photos, has_unread)


def _files(message: Message) -> Iterator[tuple[str, bytes, bool]]:
    """The name and content of each file, and whether it stands within the text."""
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
    """Of alternatives it takes one that is not empty, and if it can the `preferred` subtype."""
    inner = part.get_payload() if part.is_multipart() else None
    if not isinstance(inner, list) or part.get_content_maintype() != "multipart":
        return [part] if _is_text(part) else []
    groups = [_text_parts(one, preferred) for one in inner if isinstance(one, Message)]
    if part.get_content_subtype() != "alternative":
        return [one for group in groups for one in group]
    filled = [group for group in groups if any(_bytes(one).strip() for one in group)]
    return min(filled, key=lambda group: group[0].get_content_subtype() != preferred, default=[])


def _is_text(part: Message) -> bool:
    is_named = part.get_content_disposition() == "attachment" or part.get_filename()
    return part.get_content_type() in ("text/plain", "text/html") and not is_named


def _text(part: Message) -> str:
    return _DATA_URI.sub("", _decoded(part))


def _bytes(part: Message) -> bytes:
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def _decoded(part: Message) -> str:
    """Mail that says gb2312 often has characters from its superset."""
    data, charset = _bytes(part), part.get_content_charset() or "utf-8"
    try:
        return data.decode("gb18030" if charset in ("gb2312", "gbk") else charset, "replace")
    except LookupError:
        return data.decode("utf-8", "replace")
