"""Messages that code writes to the customer, because they must be exact."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from regulars.agent.consent.answers import Settlement
from regulars.shop.actions.changes import Changes
from regulars.text.resources import templates
from regulars.text.words import Language

_TEMPLATES = templates(Path(__file__).parent / "data")


def notice(language: Language, name: str, **values: Any) -> str:
    """Render the macro `name` of `data/LANGUAGE.jinja` with `values`."""
    module = _TEMPLATES.get_template(f"{language}.jinja").module
    return str(getattr(module, name)(**values)).strip()


@dataclass(frozen=True)
class Notice:
    """A notice to render later, when the language is known."""

    name: str
    values: dict[str, Any]

    def text(self, language: Language) -> str:
        return notice(language, self.name, **self.values)


def describe_outcomes(changes: Changes, settlement: Settlement, language: Language) -> str:
    """Describe what happened to each change that the customer has just answered about."""
    lines = [
        changes.left_out(proposal, language)
        if settlement.agreed and proposal.state == "declined"
        else changes.outcome(proposal, language)
        for proposal in settlement.proposals
    ]
    return "\n".join(dict.fromkeys(lines))
