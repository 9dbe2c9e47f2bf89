"""A customer's file as a plain JPEG: upright, of modest size, and with no location or other tag."""

from io import BytesIO

from regulars.storage.errors import InputError

MOST_BYTES = 10 * 2**20
MOST_PIXELS = 60_000_000
MOST_IN_A_MESSAGE = 4
LONGEST_SIDE = 2048
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


def size_of(data: bytes) -> tuple[int, int] | None:
    """Its width and height, if it is an image that can be read."""
    from PIL import Image

    try:
        with Image.open(BytesIO(data), formats=FORMATS) as image:
            return image.size
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None


def cleaned(data: bytes) -> bytes:
    from PIL import Image, ImageOps

    if len(data) > MOST_BYTES:
        raise InputError(f"A photo may have {MOST_BYTES // 2**20} MB, and this has more.")
    try:
        with Image.open(BytesIO(data), formats=FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise InputError(f"A photo may have {MOST_PIXELS // 10**6} megapixels.") from None
    except (OSError, ValueError, SyntaxError):
        raise InputError("A photo must be a whole JPEG, PNG, WebP or GIF file.") from None
    # Only the pixels are copied, so no tag can come along.
    plain, out = Image.new("RGB", upright.size, "white"), BytesIO()
    plain.paste(upright, mask=upright)
    plain.save(out, "JPEG", quality=85)
    return out.getvalue()
