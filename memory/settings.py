"""Memory's settings. `docs/settings.md` explains each."""

from typing import Literal

from pydantic import NonNegativeInt, PositiveFloat, PositiveInt, SecretStr

from regulars.storage.settings import HomeSettings, Url


class MemorySettings(HomeSettings):
    model: str | None = None
    base_url: Url | None = None
    api_key: SecretStr | None = None
    timeout: PositiveFloat = 20
    retries: NonNegativeInt = 2

    embeddings: str = "local"
    embeddings_base_url: Url | None = None
    embeddings_api_key: SecretStr | None = None

    window_rounds: NonNegativeInt | Literal["all"] = 10
    window_tokens: PositiveInt | None = None
    summarize: bool = True

    memory_tokens: PositiveInt = 1000
    reflect_every: PositiveInt = 5
    idle_seconds: PositiveFloat = 600
    turn_days: PositiveFloat = 180
    episode_days: PositiveFloat = 365
    thought_days: PositiveFloat = 180
    exception_days: PositiveFloat = 30
    most_memories: PositiveInt = 5000
