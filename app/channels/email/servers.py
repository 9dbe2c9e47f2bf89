"""Connections to the mail servers. Each is encrypted, and its certificate is checked."""

import imaplib
import smtplib
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from regulars.agent.settings import Settings
from regulars.app.channels.channel import BusyChannelError, ChannelError
from regulars.app.channels.http import secret
from regulars.storage.errors import one_line
from regulars.text.locales import Message

_PORTS = {"imaps": 993, "imap": 143, "smtps": 465, "smtp": 587}


class Servers:
    """Opens logged-in connections to the shop's IMAP and SMTP servers."""

    def __init__(self, settings: Settings) -> None:
        address = settings.email_address or ""
        domain = address.rpartition("@")[2]
        self._imap = urlsplit(settings.email_imap_url or f"imaps://imap.{domain}")
        self._smtp = urlsplit(settings.email_smtp_url or f"smtps://smtp.{domain}")
        self._login = (settings.email_user or address, secret(settings.email_password))
        self._timeout = 3 * settings.service_timeout
        # Without a context of their own, imaplib and smtplib take any certificate.
        self._tls = ssl.create_default_context(cafile=settings.email_ca_file)

    @contextmanager
    def inbox(self) -> Iterator[imaplib.IMAP4]:
        """Yield the inbox, read-only, so that staff's mail program still shows what is unread."""
        host, port = self._imap.hostname or "", self._imap.port or _PORTS[self._imap.scheme]
        with _as_channel_errors("IMAP"):
            imap: imaplib.IMAP4
            if self._imap.scheme == "imaps":
                imap = imaplib.IMAP4_SSL(host, port, ssl_context=self._tls, timeout=self._timeout)
            else:
                imap = imaplib.IMAP4(host, port, self._timeout)
            try:
                if self._imap.scheme == "imap":
                    imap.starttls(self._tls)
                self._open(imap)
                yield imap
            finally:
                with suppress(OSError, imaplib.IMAP4.error):
                    imap.logout()

    @contextmanager
    def outgoing(self) -> Iterator[smtplib.SMTP]:
        """Yield a logged-in SMTP connection."""
        host, port = self._smtp.hostname or "", self._smtp.port or _PORTS[self._smtp.scheme]
        with _as_channel_errors("SMTP"):
            smtp: smtplib.SMTP
            if self._smtp.scheme == "smtps":
                smtp = smtplib.SMTP_SSL(host, port, timeout=self._timeout, context=self._tls)
            else:
                smtp = smtplib.SMTP(host, port, timeout=self._timeout)
            try:
                if self._smtp.scheme == "smtp":
                    smtp.starttls(context=self._tls)
                smtp.login(*self._login)
                yield smtp
            finally:
                with suppress(OSError):  # a failed QUIT does not undo a sent mail
                    smtp.quit()
                smtp.close()

    def _open(self, imap: imaplib.IMAP4) -> None:
        """Log in, and select the inbox."""
        try:
            imap.login(*self._login)
        except imaplib.IMAP4.abort:
            raise
        except imaplib.IMAP4.error:
            raise ChannelError(Message("error.outbox.mail.login", server="IMAP")) from None
        if "ID" in imap.capabilities:  # 163 and 126 open no mailbox without it
            imap.xatom("ID", '("name" "regulars" "version" "1")')
        status, details = imap.select("INBOX", readonly=True)
        if status != "OK":
            raise ChannelError(f"the IMAP server does not open the inbox: {details[0]!r:.100}")


@contextmanager
def _as_channel_errors(server: str) -> Iterator[None]:
    """Turn TLS, login and network failures into channel errors."""
    try:
        yield
    except ssl.SSLCertVerificationError as error:
        raise ChannelError(
            Message("error.outbox.mail.certificate", server=server, cause=error.verify_message)
        ) from None
    except smtplib.SMTPAuthenticationError:
        raise ChannelError(Message("error.outbox.mail.login", server=server)) from None
    except (OSError, imaplib.IMAP4.error) as error:
        raise BusyChannelError(
            Message("error.outbox.mail.failed", server=server, cause=one_line(error, 100))
        ) from None
