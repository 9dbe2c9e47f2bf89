"""WeChat customer service. Its callback only says that there is news, which is then pulled."""

import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Any

from regulars.agent.settings import Settings
from regulars.app.channels.channel import (
    NOT_OUR_MESSAGE,
    Arrival,
    ChannelLimits,
    Outgoing,
    Received,
    WebhookCall,
)
from regulars.app.channels.http import secret
from regulars.app.channels.language_hints import USUAL_LANGUAGES
from regulars.app.channels.splitting import split
from regulars.app.channels.wechat.api import Api
from regulars.app.channels.wechat.callback import Callback
from regulars.shop.contacts import Route, Sender

MAX_TEXT_BYTES = 2048
MAX_MENU_BYTES = 1024
"""The limit on the text of a message that has buttons, which WeChat calls a menu."""
PULL_SECONDS = 300
"""How often to poll, in case a callback was lost. WeChat strictly rate-limits such polls."""
SLACK_SECONDS = 120
"""How long before our first start a message may have been sent and still be answered."""

_CUSTOMER, _STAFF = 3, 5
"""Values of a message's `origin`."""
_QUEUED, _WITH_STAFF = 2, 3
"""Values of a session's `service_state`."""
_SESSION_ENDED = 3
"""A value of an event's `change_type`."""
_NO_SUCH_ACCOUNT, _STALE_SYNC_TOKEN, _SENT_BEFORE = 95000, 95007, 95033
"""Values of `errcode`."""


class WeChat:
    """The WeChat customer service channel."""

    name = "wechat"

    def __init__(self, settings: Settings) -> None:
        self.limits = ChannelLimits(
            pull_seconds=PULL_SECONDS,
            most_replies_per_message=5,
            reply_window=timedelta(hours=48),
            ignores_duplicates=True,
            has_own_staff=settings.wechat_transfer,
        )
        token, key = secret(settings.wechat_token), secret(settings.wechat_aes_key)
        self._callback = Callback(token, key, settings.wechat_corp_id or "")
        self._api = Api(settings)

    def receive(self, call: WebhookCall) -> Received:
        if call.method == "GET":  # a "+" that was not escaped in the query has become a space
            echo = call.query.get("echostr", "").replace(" ", "+")
            return Received(reply=self._callback.verify_and_decrypt(call.query, echo))
        event = self._callback.verify_and_decrypt(
            call.query, _field("Encrypt", call.body.decode("latin-1"))
        )
        if _field("Event", event) != "kf_msg_or_event":
            return Received()
        return Received(hint=f"{_field('OpenKfId', event)} {_field('Token', event)}")

    def pull(self, state: dict[str, Any], hint: str | None) -> Iterator[Sequence[Arrival]]:
        """Yield new messages. `hint` is "<account id> <token>"; with none, poll every account.

        With no cursor WeChat replays three days, so messages from before our first start are
        skipped.
        """
        since = state.setdefault("since", time.time() - SLACK_SECONDS)
        cursors = state.setdefault("cursors", {})
        hinted_account, _, token = (hint or "").partition(" ")
        if hinted_account:
            cursors.setdefault(hinted_account, "")
        yield ()  # an empty batch makes the relay save `state`, in case a request below fails
        for account in [hinted_account] if hinted_account else [*cursors]:
            has_next_page = True
            while has_next_page:
                parameters = {"open_kfid": account, "cursor": cursors[account], "token": token}
                body = {name: value for name, value in parameters.items() if value}
                allowed_errors = [_STALE_SYNC_TOKEN] if token else []
                page = self._api.post(
                    "kf/sync_msg", body | {"limit": 1000}, allowed_errors=allowed_errors
                )
                if page.get("errcode") == _STALE_SYNC_TOKEN:
                    token = ""
                    continue
                cursors[account] = page.get("next_cursor") or cursors[account]
                has_next_page = bool(page.get("has_more"))
                new = (item for item in page.get("msg_list") or () if item["send_time"] >= since)
                yield [*filter(None, map(_arrival, new))]

    def is_with_staff(self, route: Route) -> bool:
        state = self._api.post("kf/service_state/get", route)["service_state"]
        return state in (_QUEUED, _WITH_STAFF)

    def photo(self, reference: str) -> bytes:
        return self._api.media(reference)

    def parts(self, message: Outgoing) -> list[Outgoing]:
        return split(message, MAX_TEXT_BYTES, MAX_MENU_BYTES)

    def send(self, route: Route, message: Outgoing, key: str) -> None:
        if message.kind == "hand_off":
            if not self.is_with_staff(route):
                self._api.post("kf/service_state/trans", route | {"service_state": _QUEUED})
            return
        body = {"touser": route["external_userid"], "open_kfid": route["open_kfid"], "msgid": key}
        if message.buttons:
            items = [
                {"type": "click", "click": {"id": value, "content": label}}
                for value, label in message.buttons.items()
            ]
            body |= {"msgtype": "msgmenu", "msgmenu": {"head_content": message.text, "list": items}}
        else:
            body |= {"msgtype": "text", "text": {"content": message.text}}
        self._api.post("kf/send_msg", body, allowed_errors=[_SENT_BEFORE])

    def check(self) -> str:
        """Test the credentials by asking about no real account. Say what WeChat allows."""
        nobody = {"open_kfid": "none", "external_userid": "none"}
        self._api.post("kf/service_state/get", nobody, allowed_errors=[_NO_SUCH_ACCOUNT])
        return "it gives a token, and lets this server call the customer service API"


def _arrival(item: dict[str, Any]) -> Arrival | None:
    """Convert an item from `kf/sync_msg` to an arrival, or to None if it does not concern us."""
    event = item.get("event") or {}
    route: Route = {
        name: item.get(name) or event.get(name) for name in ("open_kfid", "external_userid")
    }
    if not all(route.values()):
        return None
    sender, hint = Sender(route["external_userid"]), USUAL_LANGUAGES[WeChat.name]
    arrival = Arrival(item["msgid"], route["open_kfid"], sender, route, language_hint=hint)
    text = item.get("text") or {}
    if item["origin"] == _CUSTOMER:
        photos = [item["image"]["media_id"]] if item["msgtype"] == "image" else []
        menu = text.get("menu_id", "")
        # Our buttons are "yes:..." and "no:...". Others are the shop's, as in its welcome message.
        pressed = menu if menu.startswith(("yes:", "no:")) else None
        content = {"text": text.get("content", ""), "photos": photos, "pressed": pressed}
        replies_to = NOT_OUR_MESSAGE if menu and not pressed else None
        is_unreadable = not (text or photos)  # such as a voice message or a file
        return replace(arrival, **content, has_more=is_unreadable, replies_to=replies_to)
    if item["origin"] == _STAFF:
        return replace(arrival, kind="from_staff", text=text.get("content", ""))
    if event.get("event_type") == "msg_send_fail":
        undelivered_key = event["fail_msgid"]
        return replace(arrival, kind="lost", text=undelivered_key)
    if event.get("event_type") == "session_status_change":
        staff_took_over = event["change_type"] != _SESSION_ENDED
        return replace(arrival, kind="taken" if staff_took_over else "ended")
    return None


def _field(name: str, xml: str) -> str:
    """Return one element's text. A regex is used, as the XML is flat and not yet verified."""
    match = re.search(rf"<{name}>\s*(?:<!\[CDATA\[)?([^<\]\s]*)", xml)
    return match[1] if match else ""
