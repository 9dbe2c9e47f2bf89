"""What code tells the customer, because it must be exact: questions, outcomes and hand-offs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from langchain_core.messages import AIMessage, AnyMessage, ToolMessage

from regulars.agent.briefing import Briefing
from regulars.agent.consent.answers import Settlement
from regulars.agent.consent.approval import approval_request
from regulars.llm.messages import Round, reported, text_of
from regulars.memory.wordlists.lexicon import has
from regulars.shop.actions.changes import Changes
from regulars.shop.actions.proposals import Proposal
from regulars.shop.orders.shop import normalize_order_id
from regulars.shop.orders.views import in_brief
from regulars.shop.photos.blocks import MARK
from regulars.text.resources import templates
from regulars.text.sentences import clauses
from regulars.text.words import Language, mentions, references
from regulars.tools.services import ShopServices

_TEMPLATES = templates(Path(__file__).parent / "data")
_LOOKUPS = ("list_orders", "get_order", "get_product", "search_products")
_WORDED_BY_CODE = ("proposed", "filed", "handed_off", "left_for_staff")
_ALSO = re.compile(
    r"\b(?:also|as well|both|too[.!]*$|then|btw|by the way"
    r"|and (?:i|can|could|please|what|where|when|how|tell|cancel|return|change|exchange))\b"
    r"|另外|还有|顺便|同时|然后|以及|并且|对了|也|都",
    re.IGNORECASE,
)
_POLITE = re.compile(r"\b(?:can|could|would|will) you\b|(?:可以|行|好)[吗么]\W*$", re.IGNORECASE)


def notice(language: Language, name: str, **values: Any) -> str:
    module = _TEMPLATES.get_template(f"{language}.jinja").module
    return str(getattr(module, name)(**values)).strip()


def outcomes(changes: Changes, answer: Settlement, language: Language) -> str:
    """What came of each change in the question that was answered."""
    told = [
        changes.left_out(proposal, language)
        if answer.agreed and proposal.state == "declined"
        else changes.outcome(proposal, language)
        for proposal in answer.proposals
    ]
    return "\n".join(dict.fromkeys(told))


@dataclass(frozen=True)
class Closing:
    """Words that end the turn, and what a model has to do before them.

    It must `tell` what other tools gave, or `answer` the message. It may also `go_on` with the
    rest of a message that seems to ask for more than has been proposed.
    """

    text: str
    pending: dict[str, Any] | None = None
    before: Literal["tell", "answer", "go_on"] | None = None


class Notices:
    def __init__(self, shop: ShopServices) -> None:
        self._shop = shop

    def closing(self, briefing: Briefing, round_: Round) -> Closing | None:
        """Code's words for an answer, a request, a hand-off or a proposal, if the turn has one."""
        language, changes, answer = briefing.language, self._shop.changes, briefing.answer
        if answer.complete and not answer.still_open:
            return Closing(outcomes(changes, answer, language))

        if briefing.hand_off and briefing.hand_off[0] == "answers_staff":
            return Closing(notice(language, "answers_staff", ticket=briefing.hand_off[1].id))

        is_only_photos = not text_of(round_[0]).replace(MARK, "").strip()
        if briefing.photo_ticket and is_only_photos and not answer.still_open:
            return Closing("")  # its footnote says all that there is to say

        filed, proposed = self._named(round_, "filed"), self._named(round_, "proposed")
        proposed = [proposal for proposal in proposed if proposal.state != "declined"]
        words = [changes.outcome(proposal, language) for proposal in filed]
        tell: Literal["tell"] | None = "tell" if _has_more_to_tell(round_) else None
        handed_off, left = reported(round_, "handed_off"), reported(round_, "left_for_staff")
        if handed_off or left:
            words.append(self._of_a_hand_off(briefing, [*handed_off, *left][-1], bool(handed_off)))
        if handed_off:
            return Closing("\n".join(words), None, tell)

        pending = None
        if asked := proposed or self._still_open(answer):
            questions = [changes.question(proposal, language) for proposal in asked]
            again = bool(answer.proposals) and not answer.agreed
            words.append(notice(language, "question", questions=questions, again=again))
            pending = _pending(asked, words[-1], language)
            pending |= approval_request(changes, asked, questions)
        if not words:
            return None
        if not (proposed or filed or left):
            return Closing("\n".join(words), pending, None if answer.complete else "answer")
        said = answer.rest or text_of(round_[0])
        more = (proposed or filed) and asks_more(said, [p.order_id for p in (*proposed, *filed)])
        more = more or bool(reported(round_[-1:], "goes_on"))
        return Closing("\n".join(words), pending, tell or ("go_on" if more else None))

    def _of_a_hand_off(self, briefing: Briefing, ticket: str, staff_are_in: bool) -> str:
        language, now = briefing.language, briefing.now
        if briefing.draft:  # staff will answer in the marketplace's chat, and not "here"
            return notice(language, "passed_on", ticket=ticket)
        if staff_are_in and briefing.channel:  # whose own staff we cannot take it back from
            return notice(language, "transferred", ticket=ticket)
        if staff_are_in:
            minutes = f"{self._shop.hand_offs.minutes:g}"
            return notice(language, "handed_off", ticket=ticket, minutes=minutes)
        back = briefing.staff_are_back or now
        return notice(language, "staff_are_away", ticket=ticket, back=back, now=now)

    def _named(self, round_: Round, key: str) -> list[Proposal]:
        named = dict.fromkeys(reported(round_, key))
        return list(filter(None, map(self._shop.changes.proposals.get, named)))

    def _still_open(self, answer: Settlement) -> list[Proposal]:
        """Those to ask about again, unless the model has withdrawn them since."""
        now = (self._shop.changes.proposals.get(proposal.id) for proposal in answer.still_open)
        return [proposal for proposal in now if proposal and proposal.state == "asked"]

    def footnotes(
        self, briefing: Briefing, round_: Round, reply: str, closing: Closing | None
    ) -> list[str]:
        """What must be said, whether or not a model thought to."""
        lapsed = self._lapsed(briefing, round_, closing)
        notes = [self._shop.changes.left_out(proposal, briefing.language) for proposal in lapsed]
        if forgotten := reported(round_, "forgotten_words"):
            notes.append(notice(briefing.language, "forgotten", words=forgotten))
        if (as_of := self._oldest_copy(briefing, round_, reply)) and as_of[:10] not in reply:
            notes.append(notice(briefing.language, "as_of", at=as_of))
        if briefing.hand_off and briefing.hand_off[0] in (
            "just_missed",
            "contact_taken",
            "asks_too",
        ):
            standing, ticket = briefing.hand_off
            notes.append(notice(briefing.language, standing, ticket=ticket.id))
        if briefing.photo_ticket:
            notes.append(notice(briefing.language, "photo", ticket=briefing.photo_ticket))
        return notes

    def _lapsed(self, briefing: Briefing, round_: Round, closing: Closing | None) -> list[Proposal]:
        """What they were asked about, and is now neither done nor asked about again."""
        answer = briefing.answer
        if briefing.lead or (answer.complete and not answer.still_open):
            return []  # they are told each outcome
        asked = closing.pending["changes"] if closing and closing.pending else []
        going_on = [self._shop.changes.proposals.get(change["id"]) for change in asked]
        going_on += self._named(round_, "filed")
        renewed = {(proposal.kind, proposal.order_id) for proposal in going_on if proposal}
        lapsed = [p for p in answer.proposals if p.state in ("asked", "declined")]
        return [p for p in lapsed if (p.kind, p.order_id) not in renewed]

    def of_memory(self, briefing: Briefing, round_: Round) -> list[str]:
        """The notice to a new customer, unless they have just shown that they know."""
        knows = any(message.name == "manage_memory" for message in round_)
        return [] if knows else [notice(briefing.language, "remembers")]

    def _oldest_copy(self, briefing: Briefing, round_: Round, reply: str) -> str | None:
        """The time of the oldest imported order that a tool gave or that the reply names."""
        results = " ".join(text_of(m) for m in round_ if isinstance(m, ToolMessage))
        times: list[str] = re.findall(r'(?<!\\)"data_as_of":"([\d :-]{16})"', results)
        for order in (order for order in briefing.orders or () if order.as_of):
            if any(
                mentions(reply, n)
                for n in (normalize_order_id(order.id), *(i.name for i in order.items))
            ):
                times.append(in_brief(order, self._shop.settings.time_zone)["data_as_of"])
        return min(times, default=None)


def says_also(said: str) -> bool:
    return bool(_ALSO.search(said[:1000]))


def asks_more(said: str, orders: Sequence[str]) -> bool:
    """Whether a message may want more than what has been proposed for these orders."""
    others = {*map(normalize_order_id, references(said))} - {*map(normalize_order_id, orders)}
    parts = clauses(said[:1000])
    questions = [part for part in parts if has("question", part)]
    aside = questions and len(parts) > 1 and not all(_POLITE.search(part) for part in questions)
    return bool(others or aside or says_also(said))


def _has_more_to_tell(round_: Sequence[AnyMessage]) -> bool:
    """Whether a tool gave something that the model must put into words.

    In an earlier step, a look-up only served the proposal, and a call in bad form was put right.
    """
    last_step = max((at for at, m in enumerate(round_) if isinstance(m, AIMessage)), default=0)
    worded = [m for m in round_ if any(reported([m], key) for key in _WORDED_BY_CODE)]
    served = {*_LOOKUPS, *(message.name for message in worded)}
    return any(
        isinstance(message, ToolMessage)
        and message not in worded
        and (at > last_step or message.name not in served or reported([message], "refused"))
        for at, message in enumerate(round_)
    )


def _pending(proposals: Sequence[Proposal], question: str, language: Language) -> dict[str, Any]:
    changes = [p.shown | {"direct": p.direct} for p in proposals]
    return {"question": question, "language": language, "changes": changes}
