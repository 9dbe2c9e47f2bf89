"""WeChat customer service. Its callback only says that there is news, which is then pulled."""

import logging
import re
import time
from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Any

from regulars.agent.settings import Settings
from regulars.app.channels.channel import (
    Arrival,
    Channel,
    ChannelError,
    ChannelLimits,
    Outgoing,
    Received,
    WebhookCall,
)
from regulars.app.channels.http import secret
from regulars.app.channels.splitting import split
from regulars.app.channels.wechat.api import Api
from regulars.app.channels.wechat.callback import Callback
from regulars.app.channels.wechat.messages import arrival_of
from regulars.shop.contacts import Route
from regulars.text.locales import Message

log = logging.getLogger(__name__)

MAX_TEXT_BYTES = 2048
MAX_MENU_BYTES = 1024
"""The limit on the text of a message that has buttons, which WeChat calls a menu."""
PULL_SECONDS = 300
"""How often to poll, in case a callback was lost. WeChat strictly rate-limits such polls."""
SLACK_SECONDS = 120
"""How long before our first start a message may have been sent and still be answered."""

_QUEUED, _WITH_STAFF = 2, 3
"""Values of a session's `service_state`."""
_STALE_SYNC_TOKEN, _SENT_BEFORE = 95007, 95033
"""Values of `errcode`."""


class WeChat(Channel):
    """The WeChat customer service channel."""

    name = "wechat"

    def __init__(self, settings: Settings) -> None:
        self.limits = ChannelLimits(
            pull_seconds=PULL_SECONDS,
            most_replies_per_message=5,
            reply_window=timedelta(hours=48),
            ignores_duplicates=True,
            has_own_staff=settings.wechat_transfer,
            staff_sessions_lapse=True,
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

        With no cursor WeChat replays three days. So `state` holds, beside each account's cursor,
        the time from which it can have been ours, and earlier messages are skipped.
        """
        state.setdefault("since", time.time() - SLACK_SECONDS)
        state.setdefault("cursors", {})
        state.setdefault("starts", {})
        hinted_account, _, token = (hint or "").partition(" ")
        if hinted_account:
            _add_account(state, hinted_account)
        yield ()  # an empty batch makes the relay save `state`, in case a request below fails
        if hinted_account:
            yield from self._news(state, hinted_account, token)
            return
        self._update_accounts(state)
        yield ()
        for account in [*state["cursors"]]:
            try:
                yield from self._news(state, account, token="")
            except ChannelError as error:
                log.warning("Nothing could be fetched from WeChat's account %s: %s", account, error)

    def is_with_staff(self, route: Route) -> bool:
        state = self._api.post("kf/service_state/get", route)["service_state"]
        return state in (_QUEUED, _WITH_STAFF)

    def photo(self, reference: str) -> bytes:
        return self._api.media(reference)

    def parts(self, message: Outgoing) -> list[Outgoing]:
        return split(message, MAX_TEXT_BYTES, MAX_MENU_BYTES)

    def send(self, route: Route, message: Outgoing, key: str) -> None:
        if message.kind == "hand_off":
            self._transfer(route)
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
        """Test the credentials, and that the app manages accounts that can take a hand-off."""
        accounts = self._api.managed_accounts()
        if not accounts:
            raise ChannelError(
                "The app manages no account. Choose one for it under"
                " 微信客服 > 通过API管理微信客服账号."
            )
        for account, name in accounts.items():
            if self.limits.has_own_staff and not self._api.has_staff(account):
                raise ChannelError(
                    f"The account {name} has no staff (接待人员) to hand a customer to. Add some,"
                    " or set REGULARS_WECHAT_TRANSFER=false to answer in the console."
                )
        return f"it lets this server manage {', '.join(accounts.values())}"

    def _transfer(self, route: Route) -> None:
        """Put the customer in WeChat's queue, unless nobody could ever take them from it."""
        if self.is_with_staff(route):
            return
        if not self._api.has_staff(route["open_kfid"]):
            raise ChannelError(Message("error.outbox.wechat.no_staff"))
        self._api.post("kf/service_state/trans", route | {"service_state": _QUEUED})

    def _update_accounts(self, state: dict[str, Any]) -> None:
        """Make `state` hold the accounts that the app now manages, if WeChat says which."""
        now = time.time()
        try:
            managed = self._api.managed_accounts()
        except ChannelError as error:
            log.warning("WeChat's accounts could not be listed: %s", error)
            return
        for account in managed:
            _add_account(state, account)
        for account in state["cursors"].keys() - managed.keys():
            del state["cursors"][account]
            state["starts"].pop(account, None)
        state["listed_at"] = now

    def _news(self, state: dict[str, Any], account: str, token: str) -> Iterator[Sequence[Arrival]]:
        """Yield one account's new messages, page by page."""
        cursors, start = state["cursors"], state["starts"].get(account, state["since"])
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
            new = (item for item in page.get("msg_list") or () if item["send_time"] >= start)
            yield [*filter(None, map(arrival_of, new))]


def _add_account(state: dict[str, Any], account: str) -> None:
    """Begin to follow an account. If the last listing lacked it, it was not ours until then."""
    if account not in state["cursors"]:
        state["cursors"][account] = ""
        state["starts"][account] = max(state["since"], state.get("listed_at", 0) - SLACK_SECONDS)


def _field(name: str, xml: str) -> str:
    """Return one element's text. A regex is used, as the XML is flat and not yet verified."""
    match = re.search(rf"<{name}>\s*(?:<!\[CDATA\[)?([^<\]\s]*)", xml)
    return match[1] if match else ""
