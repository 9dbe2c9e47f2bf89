"""Sending GraphQL documents to the Admin API, within its rate limit."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import httpx

from regulars.shop.integrations.shopify.access import Access, check_shop_exists
from regulars.shop.integrations.shopify.errors import (
    NotRunError,
    ShopifyError,
    ShopifyTimeoutError,
)
from regulars.storage.errors import SettingsError
from regulars.text.words import storable

Json = dict[str, Any]

VERSION = "2026-04"
DATA = Path(__file__).parent / "data"
_TRIES = 5


class Admin:
    def __init__(
        self, url: str, access: Access, timeout: float, sleep: Callable[[float], None]
    ) -> None:
        self.url = url
        self.timeout = timeout
        self.sleep = sleep
        self._access = access
        # Plain http is for loopback, and a proxy must not see its token.
        self._http = httpx.Client(base_url=url, timeout=timeout, trust_env=url.startswith("https"))

    def close(self) -> None:
        self._http.close()

    def query(self, name: str, **variables: Any) -> Json:
        try:
            return self.send(name, variables)
        except ShopifyError as error:
            if isinstance(error, NotRunError | TimeoutError):
                raise
        self.sleep(0.2)
        return self.send(name, variables)

    def nodes(self, name: str, path: str, **variables: Any) -> Iterator[Json]:
        """The nodes of the connection at a dotted `path`, fetched a page at a time."""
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
        """Send one document.

        Safe for a mutation: it is repeated only if Shopify turned it away without running it.
        """
        patience = self.timeout
        for _ in range(_TRIES):
            reply = self._authorised({"query": document(name), "variables": variables})
            body = _body(reply)
            if not _throttled(reply, body):
                return _data(reply, body)
            pause = _pause(reply, body)
            patience -= pause
            if patience < 0:
                break
            self.sleep(pause)
        raise NotRunError("Shopify is throttling this app's requests. Try again shortly.")

    def _authorised(self, request: Json) -> httpx.Response:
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
    """A value for a search, which stays one value whatever it holds."""
    escaped = storable(value).replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}"'


@cache
def document(name: str) -> str:
    """The document in the file of this name, with the fragments that it spreads."""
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


def _throttled(reply: httpx.Response, body: Json) -> bool:
    said = any(_code(e) == "THROTTLED" or e.get("message") == "Throttled" for e in _errors(body))
    return reply.status_code == 429 or (said and reply.is_success and not body.get("data"))


def _pause(reply: httpx.Response, body: Json) -> float:
    """Seconds until the bucket holds the points that the request needs."""
    try:
        cost = body["extensions"]["cost"]
        bucket = cost["throttleStatus"]
        short = cost["requestedQueryCost"] - bucket["currentlyAvailable"]
        return max(float(short / bucket["restoreRate"]), 0.05)
    except (KeyError, TypeError, ZeroDivisionError):
        after = reply.headers.get("Retry-After", "")
        return float(after) if after.replace(".", "", 1).isdecimal() else 1.0


def _data(reply: httpx.Response, body: Json) -> Json:
    check_shop_exists(reply)
    errors = _errors(body)
    if reply.is_success and not errors and isinstance(body.get("data"), dict):
        return dict(body["data"])
    said = " ".join(str(errors[0].get("message")).split())[:200] if errors else "no data"
    codes = set(map(_code, errors))
    # An error below the top field of a mutation comes after the change was made.
    deep = "data" in body and any(len(error.get("path") or ()) > 1 for error in errors)
    ran = deep or reply.is_server_error or "INTERNAL_SERVER_ERROR" in codes
    if reply.status_code == 403 or "ACCESS_DENIED" in codes:
        denied = f"Shopify denied access ({said}). Grant the app that scope and install it again."
        raise ShopifyError(denied) if ran else SettingsError(denied)
    # GraphQL leaves out `data` only when it rejects a document before running it.
    rejected = reply.is_client_error or (bool(errors) and "data" not in body)
    kind = NotRunError if rejected and not ran else ShopifyError
    raise kind(f"Shopify failed (HTTP {reply.status_code}: {said}).")
