"""The wording of a host's action, which is built around the two sentences that it gives."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from string import Formatter
from typing import Any

from regulars.shop.actions.proposals import Proposal
from regulars.shop.actions.wording.sentences import Wording
from regulars.shop.rules.schema import as_translations
from regulars.text.locales import Commas, Language, Message, Translations


class HostWording(Wording):
    """`question` and `done` are `str.format` strings over the action's arguments."""

    def __init__(self, question: str | Translations, done: str | Translations) -> None:
        super().__init__("host")
        self._question: Translations = as_translations(question)
        self._done_text: Translations = as_translations(done)

    @property
    def templates(self) -> list[str]:
        return [*self._question.values(), *self._done_text.values()]

    def name(self, proposal: Proposal) -> Message:
        key = "action.host.name_with_order" if proposal.order_id else "action.host.name"
        return Message(key, order=proposal.order_id)

    def opening(self, proposal: Proposal, language: Language) -> str:
        return _filled(self._question, proposal, language)

    def done(self, proposal: Proposal, language: Language) -> str:
        return _filled(self._done_text, proposal, language)

    def decision(self, proposal: Proposal, language: Language) -> str:
        done = self.done(proposal, language) if proposal.state == "done" else None
        return language.sentences([super().decision(proposal, language), done])

    def details_for_staff(self, proposal: Proposal) -> Sequence[object]:
        heading = f"{proposal.kind}: {proposal.order_id}" if proposal.order_id else proposal.kind
        arguments = proposal.arguments.items()
        return [heading, *(f"{name}: {value}" for name, value in arguments if name != "reason")]


class _ArgumentFormatter(Formatter):
    """Fills a sentence from arguments as they are stored: a missing one is left out, and an
    amount is a string.
    """

    def get_value(self, key: int | str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        return kwargs.get(str(key), "")

    def format_field(self, value: Any, format_spec: str) -> str:
        try:
            return format(value, format_spec)
        except ValueError:  # as for "{amount:.2f}"
            with suppress(ArithmeticError, ValueError):
                return format(Decimal(value), format_spec)
            return str(value)


def _filled(sentence: Translations, proposal: Proposal, language: Language) -> str:
    shown = {name: _readable(value, language) for name, value in proposal.arguments.items()}
    arguments = shown | {"order_id": proposal.order_id}
    return _ArgumentFormatter().vformat(language.choose(sentence), (), arguments)


def _readable(value: Any, language: Language) -> Any:
    """Write a boolean as yes or no, and a collection as a list. A number keeps its type."""
    if isinstance(value, Mapping):
        value = [
            language.text("item.option", name=name, value=_readable(part, language))
            for name, part in value.items()
        ]
    if isinstance(value, list):
        return language.show(Commas([_readable(part, language) for part in value]))
    return language.show(value) if isinstance(value, bool) else value
