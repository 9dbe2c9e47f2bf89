"""Telling staff of a ticket or a hand-off, at least once."""

import hashlib
import hmac
import html
import json

from regulars.storage.errors import SettingsError
from regulars.storage.home import Home
from regulars.tools.settings import ShopSettings
from regulars.tools.tickets.queue import NOTIFY, Ticket, Tickets


class Webhook:
    def __init__(self, home: Home, tickets: Tickets, url: str, settings: ShopSettings) -> None:
        self._home = home
        self._tickets = tickets
        self._url = url
        self._settings = settings
        home.worker.handle(NOTIFY, self._send_all)

    def _send_all(self, owner: str, _: str) -> None:
        with self._home.locks.hold("tickets", owner):
            waiting = [ticket for ticket in self._tickets.of(owner) if ticket.unsent]
        for ticket in waiting:
            self._post(_body(ticket))
            with self._home.locks.hold("tickets", owner):
                now = self._tickets.get(ticket.id)
                if (now.notes, now.unsent) == (ticket.notes, ticket.unsent):
                    self._tickets.change(ticket, unsent=None)

    def _post(self, body: bytes) -> None:
        import httpx

        headers = {"Content-Type": "application/json"}
        if secret := self._settings.webhook_secret:
            signed = hmac.new(secret.get_secret_value().encode(), body, hashlib.sha256)
            headers["X-Regulars-Signature"] = f"sha256={signed.hexdigest()}"
        # The address is often the secret itself, so no error repeats it.
        try:
            response = httpx.post(
                self._url, content=body, headers=headers, timeout=self._settings.service_timeout
            )
        except httpx.HTTPError as error:
            raise SettingsError(f"REGULARS_WEBHOOK_URL failed: {type(error).__name__}.") from None
        if not response.is_success:
            raise SettingsError(f"REGULARS_WEBHOOK_URL answered {response.status_code}.")


def _body(ticket: Ticket) -> bytes:
    line = f"{ticket.id} ({ticket.unsent}): {' '.join(ticket.notes[-1:])}"
    fields = {
        "event": ticket.unsent,
        "ticket_id": ticket.id,
        "category": ticket.category,
        "customer_id": ticket.owner,
        "thread_id": ticket.thread_id,
        "order_id": ticket.order_id,
        "notes": ticket.notes,
        "text": html.escape(line, quote=False),  # Slack shows it, and obeys <...>
    }
    return json.dumps(fields, ensure_ascii=False).encode()
