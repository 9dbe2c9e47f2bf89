"""A customer's file as a plain JPEG: upright, of modest size, and with no location or other tag."""

import hashlib
import logging
import subprocess
import threading
from collections import deque

from regulars.shop.importing.files.scripts import run_script
from regulars.shop.photos.headers import Header, header_of
from regulars.storage.errors import InputError

log = logging.getLogger(__name__)

MOST_BYTES = 10 * 2**20
MOST_IN_A_MESSAGE = 4
MOST_MEGAPIXELS = {"JPEG": 250, "PNG": 60, "GIF": 60, "WebP": 25}
"""A JPEG is decoded small, a PNG takes 4 bytes a pixel, and a WebP up to 17."""
MOST_MEGASAMPLES = 180
"""For a progressive JPEG, all of whose colour values are held at once, in 2 bytes each."""
MOST_ON_A_SIDE = 65_500
MOST_SECONDS = 20

_NO_PHOTO = "A photo must be a whole JPEG, PNG, WebP or GIF file."
_TOO_COSTLY = "This photo takes too much memory or time to read. Send a smaller copy."

_one_at_a_time = threading.Lock()
_lately_made = deque[bytes](maxlen=256)
"""Digests of the last results. A door cleans a photo, and then so does the graph's guard."""


def size_of(data: bytes) -> tuple[int, int] | None:
    """Its width and height, if it begins like an image."""
    header = header_of(data)
    return (header.width, header.height) if header else None


def cleaned(data: bytes) -> bytes:
    if len(data) > MOST_BYTES:
        raise InputError(f"A photo may have {MOST_BYTES // 2**20} MB, and this has more.")
    header = header_of(data)
    if header is None:
        raise InputError(_NO_PHOTO)
    _check_size(header)
    if hashlib.sha256(data).digest() in _lately_made:
        return data
    jpeg = _decoded(data, MOST_MEGAPIXELS[header.format] * 10**6)
    _lately_made.append(hashlib.sha256(jpeg).digest())
    return jpeg


def _check_size(header: Header) -> None:
    kind, most = header.format, MOST_MEGAPIXELS[header.format]
    if header.samples:
        kind, most = "progressive JPEG", int(MOST_MEGASAMPLES / header.samples)
    size = f"this is {header.width} by {header.height} pixels. Send a smaller copy."
    if header.width * header.height > most * 10**6:
        raise InputError(f"A {kind} photo may have {most} megapixels, and {size}")
    if max(header.width, header.height) > MOST_ON_A_SIDE:
        raise InputError(f"A photo may have {MOST_ON_A_SIDE} pixels on a side, and {size}")


def _decoded(data: bytes, most_pixels: int) -> bytes:
    """Run the decoder in a process of its own, whose memory and time are limited."""
    from regulars.shop.photos import decoder

    try:
        with _one_at_a_time:
            done = run_script(decoder, most_pixels, seconds=MOST_SECONDS, stdin=data)
    except subprocess.TimeoutExpired:
        raise InputError(_TOO_COSTLY) from None
    if done.returncode == decoder.TOO_LARGE:
        raise InputError(_TOO_COSTLY)
    if done.returncode == decoder.BROKEN:
        raise InputError(_NO_PHOTO)
    if done.returncode:
        cause = done.stderr[-300:].decode(errors="replace")
        log.error("The photo decoder ended with status %d: %s", done.returncode, cause)
        raise InputError("This photo could not be read. Send another copy.")
    return done.stdout
