"""The presets of OpenAI-compatible providers, and finding a model's URL and API key."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import SecretStr

from regulars.storage.errors import SettingsError
from regulars.storage.settings import env_variable
from regulars.text.resources import load_yaml

# A major version has one digit: Azure's "gpt-35-turbo" is 3.5, and "glm-130b" is a size.
_VERSION = re.compile(r"([a-z]{1,20})-([0-9])(?![0-9])(?:\.([0-9]{1,2}))?")


def is_at_least(model: str, first: str) -> bool:
    """Whether `model` is of the same family as `first`, such as "gpt-5.6", and no older.

    A gateway's prefix, as in "openai/gpt-6-luna", is ignored.
    """
    family, *version = _version_of(model)
    first_family, *first_version = _version_of(first)
    return family == first_family and version >= first_version


def _version_of(model: str) -> tuple[str, int, int]:
    match = _VERSION.match(model.lower().rpartition("/")[2])
    return (match[1], int(match[2]), int(match[3] or 0)) if match else ("", 0, 0)


@dataclass(frozen=True)
class Preset:
    """A provider's defaults, from `data/providers.yaml`."""

    window: int = 16_384
    """The context window, in tokens."""
    key: str | None = None
    """The name of the environment variable that holds the API key."""
    base_url: str | None = None
    default_model: str | None = None
    extra_body: dict[str, Any] = field(default_factory=dict)
    """JSON to add to each request."""
    always_thinks_from: str | None = None
    """The first model whose reasoning cannot be turned off."""
    thinking_body: dict[str, Any] = field(default_factory=dict)
    """What that model and later ones get in place of `extra_body`."""
    max_temperature: float = 2
    quota_is_a_rate: bool = False

    def always_thinks(self, model: str) -> bool:
        return self.always_thinks_from is not None and is_at_least(model, self.always_thinks_from)

    def body_for(self, model: str) -> dict[str, Any]:
        return self.thinking_body if self.always_thinks(model) else self.extra_body


_ROWS = load_yaml(Path(__file__).parent / "data" / "providers.yaml")
PRESETS = {name: Preset(**row) for name, row in _ROWS.items()}


@dataclass(frozen=True)
class Endpoint:
    """A model, with the URL and API key that reach it."""

    provider: str | None
    model: str
    preset: Preset
    base_url: str | None
    key: SecretStr
    key_setting: str
    """The variable that the key came from, for error messages."""


def provider_of(name: str) -> str | None:
    """Return the preset that `name` starts with, if any. Other colons belong to a model's name."""
    prefix = name.partition(":")[0].lower()
    return prefix if prefix in PRESETS else None


def find_endpoint(name: str, setting: str, base_url: str | None, key: SecretStr | None) -> Endpoint:
    """Resolve a model's name, which came from `setting`, to its endpoint.

    `name` is `provider:model`, a provider alone, or a bare model with a base URL.
    """
    provider = provider_of(name)
    if provider is None and base_url is None:
        raise SettingsError(
            f"{setting}={name} names no provider. Write it as provider:name"
            f" ({', '.join(PRESETS)}), or set REGULARS_BASE_URL."
        )
    preset = PRESETS[provider] if provider else Preset()
    model = (name.partition(":")[2] or preset.default_model) if provider else name
    if not model:
        raise SettingsError(f"{setting}={name} names no model. Write it as {provider}:name.")
    key_setting = "REGULARS_API_KEY"
    if key is None and preset.key and (provider_key := env_variable(preset.key)):
        key, key_setting = SecretStr(provider_key), preset.key
    if key is None and preset.key and base_url is None:
        raise SettingsError(f"{setting}={name} needs a key. Set {preset.key} or REGULARS_API_KEY.")
    if key and not key.get_secret_value().isascii():
        raise SettingsError(f"{key_setting} holds characters that no key has. Paste it again.")
    usual_url = env_variable("OPENAI_BASE_URL") if provider == "openai" else preset.base_url
    # Without some key the client would send OPENAI_API_KEY to a server it was not meant for.
    return Endpoint(
        provider, model, preset, base_url or usual_url, key or SecretStr("none"), key_setting
    )
