"""The agent's settings, on top of memory's. `docs/settings.md` explains each."""

from typing import Any

from pydantic import Field, PositiveInt

from regulars.memory.settings import MemorySettings


class Settings(MemorySettings):
    reflection_model: str | None = None
    temperature: float | None = Field(default=None, ge=0, le=2)
    extra_body: dict[str, Any] | None = None
    context_tokens: PositiveInt | None = None
    output_tokens: PositiveInt | None = None
    tool_rounds: PositiveInt = 6
    tool_result_tokens: PositiveInt = 2000
    instructions: str = ""
