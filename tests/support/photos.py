"""Photos as a phone saves them."""

from io import BytesIO
from pathlib import Path

from PIL import Image

DATA = Path(__file__).parent / "data"
HEIC = (DATA / "turned.heic").read_bytes()
"""In tiles and on its side, as an iPhone's is, with a location. Upright, its top half is red."""


def photo(size=(300, 200), kind="JPEG"):
    """It is stored on its side, and says where it was taken."""
    exif, out = Image.Exif(), BytesIO()
    exif[0x0112], exif[0x010F] = 6, "SecretPhone"
    exif.get_ifd(0x8825).update({1: "N", 2: (51.0, 30.0, 0.0)})
    Image.effect_noise(size, 60).convert("RGB").save(out, kind, exif=exif, comment="SecretPhone")
    return out.getvalue()
