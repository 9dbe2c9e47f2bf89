"""What code tells the customer, because it must be exact: questions, outcomes and hand-offs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage, ToolMessage

from regulars.agent.briefing import Briefing
from regulars.memory.language.resources import templates
from regulars.memory.language.words import Language, mentions
from regulars.memory.messages import Round, reported, text_of
from regulars.tools.actions.proposals import Proposal
from regulars.tools.orders.shop import loose
from regulars.tools.orders.views import in_brief
from regulars.tools.services import ShopServices

_TEMPLATES = templates(Path(__file__).parent / "data")
_LOOKUPS = ("list_orders", "get_order")


def notice(language: Language, name: str, **values: Any) -> str:
    module = _TEMPLATES.get_template(f"{language}.jinja").module
    return str(getattr(module, name)(**values)).strip()


@dataclass(frozen=True)
class Closing:
    """Words that end the turn. If it is `whole`, no model need say anything before them."""

    text: str
    whole: bool = True
    pending: dict[str, Any] | None = None


class Notices:
    def __init__(self, shop: ShopServices) -> None:
        self._shop = shop

    def closing(self, briefing: Briefing, round_: Round) -> Closing | None:
        """Code's words for an answered question, a hand-off or a proposal, if the turn has one."""
        language, changes = briefing.language, self._shop.changes
        if briefing.answer.complete:
            told = (changes.outcome(proposal, language) for proposal in briefing.answer.proposals)
            return Closing("\n".join(dict.fromkeys(told)))
        whole = not _has_more_to_tell(round_)
        if handed_off := reported(round_, "handed_off"):
            minutes = f"{self._shop.hand_offs.minutes:g}"
            return Closing(
                notice(language, "handed_off", ticket=handed_off[-1], minutes=minutes), whole
            )
        named = dict.fromkeys(reported(round_, "proposed"))
        if proposals := list(filter(None, map(changes.proposals.get, named))):
            questions = [changes.question(proposal, language) for proposal in proposals]
            again = bool(briefing.answer.proposals)
            question = notice(language, "question", questions=questions, again=again)
            return Closing(question, whole, _pending(proposals, question, language))
        return None

    def footnotes(
        self, briefing: Briefing, round_: Round, reply: str, *, built_in: bool
    ) -> list[str]:
        """What must be said, whether or not a model thought to."""
        notes = []
        if forgotten := reported(round_, "forgotten_words"):
            notes.append(notice(briefing.language, "forgotten", words=forgotten))
        if (as_of := self._oldest_copy(briefing, round_, reply)) and as_of[:10] not in reply:
            notes.append(notice(briefing.language, "as_of", at=as_of))
        if briefing.hand_off and briefing.hand_off[0] in ("just_missed", "contact_taken"):
            standing, ticket = briefing.hand_off
            notes.append(notice(briefing.language, standing, ticket=ticket.id))
        about_memory = any(message.name == "manage_memory" for message in round_)
        if built_in and briefing.must_be_told and not about_memory:  # a model words it itself
            notes.append(notice(briefing.language, "remembers"))
        return notes

    def _oldest_copy(self, briefing: Briefing, round_: Round, reply: str) -> str | None:
        """The time of the oldest imported order that a tool gave or that the reply names."""
        results = " ".join(text_of(m) for m in round_ if isinstance(m, ToolMessage))
        times: list[str] = re.findall(r'(?<!\\)"data_as_of":"([\d :-]{16})"', results)
        for order in (order for order in briefing.orders or () if order.as_of):
            if any(mentions(reply, n) for n in (loose(order.id), *(i.name for i in order.items))):
                times.append(in_brief(order, self._shop.settings.time_zone)["data_as_of"])
        return min(times, default=None)


def _has_more_to_tell(round_: Sequence[AnyMessage]) -> bool:
    """Whether a tool gave something that the model must put into words.

    A look-up in an earlier step only served to find the order.
    """
    last_step = max((at for at, m in enumerate(round_) if isinstance(m, AIMessage)), default=0)
    return any(
        isinstance(message, ToolMessage)
        and not (reported([message], "proposed") or reported([message], "handed_off"))
        and (at > last_step or message.name not in _LOOKUPS)
        for at, message in enumerate(round_)
    )


def _pending(proposals: Sequence[Proposal], question: str, language: Language) -> dict[str, Any]:
    changes = [p.change.model_dump(mode="json") | {"direct": p.direct} for p in proposals]
    return {"question": question, "language": language, "changes": changes}
