"""A mail's MIME parts: its text in order, its photos, and whether it has anything else."""

import base64
from contextlib import suppress
from email import errors
from email.message import Message

from regulars.storage.errors import InputError
from regulars.tools.photos.cleaning import MOST_IN_A_MESSAGE, cleaned, size_of

READ_CHARACTERS, READ_PARTS = 200_000, 50
SMALLEST_INLINE_PHOTO = 240
"""In pixels of its shorter side. A smaller image within the text is a signature's logo."""

_SIGNATURES = ("pgp-signature", "pkcs7-signature", "x-pkcs7-signature")
_DAMAGE = (errors.InvalidBase64CharactersDefect, errors.InvalidBase64LengthDefect)


def texts_in(message: Message) -> list[tuple[str, str]]:
    """The subtype and text of each text part, in order, as far as the limits allow."""
    texts, room = [], READ_CHARACTERS
    for part in _text_parts(message)[:READ_PARTS]:
        text = _decoded(part)[:room]
        texts.append((part.get_content_subtype(), text))
        room -= len(text)
    return texts


def has_unread_text(message: Message) -> bool:
    """Whether some of its text is damaged, or past the limits."""
    parts = _text_parts(message)
    length = sum(len(_decoded(part)) for part in parts)  # decoding is what finds the damage
    is_damaged = any(isinstance(defect, _DAMAGE) for part in parts for defect in part.defects)
    return is_damaged or length > READ_CHARACTERS or len(parts) > READ_PARTS


def photos_in(message: Message) -> tuple[list[str], bool]:
    """The mail's photos, cleaned and in base64, and whether it has other files, inline or not."""
    files, photos = [*filter(_is_a_file, message.walk())], list[str]()
    for file in files:
        with suppress(InputError):
            if len(photos) < MOST_IN_A_MESSAGE:
                photos.append(base64.b64encode(cleaned(_bytes(file))).decode())
    return photos, len(files) > len(photos)


def _text_parts(part: Message) -> list[Message]:
    """Of alternatives it takes one that is not empty, and plain text before HTML."""
    inner = part.get_payload() if part.is_multipart() else None
    if not isinstance(inner, list) or part.get_content_maintype() != "multipart":
        return [part] if _is_text(part) else []
    groups = [_text_parts(one) for one in inner if isinstance(one, Message)]
    if part.get_content_subtype() != "alternative":
        return [one for group in groups for one in group]
    filled = [group for group in groups if any(_bytes(one).strip() for one in group)]
    return min(filled, key=lambda group: group[0].get_content_subtype() != "plain", default=[])


def _is_text(part: Message) -> bool:
    is_named = part.get_content_disposition() == "attachment" or part.get_filename()
    return part.get_content_type() in ("text/plain", "text/html") and not is_named


def _is_a_file(part: Message) -> bool:
    if part.is_multipart():
        return part.get_content_maintype() == "message"
    if _is_text(part) or part.get_content_subtype() in _SIGNATURES:
        return False
    size = None if part.get_content_disposition() == "attachment" else size_of(_bytes(part))
    return size is None or min(size) >= SMALLEST_INLINE_PHOTO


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
