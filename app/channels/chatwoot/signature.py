"""Checking that a webhook call comes from Chatwoot."""

import hmac
import time

from regulars.app.channels.channel import BadSignatureError, WebhookCall

SIGNATURE_LASTS_SECONDS = 300


def check_signature(call: WebhookCall, secret: str) -> None:
    """Raise `BadSignatureError` unless the call has a valid, recent signature or the secret.

    Chatwoot before 4.13 signs nothing, so there the secret goes in the webhook's URL.
    """
    key = secret.encode()
    if "secret" in call.query:
        if hmac.compare_digest(call.query["secret"].encode(errors="replace"), key):
            return
        raise BadSignatureError("The secret in the URL is wrong.")
    timestamp = call.headers.get("x-chatwoot-timestamp", "")
    signature = call.headers.get("x-chatwoot-signature", "").encode(errors="replace")
    expected = hmac.new(
        key, f"{timestamp}.".encode(errors="replace") + call.body, "sha256"
    ).hexdigest()
    if not hmac.compare_digest(signature, f"sha256={expected}".encode()):
        raise BadSignatureError("The signature is wrong or missing.")
    if not timestamp.isdecimal() or abs(time.time() - int(timestamp)) > SIGNATURE_LASTS_SECONDS:
        raise BadSignatureError("The signature is over five minutes old.")
