"""Reading Chatwoot's webhook events."""

import mimetypes
import time
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from regulars.agent.settings import Settings
from regulars.app.channels.channel import (
    BUTTON_VALUE,
    NOT_OUR_MESSAGE,
    Arrival,
    ArrivalKind,
    PassedOver,
)
from regulars.app.channels.chatwoot.api import key_of
from regulars.app.channels.chatwoot.inboxes import EMAIL
from regulars.app.channels.chatwoot.mail import read_mail
from regulars.app.channels.language_hints import first_language
from regulars.shop.contacts import Route, Sender

Json = dict[str, Any]

_KIND_BY_STATUS: dict[str, ArrivalKind] = {"open": "taken", "resolved": "ended"}


def arrivals_in(event: Json, settings: Settings) -> Iterator[Arrival | PassedOver]:
    """Yield what a webhook event stands for, if it is one that concerns us."""
    name = event["event"]
    if name.startswith("conversation_") and (kind := _KIND_BY_STATUS.get(event["status"])):
        # Its time is not in every version's event, and a repeat does no harm.
        if name != "conversation_updated":
            yield replace(_blank(event, f"{name} {time.time_ns()}", {}, settings), kind=kind)
        return
    if not name.startswith("message_") or event.get("private"):
        return
    conversation, account = event["conversation"], int(event["account"]["id"])
    details = event.get("content_attributes") or {}
    route: Route = {"account": account, "conversation": int(conversation["id"])}
    # A widget's visitor may also answer by mail, and is then answered by mail.
    is_a_mail = event["message_type"] == "incoming" and details.get("email")
    route["inbox"] = EMAIL if is_a_mail else conversation.get("channel")
    blank = _blank(conversation, f"{account} {event['id']}", route, settings)
    if name == "message_updated":
        yield from _update(blank, event, details)
    elif event["message_type"] == "incoming":
        arrival = blank if _is_with_the_bot(event) else replace(blank, kind="aside")
        if route["inbox"] == EMAIL:
            yield from read_mail(arrival, event, settings)
        else:
            yield _chat_message(arrival, event, details)
    elif event["message_type"] in ("outgoing", "template"):
        yield from _to_the_customer(blank, event, details)


def _blank(conversation: Json, arrival_id: str, route: Route, settings: Settings) -> Arrival:
    """Build an arrival with no content yet, and work out who its sender is.

    Only an HMAC-verified identifier proves a customer. An email address does not, since Chatwoot
    merges any visitor who types a known one into that contact.
    """
    meta = conversation.get("meta") or {}
    contact_inbox_id = conversation["contact_inbox"]["id"]
    contact = meta.get("sender") or {}
    is_proven = settings.chatwoot_trust_identity and meta.get("hmac_verified") is True
    sender = Sender(
        str(contact_inbox_id), (contact.get("identifier") or None) if is_proven else None
    )
    if conversation.get("channel") == EMAIL:  # anyone can forge a From address
        sender = Sender(
            f"{contact_inbox_id} {conversation['id']}", claims=contact.get("email") or "email"
        )
    known = conversation.get("additional_attributes") or {}
    hint = first_language(known.get("conversation_language"), known.get("browser_language"))
    return Arrival(arrival_id, str(conversation["id"]), sender, route, language_hint=hint)


def _update(blank: Arrival, event: Json, details: Json) -> Iterator[Arrival]:
    """Yield what a change to a message reports: a failed delivery, or a press in the widget."""
    chosen = details.get("submitted_values") or []
    if details.get("external_error"):
        yield _loss(blank, event)
    elif chosen and _is_with_the_bot(event):
        value = str(chosen[0].get("value"))
        yield replace(blank, id=f"{blank.id} {value}", pressed=value)


def _chat_message(blank: Arrival, event: Json, details: Json) -> Arrival:
    """Read a customer's message. On Telegram and LINE, a press is one with the button's value."""
    text, files = str(event.get("content") or ""), event.get("attachments") or []
    if BUTTON_VALUE.fullmatch(text.strip()) and not files:
        return replace(blank, pressed=text.strip())
    photos = [file["data_url"] for file in files if _is_an_image(file)]
    has_more = len(files) > len(photos) or bool(details.get("is_unsupported"))
    return replace(
        blank, text=text, photos=photos, has_more=has_more, replies_to=_quoted_key(details)
    )


def _is_an_image(file: Json) -> bool:
    """Whether an attachment is an image, even one sent as a document, as a HEIC photo often is."""
    media_type, _ = mimetypes.guess_type(file.get("data_url") or "")
    return file["file_type"] == "image" or (media_type or "").startswith("image/")


def _to_the_customer(blank: Arrival, event: Json, details: Json) -> Iterator[Arrival]:
    """Yield a message that staff or a program sent, and then its loss if it cannot be delivered."""
    sent = replace(blank, text=str(event.get("content") or ""), key=key_of(event["id"]))
    if _is_by_a_program(event, details):
        yield replace(sent, kind="delivered")
    else:
        yield replace(sent, kind="from_staff", takes_over=_is_with_the_bot(event))
    if event["conversation"].get("can_reply") is False:  # it may be dropped, with no error
        yield _loss(blank, event)


def _loss(blank: Arrival, event: Json) -> Arrival:
    return replace(blank, id=f"{blank.id} lost", kind="lost", text=key_of(event["id"]))


def _is_with_the_bot(event: Json) -> bool:
    return bool(event["conversation"]["status"] == "pending")


def _quoted_key(details: Json) -> str | None:
    """Return the key of the message that this one quotes, if it quotes any.

    A message that Chatwoot does not have has only an external id, and gives `NOT_OUR_MESSAGE`.
    """
    if details.get("in_reply_to"):
        return key_of(details["in_reply_to"])
    return NOT_OUR_MESSAGE if details.get("in_reply_to_external_id") else None


def _is_by_a_program(event: Json, details: Json) -> bool:
    """Whether an outgoing message came from a bot, template or automation, and not from staff.

    A missing sender does not decide it: automations have none, but nor has what staff type in an
    app such as WhatsApp.
    """
    campaign = (event.get("additional_attributes") or {}).get("campaign_id")
    if event["message_type"] == "template" or details.get("automation_rule_id") or campaign:
        return True
    sender = (event.get("sender") or {}).get("type")
    return sender not in ("user", None) and not details.get("external_echo")
