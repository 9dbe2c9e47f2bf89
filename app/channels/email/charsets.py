"""Decoding a mail's text as mail programs do."""

from contextlib import suppress

import webencodings

from regulars.text.decoding import Decoder, DecodingError

_DETECTOR = Decoder(tell=lambda notice: None)  # the notice would quote the customer
_UNLABELLED = ("utf_8", "gb18030", "cp932", "cp1252")
"""The encodings that are considered for text with no label."""
_JIS_ESCAPE = b"\x1b$B"


def decode(data: bytes, label: str | None) -> str:
    """Decode text by its charset's label, or by detection if it has no known one.

    A label means what it does in a browser, so "iso-8859-1" is Windows-1252. "us-ascii" is only a
    default, and counts as none. What cannot be decoded becomes U+FFFD.
    """
    if label in (None, "us-ascii", "ascii"):
        label = "iso-2022-jp" if _JIS_ESCAPE in data else ""
    known = webencodings.lookup(label)
    is_barred = known and known.name == "replacement"  # in browsers, as ISO-2022-KR is
    codec = known.codec_info.name if known and not is_barred else label
    with suppress(LookupError, ValueError):
        if codec:
            return data.decode("gb18030" if codec == "gbk" else codec, "replace")
    try:
        return _DETECTOR.text("", data, among=_UNLABELLED)
    except DecodingError:
        return data.decode("utf-8", "replace")
