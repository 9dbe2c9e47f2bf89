"""Decoding uploaded photos one at a time, on a worker thread that text messages never wait for."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from weakref import WeakValueDictionary

from fastapi import UploadFile

from regulars.shop.photos.cleaning import cleaned

_decoder = ThreadPoolExecutor(1, "photos")
_places = WeakValueDictionary[str, asyncio.Lock]()
"""A lock for each visitor who has photos to decode."""


async def read_photos(visitor_name: str, files: Sequence[UploadFile]) -> list[bytes]:
    """Decode and clean the photos. Each visitor has at most one in the queue at a time."""
    if not files:
        return []
    loop = asyncio.get_running_loop()
    async with _places.setdefault(visitor_name, asyncio.Lock()):
        return [await loop.run_in_executor(_decoder, _read, file) for file in files]


def _read(file: UploadFile) -> bytes:
    return cleaned(file.file.read())
