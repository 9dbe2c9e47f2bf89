"""Signing in to Microsoft 365 as an app, by OAuth's client-credentials grant."""

import threading
import time
from typing import Any

from regulars.agent.settings import Settings
from regulars.app.channels.channel import BusyChannelError, ChannelError, UnsureChannelError
from regulars.app.channels.http import HttpService, secret
from regulars.text.locales import Message, message_of

SCOPE = "https://outlook.office365.com/.default"
RENEWED_EARLY_SECONDS = 300


class AccessTokens:
    """Fetches an access token, and keeps it until shortly before it expires."""

    def __init__(self, settings: Settings) -> None:
        self._url = settings.email_token_url or ""
        self._form = {
            "grant_type": "client_credentials",
            "client_id": settings.email_client_id,
            "client_secret": secret(settings.email_client_secret),
            "scope": SCOPE,
        }
        self._http = HttpService("Microsoft", settings.service_timeout)
        self._lock = threading.Lock()
        self._token, self._good_until = "", 0.0

    def xoauth2(self, user: str) -> str:
        """Return what IMAP and SMTP take in place of the mailbox's password."""
        with self._lock:
            if time.time() >= self._good_until:
                grant = self._fetch()
                lifetime = float(grant.get("expires_in", 0)) - RENEWED_EARLY_SECONDS
                self._token, self._good_until = grant["access_token"], time.time() + lifetime
            return f"user={user}\x01auth=Bearer {self._token}\x01\x01"

    def forget(self) -> None:
        """Have the next login fetch a new token."""
        self._good_until = 0.0

    def _fetch(self) -> dict[str, Any]:
        try:
            response = self._http.request("POST", self._url, data=self._form)
        except UnsureChannelError as error:  # no mail has been sent yet
            raise BusyChannelError(message_of(error)) from None
        try:
            answer = dict(response.json())
        except (ValueError, TypeError):
            answer = {}
        if "access_token" in answer:
            return answer
        description = str(answer.get("error_description", "")).partition("Trace ID")[0].strip()
        cause = description[:300] or self._http.answered(response)
        raise ChannelError(Message("error.outbox.mail.no_token", cause=cause))
