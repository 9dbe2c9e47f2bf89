"""An HTTP client for channels.

Each error's class says whether the request may have taken effect. Its text never holds a URL.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

import httpx
from pydantic import SecretStr

from regulars.app.channels.channel import BusyChannelError, ChannelError, UnsureChannelError
from regulars.shop.photos.cleaning import MOST_BYTES
from regulars.text.locales import Message, message_of

_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)
_RETRYABLE_STATUSES = (429, 502, 503)


def secret(value: SecretStr | None) -> str:
    """Return a secret setting's value, or "" if it is unset."""
    return value.get_secret_value() if value else ""


class HttpService:
    """A client for one service, which is called `name` in errors."""

    def __init__(self, name: str, timeout: float) -> None:
        self._name = name
        self._client = httpx.Client(timeout=timeout)

    def request(self, method: str, url: str, **options: Any) -> httpx.Response:
        """Return the response. A network failure, a 429 or a 5xx raises a `ChannelError`."""
        with self._as_channel_errors():
            return self._checked(self._client.request(method, url, **options))

    def download(self, url: str, *, not_ready: Collection[int] = (), **options: Any) -> bytes:
        """Download a file, stopping once it is over the size limit for a photo.

        `not_ready` are the statuses that may only mean that the file is still being stored.
        """
        data = bytearray()
        try:
            with (
                self._as_channel_errors(),
                self._client.stream("GET", url, follow_redirects=True, **options) as response,
            ):
                if response.status_code in not_ready:
                    raise BusyChannelError(self.answered(response))
                if not self._checked(response).is_success:
                    raise ChannelError(self.answered(response))
                for piece in response.iter_bytes():
                    data += piece
                    if len(data) > MOST_BYTES:
                        break
        except UnsureChannelError as error:  # reading again does no harm
            raise BusyChannelError(message_of(error)) from None
        return bytes(data)

    def answered(self, response: httpx.Response) -> Message:
        """Return the text of an error that names the response's status."""
        return Message("error.outbox.status", service=self._name, status=response.status_code)

    def _checked(self, response: httpx.Response) -> httpx.Response:
        if response.status_code in _RETRYABLE_STATUSES:
            raise BusyChannelError(self.answered(response))
        if response.is_server_error:
            raise UnsureChannelError(self.answered(response))
        return response

    @contextmanager
    def _as_channel_errors(self) -> Iterator[None]:
        """Turn httpx's exceptions into channel errors."""
        try:
            yield
        except _NEVER_SENT as error:
            raise BusyChannelError(
                Message("error.outbox.unreachable", service=self._name, cause=type(error).__name__)
            ) from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise UnsureChannelError(
                Message("error.outbox.silent", service=self._name, cause=type(error).__name__)
            ) from None
