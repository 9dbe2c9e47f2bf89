"""A real IMAP server (Dovecot) and SMTP server (aiosmtpd) on loopback, both behind TLS.

Tests that read no mail can have `EmptyInbox` in place of Dovecot, and need nothing installed.
"""

import getpass
import grp
import imaplib
import os
import pwd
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

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.loopback import Server

ADDRESS, PASSWORD = "help@shop.example", "app-password"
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

    def deliver(self, message):
        with self.imap() as imap:
            imap.append("INBOX", None, None, as_sent(message))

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


class EmptyInbox(StreamRequestHandler):
    """As much of IMAP as it takes to log in, open an inbox with no mail, and leave."""

    disable_nagle_algorithm = True

    def setup(self):
        self.request = self.server.tls.wrap_socket(self.request, server_side=True)
        self.is_logged_in = False
        super().setup()

    def handle(self):
        self.wfile.write(b"* OK ready\r\n")
        for line in self.rfile:
            tag, *command = shlex.split(line.decode())
            *data, status = self.answer(command)
            lines = [*(f"* {one}" for one in data), f"{tag} {status}"]
            self.wfile.write("".join(f"{one}\r\n" for one in lines).encode())

    def finish(self):
        super().finish()
        self.request.close()

    def answer(self, command):
        match command:
            case ["CAPABILITY"]:
                return ["CAPABILITY IMAP4rev1", "OK done"]
            case ["LOGIN", user, password]:
                self.is_logged_in = (user, password) == (ADDRESS, PASSWORD)
                return ["OK logged in" if self.is_logged_in else "NO wrong password"]
            case ["EXAMINE", "INBOX"] if self.is_logged_in:
                return ["0 EXISTS", "OK [UIDVALIDITY 1] valid", "OK [READ-ONLY] done"]
            case ["LOGOUT"]:
                return ["BYE", "OK done"]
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
def mail_servers_with_an_empty_inbox():
    with closing(Server(EmptyInbox)) as imap, _smtp_server(imap.server_port) as (mail, tls):
        imap.tls = tls
        yield mail


@contextmanager
def _smtp_server(imap_port):
    """Gives the `Mail`, whose folder has the certificates, and the servers' TLS context."""
    with TemporaryDirectory() as name:
        folder, authority = Path(name), trustme.CA()
        mail, certificate = Mail(folder, imap_port), authority.issue_cert("127.0.0.1")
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
