"""What each kind of staff's robot takes: its body, its signature, its rate, and its error codes."""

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
    body: bytes
    query: dict[str, str] = field(default_factory=dict)
    headers: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Robot:
    """`post` takes the ticket, the secret and the time in Unix seconds.

    `pace` is how many posts fit in a window of so many seconds, such that no run of windows breaks
    the service's limit. Its answer has a `code`, which is 0 for success. `too_fast` maps the codes
    that say so to the seconds to wait.
    """

    post: Callable[[Ticket, str, int], Post]
    hosts: tuple[str, ...] = ()
    pace: tuple[int, float] | None = None
    code: str | None = None
    too_fast: dict[int, float] = field(default_factory=dict)
    causes: dict[int, str] = field(default_factory=dict)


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
            "text": html.escape(_line(ticket), quote=False),
        }
    )
    signature = hmac.new(secret.encode(), body, "sha256").hexdigest()
    return Post(body, headers={"X-Regulars-Signature": f"sha256={signature}"} if secret else {})


def _slack(ticket: Ticket, secret: str, now: int) -> Post:
    return Post(_encoded({"text": html.escape(_line(ticket), quote=False)}))


def _feishu(ticket: Ticket, secret: str, now: int) -> Post:
    body = {"msg_type": "text", "content": {"text": _inert(ticket)}}
    signed = {"timestamp": str(now), "sign": _signature(f"{now}\n{secret}", "")} if secret else {}
    return Post(_encoded(body | signed))


def _dingtalk(ticket: Ticket, secret: str, now: int) -> Post:
    at = str(now * 1000)
    query = {"timestamp": at, "sign": _signature(secret, f"{at}\n{secret}")} if secret else {}
    return Post(_wecom(ticket, secret, now).body, query)


def _wecom(ticket: Ticket, secret: str, now: int) -> Post:
    return Post(_encoded({"msgtype": "text", "text": {"content": _inert(ticket)}}))


_SECURITY = "check REGULARS_WEBHOOK_SECRET, and the robot's keyword and list of addresses"
ROBOTS = {
    "json": Robot(_json),
    "slack": Robot(_slack, ("hooks.slack.com",), (1, 1.1)),
    "feishu": Robot(
        _feishu,
        ("open.feishu.cn", "open.larksuite.com"),
        (2, 1.5),
        "code",
        {11232: 60},
        dict.fromkeys((19021, 19022, 19024), _SECURITY),
    ),
    "dingtalk": Robot(
        _dingtalk, ("oapi.dingtalk.com",), (5, 21), "errcode", {410100: 610}, {310000: _SECURITY}
    ),
    "wecom": Robot(
        _wecom, ("qyapi.weixin.qq.com",), (5, 21), "errcode", {45009: 60}, {93000: "check its key"}
    ),
}


def format_of(url: str) -> str:
    host = urlsplit(url).hostname
    return next((name for name, robot in ROBOTS.items() if host in robot.hosts), "json")


def _line(ticket: Ticket) -> str:
    return f"{ticket.id} ({ticket.unsent}): {' '.join(ticket.notes[-1:])}"


def _inert(ticket: Ticket) -> str:
    """The line, short enough for all, with no tag by which a customer could page everybody."""
    text = _line(ticket).replace("<", "＜")
    return text.encode()[:LONGEST_BYTES].decode(errors="ignore")


def _signature(key: str, message: str) -> str:
    return base64.b64encode(hmac.digest(key.encode(), message.encode(), "sha256")).decode()


def _encoded(body: dict[str, Any]) -> bytes:
    return json.dumps(body, ensure_ascii=False).encode()
