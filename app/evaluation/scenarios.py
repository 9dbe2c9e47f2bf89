"""Scenarios, and reading a file of them."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from regulars.storage.errors import InputError
from regulars.storage.ids import digest
from regulars.text.sentences import sentences
from regulars.text.words import normalize_text

OWN_SCENARIOS = Path(__file__).parent / "data" / "scenarios.jsonl"


class Scenario(BaseModel):
    """Earlier `conversations`, then a `probe` or a simulated customer's `goal`, and the checks."""

    model_config = ConfigDict(extra="allow")

    id: str
    kind: str = "shop"
    customer: str | None = Field(None, min_length=1, coerce_numbers_to_str=True)
    conversations: list[list[str]] = []
    probe: str | list[str] = []
    goal: str | None = None
    has: list[list[str]] = []
    lacks: list[str] = []
    tools: list[str] | None = None
    pending: bool | None = None
    criterion: str | None = None

    @model_validator(mode="after")
    def _has_one_subject(self) -> Self:
        if (self.probe == []) == (not self.goal):
            raise ValueError("give an id, a kind if you like, and either `probe` or `goal`")
        return self

    @property
    def probes(self) -> list[str]:
        return [self.probe] if isinstance(self.probe, str) else self.probe


def read_scenarios(text: str, warn: Callable[[str], object] = str) -> list[Scenario]:
    scenarios = []
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        try:
            if line.strip():
                scenarios.append(Scenario.model_validate_json(line))
        except ValidationError as error:
            first = error.errors()[0]
            where = "".join(f" {part}" for part in first["loc"])
            cause = first["msg"].removeprefix("Value error, ")
            raise InputError(f"Line {number} is not a scenario:{where} {cause}.") from None
    if not scenarios:
        raise InputError("The file holds no scenario.")
    for key in dict.fromkeys(key for scenario in scenarios for key in scenario.model_extra or ()):
        warn(f"Nothing reads the key {key!r}. A scenario has {', '.join(Scenario.model_fields)}.")
    return scenarios


def scenario_for(question: str, answer: str, judged: bool) -> dict[str, object]:
    """A scenario that wants this answer: in its meaning if a model judges, or else as it starts."""
    scenario = {"id": f"faq-{digest(question)[:8]}", "probe": question}
    if judged:
        check: dict[str, object] = {"criterion": f"The agent's answer agrees with this: {answer}"}
    else:
        check = {"has": [[sentences(answer)[0].strip()]]}
    return scenario | {"tools": ["search_knowledge"]} | check


def contains(text: str, wanted: str) -> bool:
    """Whether `text` holds `wanted`. Latin letters and digits match only as a whole word."""
    word = normalize_text(wanted)
    before = r"(?<![a-z0-9])" if re.match(r"[a-z0-9]", word) else ""
    after = r"(?![a-z0-9])" if re.search(r"[a-z0-9]$", word) else ""
    return bool(re.search(before + re.escape(word) + after, normalize_text(text)))
