"""The webhook that announces tickets and hand-offs to staff, with at-least-once delivery."""

from dataclasses import replace
from typing import TYPE_CHECKING

from regulars.shop.settings import ShopSettings
from regulars.shop.tickets.store import NOTIFY, Tickets
from regulars.shop.tickets.ticket import Ticket
from regulars.shop.tickets.webhook_formats import WEBHOOK_FORMATS, format_of
from regulars.storage.errors import SettingsError
from regulars.storage.home import Home
from regulars.storage.work.jobs import Job
from regulars.text.locales.languages import Languages
from regulars.text.masking import mask_password_like_words

if TYPE_CHECKING:
    import httpx

_POST_COUNT_KEY = "posts to the webhook"
"""The key of the shared counter of posts in the current rate-limit window."""
_PAUSE_FLAG_KEY = "the webhook wants a pause"
"""The key of a shared counter used as a flag: set when we are rate limited, until it expires."""
PAUSE_SECONDS = 60
"""How long to wait when rate limited, unless the service's error code calls for another time."""


class Webhook:
    """Handles the background jobs that post tickets' events to the merchant's URL."""

    def __init__(
        self, home: Home, tickets: Tickets, languages: Languages, url: str, settings: ShopSettings
    ) -> None:
        self._home = home
        self._tickets = tickets
        self._languages = languages
        self._url = url
        self._settings = settings
        self._format = WEBHOOK_FORMATS[settings.webhook_format or format_of(url)]
        home.worker.handle(NOTIFY, self._send_all)

    def _send_all(self, owner: str, _job_key: str) -> None:
        """Post the pending event of each of a customer's tickets. If rate limited, retry later."""
        with self._home.locks.hold("tickets", owner):
            to_announce = [ticket for ticket in self._tickets.of(owner) if ticket.unsent]
        for ticket in to_announce:
            if seconds := self._seconds_to_wait() or self._post(ticket):
                self._home.worker.queue(Job(NOTIFY, owner, delay=seconds, can_hurry=False))
                return
            with self._home.locks.hold("tickets", owner):
                current = self._tickets.get(ticket.id)
                # If the ticket changed during the post, its event stays unsent.
                if (current.notes, current.unsent) == (ticket.notes, ticket.unsent):
                    self._tickets.change(ticket, unsent=None)

    def _seconds_to_wait(self) -> float:
        """Return the seconds until another post is allowed, or 0 and count this one.

        All servers share the count.
        """
        counters, rate_limit = self._home.counters, self._format.rate_limit
        if rate_limit is None:
            return 0
        if counters.get(_PAUSE_FLAG_KEY):
            return PAUSE_SECONDS
        max_posts, window_seconds = rate_limit
        posts_in_window = counters.add(_POST_COUNT_KEY, window_seconds=window_seconds, amount=1)
        return window_seconds if posts_in_window > max_posts else 0

    def _post(self, ticket: Ticket) -> float:
        """Post a ticket's event. Return 0, or the seconds to wait if it was rate limited."""
        import httpx

        webhook_format, secret = self._format, self._settings.webhook_secret
        now = int(self._home.clock().timestamp())
        # Mask anything that might be a secret: a post cannot be masked later, as a ticket can.
        ticket = replace(ticket, notes=[mask_password_like_words(note) for note in ticket.notes])
        key = secret.get_secret_value() if secret else ""
        request = webhook_format.post(ticket, self._languages.shop, key, now)
        # The URL is often a secret itself, so no error message includes it.
        try:
            response = httpx.post(
                httpx.URL(self._url).copy_merge_params(request.query),
                content=request.body,
                headers={"Content-Type": "application/json"} | request.headers,
                timeout=self._settings.service_timeout,
            )
            code = self._code_in(response)
        except (httpx.HTTPError, ValueError, KeyError, TypeError) as error:
            raise SettingsError(f"REGULARS_WEBHOOK_URL failed: {type(error).__name__}.") from None
        seconds = webhook_format.seconds_to_wait(code, response.text)
        if webhook_format.rate_limit and (seconds or response.status_code == 429):
            seconds = seconds or PAUSE_SECONDS
            self._home.counters.add(_PAUSE_FLAG_KEY, window_seconds=seconds)
            return seconds
        if not (response.is_success or code):
            raise SettingsError(f"REGULARS_WEBHOOK_URL answered {response.status_code}.")
        if code:
            advice = webhook_format.advice_by_code.get(code, "check REGULARS_WEBHOOK_FORMAT")
            raise SettingsError(
                f"REGULARS_WEBHOOK_URL refused with the code {code!s:.20}: {advice}."
            )
        return 0

    def _code_in(self, response: "httpx.Response") -> int:
        """Return the service's own status code. Only a response with an HTTP error may lack it."""
        try:
            return int(response.json()[self._format.code_field]) if self._format.code_field else 0
        except (ValueError, KeyError, TypeError):
            if response.is_success:
                raise
            return 0
