"""The agent's settings, on top of the shop's. `docs/settings.md` explains each."""

from typing import Annotated

from pydantic import Field, PositiveInt, SecretStr
from pydantic_settings import NoDecode

from regulars.tools.settings import Commas, ShopSettings

Origin = Annotated[str, Field(pattern=r"^https?://[A-Za-z0-9.-]+(:\d+)?$")]


class Settings(ShopSettings):
    reflection_model: str | None = None
    tool_rounds: PositiveInt = 6
    tool_result_tokens: PositiveInt = 2000
    daily_tokens: PositiveInt = 20_000_000
    instructions: str = ""
    strict_confirmation: bool = False
    extension: Annotated[str, Field(pattern=r"^[\w.]+:\w+$")] | None = None

    secret: Annotated[SecretStr, Field(min_length=16)] | None = None
    staff_password: Annotated[SecretStr, Field(min_length=8)] | None = None
    allowed_origins: Annotated[tuple[Origin, ...], NoDecode, Commas] = ()
    messages_per_minute: PositiveInt = 20
