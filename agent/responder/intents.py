"""What a customer may want: the entries of `data/intents.yaml`, and the shop's actions."""

from dataclasses import dataclass, field, replace
from importlib.resources import files
from pathlib import Path
from typing import Any

from pydantic.fields import FieldInfo

from regulars.agent.responder.cues import DATA
from regulars.shop.actions.action import Action
from regulars.shop.actions.registry import Actions
from regulars.shop.rules.rulebook import Rulebook
from regulars.text.resources import load_yaml
from regulars.text.words import Language

Translations = dict[Language, str]


@dataclass(frozen=True)
class Intent:
    """Something that a customer may want. `data/intents.yaml` explains the fields."""

    name: str
    examples: tuple[str, ...] = ()
    tool: str | None = None
    args: dict[str, str] = field(default_factory=dict)
    looks_up: str | None = None
    cue: str | None = None
    unless: str | None = None
    sure_from: float = 0.35
    statuses: tuple[str, ...] = ()
    pages: Translations | None = None
    offers: str | None = None
    instead: str | None = None
    whole_order: bool = False
    verb: Translations = field(default_factory=dict)
    ask: dict[str, Translations] = field(default_factory=dict)
    # The rest comes from the shop.
    action: Action[Any] | None = None
    titles: tuple[str, ...] = ()
    about: str = ""
    numbers: tuple[str, ...] = ()

    @property
    def is_policy(self) -> bool:
        return self.tool == "search_knowledge" and self.name not in ("enquiry", "promotion")

    @property
    def fields(self) -> dict[str, FieldInfo]:
        return self.action.arguments.model_fields if self.action else {}


def _intent(name: str, row: dict[str, Any]) -> Intent:
    lines = f"{row.pop('zh', '')}|{row.pop('en', '')}".replace("\n", "|")
    return Intent(name, tuple(filter(None, map(str.strip, lines.split("|")))), **row)


_PHRASES = Path(str(files("regulars.shop.actions"))) / "data" / "phrases"
_OF_ACTIONS = {path.stem: load_yaml(path) for path in sorted(_PHRASES.glob("*.yaml"))}
_ROWS = load_yaml(DATA / "intents.yaml") | _OF_ACTIONS
INTENTS = {name: _intent(name, row) for name, row in _ROWS.items()}
UNKNOWN = INTENTS["other"]
_OPEN = ("unpaid", "paid", "shipped", "delivered")


def intents_of(rulebook: Rulebook, actions: Actions) -> dict[str, Intent]:
    """`INTENTS` and the shop's actions. One with no phrases is known by its title."""
    intents, requests = dict(INTENTS), rulebook.current().requests
    for kind, action in actions.current().items():
        about = requests[kind].about if kind in requests else action.arguments.__doc__ or ""
        titles = tuple(requests[kind].title.values() if kind in requests else [kind])
        intent = Intent(f"own:{kind}", statuses=_OPEN, titles=titles, about=about)
        if kind in _OF_ACTIONS:
            intent = INTENTS[kind]
        elif kind in requests:
            fields = requests[kind].fields
            intent = replace(
                intent,
                ask={name: fields[name].label for name in fields},
                numbers=tuple(name for name in fields if fields[name].type == "number"),
            )
        if action.tool:
            intents[intent.name] = replace(intent, tool=action.tool, action=action)
    return intents
