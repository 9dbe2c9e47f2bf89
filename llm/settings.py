"""The settings of the chat model and the embedder. `docs/settings.md` explains each."""

from typing import Any

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, SecretStr

from regulars.storage.settings import HomeSettings, Url


class ModelSettings(HomeSettings):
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

    @property
    def deadline(self) -> float:
        """The seconds that one whole reply of a model may take."""
        return 6 * self.timeout
