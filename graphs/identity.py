"""Signed tokens, by which a shop identifies its customer: `id.expiry.signature`.

The id is URL-encoded, the expiry is in Unix seconds, and the signature is the hex HMAC-SHA256 of
what comes before it. A Shopify theme can make one in Liquid.
"""

import hmac
import re
from datetime import datetime
from urllib.parse import quote_plus, unquote, unquote_plus

from regulars.storage.errors import InputError
from regulars.storage.ids import validate_id

ANYBODY = "regulars:anybody"
"""The identity of every caller of a LangGraph server while no secret is set."""

_TOKEN = re.compile(r"(([!-~]+)\.(\d{1,12}))\.([0-9a-fA-F]{64})")
"""Groups: 1 the signed part, 2 the customer's id, 3 the expiry, 4 the signature."""


class BadTokenError(InputError):
    """The shop did not sign this token, or it has expired."""


def sign(secret: str, customer_id: str, until: datetime) -> str:
    """Return a token for the customer that expires at `until`."""
    claim = f"{quote_plus(validate_id(customer_id, 'customer_id'))}.{int(until.timestamp())}"
    return f"{claim}.{_signature(secret, claim)}"


def verify_token(token: str, secret: str, now: datetime) -> str:
    """Verify the token and return its customer's id, or raise `BadTokenError`.

    A token from a link may have been URL-encoded once more. Only its signature can tell.
    """
    match = _signed(token, secret) or _signed(unquote(token), secret)
    if not match:
        raise BadTokenError("The token is not one that this shop has signed.")
    if int(match[3]) <= now.timestamp():
        raise BadTokenError("The token has expired. Sign in again.")
    if (customer_id := unquote_plus(match[2])) == ANYBODY:
        raise BadTokenError(f"{ANYBODY} is no customer's id.")
    return customer_id


def _signed(token: str, secret: str) -> re.Match[str] | None:
    """Return the token's parts, or None unless its signature is right."""
    match = _TOKEN.fullmatch(token)
    is_signed = match and hmac.compare_digest(match[4].lower(), _signature(secret, match[1]))
    return match if is_signed else None


def _signature(secret: str, claim: str) -> str:
    return hmac.new(secret.encode(), claim.encode(), "sha256").hexdigest()
