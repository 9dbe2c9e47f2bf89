"""The agent's settings, on top of the shop's. `docs/settings.md` explains each."""

from typing import Annotated, Any

from pydantic import Field, PositiveInt, SecretStr

from regulars.tools.settings import ShopSettings


class Settings(ShopSettings):
    reflection_model: str | None = None
    temperature: float | None = Field(default=None, ge=0, le=2)
    extra_body: dict[str, Any] | None = None
    context_tokens: PositiveInt | None = None
    output_tokens: PositiveInt | None = None
    tool_rounds: PositiveInt = 6
    tool_result_tokens: PositiveInt = 2000
    instructions: str = ""

    secret: Annotated[SecretStr, Field(min_length=16)] | None = None
