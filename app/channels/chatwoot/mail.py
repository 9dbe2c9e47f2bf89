"""Reading a mail that Chatwoot reports. It is rebuilt, and read as the email channel reads one."""

import re
from collections.abc import Iterator
from dataclasses import replace
from email.message import EmailMessage
from email.utils import formataddr
from typing import Any
from urllib.parse import unquote, urlsplit

from regulars.agent.settings import Settings
from regulars.app.channels.channel import NOT_OUR_MESSAGE, Arrival, PassedOver, PassReason
from regulars.app.channels.chatwoot.api import Api, key_of
from regulars.app.channels.chatwoot.inboxes import EMAIL
from regulars.app.channels.email.content import with_content
from regulars.app.channels.email.headers import (
    automatic_kind,
    is_a_robot,
    is_an_order_notice,
)
from regulars.app.channels.email.parts import files_in
from regulars.text.contacts import is_email
from regulars.text.words import storable

Json = dict[str, Any]

LONGEST_HEADER = 4000
MOST_FILES = 15
"""Chatwoot keeps no more of a mail's files."""

_SENT_BY_CHATWOOT = re.compile(r"<?conversation/[^/]{1,64}/messages/(\d{1,20})@")
"""The Message-ID of a mail that Chatwoot sent. Group 1 is its id for the message."""
_STORED_IMAGE = r"/rails/active_storage/blobs/(?:[\w=%-]{1,2000}+/){1,3}+\w[^\s\"'<>/?#]{0,999}+"
"""The path to which Chatwoot moves an image in a mail's body. It is not among the attachments."""
_STORED_IMAGE_URL = re.compile(rf'(?<=")https?://[^\s"]{{1,300}}?{_STORED_IMAGE}(?=")')
_IMAGE_TAG = re.compile(r'<img src="[^\s"]{1,4000}+" alt="[^"\n]{0,1000}+">')
"""What Chatwoot puts in a plain text, in an image's place."""


def read_mail(blank: Arrival, event: Json, settings: Settings) -> Iterator[Arrival | PassedOver]:
    """Yield the mail in an event as an arrival, or as passed over if a program wrote it."""
    mail = (event.get("content_attributes") or {}).get("email") or {}
    contact = (event["conversation"].get("meta") or {}).get("sender") or {}
    contact_address = str(contact.get("email") or "").lower()
    address = str(next(iter(mail.get("from") or ()), contact_address)).lower()
    plain, html = (_whole(mail.get(form)) for form in ("text_content", "html_content"))
    if not (plain or html):
        plain = storable(str(event.get("content") or ""))
    subject, name = str(mail.get("subject") or ""), str(contact.get("name") or "")
    message = _rebuilt(subject, name, address, plain, html)
    replies_to = _parent_key(mail)

    if reason := _why_passed_over(mail, message, address):
        yield PassedOver(blank.id, reason)
        if "delivery-status" in str(mail.get("content_type")) and replies_to:
            yield replace(blank, kind="lost", text=replies_to)
        return

    attachments = _attachments(event, f"{plain}\n{html}", settings)
    arrival = replace(
        blank,
        attachments=attachments,
        has_more=(mail.get("number_of_attachments") or 0) > len(attachments),
        # Somebody who was copied in can write in the conversation too, but was asked nothing.
        replies_to=NOT_OUR_MESSAGE if replies_to and address != contact_address else replies_to,
    )
    continues_a_chat = event["conversation"].get("channel") != EMAIL
    answers_us = replies_to not in (None, NOT_OUR_MESSAGE)
    yield with_content(arrival, message, in_our_thread=continues_a_chat or answers_us)


def with_files(arrival: Arrival, api: Api) -> Arrival:
    """Fetch a mail's attachments, and sort them into photos and other files by their content."""
    carrier = EmailMessage()
    for file in arrival.attachments:
        carrier.add_attachment(
            api.download(file["url"]),
            maintype="application",
            subtype="octet-stream",
            filename=_on_one_line(unquote(urlsplit(file["url"]).path.rpartition("/")[2])) or "?",
            disposition="inline" if file["is_inline"] else "attachment",
        )
    files = files_in(carrier)
    photos = [*arrival.photos, *files.photos]
    return replace(
        arrival,
        attachments=(),
        photos=photos,
        files=arrival.files | files.names,
        has_unread_files=arrival.has_unread_files or files.has_unread,
        has_more=arrival.has_more or not (arrival.text or photos),
    )


def _whole(content: Json | None) -> str:
    """Return one form of the mail's body, with its history. Chatwoot's cut may drop too much."""
    return storable(str((content or {}).get("full") or ""))


def _rebuilt(subject: str, name: str, address: str, plain: str, html: str) -> EmailMessage:
    message = EmailMessage()
    message["Subject"] = _on_one_line(subject)
    if is_email(address) and address.isascii():
        message["From"] = formataddr((_on_one_line(name), address))
    message.set_content(_IMAGE_TAG.sub("", plain))
    if html:
        message.add_alternative(html, subtype="html")
    return message


def _why_passed_over(mail: Json, message: EmailMessage, address: str) -> PassReason | None:
    """Return why the mail gets no answer, going by the few headers that Chatwoot gives."""
    if str(mail.get("content_type")).startswith("multipart/report"):
        return "bounce"
    if mail.get("auto_reply"):
        return "auto_reply"
    is_a_notice = is_a_robot(address) or is_an_order_notice(message["Subject"])
    return automatic_kind(message) or ("notice" if is_a_notice else None)


def _parent_key(mail: Json) -> str | None:
    """Return the key of the message that the mail answers, as in `Arrival.replies_to`."""
    parent = str(mail.get("in_reply_to") or "")
    if sent := _SENT_BY_CHATWOOT.match(parent):
        return key_of(sent[1])
    return NOT_OUR_MESSAGE if parent else None


def _attachments(event: Json, body: str, settings: Settings) -> list[Json]:
    """List the mail's files. Of the images in its body, only those in Chatwoot's store count."""
    store = f"{(settings.chatwoot_url or '').rstrip('/')}/rails/active_storage/blobs/"
    inline = [url for url in _STORED_IMAGE_URL.findall(body) if url.startswith(store)]
    files = [{"url": f["data_url"], "is_inline": False} for f in event.get("attachments") or ()]
    files += [{"url": url, "is_inline": True} for url in dict.fromkeys(inline)]
    return files[:MOST_FILES]


def _on_one_line(text: str) -> str:
    return " ".join(storable(text[:LONGEST_HEADER]).split())
