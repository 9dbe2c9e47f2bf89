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

Failure = Literal["quota", "key", "forbidden", "unknown_model", "overflow", "refused", "outage"]
"""The kind of a provider's error. Only "refused" may be caused by what a customer wrote."""

_QUOTA = re.compile(
    r"insufficient.(?:quota|balance)|AllocationQuota|FreeTierOnly|Arrearage|credit balance"
    r"|billing.(?:hard.limit|not.active)|余额不足|欠费",
    re.IGNORECASE,
)
_BAD_KEY = re.compile(r"API.key (?:not valid|expired)|API_KEY_INVALID", re.IGNORECASE)
_MODERATED = re.compile(
    r"data_inspection|content.(?:filter|policy|exists risk)|moderation|\b1301\b", re.IGNORECASE
)
_UNKNOWN_MODEL = re.compile(
    r"model.{0,80}(?:not exist|not found|unknown|invalid(?!_request))"
    r"|(?:invalid|unknown|supported api) model|模型不存在",
    re.IGNORECASE,
)
_TOO_LONG = re.compile(
    r"context.(?:length|size|window)|too long|too many tokens|input length|max.{0,20}length|超长",
    re.IGNORECASE,
)


def failure_of(error: Exception) -> Failure:
    """Classify a provider's error by its type, HTTP status and message."""
    status, words = _status(error), f"{error} {getattr(error, 'code', '')}"
    is_invalid = isinstance(error, ModelInvalidRequestError) or status in (400, 413, 422, 451)
    signs: dict[Failure, object] = {
        "quota": status == 402 or _QUOTA.search(words),
        "key": isinstance(error, ModelAuthenticationError)
        or status == 401
        or _BAD_KEY.search(words),
        "refused": isinstance(error, ModelRefusalError) or _MODERATED.search(words),
        "forbidden": isinstance(error, ModelPermissionDeniedError) or status == 403,
        "overflow": isinstance(error, ContextOverflowError)
        or (is_invalid and _TOO_LONG.search(words)),
        "unknown_model": isinstance(error, ModelNotFoundError)
        or status == 404
        or (is_invalid and _UNKNOWN_MODEL.search(words)),
    }
    otherwise: Failure = "refused" if is_invalid else "outage"
    return next((failure for failure, is_so in signs.items() if is_so), otherwise)


def _status(error: BaseException | None) -> object:
    """Return the HTTP status, which some packages keep only on the error that they wrap."""
    if error is None:
        return None
    code = getattr(error, "code", None)
    return getattr(error, "status_code", code if isinstance(code, int) else None) or _status(
        error.__cause__
    )
