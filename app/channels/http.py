"""HTTP for channels. A failure says whether the request can have taken effect, and names no URL."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import httpx
from pydantic import SecretStr

from regulars.app.channels.channel import BusyChannelError, ChannelError, UnsureChannelError
from regulars.shop.photos.cleaning import MOST_BYTES

_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)
_NOT_TAKEN = (429, 502, 503)


def secret(value: SecretStr | None) -> str:
    return value.get_secret_value() if value else ""


class HttpService:
    def __init__(self, name: str, timeout: float) -> None:
        self._name = name
        self._client = httpx.Client(timeout=timeout)

    def request(self, method: str, url: str, **options: Any) -> httpx.Response:
        """The response, if it is a success or the caller's own mistake."""
        with self._failures():
            return self._checked(self._client.request(method, url, **options))

    def download(self, url: str, **options: Any) -> bytes:
        """A file, read no further than a photo may be long."""
        data = bytearray()
        try:
            with (
                self._failures(),
                self._client.stream("GET", url, follow_redirects=True, **options) as response,
            ):
                if not self._checked(response).is_success:
                    raise ChannelError(f"{self._name} answered {response.status_code}")
                for piece in response.iter_bytes():
                    data += piece
                    if len(data) > MOST_BYTES:
                        break
        except UnsureChannelError as error:  # reading again does no harm
            raise BusyChannelError(str(error)) from None
        return bytes(data)

    def _checked(self, response: httpx.Response) -> httpx.Response:
        if response.status_code in _NOT_TAKEN:
            raise BusyChannelError(f"{self._name} answered {response.status_code}")
        if response.is_server_error:
            raise UnsureChannelError(f"{self._name} answered {response.status_code}")
        return response

    @contextmanager
    def _failures(self) -> Iterator[None]:
        try:
            yield
        except _NEVER_SENT as error:
            raise BusyChannelError(
                f"{self._name} cannot be reached: {type(error).__name__}"
            ) from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise UnsureChannelError(
                f"{self._name} did not answer: {type(error).__name__}"
            ) from None
