"""Chatwoot, as an agent bot. The bot has a conversation while its status is `pending`."""

import hmac
import json
import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import httpx

from regulars.agent.settings import Settings
from regulars.app.channels.channel import (
    NOT_OUR_MESSAGE,
    Arrival,
    ArrivalKind,
    BadSignatureError,
    ChannelError,
    ChannelLimits,
    Outgoing,
    Received,
    WebhookCall,
)
from regulars.app.channels.email.headers import without_prefixes
from regulars.app.channels.http import HttpService, secret
from regulars.app.channels.language_hints import first_language
from regulars.app.channels.splitting import split
from regulars.shop.contacts import Route, Sender
from regulars.storage.errors import InputError

SIGNATURE_LASTS_SECONDS = 300
LONGEST_NOTE = 150_000
# WhatsApp takes 4,096 characters, and 1,024 above buttons. Instagram and SMS take about 1,000.
LONGEST_PART = 1000
_KIND_BY_STATUS: dict[str, ArrivalKind] = {"open": "taken", "resolved": "ended"}
# The gaps inside "{{", "{%" and "mention://". An invisible character is put there, so that Chatwoot
# neither runs the text as a Liquid template nor notifies staff.
_MARKUP = re.compile(r"(?<=\{)(?=[{%])|(?<=mention:)(?=//)")
_WORD_JOINER = "\u2060"


class Chatwoot:
    """The Chatwoot channel. It receives by webhook, and sends through the REST API."""

    name = "chatwoot"
    limits = ChannelLimits(has_own_staff=True, has_notes=True)

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._url = (settings.chatwoot_url or "").rstrip("/")
        self._service = HttpService("Chatwoot", settings.service_timeout)

    def receive(self, call: WebhookCall) -> Received:
        self._check_signature(call)
        try:
            return Received([*self._arrivals(json.loads(call.body))])
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise InputError(f"That is no Chatwoot event: {type(error).__name__}.") from None

    def pull(self, state: dict[str, Any], hint: str | None) -> Iterator[Sequence[Arrival]]:
        return iter(())

    def is_with_staff(self, route: Route) -> bool:
        return False  # each event has the status

    def photo(self, reference: str) -> bytes:
        if not reference.startswith((f"{self._url}/", "https://")):
            raise ChannelError("the attachment is neither on Chatwoot nor behind HTTPS")
        return self._service.download(reference)

    def parts(self, message: Outgoing) -> list[Outgoing]:
        escaped = replace(message, text=_MARKUP.sub(_WORD_JOINER, message.text))
        max_bytes = LONGEST_NOTE if message.kind == "note" else LONGEST_PART
        return split(escaped, max_bytes, max_bytes)

    def send(self, route: Route, message: Outgoing, key: str) -> str | None:
        if message.kind == "hand_off":
            response = self._post(route, "toggle_status", {"status": "open"})
        else:
            body: dict[str, Any] = {"content": message.text, "message_type": "outgoing"}
            body["private"] = message.kind == "note"
            if message.buttons:
                items = [
                    {"title": title, "value": value} for value, title in message.buttons.items()
                ]
                body |= {"content_type": "input_select", "content_attributes": {"items": items}}
            response = self._post(route, "messages", body)
        if response.status_code != 200:
            raise ChannelError(self._service.answered(response))
        try:
            return _key_of(response.json()["id"])
        except (ValueError, KeyError, TypeError):  # a change of status has no id
            return None

    def check(self) -> str:
        """Test the token by changing a conversation that cannot exist, since bots cannot read."""
        nowhere = {"account": self._settings.chatwoot_account, "conversation": 0}
        status = self._post(nowhere, "toggle_status", {"status": "pending"}).status_code
        if status != 404:
            raise ChannelError(
                f"Chatwoot answered {status}. Check REGULARS_CHATWOOT_TOKEN, which is the bot's"
                " access token, and REGULARS_CHATWOOT_ACCOUNT."
            )
        return f"{self._url} answers, and does not refuse the bot's token"

    def _post(self, route: Route, action: str, body: dict[str, Any]) -> httpx.Response:
        path = f"api/v1/accounts/{route['account']}/conversations/{route['conversation']}/{action}"
        token = secret(self._settings.chatwoot_token)
        headers = {"api_access_token": token, "api-access-token": token}  # nginx drops the first
        return self._service.request("POST", f"{self._url}/{path}", json=body, headers=headers)

    def _check_signature(self, call: WebhookCall) -> None:
        """Raise `BadSignatureError` unless the call has a valid, recent signature or the secret.

        Chatwoot before 4.13 signs nothing, so there the secret goes in the webhook's URL.
        """
        key = secret(self._settings.chatwoot_secret).encode()
        if "secret" in call.query:
            if hmac.compare_digest(call.query["secret"].encode(errors="replace"), key):
                return
            raise BadSignatureError("The secret in the URL is wrong.")
        timestamp = call.headers.get("x-chatwoot-timestamp", "")
        signature = call.headers.get("x-chatwoot-signature", "").encode(errors="replace")
        expected = hmac.new(
            key, f"{timestamp}.".encode(errors="replace") + call.body, "sha256"
        ).hexdigest()
        if not hmac.compare_digest(signature, f"sha256={expected}".encode()):
            raise BadSignatureError("The signature is wrong or missing.")
        if not timestamp.isdecimal() or abs(time.time() - int(timestamp)) > SIGNATURE_LASTS_SECONDS:
            raise BadSignatureError("The signature is over five minutes old.")

    def _arrivals(self, event: dict[str, Any]) -> Iterator[Arrival]:
        """Yield the arrival that a webhook event stands for, if it is one that concerns us."""
        name = event["event"]
        if name.startswith("conversation_") and (kind := _KIND_BY_STATUS.get(event["status"])):
            # Its time is not in every version's event, and a repeat does no harm.
            if name != "conversation_updated":
                yield self._base_arrival(event, f"{name} {time.time_ns()}", kind, {})
            return
        if not name.startswith("message_") or event.get("private"):
            return
        conversation, text = event["conversation"], event.get("content") or ""
        account = event["account"]["id"]
        arrival_id = f"{account} {event['id']}"
        is_with_bot = conversation["status"] == "pending"
        route = {"account": int(account), "conversation": int(conversation["id"])}
        details = event.get("content_attributes") or {}
        if name == "message_updated":
            chosen = details.get("submitted_values") or []
            if is_with_bot and chosen:
                value = str(chosen[0].get("value"))
                pressed = self._base_arrival(
                    conversation, f"{arrival_id} {value}", "message", route
                )
                yield replace(pressed, pressed=value)
        elif event["message_type"] == "incoming":
            files = event.get("attachments") or []
            photos = [file["data_url"] for file in files if file["file_type"] == "image"]
            arrival = self._base_arrival(
                conversation, arrival_id, "message" if is_with_bot else "aside", route
            )
            has_unreadable = len(files) > len(photos) or bool(details.get("is_unsupported"))
            subject = without_prefixes((details.get("email") or {}).get("subject") or "")
            arrival = replace(arrival, replies_to=_quoted_key(details))
            yield replace(
                arrival, text=str(text), photos=photos, has_more=has_unreadable, subject=subject
            )
        elif event["message_type"] in ("outgoing", "template"):
            kind = "delivered" if _is_by_a_program(event, details) else "from_staff"
            yield replace(self._base_arrival(conversation, arrival_id, kind, route), text=str(text))

    def _base_arrival(
        self, conversation: dict[str, Any], arrival_id: str, kind: ArrivalKind, route: Route
    ) -> Arrival:
        """Build an arrival with no content yet, and work out who its sender is.

        Only an HMAC-verified identifier proves a customer. An email address does not, since
        Chatwoot merges any visitor who types a known one into that contact.
        """
        meta = conversation.get("meta") or {}
        contact_inbox_id = conversation["contact_inbox"]["id"]
        contact = meta.get("sender") or {}
        is_proven = self._settings.chatwoot_trust_identity and meta.get("hmac_verified") is True
        sender = Sender(
            str(contact_inbox_id), (contact.get("identifier") or None) if is_proven else None
        )
        if conversation.get("channel") == "Channel::Email":  # anyone can forge a From address
            sender = Sender(
                f"{contact_inbox_id} {conversation['id']}", claims=contact.get("email") or "email"
            )
        known = conversation.get("additional_attributes") or {}
        hint = first_language(known.get("conversation_language"), known.get("browser_language"))
        return Arrival(arrival_id, str(conversation["id"]), sender, route, kind, language_hint=hint)


def _key_of(message_id: object) -> str:
    return f"<{message_id}>"


def _quoted_key(details: dict[str, Any]) -> str | None:
    """Return the key of the message that this one quotes, if it quotes any.

    A message that Chatwoot does not have has only an external id, and gives `NOT_OUR_MESSAGE`.
    """
    if details.get("in_reply_to"):
        return _key_of(details["in_reply_to"])
    return NOT_OUR_MESSAGE if details.get("in_reply_to_external_id") else None


def _is_by_a_program(event: dict[str, Any], details: dict[str, Any]) -> bool:
    """Whether an outgoing message came from a bot, template or automation, and not from staff.

    A missing sender does not decide it: automations have none, but nor has what staff type in an
    app such as WhatsApp.
    """
    if event["message_type"] == "template" or details.get("automation_rule_id"):
        return True
    sender = (event.get("sender") or {}).get("type")
    return sender not in ("user", None) and not details.get("external_echo")
