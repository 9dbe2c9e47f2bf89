"""Converting photos to and from the content blocks of a chat message."""

import base64
import binascii
from typing import Any

PHOTO_MARK = "📷"
"""The placeholder for a photo in a message's text. An emoji needs no translation."""


def as_block(data: bytes) -> dict[str, Any]:
    url = f"data:image/jpeg;base64,{base64.b64encode(data).decode()}"
    return {"type": "image_url", "image_url": {"url": url}}


def bytes_in(block: object) -> bytes | None:
    """Return the image embedded in a block of any provider's format. A URL is never fetched."""
    if not isinstance(block, dict) or block.get("type") not in ("image", "image_url"):
        return None
    inner = block.get("image_url") or block.get("source") or block
    fields = inner if isinstance(inner, dict) else {"url": inner}
    url = str(fields.get("url", ""))
    encoded = fields.get("base64") or fields.get("data")
    if url.startswith("data:"):
        encoded = url.partition(",")[2]
    try:
        return base64.b64decode(encoded) if isinstance(encoded, str) else None
    except (binascii.Error, ValueError):
        return None
