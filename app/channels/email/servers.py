"""Connections to the mail servers. Each is encrypted, and its certificate is checked."""

import imaplib
import smtplib
import socket
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from regulars.agent.settings import Settings
from regulars.app.channels.channel import BusyChannelError, ChannelError
from regulars.app.channels.email.oauth import AccessTokens
from regulars.app.channels.http import secret
from regulars.storage.errors import one_line
from regulars.text.locales import Message

_PORTS = {"imaps": 993, "imap": 143, "smtps": 465, "smtp": 587}
_MICROSOFT_URLS = ("imaps://outlook.office365.com", "smtp://smtp.office365.com")
_KEEP_SENT_MAIL = ("smtp.gmail.com", "smtp.googlemail.com", "smtp.office365.com")
"""The SMTP servers that put a copy of each mail in the sent folder by themselves."""


class Servers:
    """Opens logged-in connections to the shop's IMAP and SMTP servers."""

    def __init__(self, settings: Settings) -> None:
        address = settings.email_address or ""
        domain = address.rpartition("@")[2]
        self._tokens = AccessTokens(settings) if settings.email_token_url else None
        usual_urls = (f"imaps://imap.{domain}", f"smtps://smtp.{domain}")
        imap_url, smtp_url = _MICROSOFT_URLS if self._tokens else usual_urls
        self._imap = urlsplit(settings.email_imap_url or imap_url)
        self._smtp = urlsplit(settings.email_smtp_url or smtp_url)
        self.keeps_sent_mail = self._smtp.hostname in _KEEP_SENT_MAIL
        self._user, self._password = settings.email_user or address, secret(settings.email_password)
        self._timeout = 3 * settings.service_timeout
        # Without a context of their own, imaplib and smtplib take any certificate.
        self._tls = ssl.create_default_context(cafile=settings.email_ca_file)

    @contextmanager
    def imap(self) -> Iterator[imaplib.IMAP4]:
        """Yield a logged-in IMAP connection."""
        host, port = self._imap.hostname or "", self._imap.port or _PORTS[self._imap.scheme]
        with _as_channel_errors("IMAP", host):
            imap: imaplib.IMAP4
            if self._imap.scheme == "imaps":
                imap = imaplib.IMAP4_SSL(host, port, ssl_context=self._tls, timeout=self._timeout)
            else:
                imap = imaplib.IMAP4(host, port, self._timeout)
            try:
                if self._imap.scheme == "imap":
                    imap.starttls(self._tls)
                self._log_in_to_imap(imap)
                yield imap
            finally:
                with suppress(OSError, imaplib.IMAP4.error):
                    imap.logout()

    @contextmanager
    def outgoing(self) -> Iterator[smtplib.SMTP]:
        """Yield a logged-in SMTP connection."""
        host, port = self._smtp.hostname or "", self._smtp.port or _PORTS[self._smtp.scheme]
        with _as_channel_errors("SMTP", host):
            smtp: smtplib.SMTP
            if self._smtp.scheme == "smtps":
                smtp = smtplib.SMTP_SSL(host, port, timeout=self._timeout, context=self._tls)
            else:
                smtp = smtplib.SMTP(host, port, timeout=self._timeout)
            try:
                if self._smtp.scheme == "smtp":
                    smtp.starttls(context=self._tls)
                self._log_in_to_smtp(smtp)
                yield smtp
            finally:
                with suppress(OSError):  # a failed QUIT does not undo a sent mail
                    smtp.quit()
                smtp.close()

    def _log_in_to_imap(self, imap: imaplib.IMAP4) -> None:
        try:
            if self._tokens:
                proof = self._tokens.xoauth2(self._user).encode()
                # A server that refuses the token sends its reason, and awaits an empty line.
                imap.authenticate("XOAUTH2", lambda reason: b"" if reason else proof)
                # Exchange takes any valid token, and only now says if it opens this mailbox.
                imap.select("INBOX", readonly=True)
            else:
                imap.login(self._user, self._password)
        except imaplib.IMAP4.abort:
            raise
        except (imaplib.IMAP4.error, UnicodeError) as error:  # a login must be ASCII
            raise self._refusal("IMAP", imap.welcome + str(error).encode()) from None
        if "ID" in imap.capabilities:  # 163 and 126 open no mailbox without it
            imap.xatom("ID", '("name" "regulars" "version" "1")')

    def _log_in_to_smtp(self, smtp: smtplib.SMTP) -> None:
        try:
            if self._tokens:
                proof = self._tokens.xoauth2(self._user)
                smtp.ehlo_or_helo_if_needed()
                smtp.auth("XOAUTH2", lambda challenge=None: "" if challenge else proof)
            else:
                smtp.login(self._user, self._password)
        except smtplib.SMTPAuthenticationError as error:
            if error.smtp_code < 500:  # a passing failure
                raise
            raise self._refusal("SMTP", str(error).encode()) from None
        except UnicodeError:
            raise self._refusal("SMTP", b"") from None

    def _refusal(self, server: str, said: bytes) -> ChannelError:
        """Return the error for a refused login. `said` is the server's greeting or answer."""
        if b"SmtpClientAuthentication is disabled" in said:
            return ChannelError(Message("error.outbox.mail.smtp_off"))
        if self._tokens:
            self._tokens.forget()  # a new one has any permission that was granted since
            permission = "IMAP.AccessAsApp" if server == "IMAP" else "SMTP.SendAsApp"
            return ChannelError(
                Message("error.outbox.mail.no_access", server=server, permission=permission)
            )
        if b"Microsoft Exchange" in said or b"5.7.139" in said:
            return ChannelError(Message("error.outbox.mail.needs_oauth", server=server))
        return ChannelError(Message("error.outbox.mail.login", server=server))


@contextmanager
def _as_channel_errors(server: str, host: str) -> Iterator[None]:
    """Turn TLS and network failures into channel errors."""
    try:
        yield
    except ssl.SSLCertVerificationError as error:
        raise ChannelError(
            Message("error.outbox.mail.certificate", server=server, cause=error.verify_message)
        ) from None
    except socket.gaierror:
        raise BusyChannelError(
            Message("error.outbox.mail.no_host", server=server, host=host)
        ) from None
    except (OSError, imaplib.IMAP4.error) as error:
        raise BusyChannelError(
            Message("error.outbox.mail.failed", server=server, cause=one_line(error, 100))
        ) from None
