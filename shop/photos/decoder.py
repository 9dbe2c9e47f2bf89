"""A program that reads an image from standard input and writes a small, plain JPEG.

It runs in a process of its own, so it may limit its memory and change Pillow's settings. It
imports nothing of Regulars, so that it starts quickly.
"""

import math
import struct
import sys
from contextlib import suppress
from io import BytesIO

from PIL import ExifTags, Image, ImageOps, PngImagePlugin

LONGEST_SIDE = 2048
MOST_MEMORY = 640 * 2**20
STRIP_PIXELS = 2**20
ORIENTATION = ExifTags.Base.Orientation
BROKEN, TOO_LARGE = 3, 4
"""Exit statuses."""


def small_jpeg(data: bytes) -> bytes:
    """Re-encode an image as an upright JPEG with no metadata, at most `LONGEST_SIDE` across."""
    with _opened(data) as image:
        scale = min(1, LONGEST_SIDE / max(image.size))
        size = (max(1, round(image.width * scale)), max(1, round(image.height * scale)))
        image.draft(None, size)  # a JPEG is then decoded at a half, a quarter or an eighth
        small = _on_white(image, size)
        with suppress(SyntaxError, ValueError, TypeError, struct.error):  # the tags are damaged
            small.getexif()[ORIENTATION] = image.getexif().get(ORIENTATION, 1)
    ImageOps.exif_transpose(small, in_place=True)
    small.save(out := BytesIO(), "JPEG", quality=85)
    return out.getvalue()


def _opened(data: bytes) -> Image.Image:
    if not data.startswith(b"ftyp", 4):
        return Image.open(BytesIO(data), formats=("JPEG", "PNG", "WEBP", "GIF"))
    import pi_heif

    # Each thread would take its own share of the limit on memory.
    pi_heif.register_heif_opener(
        decode_threads=0, thumbnails=False, depth_images=False, aux_images=False
    )
    return Image.open(BytesIO(data), formats=("HEIF",))


def _on_white(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """Return just the pixels, on a white background and resized to `size`.

    It works in strips, to avoid a second full-size copy in memory.
    """
    factor = max(1, max(image.size) // max(size))
    reduced = Image.new("RGB", (math.ceil(image.width / factor), math.ceil(image.height / factor)))
    rows = factor * math.ceil(STRIP_PIXELS / image.width / factor)
    for top in range(0, image.height, rows):
        strip = image.crop((0, top, image.width, min(top + rows, image.height)))
        if strip.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
            strip = strip.point(lambda value: value / 257)
        strip = strip.convert("RGBA")
        white = Image.new("RGB", strip.size, "white")
        white.paste(strip, mask=strip)
        reduced.paste(white.reduce(factor), (0, top // factor))
    return reduced.resize(size)


def main(most_pixels: int) -> int:
    """Convert standard input to standard output, and return the exit status."""
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    Image.MAX_IMAGE_PIXELS = math.ceil(most_pixels / 2)  # Pillow refuses at twice this
    PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY
    try:
        sys.stdout.buffer.write(small_jpeg(sys.stdin.buffer.read()))
    except (MemoryError, Image.DecompressionBombError):
        return TOO_LARGE
    except RuntimeError as error:  # libheif's
        return TOO_LARGE if "memory" in str(error).lower() else BROKEN
    except (OSError, ValueError, SyntaxError, EOFError):
        return BROKEN
    return 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))
