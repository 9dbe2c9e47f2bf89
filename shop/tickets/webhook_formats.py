"""The services that a webhook can post to: each one's body, signature, rate and error codes."""

import base64
import hmac
import html
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from regulars.shop.tickets.ticket import Ticket

LONGEST_BYTES = 2000


@dataclass(frozen=True)
class Post:
    """The parts of an HTTP POST to a webhook."""

    body: bytes
    query: dict[str, str] = field(default_factory=dict)
    headers: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class WebhookFormat:
    """How to post to one kind of webhook, such as a Slack or Feishu group's bot."""

    post: Callable[[Ticket, str, int], Post]
    """Builds the request from the ticket, the secret and the time in Unix seconds."""
    hosts: tuple[str, ...] = ()
    """The host names by which a URL is recognised as this service's."""
    pace: tuple[int, float] | None = None
    """(posts, seconds) per window, chosen so that no run of windows exceeds the service's limit."""
    code: str | None = None
    """The field of the JSON response that holds its status, which is 0 for success."""
    too_fast: dict[int, float] = field(default_factory=dict)
    """The seconds to wait, for each status that means "rate limited"."""
    causes: dict[int, str] = field(default_factory=dict)
    """Advice for the merchant, by error status."""


def _json(ticket: Ticket, secret: str, now: int) -> Post:
    body = _encoded(
        {
            "event": ticket.unsent,
            "ticket_id": ticket.id,
            "category": ticket.category,
            "customer_id": ticket.owner,
            "thread_id": ticket.thread_id,
            "order_id": ticket.order_id,
            "notes": ticket.notes,
            "text": html.escape(_summary_line(ticket), quote=False),
        }
    )
    signature = hmac.new(secret.encode(), body, "sha256").hexdigest()
    return Post(body, headers={"X-Regulars-Signature": f"sha256={signature}"} if secret else {})


def _slack(ticket: Ticket, secret: str, now: int) -> Post:
    return Post(_encoded({"text": html.escape(_summary_line(ticket), quote=False)}))


def _feishu(ticket: Ticket, secret: str, now: int) -> Post:
    body = {"msg_type": "text", "content": {"text": _safe_text(ticket)}}
    signed = {"timestamp": str(now), "sign": _signature(f"{now}\n{secret}", "")} if secret else {}
    return Post(_encoded(body | signed))


def _dingtalk(ticket: Ticket, secret: str, now: int) -> Post:
    milliseconds = str(now * 1000)
    query = (
        {"timestamp": milliseconds, "sign": _signature(secret, f"{milliseconds}\n{secret}")}
        if secret
        else {}
    )
    return Post(_wecom(ticket, secret, now).body, query)


def _wecom(ticket: Ticket, secret: str, now: int) -> Post:
    return Post(_encoded({"msgtype": "text", "text": {"content": _safe_text(ticket)}}))


_SECURITY_ADVICE = "check REGULARS_WEBHOOK_SECRET, and the robot's keyword and list of addresses"
WEBHOOK_FORMATS = {
    "json": WebhookFormat(_json),
    "slack": WebhookFormat(_slack, hosts=("hooks.slack.com",), pace=(1, 1.1)),
    "feishu": WebhookFormat(
        _feishu,
        hosts=("open.feishu.cn", "open.larksuite.com"),
        pace=(2, 1.5),
        code="code",
        too_fast={11232: 60},
        causes=dict.fromkeys((19021, 19022, 19024), _SECURITY_ADVICE),
    ),
    "dingtalk": WebhookFormat(
        _dingtalk,
        hosts=("oapi.dingtalk.com",),
        pace=(5, 21),
        code="errcode",
        too_fast={410100: 610},
        causes={310000: _SECURITY_ADVICE},
    ),
    "wecom": WebhookFormat(
        _wecom,
        hosts=("qyapi.weixin.qq.com",),
        pace=(5, 21),
        code="errcode",
        too_fast={45009: 60},
        causes={93000: "check its key"},
    ),
}


def format_of(url: str) -> str:
    """Return the name of the format for a webhook's URL, which is "json" for an unknown host."""
    host = urlsplit(url).hostname
    return next((name for name, robot in WEBHOOK_FORMATS.items() if host in robot.hosts), "json")


def _summary_line(ticket: Ticket) -> str:
    return f"{ticket.id} ({ticket.unsent}): {' '.join(ticket.notes[-1:])}"


def _safe_text(ticket: Ticket) -> str:
    """Return the summary, cut to fit every service and with "<" defused.

    Otherwise a customer could write a tag that notifies the whole group.
    """
    text = _summary_line(ticket).replace("<", "＜")
    return text.encode()[:LONGEST_BYTES].decode(errors="ignore")


def _signature(key: str, message: str) -> str:
    return base64.b64encode(hmac.digest(key.encode(), message.encode(), "sha256")).decode()


def _encoded(body: dict[str, Any]) -> bytes:
    return json.dumps(body, ensure_ascii=False).encode()
