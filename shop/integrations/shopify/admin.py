"""A client that sends GraphQL documents to Shopify's Admin API, within its rate limit."""

import logging
import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import httpx

from regulars.shop.integrations.shopify.access import AccessTokens, check_shop_exists
from regulars.shop.integrations.shopify.errors import (
    NotRunError,
    ShopifyError,
    ShopifyTimeoutError,
)
from regulars.storage.errors import SettingsError
from regulars.text.words import storable

Json = dict[str, Any]

log = logging.getLogger(__name__)

VERSION = "2026-10"
DATA = Path(__file__).parent / "data"
_TRIES = 5


class AdminClient:
    """Sends the GraphQL documents in `data/`, each named after its file."""

    def __init__(
        self, url: str, access: AccessTokens, timeout: float, sleep: Callable[[float], None]
    ) -> None:
        self.url = url
        self.timeout = timeout
        self.sleep = sleep
        self.served_version = VERSION
        """The version of Shopify's last reply. Once ours is retired, it is the oldest one left."""
        self._access = access
        # Plain HTTP is only for loopback. Ignore proxy settings then, so no proxy sees the token.
        self._http = httpx.Client(base_url=url, timeout=timeout, trust_env=url.startswith("https"))

    def close(self) -> None:
        self._http.close()

    def query(self, name: str, **variables: Any) -> Json:
        """Run a read-only document. Retry once, except after a timeout or a `NotRunError`."""
        try:
            return self.send(name, variables)
        except ShopifyError as error:
            if isinstance(error, NotRunError | TimeoutError):
                raise
        self.sleep(0.2)
        return self.send(name, variables)

    def nodes(self, name: str, path: str, **variables: Any) -> Iterator[Json]:
        """Yield the nodes of the GraphQL connection at the dotted `path`, a page at a time."""
        while True:
            page: Any = self.query(name, **variables)
            for key in path.split("."):
                page = page and page[key]
            if not page:
                return
            yield from page["nodes"]
            if not page["pageInfo"]["hasNextPage"]:
                return
            variables["after"] = page["pageInfo"]["endCursor"]

    def send(self, name: str, variables: Json) -> Json:
        """Send one document and return its `data`.

        This is safe for a mutation: it retries only if Shopify rejected the request without running
        it.
        """
        seconds_left = self.timeout
        for _ in range(_TRIES):
            reply = self._post_with_token({"query": document(name), "variables": variables})
            self._note_version(reply)
            body = _body(reply)
            if not _is_throttled(reply, body):
                return _data_or_raise(reply, body)
            pause = _seconds_to_wait(reply, body)
            seconds_left -= pause
            if seconds_left < 0:
                break
            self.sleep(pause)
        raise NotRunError("Shopify is throttling this app's requests. Try again shortly.")

    def _note_version(self, reply: httpx.Response) -> None:
        served = reply.headers.get("X-Shopify-API-Version", self.served_version)
        if served not in (VERSION, self.served_version):
            log.warning("Shopify answers as version %s, not %s. Upgrade Regulars.", served, VERSION)
        self.served_version = served

    def _post_with_token(self, request: Json) -> httpx.Response:
        """Post a request with the access token. After a 401, renew the token and retry once."""
        token = self._access.token(self._http)
        reply = self._post(request, token)
        if reply.status_code == 401 and self._access.renewable:
            reply = self._post(request, self._access.token(self._http, refused=token))
        if reply.status_code == 401:
            raise self._access.refusal()
        return reply

    def _post(self, request: Json, token: str) -> httpx.Response:
        try:
            return self._http.post(
                f"/admin/api/{VERSION}/graphql.json",
                json=request,
                headers={"X-Shopify-Access-Token": token},
            )
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout) as error:
            raise NotRunError(
                f"{self.url} cannot be reached. Check the network and REGULARS_SHOPIFY_SHOP."
            ) from error
        except httpx.TimeoutException as error:
            raise ShopifyTimeoutError(
                f"Shopify did not answer in {self.timeout:g} seconds (REGULARS_SERVICE_TIMEOUT)."
            ) from error
        except httpx.HTTPError as error:
            raise ShopifyError(f"Shopify's reply broke off ({type(error).__name__}).") from error


def quoted(value: str) -> str:
    """Quote and escape a value for Shopify's search syntax."""
    escaped = storable(value).replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}"'


@cache
def document(name: str) -> str:
    """Load the GraphQL document of this name, with the fragments that it uses."""
    text = (DATA / f"{name}.graphql").read_text(encoding="utf-8")
    for fragment in sorted(set(re.findall(r"\.\.\.(\w+)", text))):
        text += (DATA / "fragments" / f"{fragment}.graphql").read_text(encoding="utf-8")
    return text


def _body(reply: httpx.Response) -> Json:
    try:
        body = reply.json()
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}


def _errors(body: Json) -> list[Json]:
    errors = body.get("errors") or []
    listed = errors if isinstance(errors, list) else [errors]
    return [error if isinstance(error, dict) else {"message": str(error)} for error in listed]


def _code(error: Json) -> str:
    return str((error.get("extensions") or {}).get("code", ""))


def _is_throttled(reply: httpx.Response, body: Json) -> bool:
    has_throttle_error = any(
        _code(e) == "THROTTLED" or e.get("message") == "Throttled" for e in _errors(body)
    )
    return reply.status_code == 429 or (
        has_throttle_error and reply.is_success and not body.get("data")
    )


def _seconds_to_wait(reply: httpx.Response, body: Json) -> float:
    """Return the seconds until Shopify's rate-limit bucket has the points for this request."""
    try:
        cost = body["extensions"]["cost"]
        bucket = cost["throttleStatus"]
        points_short = cost["requestedQueryCost"] - bucket["currentlyAvailable"]
        return max(float(points_short / bucket["restoreRate"]), 0.05)
    except (KeyError, TypeError, ZeroDivisionError):
        after = reply.headers.get("Retry-After", "")
        return float(after) if after.replace(".", "", 1).isdecimal() else 1.0


def _data_or_raise(reply: httpx.Response, body: Json) -> Json:
    """Return the response's `data`, or raise an error that shows whether the request ran."""
    check_shop_exists(reply)
    errors = _errors(body)
    if reply.is_success and not errors and isinstance(body.get("data"), dict):
        return dict(body["data"])
    message = " ".join(str(errors[0].get("message")).split())[:200] if errors else "no data"
    codes = set(map(_code, errors))
    # An error below the top field of a mutation comes after the change was made.
    has_nested_error = "data" in body and any(len(error.get("path") or ()) > 1 for error in errors)
    may_have_run = has_nested_error or reply.is_server_error or "INTERNAL_SERVER_ERROR" in codes
    if reply.status_code == 403 or "ACCESS_DENIED" in codes:
        denied = (
            f"Shopify denied access ({message}). Grant the app that scope and install it again."
        )
        raise ShopifyError(denied) if may_have_run else SettingsError(denied)
    # GraphQL leaves out `data` only when it rejects a document before running it.
    rejected = reply.is_client_error or (bool(errors) and "data" not in body)
    error_type = NotRunError if rejected and not may_have_run else ShopifyError
    raise error_type(f"Shopify failed (HTTP {reply.status_code}: {message}).")
