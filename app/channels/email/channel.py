"""Email. The inbox is polled, and each reply goes to the writer, in the same thread."""

import base64
import imaplib
import logging
import smtplib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from email import policy
from email.message import EmailMessage
from email.utils import formataddr, formatdate
from typing import Any

from regulars.agent.settings import Settings
from regulars.app.channels.channel import (
    Arrival,
    BadSignatureError,
    BusyChannelError,
    Channel,
    ChannelError,
    Outgoing,
    PassedOver,
    Received,
    UnsureChannelError,
    WebhookCall,
)
from regulars.app.channels.email import threads
from regulars.app.channels.email.content import MAIL_LIMITS
from regulars.app.channels.email.folders import Folder, sent_folder
from regulars.app.channels.email.reading import MailReader
from regulars.app.channels.email.servers import Servers
from regulars.shop.contacts import Route
from regulars.storage.errors import SettingsError, one_line
from regulars.text.locales import Message

log = logging.getLogger(__name__)

PULL_SECONDS = 30


class Email(Channel):
    """The email channel. It reads by IMAP, and sends by SMTP."""

    name = "email"

    def __init__(self, settings: Settings) -> None:
        if (settings.email_auth_server or "").lower() == "mx.qq.com":
            raise SettingsError(
                "REGULARS_EMAIL_AUTH_SERVER cannot be mx.qq.com: it adds no header to mail from QQ,"
                " so a sender could write their own."
            )
        self.limits = replace(
            MAIL_LIMITS, pull_seconds=PULL_SECONDS, needs_approval=settings.email_approve
        )
        self._settings = settings
        self._address = settings.email_address or ""
        self._reader = MailReader(settings)
        self._servers = Servers(settings)

    def receive(self, call: WebhookCall) -> Received:
        raise BadSignatureError("Email takes no calls.")

    def pull(
        self, state: dict[str, Any], hint: str | None
    ) -> Iterator[Sequence[Arrival | PassedOver]]:
        """Yield what staff have sent from the mailbox since the last pull, and then the new mail.

        `state` is the inbox's, as `Folder` keeps it. It also holds that of the "sent" folder, and
        the digests of the ids of staff's latest replies and of the mails that those answer.
        """
        by_staff = state.setdefault("by_staff", [])
        with self._servers.imap() as imap:
            try:
                yield from self._staff_replies(imap, state.setdefault("sent", {}), by_staff)
            except (ChannelError, imaplib.IMAP4.error) as error:
                log.warning("The mailbox's sent mail cannot be read: %s", error)
            for mail in Folder(imap, "INBOX", state).new_mails():
                if isinstance(mail, bytes):
                    yield self._reader.arrivals(mail, by_staff)
                else:
                    yield [mail] if mail else []

    def is_with_staff(self, route: Route) -> bool:
        return False

    def photo(self, reference: str) -> bytes:
        return base64.b64decode(reference)

    def parts(self, message: Outgoing) -> list[Outgoing]:
        return [message]

    def send(self, route: Route, message: Outgoing, key: str) -> None:
        if not route["to"]:
            raise ChannelError(Message("error.outbox.mail.no_reply_to"))
        mail = EmailMessage(policy.SMTP.clone(cte_type="7bit"))
        mail["From"] = formataddr((self._settings.shop_name, self._address))
        mail["To"], mail["Subject"] = route["to"], f"Re: {route['subject']}"
        mail["Date"] = formatdate(usegmt=True)
        domain = self._address.rpartition("@")[2]
        message_id, copy_of_id = threads.new_ids(key, route["thread"], domain)
        mail.set_raw("Message-ID", message_id)
        if route["references"]:
            mail.set_raw("In-Reply-To", route["references"][-1])
        mail.set_raw("References", "\r\n ".join([*route["references"], copy_of_id]))
        mail["X-Auto-Response-Suppress"] = "All"
        if not message.by_staff:
            mail["Auto-Submitted"] = "auto-replied"
        mail.set_content(message.text)
        raw = mail.as_bytes(policy=policy.SMTP.clone(refold_source="none"))  # or ids are encoded
        with self._servers.outgoing() as smtp:
            try:
                smtp.sendmail(self._address, [route["to"]], raw)
            except smtplib.SMTPRecipientsRefused as error:
                raise _smtp_error(error.recipients[route["to"]][0]) from None
            except smtplib.SMTPResponseException as error:
                raise _smtp_error(error.smtp_code) from None
            except UnicodeError:
                raise ChannelError(Message("error.outbox.mail.not_ascii")) from None
            except OSError as error:
                raise UnsureChannelError(
                    Message("error.outbox.mail.silent", cause=one_line(error))
                ) from None
        if not self._servers.keeps_sent_mail:
            self._file_as_sent(raw)

    def check(self) -> str:
        with self._servers.imap() as imap, self._servers.outgoing():
            Folder(imap, "INBOX", {}).select()
            has_sent = sent_folder(imap) is not None
        findings = [f"{self._address} can read and send"]
        if not self._settings.email_auth_server:
            findings.append("with no AUTH_SERVER, all are guests")
        if not has_sent:
            findings.append("with no folder of sent mail, staff's replies from there are not seen")
        return "; ".join(findings)

    def _file_as_sent(self, raw: bytes) -> None:
        """Put a copy in the sent folder, so that staff in the mailbox see what was answered."""
        try:
            with self._servers.imap() as imap:
                folder = sent_folder(imap)
                if folder and imap.append(folder, r"(\Seen)", "", raw)[0] != "OK":
                    raise ChannelError("the IMAP server refused it")
        except ChannelError as error:
            log.warning("A mail was sent, but the mailbox has no copy: %s", error)

    def _staff_replies(
        self, imap: imaplib.IMAP4, state: dict[str, Any], by_staff: list[str]
    ) -> Iterator[Sequence[Arrival]]:
        """Yield the replies that staff have written in the mailbox, and note each in `by_staff`."""
        folder = sent_folder(imap)
        if folder is None:
            return
        for mail in Folder(imap, folder, state).new_mails(retries_refused=False):
            yield self._reader.staff_events(mail, by_staff) if isinstance(mail, bytes) else []


def _smtp_error(code: int) -> ChannelError:
    """Return the error for an SMTP status. A 4xx is temporary."""
    kind = BusyChannelError if 400 <= code < 500 else ChannelError
    return kind(Message("error.outbox.mail.status", status=code))
