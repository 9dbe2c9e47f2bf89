"""The Shopify shop's URL, and the access token for its API."""

import re
import threading
from datetime import datetime, timedelta

import httpx

from regulars.shop.integrations.shopify.errors import NotRunError
from regulars.shop.settings import ShopSettings
from regulars.storage.clock import Clock
from regulars.storage.errors import SettingsError

_NAME = re.compile(
    r"(?:https://admin\.shopify\.com/store/)?([a-z0-9][a-z0-9-]*)(?:\.myshopify\.com)?(?:/.*)?"
)
_URL = re.compile(
    r"(https://[a-z0-9.-]+|http://(?:127\.0\.0\.1|localhost|\[::1\]))(:\d{1,5})?(?:/.*)?"
)
_CLIENT = "REGULARS_SHOPIFY_CLIENT_ID and REGULARS_SHOPIFY_CLIENT_SECRET"
_RENEW_AFTER = 0.9  # the fraction of a token's lifetime after which it is renewed


def shop_url(shop: str) -> str:
    """Return the shop's base URL, given its name, its myshopify.com domain or a URL."""
    typed = shop.strip().lower()
    if name := _NAME.fullmatch(typed):
        return f"https://{name[1]}.myshopify.com"
    if url := _URL.fullmatch(typed):
        return url[1] + (url[2] or "")
    raise SettingsError(
        f"REGULARS_SHOPIFY_SHOP cannot be {shop!r}. Give the shop's name, name.myshopify.com"
        " or an https URL."
    )


class AccessTokens:
    """Supplies the access token: a fixed one, or one fetched with the app's client credentials."""

    def __init__(self, settings: ShopSettings, clock: Clock) -> None:
        secret, token = settings.shopify_client_secret, settings.shopify_token
        self._id = (settings.shopify_client_id or "").strip()
        self._secret = secret.get_secret_value().strip() if secret else ""
        self._token = token.get_secret_value().strip() if token and not self._id else ""
        self._clock = clock
        self._renew_at: datetime | None = None
        self._lock = threading.Lock()
        if bool(self._id) != bool(self._secret):
            missing = "SECRET" if self._id else "ID"
            raise SettingsError(f"REGULARS_SHOPIFY_CLIENT_{missing} is not set. Set {_CLIENT}.")
        if not (self._id or self._token):
            raise SettingsError(f"Shopify needs {_CLIENT}, or REGULARS_SHOPIFY_TOKEN.")
        if not re.fullmatch(r"[!-~]*", self._token):
            raise SettingsError("REGULARS_SHOPIFY_TOKEN has stray characters. Paste it again.")

    @property
    def renewable(self) -> bool:
        return bool(self._id)

    def token(self, http: httpx.Client, refused: str | None = None) -> str:
        """Return a valid token, renewing it if it is near expiry or is the one just `refused`.

        If several OS threads report the same refused token, only the first renews it.
        """
        with self._lock:
            is_due = self._renew_at is None or self._clock() >= self._renew_at
            if self.renewable and (is_due or self._token == refused):
                self._renew(http)
            return self._token

    def refusal(self) -> SettingsError:
        """Return the error to raise when Shopify rejects the credentials."""
        names = _CLIENT if self.renewable else "REGULARS_SHOPIFY_TOKEN"
        return SettingsError(
            f"Shopify refused {names}. Check the credentials, and that the app is installed."
        )

    def _renew(self, http: httpx.Client) -> None:
        form = {
            "grant_type": "client_credentials",
            "client_id": self._id,
            "client_secret": self._secret,
        }
        try:
            reply = http.post("/admin/oauth/access_token", data=form)
            if reply.is_client_error and "shop_not_permitted" in reply.text:
                raise SettingsError(
                    "Shopify gives a token only to an app of the organisation that owns the store"
                    " (shop_not_permitted). Create the app in that organisation's Dev Dashboard."
                )
            if reply.status_code in (400, 401, 403):
                raise self.refusal()
            check_shop_exists(reply)
            if not reply.is_success:
                raise NotRunError(f"Shopify gave no token (HTTP {reply.status_code}). Try again.")
            grant = reply.json()
            token, lifetime = str(grant["access_token"]), float(grant.get("expires_in") or 86_400)
        except (httpx.HTTPError, ValueError, KeyError, TypeError) as error:
            raise NotRunError(
                f"Shopify gave no token ({type(error).__name__}). Check the network and"
                " REGULARS_SHOPIFY_SHOP."
            ) from error
        self._token = token
        self._renew_at = self._clock() + timedelta(seconds=lifetime * _RENEW_AFTER)


def check_shop_exists(reply: httpx.Response) -> None:
    """Raise `SettingsError` if the response means that the shop is missing, moved or frozen."""
    if reply.status_code in (301, 302, 402, 404, 423):
        raise SettingsError(
            f"Shopify has no open shop at {reply.url.host} (HTTP {reply.status_code})."
            " Check REGULARS_SHOPIFY_SHOP."
        )
