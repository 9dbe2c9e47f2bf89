"""Reading the messages and events that WeChat gives."""

from dataclasses import replace
from typing import Any

from regulars.app.channels.channel import BUTTON_VALUE, NOT_OUR_MESSAGE, Arrival
from regulars.app.channels.language_hints import USUAL_LANGUAGES
from regulars.shop.contacts import Route, Sender
from regulars.text.locales.files import shipped

_LANGUAGE = USUAL_LANGUAGES["wechat"]
_CUSTOMER, _STAFF = 3, 5
"""Values of a message's `origin`."""
_SESSION_ENDED = 3
"""A value of an event's `change_type`."""
_CARDS = {
    "channels_shop_order": ("card.order", "order_id"),
    "channels_shop_product": ("card.product", "title"),
    "link": ("card.link", "title", "desc", "url"),
    "miniprogram": ("card.mini_program", "title"),
    "location": ("card.location", "address", "name"),
}
"""For each `msgtype` that is a card, the message that puts it into words, and then its fields.

Of an order only the number is read. The shop knows the rest, and a state such as "cancelled" could
be taken for a request.
"""


def arrival_of(item: dict[str, Any]) -> Arrival | None:
    """Convert an item from `kf/sync_msg` to an arrival, or to None if it does not concern us."""
    event = item.get("event") or {}
    route: Route = {
        name: item.get(name) or event.get(name) for name in ("open_kfid", "external_userid")
    }
    if not all(route.values()):
        return None
    sender, hint = Sender(route["external_userid"]), _LANGUAGE
    arrival = Arrival(item["msgid"], route["open_kfid"], sender, route, language_hint=hint)
    typed = item.get("text") or {}
    text = typed.get("content") or _card_text(item)
    if item["origin"] == _CUSTOMER:
        photos = [item["image"]["media_id"]] if item["msgtype"] == "image" else []
        menu = typed.get("menu_id", "")
        # Other buttons than ours are the shop's, as in its welcome message.
        pressed = menu if BUTTON_VALUE.fullmatch(menu) else None
        replies_to = NOT_OUR_MESSAGE if menu and not pressed else None
        is_unreadable = not (text or photos)  # such as a voice message or a file
        arrival = replace(arrival, text=text, photos=photos, pressed=pressed)
        return replace(arrival, has_more=is_unreadable, replies_to=replies_to)
    if item["origin"] == _STAFF:
        return replace(arrival, kind="from_staff", text=text)
    if event.get("event_type") == "msg_send_fail":
        undelivered_key = event["fail_msgid"]
        return replace(arrival, kind="lost", text=undelivered_key)
    if event.get("event_type") == "session_status_change":
        staff_took_over = event["change_type"] != _SESSION_ENDED
        return replace(arrival, kind="taken" if staff_took_over else "ended")
    return None


def _card_text(item: dict[str, Any]) -> str:
    """Return what a card says, labelled so that it is not taken for typed words, or ""."""
    if item["msgtype"] not in _CARDS:
        return ""
    key, *fields = _CARDS[item["msgtype"]]
    card = item.get(item["msgtype"]) or {}
    values = [" ".join(str(card[field]).split()) for field in fields if card.get(field)]
    return shipped(_LANGUAGE).text(key, details=" · ".join(values)) if values else ""
