"""An action's words, from its file in `data/`. `data/common.yaml` explains the format."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import Any, Self

from jinja2 import Template

from regulars.shop.actions.proposals import Proposal
from regulars.shop.rules.document import in_both
from regulars.shop.tickets.ticket import ticket_id
from regulars.text.resources import load_yaml, templates
from regulars.text.words import Language

DATA = Path(__file__).parent / "data"
LANGUAGES: tuple[Language, ...] = ("en", "zh")
_TEMPLATES = templates(DATA)


@dataclass(frozen=True)
class Refusal:
    """Why a change may not be made.

    `reason` is a refusal of the action's wording, and `facts` are for that and for the model. `say`
    is the shop's own explanation, by language.
    """

    reason: str
    facts: dict[str, object] = field(default_factory=dict)
    say: Mapping[Language, str] | None = None


@dataclass(frozen=True)
class Wording:
    """Templates by part and language, and for each refusal its words by reader.

    `own` are a host's sentences by part and language, which are formats and not templates.
    """

    parts: dict[str, dict[Language, str]]
    for_staff: str
    refusals: dict[str, dict[str, str]]
    own: dict[str, dict[Language, str]] = field(default_factory=dict)

    @classmethod
    def of(cls, *names: str) -> Self:
        """The wording in these files of `data/`. Each adds to the common one and those before."""
        files = [_read(name) for name in ("common", *names)]
        return cls(
            {name: part for file in files for name, part in file["parts"].items()},
            files[-1].get("for_staff", ""),
            {name: words for file in files for name, words in file.get("refusals", {}).items()},
        )

    @classmethod
    def of_a_host(cls, question: object, done: object) -> Self:
        return replace(cls.of("host"), own={"question": in_both(question), "done": in_both(done)})

    def question(self, proposal: Proposal, language: Language) -> str:
        """What will happen if the customer says yes."""
        return self._say(proposal, language, "question")

    def outcome(self, proposal: Proposal, language: Language) -> str:
        """What came of it, now that the customer has answered."""
        part = {"confirmed": "unknown", "proposed": "declined", "asked": "declined"}
        return self._say(proposal, language, part.get(proposal.state, proposal.state))

    def decision(self, proposal: Proposal, language: Language) -> str:
        """What staff have decided on a request."""
        return self._say(proposal, language, "granted" if proposal.state == "done" else "denied")

    def left_out(self, proposal: Proposal, language: Language) -> str:
        """That it was dropped, though another change in the same question was confirmed."""
        return self._say(proposal, language, "left_out")

    def why(self, refusal: Refusal) -> dict[Language, str]:
        """A refusal for the customer, as the end of a sentence, in each language."""
        return {language: self._refusal(refusal, language, language) for language in LANGUAGES}

    def why_for_the_model(self, refusal: Refusal) -> str:
        reader = "model" if "model" in self.refusals[refusal.reason] else "en"
        return self._refusal(refusal, reader, "en")

    def request(self, proposal: Proposal) -> str:
        """The note on a ticket that asks staff to do it."""
        note = _compiled(self.for_staff + _read("common")["for_staff_too"])
        lines = note.render(self._values(proposal, "en")).split("\n")
        return "\n".join(filter(None, map(str.strip, lines)))

    def _refusal(self, refusal: Refusal, reader: str, language: Language) -> str:
        rule = refusal.say[language].rstrip(".。 ") if refusal.say else ""
        return _compiled(self.refusals[refusal.reason][reader]).render(
            facts=refusal.facts, rule=rule
        )

    def _say(self, proposal: Proposal, language: Language, part: str, **more: object) -> str:
        values = self._values(proposal, language) | more
        return _compiled(self.parts[part][language]).render(values)

    def _values(self, proposal: Proposal, language: Language) -> dict[str, Any]:
        def own(part: str) -> str:
            shown = {name: _in_words(value, language) for name, value in proposal.arguments.items()}
            given = _Given(shown, order_id=proposal.order_id)
            return self.own[part][language].format_map(given)

        why = proposal.refusal and (
            proposal.before.get("why") or self.why(Refusal(proposal.refusal))
        )
        return {
            "p": proposal,
            "change": proposal.change,
            "ticket": proposal.ticket and ticket_id(proposal.ticket),
            "why": why and why[language],
            "say": partial(self._say, proposal, language),
            "own": own,
        }


def _in_words(value: Any, language: Language) -> Any:
    if isinstance(value, bool):
        return {"en": ("no", "yes"), "zh": ("否", "是")}[language][value]
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return {"en": ", ", "zh": "、"}[language].join(str(_in_words(p, language)) for p in parts)
    return value


class _Given(dict[str, Any]):
    """Arguments for a format. One that was not given is empty."""

    def __missing__(self, name: str) -> str:
        return ""


@cache
def _read(name: str) -> Any:
    return load_yaml(DATA / f"{name}.yaml")


@cache
def _compiled(source: str) -> Template:
    return _TEMPLATES.from_string(source)
