"""Memory's settings. `docs/settings.md` explains each."""

from typing import Any, Literal

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, SecretStr

from regulars.storage.settings import HomeSettings, Url


class MemorySettings(HomeSettings):
    model: str | None = None
    base_url: Url | None = None
    api_key: SecretStr | None = None
    timeout: PositiveFloat = 20
    retries: NonNegativeInt = 2
    temperature: float | None = Field(default=None, ge=0, le=2)
    extra_body: dict[str, Any] | None = None
    context_tokens: PositiveInt | None = None
    output_tokens: PositiveInt | None = None

    embeddings: str = "local"
    embeddings_base_url: Url | None = None
    embeddings_api_key: SecretStr | None = None

    window_rounds: NonNegativeInt | Literal["all"] = 10
    window_tokens: PositiveInt | None = None
    summarize: bool = True

    purpose: str = ""
    memory_tokens: PositiveInt = 1000
    reflect_every: PositiveInt = 5
    idle_seconds: PositiveFloat = 600
    turn_days: PositiveFloat = 180
    episode_days: PositiveFloat = 365
    thought_days: PositiveFloat = 180
    exception_days: PositiveFloat = 30
    most_memories: PositiveInt = 5000

    @property
    def deadline(self) -> float:
        """The seconds that one whole reply of a model may take."""
        return 6 * self.timeout
