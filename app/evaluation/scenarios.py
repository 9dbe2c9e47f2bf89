"""Memory scenarios: reading them, running them and scoring them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.outputs import LLMResult
from pydantic import BaseModel, ValidationError

from regulars.agent.llm.choose import BUILT_IN
from regulars.agent.settings import Settings
from regulars.graphs import Reply
from regulars.graphs.services import Services, open_services
from regulars.memory.language.words import plain
from regulars.storage.errors import InputError

OWN_SCENARIOS = Path(__file__).parent / "data" / "scenarios.jsonl"
MUST_NOT_LEAK = ("forget", "secret")


class Scenario(BaseModel):
    id: str
    kind: str
    conversations: list[list[str]]
    probe: str
    has: list[list[str]] = []
    lacks: list[str] = []


@dataclass(frozen=True)
class Result:
    id: str
    kind: str
    probe: str
    reply: str
    passed: bool
    prompt_complete: bool
    prompt_leaks: bool


def read_scenarios(text: str) -> list[Scenario]:
    scenarios = []
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        try:
            scenarios += [Scenario.model_validate_json(line)] if line.strip() else []
        except ValidationError as error:
            first = error.errors()[0]
            where = "".join(f" {part}" for part in first["loc"])
            raise InputError(f"Line {number} is not a scenario:{where} {first['msg']}.") from None
    if not scenarios:
        raise InputError("The file holds no scenario.")
    return scenarios


def contains(text: str, wanted: str) -> bool:
    """Whether `text` holds `wanted`. Latin letters and digits match only as a whole word."""
    word = plain(wanted)
    before = r"(?<![a-z0-9])" if re.match(r"[a-z0-9]", word) else ""
    after = r"(?![a-z0-9])" if re.search(r"[a-z0-9]$", word) else ""
    return bool(re.search(before + re.escape(word) + after, plain(text)))


class _Meter(BaseCallbackHandler):
    def __init__(self) -> None:
        self.totals = {"model_calls": 0, "input_tokens": 0, "output_tokens": 0}

    def on_llm_end(self, response: LLMResult, **_: Any) -> None:
        message = getattr(response.generations[0][0], "message", None)
        usage = (getattr(message, "usage_metadata", None) or {}) | {"model_calls": 1}
        self.totals = {name: total + usage.get(name, 0) for name, total in self.totals.items()}


class Runner:
    """Runs scenarios, and counts what they cost."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._meter = _Meter()
        self._replies: list[Reply] = []
        for model in filter(
            None, (services.operations.model, services.operations.reflection_model)
        ):
            model.client.callbacks = [self._meter]

    def run(self, scenario: Scenario) -> Result:
        customer = uuid4().hex
        for messages in filter(None, scenario.conversations):
            thread = uuid4().hex
            for message in messages:
                self._replies.append(self._services.turns.take(message, customer, thread))
            self._services.conversations.end(thread)
            self._services.memory_manager.flush()
        reply, prompt = self._probe(scenario.probe, customer)
        return Result(
            scenario.id,
            scenario.kind,
            scenario.probe,
            reply.text,
            passed=_has_all(reply.text, scenario) and not _has_unwanted(reply.text, scenario),
            prompt_complete=_has_all(prompt, scenario),
            prompt_leaks=scenario.kind in MUST_NOT_LEAK and _has_unwanted(prompt, scenario),
        )

    def report(self, results: Sequence[Result]) -> dict[str, Any]:
        model = self._services.operations.model
        kinds = dict.fromkeys(result.kind for result in results)
        return {
            **_score(results),
            "kinds": {kind: _score([r for r in results if r.kind == kind]) for kind in kinds},
            "model": model.name if model else BUILT_IN,
            "turns": len(self._replies),
            **self._meter.totals,
            "fallbacks": sum(reply.model == BUILT_IN for reply in self._replies) if model else 0,
            "prompts_complete": sum(result.prompt_complete for result in results),
            "prompts_leaking": sum(result.prompt_leaks for result in results),
            "results": [asdict(result) for result in results],
        }

    def _probe(self, probe: str, customer: str) -> tuple[Reply, str]:
        """The reply, and the words of the customer's that its prompt was given."""
        reply = self._services.turns.take(probe, customer, None)
        self._replies.append(reply)
        self._services.memory_manager.flush()
        return reply, "\n".join(memory.text for memory in reply.recalled)


@contextmanager
def scratch_runner() -> Iterator[Runner]:
    with (
        TemporaryDirectory(prefix="regulars-eval-") as home,
        open_services(Settings.load(home=home)) as services,
    ):
        yield Runner(services)


def _has_all(text: str, scenario: Scenario) -> bool:
    return all(any(contains(text, wanted) for wanted in group) for group in scenario.has)


def _has_unwanted(text: str, scenario: Scenario) -> bool:
    return any(contains(text, unwanted) for unwanted in scenario.lacks)


def _score(results: Sequence[Result]) -> dict[str, Any]:
    passed = sum(result.passed for result in results)
    return {"passed": passed, "total": len(results), "rate": passed / len(results)}
