"""Decoding visitors' photos in turn, on a thread that no text message needs."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from weakref import WeakValueDictionary

from fastapi import UploadFile

from regulars.shop.photos.cleaning import cleaned

_decoding = ThreadPoolExecutor(1, "photos")
_places = WeakValueDictionary[str, asyncio.Lock]()


async def read_photos(visitor_name: str, files: Sequence[UploadFile]) -> list[bytes]:
    """The cleaned photos. A visitor has one place in the queue, however many they have sent."""
    if not files:
        return []
    loop = asyncio.get_running_loop()
    async with _places.setdefault(visitor_name, asyncio.Lock()):
        return [await loop.run_in_executor(_decoding, _read, file) for file in files]


def _read(file: UploadFile) -> bytes:
    return cleaned(file.file.read())
