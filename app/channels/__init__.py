"""The messaging channels: Chatwoot, WeChat and email. Each implements `channel.Channel`."""

from collections.abc import Callable
from importlib import import_module

from regulars.agent.settings import Settings
from regulars.app.channels.channel import Channel
from regulars.storage.errors import SettingsError

# For each channel: its "module:Class", and its required settings without their prefix.
_CHANNELS = {
    "chatwoot": ("chatwoot.channel:Chatwoot", ("url", "token", "secret")),
    "wechat": ("wechat.channel:WeChat", ("corp_id", "secret", "token", "aes_key")),
    "email": ("email.channel:Email", ("address", "password")),
}
_OAUTH = ("token_url", "client_id", "client_secret")
"""The email settings that take the password's place."""
NAMES = tuple(_CHANNELS)


def open_channel(name: str, settings: Settings) -> Channel | None:
    """Build the named channel, or return None if none of its required settings is given."""
    class_path, required = _CHANNELS[name]
    if name == "email" and any(getattr(settings, f"email_{suffix}") for suffix in _OAUTH):
        required = ("address", *_OAUTH)
    missing = [
        f"{name}_{suffix}" for suffix in required if getattr(settings, f"{name}_{suffix}") is None
    ]
    if len(missing) == len(required):
        return None
    if missing:
        raise SettingsError(f"The {name} channel also needs REGULARS_{missing[0].upper()}.")
    module, _, class_name = class_path.partition(":")
    make: Callable[[Settings], Channel] = getattr(import_module(f"{__name__}.{module}"), class_name)
    return make(settings)


def open_channels(settings: Settings) -> list[Channel]:
    """Build every channel that is configured."""
    return [channel for name in NAMES if (channel := open_channel(name, settings))]
