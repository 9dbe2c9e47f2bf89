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
from regulars.text.locales import Language

MAX_TEXT_BYTES = 2000


@dataclass(frozen=True)
class WebhookRequest:
    """The parts of an HTTP POST to a webhook."""

    body: bytes
    query: dict[str, str] = field(default_factory=dict)
    headers: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class WebhookFormat:
    """How to post to one kind of webhook, such as a Slack or Feishu group's bot."""

    post: Callable[[Ticket, Language, str, int], WebhookRequest]
    """Builds the request from the ticket, staff's language, the secret and the Unix time."""
    hosts: tuple[str, ...] = ()
    """The host names by which a URL is recognised as this service's."""
    rate_limit: tuple[int, float] | None = None
    """(posts, seconds) per window, chosen so that no run of windows exceeds the service's limit."""
    code_field: str | None = None
    """The field of the JSON response that holds its status code, which is 0 for success."""
    wait_seconds_by_code: dict[int, float] = field(default_factory=dict)
    """The seconds to wait, for each status that means "rate limited"."""
    advice_by_code: dict[int, str] = field(default_factory=dict)
    """Advice for the merchant, by error status."""

    def seconds_to_wait(self, code: int, text: str) -> float | None:
        """Return how long to wait, if a response with this status and text means "rate limited".

        Feishu's 9499 can also mean a bad request, and then says so.
        """
        return None if "bad request" in text.lower() else self.wait_seconds_by_code.get(code)


def _json(ticket: Ticket, language: Language, secret: str, now: int) -> WebhookRequest:
    line = f"{ticket.id} ({ticket.unsent}): {_last_note(ticket)}"  # for programs, so not translated
    body = _encoded(
        {
            "event": ticket.unsent,
            "ticket_id": ticket.id,
            "category": ticket.category,
            "customer_id": ticket.owner,
            "thread_id": ticket.thread_id,
            "order_id": ticket.order_id,
            "notes": ticket.notes,
            "text": html.escape(line, quote=False),
        }
    )
    signature = hmac.new(secret.encode(), body, "sha256").hexdigest()
    return WebhookRequest(
        body, headers={"X-Regulars-Signature": f"sha256={signature}"} if secret else {}
    )


def _slack(ticket: Ticket, language: Language, secret: str, now: int) -> WebhookRequest:
    return WebhookRequest(
        _encoded({"text": html.escape(_summary_line(ticket, language), quote=False)})
    )


def _feishu(ticket: Ticket, language: Language, secret: str, now: int) -> WebhookRequest:
    body = {"msg_type": "text", "content": {"text": _safe_text(ticket, language)}}
    signed = {"timestamp": str(now), "sign": _signature(f"{now}\n{secret}", "")} if secret else {}
    return WebhookRequest(_encoded(body | signed))


def _dingtalk(ticket: Ticket, language: Language, secret: str, now: int) -> WebhookRequest:
    milliseconds = str(now * 1000)
    query = (
        {"timestamp": milliseconds, "sign": _signature(secret, f"{milliseconds}\n{secret}")}
        if secret
        else {}
    )
    return WebhookRequest(_wecom(ticket, language, secret, now).body, query)


def _wecom(ticket: Ticket, language: Language, secret: str, now: int) -> WebhookRequest:
    return WebhookRequest(
        _encoded({"msgtype": "text", "text": {"content": _safe_text(ticket, language)}})
    )


_SECURITY_ADVICE = "check REGULARS_WEBHOOK_SECRET, and the robot's keyword and list of addresses"
WEBHOOK_FORMATS = {
    "json": WebhookFormat(_json),
    "slack": WebhookFormat(_slack, hosts=("hooks.slack.com",), rate_limit=(1, 1.1)),
    "feishu": WebhookFormat(
        _feishu,
        hosts=("open.feishu.cn", "open.larksuite.com"),
        rate_limit=(2, 1.5),
        code_field="code",
        wait_seconds_by_code={11232: 60, 9499: 60},
        advice_by_code=dict.fromkeys((19021, 19022, 19024), _SECURITY_ADVICE),
    ),
    "dingtalk": WebhookFormat(
        _dingtalk,
        hosts=("oapi.dingtalk.com",),
        rate_limit=(5, 21),
        code_field="errcode",
        wait_seconds_by_code={410100: 610, 130101: 610},
        advice_by_code={310000: _SECURITY_ADVICE},
    ),
    "wecom": WebhookFormat(
        _wecom,
        hosts=("qyapi.weixin.qq.com",),
        rate_limit=(5, 21),
        code_field="errcode",
        wait_seconds_by_code={45009: 60},
        advice_by_code={93000: "check its key"},
    ),
}


def format_of(url: str) -> str:
    """Return the name of the format for a webhook's URL, which is "json" for an unknown host."""
    host = urlsplit(url).hostname
    return next(
        (name for name, webhook_format in WEBHOOK_FORMATS.items() if host in webhook_format.hosts),
        "json",
    )


def _summary_line(ticket: Ticket, language: Language) -> str:
    key = f"ticket.webhook.{ticket.unsent}"
    return language.text(key, ticket=ticket.id, note=_last_note(ticket))


def _last_note(ticket: Ticket) -> str:
    return ticket.notes[-1] if ticket.notes else ""


def _safe_text(ticket: Ticket, language: Language) -> str:
    """Return the summary, cut to fit every service and with "<" defused.

    Otherwise a customer could write a tag that notifies the whole group.
    """
    text = _summary_line(ticket, language).replace("<", "＜")
    return text.encode()[:MAX_TEXT_BYTES].decode(errors="ignore")


def _signature(key: str, message: str) -> str:
    return base64.b64encode(hmac.digest(key.encode(), message.encode(), "sha256")).decode()


def _encoded(body: dict[str, Any]) -> bytes:
    return json.dumps(body, ensure_ascii=False).encode()
