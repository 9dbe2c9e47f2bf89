"""A client for WeChat's API, which reports failures with HTTP 200 and an `errcode`."""

import json
import threading
import time
from collections.abc import Sequence
from typing import Any

from regulars.agent.settings import Settings
from regulars.app.channels.channel import (
    BusyChannelError,
    ChannelError,
    ClosedChannelError,
    UnsureChannelError,
)
from regulars.app.channels.http import HttpService, secret
from regulars.text.locales import Message, message_of

TOKEN_MARGIN_SECONDS = 200
_STALE_TOKEN = (40014, 42001)
_ERRORS: dict[int, tuple[type[ChannelError], Message]] = {
    -1: (BusyChannelError, Message("error.outbox.wechat.busy")),
    40001: (
        ChannelError,
        Message("error.outbox.wechat.check_setting", setting="REGULARS_WECHAT_SECRET"),
    ),
    40013: (
        ChannelError,
        Message("error.outbox.wechat.check_setting", setting="REGULARS_WECHAT_CORP_ID"),
    ),
    45009: (BusyChannelError, Message("error.outbox.wechat.too_many_calls")),
    48002: (ChannelError, Message("error.outbox.wechat.not_allowed")),
    60020: (ChannelError, Message("error.outbox.wechat.untrusted_address")),
    95001: (ClosedChannelError, Message("error.outbox.too_many", count=5)),
    95002: (ClosedChannelError, Message("error.outbox.too_late", count=48)),
    95013: (ClosedChannelError, Message("error.outbox.wechat.ended")),
    95018: (ClosedChannelError, Message("error.outbox.wechat.with_staff")),
}
"""For each known `errcode`, the exception to raise and the explanation to give."""


class Api:
    """Calls the API with a cached access token. If that is refused, it is renewed once."""

    def __init__(self, settings: Settings) -> None:
        self._url = settings.wechat_url.rstrip("/")
        self._app = {
            "corpid": settings.wechat_corp_id,
            "corpsecret": secret(settings.wechat_secret),
        }
        self._service = HttpService("WeChat", settings.service_timeout)
        self._token, self._good_until = "", 0.0
        self._renewing = threading.Lock()

    def post(
        self, path: str, body: dict[str, Any], *, allowed_errors: Sequence[int] = ()
    ) -> dict[str, Any]:
        """Post `body`, and return the JSON response.

        Raise for any `errcode` but 0 and `allowed_errors`.
        """
        token = None
        for _ in range(2):
            token = self._access_token(token)
            answer = self._json("POST", path, params={"access_token": token}, json=body)
            if answer.get("errcode") not in _STALE_TOKEN:
                break
        return _checked(answer, allowed_errors)

    def media(self, media_id: str) -> bytes:
        """Download a file that a customer sent."""
        token = None
        for _ in range(2):
            token = self._access_token(token)
            query = {"access_token": token, "media_id": media_id}
            data = self._service.download(f"{self._url}/media/get", params=query)
            if not data.startswith(b"{"):
                return data
            if (answer := json.loads(data)).get("errcode") not in _STALE_TOKEN:
                break
        _checked(answer)
        raise ChannelError("WeChat gave no file")

    def _access_token(self, stale: str | None) -> str:
        """Return the cached token, renewing it first if it has expired or is the `stale` one."""
        with self._renewing:
            if self._token == stale or time.monotonic() > self._good_until:
                try:
                    answer = _checked(self._json("GET", "gettoken", params=self._app))
                except UnsureChannelError as error:  # nothing has been sent yet
                    raise BusyChannelError(message_of(error)) from None
                self._token = answer["access_token"]
                self._good_until = time.monotonic() + answer["expires_in"] - TOKEN_MARGIN_SECONDS
            return self._token

    def _json(self, method: str, path: str, **options: Any) -> dict[str, Any]:
        response = self._service.request(method, f"{self._url}/{path}", **options)
        try:
            return dict(response.json())
        except (ValueError, TypeError):
            raise ChannelError(
                Message("error.outbox.no_json", service="WeChat", status=response.status_code)
            ) from None


def _checked(answer: dict[str, Any], allowed_errors: Sequence[int] = ()) -> dict[str, Any]:
    code = answer.get("errcode", 0)
    if code in (0, *allowed_errors):
        return answer
    kind, cause = _ERRORS.get(code, (ChannelError, Message("error.outbox.wechat.unknown")))
    raise kind(Message("error.outbox.wechat.error", code=code, cause=cause))
