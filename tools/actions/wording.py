"""An action's words, from its file in `data/`. `data/common.yaml` explains the format."""

from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any, Self

from jinja2 import Template

from regulars.memory.language.resources import load_yaml, templates
from regulars.memory.language.words import Language
from regulars.tools.actions.proposals import Proposal
from regulars.tools.tickets.queue import ticket_id

DATA = Path(__file__).parent / "data"
_TEMPLATES = templates(DATA)


@dataclass(frozen=True)
class Wording:
    """Templates by part and language, and for each refusal its words by reader."""

    parts: dict[str, dict[Language, str]]
    for_staff: str
    refusals: dict[str, dict[str, str]]

    @classmethod
    def of(cls, kind: str) -> Self:
        """The wording in `data/KIND.yaml`, with the common one for whatever that leaves out."""
        common, own = _read("common"), _read(kind)
        return cls(
            common["parts"] | own["parts"],
            own.get("for_staff", ""),
            common["refusals"] | own.get("refusals", {}),
        )

    def question(self, proposal: Proposal, language: Language) -> str:
        """What will happen if the customer says yes."""
        return self._say(proposal, language, "question")

    def outcome(self, proposal: Proposal, language: Language) -> str:
        """What came of it, now that the customer has answered."""
        part = {"confirmed": "unknown", "proposed": "declined", "asked": "declined"}
        return self._say(proposal, language, part.get(proposal.state, proposal.state))

    def request(self, proposal: Proposal) -> str:
        """The note on a ticket that asks staff to do it."""
        lines = _compiled(self.for_staff).render(p=proposal, change=proposal.change).split("\n")
        return "\n".join(filter(None, lines))

    def _say(self, proposal: Proposal, language: Language, part: str) -> str:
        return _compiled(self.parts[part][language]).render(
            p=proposal,
            change=proposal.change,
            ticket=proposal.ticket and ticket_id(proposal.ticket),
            why=proposal.refusal and self.refusals[proposal.refusal][language],
            say=partial(self._say, proposal, language),
        )


@cache
def _read(name: str) -> Any:
    return load_yaml(DATA / f"{name}.yaml")


@cache
def _compiled(source: str) -> Template:
    return _TEMPLATES.from_string(source)
