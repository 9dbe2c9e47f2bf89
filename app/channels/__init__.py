"""The channels on which customers already are. Each implements `app/channels/channel.py`."""

from collections.abc import Callable
from importlib import import_module

from regulars.agent.settings import Settings
from regulars.app.channels.channel import Channel
from regulars.storage.errors import SettingsError

# Each channel's class, and the settings without which it cannot work.
_CHANNELS = {
    "chatwoot": ("chatwoot:Chatwoot", ("url", "token", "secret")),
    "wechat": ("wechat.channel:WeChat", ("corp_id", "secret", "token", "aes_key")),
    "email": ("email.channel:Email", ("address", "password")),
}
NAMES = tuple(_CHANNELS)


def open_channel(name: str, settings: Settings) -> Channel | None:
    """The channel, or None if none of its settings is given."""
    place, needed = _CHANNELS[name]
    missing = [f"{name}_{one}" for one in needed if getattr(settings, f"{name}_{one}") is None]
    if len(missing) == len(needed):
        return None
    if missing:
        raise SettingsError(f"The {name} channel also needs REGULARS_{missing[0].upper()}.")
    module, _, kind = place.partition(":")
    make: Callable[[Settings], Channel] = getattr(import_module(f"{__name__}.{module}"), kind)
    return make(settings)


def open_channels(settings: Settings) -> list[Channel]:
    return [channel for name in NAMES if (channel := open_channel(name, settings))]
