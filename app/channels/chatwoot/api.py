"""A client for the few calls that Chatwoot lets a bot make."""

from typing import Any

import httpx

from regulars.agent.settings import Settings
from regulars.app.channels.channel import ChannelError
from regulars.app.channels.http import HttpService, secret
from regulars.shop.contacts import Route

_NOT_STORED_YET = (403, 404)
"""What S3 and GCS answer for some seconds, as an event can go out before its upload ends."""


class Api:
    """Calls Chatwoot's REST API with the bot's token, and downloads attachments."""

    def __init__(self, settings: Settings) -> None:
        self.url = (settings.chatwoot_url or "").rstrip("/")
        self.token = secret(settings.chatwoot_token)
        self._service = HttpService("Chatwoot", settings.service_timeout)

    def get(self, path: str, token: str | None = None) -> httpx.Response:
        """Return the response to a GET, whatever its status. `token` replaces the bot's."""
        return self._request("GET", path, token or self.token, None)

    def post(self, path: str, body: dict[str, Any]) -> httpx.Response:
        """Return the response to a POST, whatever its status."""
        return self._request("POST", path, self.token, body)

    def accepted(self, response: httpx.Response) -> dict[str, Any]:
        """Return the response's JSON. Raise `ChannelError` if the request was refused."""
        if response.status_code != 200:
            raise ChannelError(self._service.answered(response))
        return json_in(response)

    def download(self, url: str) -> bytes:
        if not url.startswith((f"{self.url}/", "https://")):
            raise ChannelError("the attachment is neither on Chatwoot nor behind HTTPS")
        return self._service.download(url, not_ready=_NOT_STORED_YET)

    def _request(
        self, method: str, path: str, token: str, body: dict[str, Any] | None
    ) -> httpx.Response:
        headers = {"api_access_token": token, "api-access-token": token}  # nginx drops the first
        url = f"{self.url}/api/v1/{path}"
        return self._service.request(method, url, json=body, headers=headers)


def path_of(route: Route) -> str:
    """Return the API's path for a conversation."""
    return f"accounts/{route['account']}/conversations/{route['conversation']}"


def key_of(message_id: object) -> str:
    """Return the outbox's key for Chatwoot's id of a message. No key is a prefix of another."""
    return f"<{message_id}>"


def json_in(response: httpx.Response) -> dict[str, Any]:
    """Return the JSON object in a response, or an empty one if it has none."""
    try:
        return dict(response.json())
    except (ValueError, TypeError):
        return {}
