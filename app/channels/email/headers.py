"""What an email's headers say: who wrote it, whether that is proved, and whether a machine did."""

import re
from email.message import EmailMessage

_MACHINES = re.compile(r"mailer-daemon|postmaster|(?:do-?not|no)[-_.]?reply|bounces?[@+-]")
_AUTOMATIC = ("x-autoreply", "x-autorespond", "x-qq-auto-reply")
_AWAY = re.compile(
    r"\s*(?:auto(?:matic)?[- ]?reply|out of (?:the )?office|自动回复|自動回覆)", re.IGNORECASE
)
_COMMENT_OR_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*"|\((?:[^()\\]|\\.)*\)')
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,250}>")


def author(message: EmailMessage) -> str | None:
    """The one address in From. Mail with several has no author that could be proved."""
    addresses = [one for header in message.get_all("from", []) for one in header.addresses]
    is_whole = len(addresses) == 1 and addresses[0].username and addresses[0].domain
    return addresses[0].addr_spec.lower() if is_whole else None


def is_from_a_machine(message: EmailMessage, address: str) -> bool:
    names = {name.lower() for name in message}
    return bool(
        str(message.get("auto-submitted", "no")).partition(";")[0].strip().lower() != "no"
        or str(message.get("return-path", "-")).strip("<> ") == ""
        or str(message.get("precedence", "")).strip().lower() in ("bulk", "list", "junk")
        or message.get_content_type() == "multipart/report"
        or any(name.startswith("list-") or name in _AUTOMATIC for name in names)
        or _MACHINES.match(address)
        or _AWAY.match(str(message.get("subject", "")))
    )


def is_proven(message: EmailMessage, address: str, server: str | None) -> bool:
    """Whether our own mail `server` found DMARC, or a signature of the address's domain, to pass.

    A sender can write such a header too, so only the topmost counts.
    """
    topmost = str(message.get("authentication-results", "")).lower()
    while (bare := _COMMENT_OR_QUOTED.sub("", topmost)) != topmost:
        topmost = bare
    by, *results = (part.split() for part in topmost.split(";"))
    domain = address.rpartition("@")[2]
    if not server or by[:1] != [server.lower()]:
        return False
    for verdict, *facts in filter(None, results):
        said = {name: value for name, _, value in (fact.partition("=") for fact in facts)}
        signer = said.get("header.d") or said.get("header.i", "").rpartition("@")[2]
        if (verdict, said.get("header.from")) == ("dmarc=pass", domain):
            return True
        if (verdict, signer) == ("dkim=pass", domain):
            return True
    return False


def ids_in(message: EmailMessage, name: str) -> list[str]:
    """The message ids in a header, read raw, since many programs write them against the rules."""
    values = (str(value) for key, value in message.raw_items() if key.lower() == name)
    return _MESSAGE_ID.findall(" ".join(values))
