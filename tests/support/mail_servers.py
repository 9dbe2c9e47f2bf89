"""A real IMAP server (Dovecot) and SMTP server (aiosmtpd) on loopback, both behind TLS.

`SmallImap` can take Dovecot's place. It needs nothing installed, and can refuse a fetch or behave
as Microsoft 365 does.
"""

import base64
import getpass
import grp
import imaplib
import os
import pwd
import re
import shlex
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import make_msgid
from pathlib import Path
from socketserver import StreamRequestHandler
from tempfile import TemporaryDirectory
from urllib.parse import parse_qsl

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.loopback import Loopback, Server

ADDRESS, PASSWORD = "help@shop.example", "app-password"
SENT = '"Gesendete Objekte"'
ANN = "ann@mail.example"
PASSED = "mx.shop.example; dkim=pass header.i=@mail.example; dmarc=pass header.from=mail.example"
CONFIG = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = 127.0.0.1
ssl = required
ssl_cert = <{folder}/server.pem
ssl_key = <{folder}/server.pem
auth_failure_delay = 0
default_internal_user = {user}
default_internal_group = {group}
default_login_user = {user}
first_valid_uid = 1
mail_location = maildir:{folder}/mail
namespace inbox {{
  inbox = yes
  mailbox "Gesendete Objekte" {{
    special_use = \\Sent
    auto = create
  }}
}}
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/mail
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = 0
  }}
  inet_listener imaps {{
    port = {port}
  }}
}}
"""


def letter(text, subject="", answering=None, proof=PASSED, subtype="plain", **headers):
    message = EmailMessage()
    usual = {"Authentication-Results": proof, "From": "Ann <Ann@mail.example>", "To": ADDRESS}
    usual |= {"Subject": subject, "Message-ID": make_msgid(domain="mail.example")}
    usual["In-Reply-To"] = answering and answering["Message-ID"]
    for name, value in (usual | {k.replace("_", "-"): v for k, v in headers.items()}).items():
        if value:
            message.set_raw(name, str(value)) if "-" in name else message.add_header(name, value)
    message.set_content(text, subtype)
    return message


def as_sent(message):
    """Its bytes, with the headers just as they were written."""
    return message.as_bytes(policy=policy.SMTP.clone(refold_source="none"))


def verdict(envelope, domain, result):
    """A provider's Authentication-Results. It repeats the envelope's sender, twice, as it came."""
    return (
        f"mx.shop.example;\n\tspf=pass (shop.example: {envelope} may send from 192.0.2.7)"
        f" smtp.mailfrom={envelope};\n\tdmarc={result} (p=NONE) header.from={domain}"
    )


def through_a_group(message, group=ADDRESS, replaces_from=False):
    """The mail as a Google Group passes it on. It replaces From if the writer's DMARC is strict."""
    name, domain = group.split("@")
    writer = message["From"]
    message["X-Original-Sender"] = writer.addresses[0].addr_spec
    message["Return-Path"] = f"<{name}+bncBAABB@{domain}>"
    message["Precedence"] = "list"
    message["Mailing-list"] = f"list {group}; contact {name}+owners@{domain}"
    message["List-ID"] = f"<{name}.{domain}>"
    message.set_raw("List-Post", f"<https://groups.example/{name}/post>,\n <mailto:{group}>")
    message["List-Unsubscribe"] = "<mailto:manage+1+unsubscribe@groups.example>"
    if replaces_from:
        message.replace_header("From", f"\"'Ann' via Help\" <{group}>")
        message["X-Original-From"] = str(writer)
        if "Reply-To" not in message:
            message["Reply-To"] = str(writer)
    return message


class Mail:
    """`sent` has what the product mailed. `refusals` are the SMTP server's next answers."""

    def __init__(self, folder, imap_port):
        self.folder, self.sent, self.refusals = folder, [], []
        self.imap_port, self.smtp_port = imap_port, _free_port()
        self.settings = {
            "email_address": ADDRESS,
            "email_password": PASSWORD,
            "email_imap_url": f"imaps://127.0.0.1:{self.imap_port}",
            "email_smtp_url": f"smtp://127.0.0.1:{self.smtp_port}",
            "email_ca_file": folder / "ca.pem",
            "email_auth_server": "mx.shop.example",
        }

    def imap(self):
        trust = ssl.create_default_context(cafile=self.folder / "ca.pem")
        imap = imaplib.IMAP4_SSL("127.0.0.1", self.imap_port, ssl_context=trust, timeout=10)
        imap.login(ADDRESS, PASSWORD)
        return imap

    def deliver(self, message, folder="INBOX", days_old=0):
        """A mail that is moved into a folder keeps the time at which it first arrived."""
        raw = message if isinstance(message, bytes) else as_sent(message)
        with self.imap() as imap:
            imap.append(folder, None, time.time() - days_old * 86400 if days_old else None, raw)

    def renumber(self):
        for file in (self.folder / "mail").glob("dovecot*"):
            if "uidvalidity" not in file.name:
                file.unlink()

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.refusals:
            return self.refusals.pop(0)
        self.sent.append(message_from_bytes(envelope.content, policy=policy.default))
        self.sent[-1].recipients, self.sent[-1].raw = envelope.rcpt_tos, envelope.content
        return "250 OK"


class SmallMail(Mail):
    """The mail on `SmallImap`. `refuses` has how often a fetch of each UID is still to be refused.

    With `microsoft`, a `MicrosoftSignIn`, both servers take its tokens and no password.
    """

    def __init__(self, folder, imap_port):
        super().__init__(folder, imap_port)
        self.inbox, self.refuses, self.microsoft, self.gives_next_uid = [], {}, None, True

    def deliver(self, message):
        self.inbox.append(as_sent(message))

    async def auth_XOAUTH2(self, server, arguments):  # noqa: N802
        microsoft = self.microsoft
        if not microsoft.has_smtp:
            refusal = (
                "535 5.7.139 Authentication unsuccessful, SmtpClientAuthentication is disabled"
            )
        elif "SMTP.SendAsApp" not in microsoft.permissions_in(arguments[1]):
            refusal = "535 5.7.3 Authentication unsuccessful"
        else:
            return AuthResult(success=True)
        return AuthResult(success=False, handled=False, message=refusal)


class MicrosoftSignIn(Loopback):
    """Microsoft's token endpoint. A token keeps the permissions that it was made with."""

    def __init__(self):
        super().__init__()
        self.permissions, self.tokens = {"IMAP.AccessAsApp", "SMTP.SendAsApp"}, {}
        self.has_the_mailbox, self.has_smtp, self.lifetime = True, True, 3599
        self.settings = {
            "email_password": None,
            "email_token_url": f"{self.url}/tenant/oauth2/v2.0/token",
            "email_client_id": "app",
            "email_client_secret": "app~secret",
        }

    def answer(self, path, headers, body):
        return self.unless_faulty("token", lambda: self._grant(path, dict(parse_qsl(body))))

    def permissions_in(self, encoded):
        proof = base64.b64decode(encoded).decode()
        found = re.fullmatch(f"user={ADDRESS}\x01auth=Bearer (.+)\x01\x01", proof)
        return self.tokens.get(found and found[1], set())

    def _grant(self, path, form):
        if not path.startswith("/tenant/"):
            return 400, _oauth_error("invalid_request", "AADSTS90002: Tenant not found.")
        if form["client_id"] != "app":
            return 400, _oauth_error("unauthorized_client", "AADSTS700016: No such application.")
        if form["client_secret"] != "app~secret":
            return 401, _oauth_error("invalid_client", "AADSTS7000215: Invalid client secret.")
        wanted = ("client_credentials", "https://outlook.office365.com/.default")
        if (form["grant_type"], form["scope"]) != wanted:
            return 400, _oauth_error("invalid_scope", "AADSTS70011: The scope is not valid.")
        token = f"token-{len(self.tokens)}"
        self.tokens[token] = set(self.permissions)
        return 200, {"token_type": "Bearer", "expires_in": self.lifetime, "access_token": token}


def _oauth_error(code, description):
    return {"error": code, "error_description": f"{description} Trace ID: 1"}


class SmallImap(StreamRequestHandler):
    """As much of IMAP as it takes to log in and read an inbox. A mail's UID is its number."""

    disable_nagle_algorithm = True

    def setup(self):
        self.request = self.server.tls.wrap_socket(self.request, server_side=True)
        self.mail, self.is_logged_in = self.server.mail, False
        super().setup()

    def handle(self):
        name = b"The Microsoft Exchange IMAP4 service" if self.mail.microsoft else b"IMAP"
        self.wfile.write(b"* OK %s is ready.\r\n" % name)
        for line in self.rfile:
            tag, *command = shlex.split(line.decode())
            *data, status = self.answer(command)
            lines = [*(f"* {one}" for one in data), f"{tag} {status}"]
            self.wfile.write("".join(f"{one}\r\n" for one in lines).encode("latin-1"))

    def finish(self):
        super().finish()
        self.request.close()

    def answer(self, command):
        microsoft = self.mail.microsoft
        match command:
            case ["CAPABILITY"]:
                return ["CAPABILITY IMAP4rev1", "OK done"]
            case ["LOGIN", user, password]:
                self.is_logged_in = (user, password) == (ADDRESS, PASSWORD) and not microsoft
                return ["OK logged in" if self.is_logged_in else "NO LOGIN failed."]
            case ["AUTHENTICATE", "XOAUTH2"] if microsoft:
                self.wfile.write(b"+ \r\n")
                permissions = microsoft.permissions_in(self.rfile.readline())
                self.is_logged_in = "IMAP.AccessAsApp" in permissions
                return ["OK done" if self.is_logged_in else "NO AUTHENTICATE failed."]
            case ["LOGOUT"]:
                return ["BYE", "OK done"]
        if microsoft and not microsoft.has_the_mailbox:
            return ["BAD User is authenticated but not connected."]
        return self.read(command) if self.is_logged_in else ["BAD log in first"]

    def read(self, command):
        count = len(self.mail.inbox)
        match command:
            case ["LIST", *_]:
                return ['LIST () "/" INBOX', "OK done"]
            case ["EXAMINE", "INBOX"]:
                next_uid = [f"OK [UIDNEXT {count + 1}] next"] * self.mail.gives_next_uid
                return [f"{count} EXISTS", "OK [UIDVALIDITY 1] valid", *next_uid, "OK [READ-ONLY]"]
            case ["UID", "SEARCH", *_, wanted]:
                first, _, last = wanted.replace("ALL", "1:*").partition(":")
                uids = range(max(min(int(first), count), 1), count + 1) if last else [first]
                return [" ".join(["SEARCH", *map(str, uids)]), "OK done"]
            case ["UID", "FETCH", uid, "(INTERNALDATE)"]:
                now = imaplib.Time2Internaldate(time.time())
                return [f"{uid} FETCH (UID {uid} INTERNALDATE {now})", "OK done"]
            case ["UID", "FETCH", uid, _] if self.mail.refuses.get(int(uid)):
                self.mail.refuses[int(uid)] -= 1
                return ["NO [UNAVAILABLE] Try again later"]
            case ["UID", "FETCH", uid, _]:
                raw = self.mail.inbox[int(uid) - 1].decode("latin-1")
                return [f"{uid} FETCH (UID {uid} BODY[]<0> {{{len(raw)}}}\r\n{raw})", "OK done"]
        return ["BAD unknown command"]


@contextmanager
def mail_servers():
    dovecot = shutil.which("dovecot", path=f"{os.environ['PATH']}:/usr/sbin")
    if dovecot is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Dovecot is not installed.")
    user = pwd.getpwnam("dovecot" if os.geteuid() == 0 else getpass.getuser())
    with _smtp_server(_free_port()) as (mail, _):
        folder = mail.folder
        os.chown(folder, user.pw_uid, user.pw_gid)
        names = {"user": user.pw_name, "group": grp.getgrgid(user.pw_gid).gr_name}
        config = CONFIG.format(folder=folder, password=PASSWORD, port=mail.imap_port, **names)
        (folder / "conf").write_text(config)
        with subprocess.Popen([dovecot, "-F", "-c", folder / "conf"]) as process:
            try:
                _wait_for(mail)
                yield mail
            finally:
                process.terminate()


@contextmanager
def small_mail_servers():
    with closing(Server(SmallImap)) as imap, _smtp_server(imap.server_port, SmallMail) as servers:
        imap.mail, imap.tls = servers
        yield imap.mail


@contextmanager
def _smtp_server(imap_port, kind=Mail):
    """Gives the `Mail`, whose folder has the certificates, and the servers' TLS context."""
    with TemporaryDirectory() as name:
        folder, authority = Path(name), trustme.CA()
        mail, certificate = kind(folder, imap_port), authority.issue_cert("127.0.0.1")
        authority.cert_pem.write_to_path(folder / "ca.pem")
        certificate.private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        certificate.configure_cert(tls)
        smtp = Controller(
            mail,
            "127.0.0.1",
            mail.smtp_port,
            tls_context=tls,
            require_starttls=True,
            auth_required=True,
            authenticator=lambda *given: AuthResult(
                success=given[-1].password == PASSWORD.encode(), handled=False
            ),
        )
        smtp.start()
        try:
            yield mail, tls
        finally:
            smtp.stop()


def _wait_for(mail):
    for _ in range(100):
        with suppress(ConnectionError), mail.imap():
            return
        time.sleep(0.1)
    pytest.fail((mail.folder / "log").read_text())


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
