"""The text of each action, from its file in `data/`. `data/common.yaml` explains the format."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import Any, Self

from jinja2 import Template

from regulars.shop.actions.proposals import Proposal
from regulars.shop.rules.schema import in_both_languages
from regulars.shop.tickets.ticket import ticket_id
from regulars.text.resources import load_yaml, templates
from regulars.text.words import Language

DATA = Path(__file__).parent / "data"
LANGUAGES: tuple[Language, ...] = ("en", "zh")
_TEMPLATES = templates(DATA)


@dataclass(frozen=True)
class Refusal:
    """Why a change may not be made."""

    reason: str
    """A key of `Wording.refusals`."""
    details: dict[str, object] = field(default_factory=dict)
    """Values for the refusal's template. The model sees them too."""
    say: Mapping[Language, str] | None = None
    """The shop's own explanation, by language."""


@dataclass(frozen=True)
class Wording:
    """The templates from which an action's messages are rendered."""

    parts: dict[str, dict[Language, str]]
    """Templates for the customer, by part (such as "question" or "done") and language."""
    for_staff: str
    """The template of the note on a ticket."""
    refusals: dict[str, dict[str, str]]
    """Templates by reason and reader. A reader is a language or "model"."""
    own: dict[str, dict[Language, str]] = field(default_factory=dict)
    """A host's sentences by part and language. They are `str.format` strings, not Jinja."""

    @classmethod
    def of(cls, *names: str) -> Self:
        """Load `common.yaml` and the named files of `data/`. Later files override earlier ones."""
        files = [_read(name) for name in ("common", *names)]
        return cls(
            {name: part for file in files for name, part in file["parts"].items()},
            files[-1].get("for_staff", ""),
            {name: words for file in files for name, words in file.get("refusals", {}).items()},
        )

    @classmethod
    def for_host_action(cls, question: object, done: object) -> Self:
        """Return the wording of a host's action, built around its two sentences."""
        return replace(
            cls.of("host"),
            own={"question": in_both_languages(question), "done": in_both_languages(done)},
        )

    def question(self, proposal: Proposal, language: Language) -> str:
        """Return the question that says what will happen if the customer says yes."""
        return self._render(proposal, language, "question")

    def outcome(self, proposal: Proposal, language: Language) -> str:
        """Return the sentence that says what happened after the customer answered."""
        part = {"confirmed": "unknown", "proposed": "declined", "asked": "declined"}
        return self._render(proposal, language, part.get(proposal.state, proposal.state))

    def decision(self, proposal: Proposal, language: Language) -> str:
        """Return the sentence that says what staff decided on a request."""
        return self._render(proposal, language, "granted" if proposal.state == "done" else "denied")

    def left_out(self, proposal: Proposal, language: Language) -> str:
        """Return the sentence that says this change was dropped while another was confirmed."""
        return self._render(proposal, language, "left_out")

    def why(self, refusal: Refusal) -> dict[Language, str]:
        """Return a refusal's explanation for the customer, in each language, to end a sentence."""
        return {language: self._refusal(refusal, language, language) for language in LANGUAGES}

    def why_for_the_model(self, refusal: Refusal) -> str:
        reader = "model" if "model" in self.refusals[refusal.reason] else "en"
        return self._refusal(refusal, reader, "en")

    def request(self, proposal: Proposal) -> str:
        """Return the ticket note that asks staff to make the change."""
        note = _compiled(self.for_staff + _read("common")["for_staff_too"])
        lines = note.render(self._values(proposal, "en")).split("\n")
        return "\n".join(filter(None, map(str.strip, lines)))

    def _refusal(self, refusal: Refusal, reader: str, language: Language) -> str:
        rule = refusal.say[language].rstrip(".。 ") if refusal.say else ""
        return _compiled(self.refusals[refusal.reason][reader]).render(
            facts=refusal.details, rule=rule
        )

    def _render(self, proposal: Proposal, language: Language, part: str, **more: object) -> str:
        values = self._values(proposal, language) | more
        return _compiled(self.parts[part][language]).render(values)

    def _values(self, proposal: Proposal, language: Language) -> dict[str, Any]:
        """Return the variables that a template can use."""

        def own(part: str) -> str:
            shown = {
                name: _display_value(value, language) for name, value in proposal.arguments.items()
            }
            arguments = _FormatArguments(shown, order_id=proposal.order_id)
            return self.own[part][language].format_map(arguments)

        why = proposal.refusal and (
            proposal.before.get("why") or self.why(Refusal(proposal.refusal))
        )
        return {
            "p": proposal,
            "change": proposal.change,
            "ticket": proposal.ticket and ticket_id(proposal.ticket),
            "why": why and why[language],
            "say": partial(self._render, proposal, language),
            "own": own,
        }


def _display_value(value: Any, language: Language) -> Any:
    """Format an argument for the customer: a boolean as yes or no, and a collection as a list."""
    if isinstance(value, bool):
        return {"en": ("no", "yes"), "zh": ("否", "是")}[language][value]
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return {"en": ", ", "zh": "、"}[language].join(
            str(_display_value(p, language)) for p in parts
        )
    return value


class _FormatArguments(dict[str, Any]):
    """Arguments for `str.format_map`, in which a missing one is an empty string."""

    def __missing__(self, name: str) -> str:
        return ""


@cache
def _read(name: str) -> Any:
    return load_yaml(DATA / f"{name}.yaml")


@cache
def _compiled(source: str) -> Template:
    return _TEMPLATES.from_string(source)
