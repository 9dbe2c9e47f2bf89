"""The Chatwoot channel. It receives by webhook, and sends through the REST API."""

import base64
import json
import re
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from datetime import timedelta
from typing import Any

from regulars.agent.settings import Settings
from regulars.app.channels.channel import (
    Arrival,
    Channel,
    ChannelLimits,
    Outgoing,
    Received,
    WebhookCall,
)
from regulars.app.channels.chatwoot.api import Api, key_of, path_of
from regulars.app.channels.chatwoot.check import check
from regulars.app.channels.chatwoot.events import arrivals_in
from regulars.app.channels.chatwoot.inboxes import ANY_INBOX, EMAIL, INBOXES, LONGEST_MESSAGE
from regulars.app.channels.chatwoot.mail import with_files
from regulars.app.channels.chatwoot.signature import check_signature
from regulars.app.channels.email.content import MAIL_LIMITS
from regulars.app.channels.http import secret
from regulars.app.channels.splitting import in_characters, split
from regulars.shop.contacts import Route
from regulars.storage.errors import InputError

# The gaps inside "{{", "{%" and "mention://". An invisible character is put there, so that Chatwoot
# neither runs the text as a Liquid template nor notifies staff.
_MARKUP = re.compile(r"(?<=\{)(?=[{%])|(?<=mention:)(?=//)")
_WORD_JOINER = "\u2060"
_INCOMING = 0
"""The `message_type` of a customer's message, in the API's responses."""


class Chatwoot(Channel):
    """The Chatwoot channel. `for_route` gives it the limits of a conversation's inbox."""

    name = "chatwoot"

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._api = Api(settings)
        self._inbox_kind: str = ""
        self.limits = _limits(settings, self._inbox_kind)

    def for_route(self, route: Route) -> "Chatwoot":
        in_inbox = copy(self)
        in_inbox._inbox_kind = route.get("inbox") or ""
        in_inbox.limits = _limits(self._settings, in_inbox._inbox_kind)
        return in_inbox

    def receive(self, call: WebhookCall) -> Received:
        check_signature(call, secret(self._settings.chatwoot_secret))
        try:
            return Received([*arrivals_in(json.loads(call.body), self._settings)])
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise InputError(f"That is no Chatwoot event: {type(error).__name__}.") from None

    def pull(self, state: dict[str, Any], hint: str | None) -> Iterator[Sequence[Arrival]]:
        return iter(())

    def is_with_staff(self, route: Route) -> bool:
        return False  # each event has the status

    def photo(self, reference: str) -> bytes:
        """Fetch a chat's photo by its URL. A mail's is already here, in base64."""
        return self._api.download(reference) if ":" in reference else base64.b64decode(reference)

    def with_attachments(self, arrival: Arrival) -> Arrival:
        return with_files(arrival, self._api)

    def parts(self, message: Outgoing) -> list[Outgoing]:
        escaped = replace(message, text=_MARKUP.sub(_WORD_JOINER, message.text))
        if message.kind == "note":
            return split(escaped, LONGEST_MESSAGE, LONGEST_MESSAGE, in_characters)
        inbox = INBOXES.get(self._inbox_kind, ANY_INBOX)
        return split(escaped, inbox.longest, inbox.longest_with_buttons, inbox.measure)

    def send(self, route: Route, message: Outgoing, key: str) -> str | None:
        if message.kind == "hand_off":
            self._post(route, "toggle_status", {"status": "open"})
        elif message.kind != "resolve":
            sent = self._post(route, "messages", _body(message))
            return key_of(sent["id"]) if "id" in sent else None
        elif self._is_finished(route):
            self._post(route, "toggle_status", {"status": "resolved"})
        return None

    def check(self) -> str:
        return check(self._api, self._settings.chatwoot_account)

    def _post(self, route: Route, action: str, body: dict[str, Any]) -> dict[str, Any]:
        return self._api.accepted(self._api.post(f"{path_of(route)}/{action}", body))

    def _is_finished(self, route: Route) -> bool:
        """Whether the conversation is still the bot's, and its last word is not the customer's.

        Chatwoot is asked, since an event may have been missed. Older versions do not tell a bot.
        """
        response = self._api.get(path_of(route))
        if response.status_code in (401, 404):
            return False
        conversation = self._api.accepted(response)
        last = conversation.get("last_non_activity_message") or {}
        is_answered = last.get("message_type", _INCOMING) != _INCOMING
        return bool(is_answered and conversation.get("status") == "pending")


def _limits(settings: Settings, inbox_kind: str) -> ChannelLimits:
    return replace(
        MAIL_LIMITS if inbox_kind == EMAIL else ChannelLimits(),
        reply_window=INBOXES.get(inbox_kind, ANY_INBOX).reply_window,
        has_own_staff=True,
        has_notes=True,
        resolves_after=timedelta(hours=settings.chatwoot_resolve_hours) or None,
    )


def _body(message: Outgoing) -> dict[str, Any]:
    body = {"content": message.text, "message_type": "outgoing", "private": message.kind == "note"}
    if not message.buttons:
        return body
    items = [{"title": title, "value": value} for value, title in message.buttons.items()]
    return body | {"content_type": "input_select", "content_attributes": {"items": items}}
