"""Reading an image's format and size from its header.

Pillow is not used, because just opening a file can cost it gigabytes: it allocates an animation's
canvas, and copies whatever the metadata points at.
"""

import struct
from collections.abc import Iterator
from dataclasses import dataclass

_MOST_SEGMENTS = 5000
_JPEG_FRAMES = {*range(0xC0, 0xD0)} - {0xC4, 0xC8, 0xCC}
"""The "start of frame" markers, whose segment gives a JPEG's size."""
_PROGRESSIVE_FRAMES = {0xC2, 0xC6, 0xCA, 0xCE}
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")


@dataclass(frozen=True)
class Header:
    """An image's format and size in pixels."""

    format: str
    width: int
    height: int
    samples: float | None = None
    """For a progressive JPEG, the number of colour samples per pixel."""


def header_of(data: bytes) -> Header | None:
    """Parse the header of a JPEG, PNG, GIF, WebP or HEIC. None for any other or truncated data."""
    try:
        if data.startswith(b"\xff\xd8\xff"):
            return _jpeg(data)
        if data.startswith(b"\x89PNG\r\n\x1a\n"):
            return Header("PNG", *struct.unpack_from(">II", data, 16))
        if data.startswith((b"GIF87a", b"GIF89a")):
            return Header("GIF", *struct.unpack_from("<HH", data, 6))
        if data.startswith(b"RIFF") and data.startswith(b"WEBP", 8):
            return _webp(data)
        if data.startswith(b"ftyp", 4) and data.startswith(_HEIC_BRANDS, 8):
            return _heic(data)
    except (struct.error, ValueError, ZeroDivisionError):
        pass
    return None


def _jpeg(data: bytes) -> Header | None:
    """Walk a JPEG's segments until the one that gives its size."""
    offset = 2
    for _ in range(_MOST_SEGMENTS):
        offset = data.index(b"\xff", offset)
        marker, length = struct.unpack_from(">BH", data, offset + 1)
        if marker in _JPEG_FRAMES:
            height, width, count = struct.unpack_from(">HHB", data, offset + 5)
            # Each component has 3 bytes. The second holds its two sampling factors, 4 bits each.
            factors = data[offset + 11 : offset + 11 + 3 * count : 3]
            blocks = [(factor >> 4) * (factor & 15) for factor in factors]
            samples = sum(blocks) / max(blocks) if marker in _PROGRESSIVE_FRAMES else None
            return Header("JPEG", width, height, samples)
        offset += 1 if marker in (0x00, 0xFF) else 2 + length
    return None


def _webp(data: bytes) -> Header:
    """Read a WebP's size from its extended (VP8X), lossless (VP8L) or lossy header."""
    if data.startswith(b"VP8X", 12):
        width, height = (int.from_bytes(n, "little") for n in struct.unpack_from("3s3s", data, 24))
        return Header("WebP", width + 1, height + 1)
    if data.startswith(b"VP8L", 12):
        (bits,) = struct.unpack_from("<I", data, 21)
        return Header("WebP", (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1)
    width, height = struct.unpack_from("<HH", data, 26)
    return Header("WebP", width & 0x3FFF, height & 0x3FFF)


def _heic(data: bytes) -> Header:
    """Read the size of a HEIC's largest image. The others are its tiles and previews."""
    (meta,) = _boxes(memoryview(data), b"meta")
    (properties,) = _boxes(meta[4:], b"iprp")  # the first 4 bytes are a version and flags
    (container,) = _boxes(properties, b"ipco")
    sizes = [struct.unpack_from(">II", box, 4) for box in _boxes(container, b"ispe")]
    return Header("HEIC", *max(sizes, key=lambda size: size[0] * size[1]))


def _boxes(data: memoryview, kind: bytes) -> Iterator[memoryview]:
    """Yield the content of each box of that kind. A box begins with its length and its kind."""
    for _ in range(_MOST_SEGMENTS):
        if len(data) < 8:
            return
        length, name = struct.unpack_from(">I4s", data)
        start = 8
        if length == 1:  # a longer length follows
            start, (length,) = 16, struct.unpack_from(">Q", data, 8)
        end = length or len(data)
        if name == kind:
            yield data[start:end]
        data = data[max(start, end) :]
