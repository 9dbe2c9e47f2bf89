import struct
import subprocess
import sys
import zlib
from io import BytesIO

import pytest
from PIL import Image, PngImagePlugin

from regulars.shop.photos import cleaning
from regulars.shop.photos.cleaning import cleaned, size_of
from regulars.storage.errors import InputError
from regulars.text.locales import message_of, shipped
from tests.support.photos import DATA, HEIC


def saved(image, kind, **options):
    image.save(out := BytesIO(), kind, **options)
    return out.getvalue()


def claiming(kind, width, height, mode="RGB", **options):
    """A tiny file whose header gives this size."""
    data = bytearray(saved(Image.new(mode, (16, 16)), kind, **options))
    if kind == "JPEG":
        frame = data.index(b"\xff\xc2" if options.get("progressive") else b"\xff\xc0")
        struct.pack_into(">HH", data, frame + 5, height, width)
    elif kind == "PNG":
        struct.pack_into(">II", data, 16, width, height)
        struct.pack_into(">I", data, 29, zlib.crc32(data[12:29]))
    elif kind == "GIF":
        struct.pack_into("<HH", data, 6, width, height)
    else:
        struct.pack_into("<I", data, 21, width - 1 | (height - 1) << 14)
    return bytes(data)


def opened(jpeg):
    return Image.open(BytesIO(jpeg))


@pytest.mark.parametrize(
    ("kind", "mode", "options"),
    [
        ("JPEG", "RGB", {"progressive": True, "comment": b"\xff\xc0" * 9}),
        ("PNG", "P", {}),
        ("GIF", "P", {}),
        ("WEBP", "RGB", {}),
        ("WEBP", "RGB", {"lossless": True}),
        ("WEBP", "RGBA", {}),
    ],
)
def test_the_size_is_read_from_any_header_and_a_cut_one_has_none(kind, mode, options):
    data = saved(Image.new(mode, (301, 47)), kind, **options)
    assert size_of(data) == (301, 47)
    assert {size_of(data[:end]) for end in range(len(data))} == {None, (301, 47)}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (claiming("WEBP", 7000, 7000, lossless=True), "WebP photo may have 25 megapixels"),
        (claiming("PNG", 9000, 9000), "PNG photo may have 60 megapixels"),
        (claiming("GIF", 9000, 9000), "GIF photo may have 60 megapixels"),
        (claiming("JPEG", 30000, 30000), "JPEG photo may have 250 megapixels"),
        (claiming("JPEG", 16000, 12000, progressive=True), "progressive JPEG photo may have 120"),
        (claiming("JPEG", 7000, 7000, "CMYK", progressive=True), "may have 45 megapixels"),
        (claiming("PNG", 1, 50_000_000), "65500 pixels on a side"),
    ],
    ids=["webp", "png", "gif", "jpeg", "progressive", "cmyk", "thin"],
)
def test_what_is_too_large_is_refused_from_its_header_in_both_languages(data, cause, monkeypatch):
    monkeypatch.setattr(cleaning, "run_script", None)
    with pytest.raises(InputError, match=cause) as refusal:
        cleaned(data)
    assert "photo" not in shipped("zh").show(message_of(refusal.value))


def test_a_frame_that_is_larger_than_the_header_says_is_refused():
    data = bytearray(saved(Image.new("P", (16, 16)), "GIF"))
    struct.pack_into("<HH", data, data.index(b",\0\0\0\0") + 5, 20000, 20000)
    with pytest.raises(InputError, match="too much memory"):
        cleaned(bytes(data))


@pytest.mark.parametrize("size", [(12000, 9000), (16320, 12240)])
def test_a_phone_s_largest_jpeg_is_taken_and_pillow_s_settings_are_left_alone(size):
    before = Image.MAX_IMAGE_PIXELS
    assert opened(cleaned(claiming("JPEG", *size))).size == (2048, 1536)
    assert before == Image.MAX_IMAGE_PIXELS


@pytest.mark.parametrize(
    ("image", "kind", "size", "grey"),
    [
        (Image.new("I;16", (4200, 600), 128 * 257), "PNG", (2048, 293), 128),
        (Image.new("LA", (60000, 2), (0, 0)), "PNG", (2048, 1), 255),
        (Image.new("CMYK", (40, 30), (0, 0, 0, 255)), "JPEG", (40, 30), 0),
    ],
    ids=["16 bits", "thin and clear", "cmyk"],
)
def test_an_unusual_image_keeps_its_look(image, kind, size, grey):
    made = opened(cleaned(saved(image, kind)))
    assert (made.size, made.convert("L").getextrema()) == (size, (grey, grey))


def test_long_or_damaged_tags_do_not_cost_the_photo():
    tags = PngImagePlugin.PngInfo()
    tags.add_text("history", "edit " * 500_000, zip=True)
    data = saved(Image.new("RGB", (40, 30)), "PNG", pnginfo=tags, exif=b"Exif\0\0nonsense")
    assert opened(cleaned(data)).size == (40, 30)


def test_a_heic_is_turned_upright_once_and_loses_every_tag():
    jpeg = cleaned(HEIC)
    image = opened(jpeg)
    assert (image.size, dict(image.getexif()), b"SecretPhone" in jpeg) == ((256, 384), {}, False)
    red, _, blue = image.getpixel((128, 20))
    assert red > 200 > blue


def test_a_heic_s_size_is_the_whole_image_s_and_not_a_tile_s():
    assert size_of(HEIC) == (384, 256)
    assert {size_of(HEIC[:end]) for end in range(len(HEIC))} <= {None, (128, 128), (384, 256)}
    huge = HEIC.replace(struct.pack(">II", 384, 256), struct.pack(">II", 9000, 9000))
    with pytest.raises(InputError, match="HEIC photo may have 50 megapixels"):
        cleaned(huge)


def test_a_heic_that_is_cut_off_is_refused():
    with pytest.raises(InputError, match="whole"):
        cleaned(HEIC[:-100])


@pytest.mark.slow
def test_an_iphone_s_largest_heic_fits_in_the_decoder_s_memory():
    assert opened(cleaned((DATA / "48-megapixels.heic").read_bytes())).size == (1536, 2048)


AT_ONCE = """
import resource, sys
from concurrent.futures import ThreadPoolExecutor
from regulars.shop.photos.cleaning import cleaned
data = sys.stdin.buffer.read()
before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
assert all(ThreadPoolExecutor(3).map(cleaned, [data] * 3))
grown = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
print((grown + resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss) // 1024)
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="memory is counted in other units")
@pytest.mark.parametrize(
    ("kind", "mode", "side", "options"),
    [
        ("WEBP", "RGBA", 5000, {"lossless": True, "method": 0}),
        ("PNG", "RGBA", 7745, {"compress_level": 1}),
        ("JPEG", "CMYK", 6700, {"progressive": True}),
    ],
)
def test_three_of_the_largest_photos_at_once_fit_in_memory(kind, mode, side, options):
    data = saved(Image.new(mode, (side, side)), kind, **options)
    done = subprocess.run([sys.executable, "-c", AT_ONCE], input=data, capture_output=True)
    assert int(done.stdout) < 700
