"""Converting a photo to a plain JPEG: upright, small, and with no location or other metadata."""

import hashlib
import logging
import subprocess
import threading
from collections import deque

from regulars.shop.importing.files.scripts import run_script
from regulars.shop.photos.headers import Header, header_of
from regulars.storage.errors import InputError
from regulars.text.locales import Message

log = logging.getLogger(__name__)

MOST_BYTES = 10 * 2**20
MOST_IN_A_MESSAGE = 4
MOST_MEGAPIXELS = {"JPEG": 250, "PNG": 60, "GIF": 60, "WebP": 25, "HEIC": 50}
"""Limits by format. A JPEG is decoded scaled down, a PNG takes 4 bytes a pixel, a WebP up to 17.

An iPhone's largest HEIC has 48.8 megapixels.
"""
MOST_MEGASAMPLES = 180
"""The limit for a progressive JPEG, whose colour samples are all in memory at 2 bytes each."""
MOST_ON_A_SIDE = 65_500
MOST_SECONDS = 20

_NOT_A_PHOTO = Message("error.photo.not_a_photo")
_TOO_COSTLY = Message("error.photo.too_costly")

_decoder_lock = threading.Lock()
_recent_results = deque[bytes](maxlen=256)
"""Digests of recent output, so that a photo cleaned at an entry point is not redone in the graph.
"""


def size_of(data: bytes) -> tuple[int, int] | None:
    """Return an image's width and height, or None if its header is not recognised."""
    header = header_of(data)
    return (header.width, header.height) if header else None


def cleaned(data: bytes) -> bytes:
    """Return the photo as a plain JPEG. Raises `InputError` if it is too large or unreadable."""
    if len(data) > MOST_BYTES:
        raise InputError(Message("error.photo.too_large", most=MOST_BYTES // 2**20))
    header = header_of(data)
    if header is None:
        raise InputError(_NOT_A_PHOTO)
    _check_size(header)
    if hashlib.sha256(data).digest() in _recent_results:
        return data
    jpeg = _run_decoder(data, MOST_MEGAPIXELS[header.format] * 10**6)
    _recent_results.append(hashlib.sha256(jpeg).digest())
    return jpeg


def _check_size(header: Header) -> None:
    kind: str = header.format
    limit = MOST_MEGAPIXELS[header.format]
    if header.samples:
        kind, limit = (
            Message("error.photo.progressive_jpeg"),
            int(MOST_MEGASAMPLES / header.samples),
        )
    size = {"width": header.width, "height": header.height}
    if header.width * header.height > limit * 10**6:
        raise InputError(Message("error.photo.too_many_pixels", kind=kind, most=limit, **size))
    if max(header.width, header.height) > MOST_ON_A_SIDE:
        raise InputError(Message("error.photo.too_long", most=MOST_ON_A_SIDE, **size))


def _run_decoder(data: bytes, most_pixels: int) -> bytes:
    """Run the decoder in a subprocess with limits on its memory and time."""
    from regulars.shop.photos import decoder

    try:
        with _decoder_lock:
            process = run_script(decoder, most_pixels, seconds=MOST_SECONDS, stdin=data)
    except subprocess.TimeoutExpired:
        raise InputError(_TOO_COSTLY) from None
    if process.returncode == decoder.TOO_LARGE:
        raise InputError(_TOO_COSTLY)
    if process.returncode == decoder.BROKEN:
        raise InputError(_NOT_A_PHOTO)
    if process.returncode:
        cause = process.stderr[-300:].decode(errors="replace")
        log.error("The photo decoder ended with status %d: %s", process.returncode, cause)
        raise InputError(Message("error.photo.unreadable"))
    return process.stdout
