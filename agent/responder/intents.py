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
from regulars.text.locales import Language, Translations
from regulars.text.locales.files import WORD_LIST_CODES
from regulars.text.locales.language import ANY_LANGUAGE
from regulars.text.resources import load_yaml


@dataclass(frozen=True)
class Intent:
    """Something that a customer may want. `data/intents.yaml` explains the fields."""

    name: str
    examples: tuple[str, ...] = ()
    tool: str | None = None
    args: dict[str, str] = field(default_factory=dict)
    cue: str | None = None
    unless: str | None = None
    sure_from: float = 0.45
    statuses: tuple[str, ...] = ()
    pages: Translations | None = None
    offers: str | None = None
    instead: str | None = None
    """The intent to use if the order has one of its `statuses`: "cancel" for an early "return"."""
    whole_order: bool = False
    """Whether the action cannot be applied to only some of an order's items."""
    # The rest comes from the shop.
    action: Action[Any] | None = None
    """The action that the intent requests."""
    title: Translations = field(default_factory=dict)
    """The title by which an action with no example phrases is recognised."""
    labels: dict[str, Translations] = field(default_factory=dict)
    """What the shop's rules call each of that action's fields."""
    description: str = ""
    """That action's description, which is compared with the message by meaning."""
    numeric_fields: tuple[str, ...] = ()
    """The names of that action's numeric fields."""

    @property
    def is_policy_question(self) -> bool:
        """Whether the intent is a question about the shop's policies."""
        return self.tool == "search_knowledge" and self.name != "other"

    @property
    def reads_an_order(self) -> bool:
        return self.tool in ("get_order", "track_shipment")

    @property
    def fields(self) -> dict[str, FieldInfo]:
        """The fields of the action's arguments, by name."""
        return self.action.arguments.model_fields if self.action else {}

    @property
    def required_fields(self) -> list[str]:
        return [name for name, info in self.fields.items() if info.is_required()]

    def keywords(self, language: Language) -> str:
        """Return the words to add to a search of the shop's pages."""
        return language.choose(self.pages) if self.pages else ""


def examples_in(code: str) -> list[str]:
    """Return all the example phrases of one language."""
    return [phrase for row in _ROWS.values() for phrase in _phrases(row.get(code, ""))]


def _phrases(text: str) -> list[str]:
    """Split example phrases, which are separated by "|" or line breaks."""
    return [*filter(None, map(str.strip, text.replace("\n", "|").split("|")))]


def _intent(name: str, row: dict[str, Any]) -> Intent:
    examples = "|".join(value for key, value in row.items() if key in WORD_LIST_CODES)
    settings = {key: value for key, value in row.items() if key not in WORD_LIST_CODES}
    if "pages" in settings and "cue" not in settings:
        settings.setdefault("tool", "search_knowledge")
    return Intent(name, tuple(_phrases(examples)), **settings)


_PHRASES = Path(str(files("regulars.shop.actions"))) / "data" / "phrases"
_ACTION_ROWS = {path.stem: load_yaml(path) for path in sorted(_PHRASES.glob("*.yaml"))}
_ROWS = load_yaml(DATA / "intents.yaml") | _ACTION_ROWS
INTENTS = {name: _intent(name, row) for name, row in _ROWS.items()}
UNKNOWN = INTENTS["other"]
_ACTIVE_STATUSES = ("unpaid", "paid", "shipped", "delivered")


def intents_of(rulebook: Rulebook, actions: Actions) -> dict[str, Intent]:
    """Return `INTENTS` and the shop's current actions, by name.

    An action with no example phrases is named "own:KIND", and is recognised by its title.
    """
    intents, requests = dict(INTENTS), rulebook.current().requests
    for kind, action in actions.current().items():
        description = requests[kind].about if kind in requests else action.arguments.__doc__ or ""
        title = requests[kind].title if kind in requests else {ANY_LANGUAGE: kind.replace("_", " ")}
        intent = Intent(
            f"own:{kind}", statuses=_ACTIVE_STATUSES, title=title, description=description
        )
        if kind in _ACTION_ROWS:
            intent = INTENTS[kind]
        elif kind in requests:
            fields = requests[kind].fields
            intent = replace(
                intent,
                labels={name: fields[name].label for name in fields},
                numeric_fields=tuple(name for name in fields if fields[name].type == "number"),
            )
        if action.tool:
            intents[intent.name] = replace(intent, tool=action.tool, action=action)
    return intents
