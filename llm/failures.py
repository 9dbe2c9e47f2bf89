"""Classify the errors that model providers raise."""

import re
from typing import Literal

from langchain_core.exceptions import (
    ContextOverflowError,
    ModelAuthenticationError,
    ModelInvalidRequestError,
    ModelNotFoundError,
    ModelPermissionDeniedError,
    ModelRefusalError,
)

Failure = Literal[
    "quota", "key", "forbidden", "unknown_model", "overflow", "refused", "invalid", "outage"
]
"""The kind of a provider's error.

"refused" is moderation. "invalid" is any other rejection of a request: most often of a parameter,
but it may be moderation in words that we do not know.
"""

_QUOTA = re.compile(
    r"insufficient.(?:quota|balance)|AllocationQuota|FreeTierOnly|Arrearage|credit balance"
    r"|billing.(?:hard.limit|not.active)|余额不足|欠费",
    re.IGNORECASE,
)
_FREE_QUOTA = re.compile(r"\bfree", re.IGNORECASE)
_BAD_KEY = re.compile(r"API.key (?:not valid|expired)|API_KEY_INVALID", re.IGNORECASE)
_MODERATED = re.compile(
    r"data_inspection|content.(?:filter|policy|exists risk)|moderation|\b1301\b", re.IGNORECASE
)
_UNKNOWN_MODEL = re.compile(
    r"model.{0,80}(?:not exist|not found|unknown|invalid(?!_))"
    r"|(?:invalid|unknown|supported api) model|模型不存在",
    re.IGNORECASE,
)
_TOO_LONG = re.compile(
    r"context.(?:length|size|window)|too long|too many tokens|input length|max.{0,20}length|超长",
    re.IGNORECASE,
)


def classify_error(error: Exception, *, quota_is_a_rate: bool = False) -> Failure:
    """Classify a provider's error by its type, HTTP status and message.

    Qwen's limit of tokens a minute has the code and the words of OpenAI's spent balance, so
    `quota_is_a_rate` must say which is meant. Only its other code, "Throttling", tells by itself.
    """
    status = _status(error)
    message = f"{error} {getattr(error, 'code', '')}"
    is_invalid = isinstance(error, ModelInvalidRequestError) or status in (400, 413, 422, 451)
    is_throttled = status == 429 and (quota_is_a_rate or "Throttling" in message)
    if is_throttled and not _FREE_QUOTA.search(message):
        return "outage"
    if status == 402 or _QUOTA.search(message):
        return "quota"
    if isinstance(error, ModelAuthenticationError) or status == 401 or _BAD_KEY.search(message):
        return "key"
    if isinstance(error, ModelRefusalError) or _MODERATED.search(message):
        return "refused"
    if isinstance(error, ModelPermissionDeniedError) or status == 403:
        return "forbidden"
    if isinstance(error, ContextOverflowError) or (is_invalid and _TOO_LONG.search(message)):
        return "overflow"
    if isinstance(error, ModelNotFoundError) or status == 404:
        return "unknown_model"
    if is_invalid:
        return "unknown_model" if _UNKNOWN_MODEL.search(message) else "invalid"
    return "outage"


def _status(error: BaseException | None) -> object:
    """Return the HTTP status, which some packages keep only on the error that they wrap."""
    if error is None:
        return None
    code = getattr(error, "code", None)
    status = getattr(error, "status_code", code if isinstance(code, int) else None)
    return status or _status(error.__cause__)
