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
_STALE_TOKEN = (40001, 40014, 42001)
"""The codes for a token to renew. Only from `gettoken` does 40001 mean a wrong secret."""
_ACCOUNTS_IN_A_PAGE = 100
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
    45033: (BusyChannelError, Message("error.outbox.wechat.too_many_calls")),
    48002: (ChannelError, Message("error.outbox.wechat.not_allowed")),
    48007: (ChannelError, Message("error.outbox.wechat.not_managed")),
    60020: (ChannelError, Message("error.outbox.wechat.untrusted_address")),
    95001: (ClosedChannelError, Message("error.outbox.too_many", count=5)),
    95002: (ClosedChannelError, Message("error.outbox.too_late", count=48)),
    95003: (ChannelError, Message("error.outbox.wechat.quota")),
    95004: (ChannelError, Message("error.outbox.wechat.no_account")),
    95011: (ChannelError, Message("error.outbox.wechat.other_edition")),
    95012: (ChannelError, Message("error.outbox.wechat.other_edition")),
    95013: (ClosedChannelError, Message("error.outbox.wechat.ended")),
    95017: (ChannelError, Message("error.outbox.wechat.api_off")),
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
        return _checked(self._call("POST", path, {}, body), allowed_errors)

    def managed_accounts(self) -> dict[str, str]:
        """Return the name of each customer service account that the app manages, by its id."""
        accounts = list[dict[str, Any]]()
        while True:
            paging = {"offset": len(accounts), "limit": _ACCOUNTS_IN_A_PAGE}
            page = self.post("kf/account/list", paging).get("account_list") or []
            accounts += page
            if len(page) < _ACCOUNTS_IN_A_PAGE:
                break
        managed = [account for account in accounts if account.get("manage_privilege", True)]
        return {account["open_kfid"]: account.get("name", "") for account in managed}

    def has_staff(self, account: str) -> bool:
        """Whether anybody is listed to serve the account's customers, on duty or not."""
        answer = self._call("GET", "kf/servicer/list", {"open_kfid": account}, None)
        return bool(_checked(answer).get("servicer_list"))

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

    def _call(
        self, method: str, path: str, query: dict[str, str], body: dict[str, Any] | None
    ) -> dict[str, Any]:
        token = None
        for _ in range(2):
            token = self._access_token(token)
            answer = self._json(method, path, params=query | {"access_token": token}, json=body)
            if answer.get("errcode") not in _STALE_TOKEN:
                break
        return answer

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
