"""The context builder: one system message and a history, which together always fit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Literal

from langchain_core.messages import AnyMessage, SystemMessage

from regulars.agent.briefing import Briefing
from regulars.agent.checking.review import UnsupportedClaim
from regulars.agent.settings import Settings
from regulars.llm.cut_off import Cut
from regulars.memory.records import Episode, Searchable
from regulars.memory.retrieval.context import line
from regulars.memory.short_term.history import Opening
from regulars.memory.short_term.summary import SUMMARY_TOKENS
from regulars.shop.orders.shop import Order
from regulars.shop.orders.views import account_in_full, in_brief
from regulars.shop.tickets.ticket import Ticket
from regulars.shop.tickets.views import in_full
from regulars.text.json_shortening import fitted
from regulars.text.resources import quoted, templates
from regulars.text.tokens import count_tokens, message_tokens, shorten

Ending = Literal["capped", "repeated", "closing", "proposed"]
"""How the turn stands, if it is about to end.

The model's tool calls are used up, or it has repeated a refused one; or code has words to add; or
those are about a proposal, and the message may have asked for more.
"""

ORDERS_SHOWN = 5
CHANGES_SHOWN = 3
ORDER_TOKENS = 600
RULES_SHOWN = 40
TICKETS_SHOWN = 10
TICKET_TOKENS = 1600
LEAST_ROOM = 400
MESSAGE_OVERHEAD = 24

_TEMPLATES = templates(Path(__file__).parent / "prompts")


@dataclass(frozen=True)
class CallNotes:
    """What one call of the model is told, beside the briefing.

    `closing` is what code adds after the reply, and may ask for a yes (`asks`). `unsupported` is
    what was wrong with its last draft, or `cut` why that stopped short. The customer saw `shown`
    of it. `by_ticket` names the actions whose tools have no room. The reply begins with the words
    in `kept`, which the model wrote beside its calls. If it `drops_words`, it wrote others there
    too; and `withheld` are those that followed a false claim.
    """

    ending: Ending | None = None
    closing: str = ""
    unsupported: UnsupportedClaim | None = None
    shown: str = ""
    by_ticket: Sequence[str] = ()
    cut: Cut | None = None
    kept: Sequence[str] = ()
    drops_words: bool = False
    withheld: str = ""
    asks: bool = False

    @property
    def may_call(self) -> bool:
        return self.ending not in ("capped", "repeated")


@dataclass(frozen=True)
class _Shown:
    """The parts of the context that can give way."""

    memories: Sequence[Searchable]
    orders: int = ORDERS_SHOWN
    order_tokens: int = ORDER_TOKENS
    rules: int = RULES_SHOWN
    summary_tokens: int = SUMMARY_TOKENS
    profile: bool = True
    tickets: int = TICKETS_SHOWN
    ticket_tokens: int = TICKET_TOKENS

    def less(self) -> "_Shown | None":
        """These without what is missed least, or None if there is nothing left to drop."""
        if self.orders > 1:
            return replace(self, orders=1, order_tokens=ORDER_TOKENS // 4)
        if self.ticket_tokens > 100:
            return replace(self, ticket_tokens=self.ticket_tokens // 2)
        if len(self.memories) > 3:
            return replace(self, memories=self.memories[: len(self.memories) * 2 // 3])
        if self.orders or self.profile:
            return replace(self, orders=0, profile=False)
        if self.rules > 1:
            return replace(self, rules=self.rules // 2)
        if self.tickets > 1:
            return replace(self, tickets=self.tickets // 2)
        if self.summary_tokens > 50:
            return replace(self, summary_tokens=self.summary_tokens // 2)
        return replace(self, memories=self.memories[:-1]) if self.memories else None


class PromptBuilder:
    def __init__(self, settings: Settings) -> None:
        instructions = _TEMPLATES.get_template("instructions.md").render(settings=settings)
        self._system = SystemMessage(instructions.strip())
        self._zone = settings.time_zone
        self.instruction_tokens = message_tokens([self._system])

    def build(
        self, briefing: Briefing, messages: Sequence[AnyMessage], room: int, notes: CallNotes
    ) -> list[AnyMessage]:
        """The prompt, in at most `room` tokens. Its system message is the same for everybody."""
        room -= message_tokens([self._system])
        history = briefing.memory.history
        return [
            self._system,
            *history.prompt(messages, room, partial(self._fitted, briefing, notes)),
        ]

    def _fitted(self, briefing: Briefing, notes: CallNotes, opening: Opening) -> str:
        """The context, with as much as there is room for. The notes for this call come last."""
        last = _TEMPLATES.get_template("call_notes.md").render(briefing=briefing, notes=notes)
        room = opening.room - MESSAGE_OVERHEAD - count_tokens(last)
        shown: _Shown | None = _Shown(briefing.memory.shown)
        while shown:
            context = self._context(briefing, notes, opening, shown)
            shown = shown.less() if count_tokens(context) > room else None
        whole = f"{fitted(context.rstrip(), max(room, 1))}\n{last.strip()}"
        whole = fitted(whole, max(opening.room - MESSAGE_OVERHEAD, 1))
        return f"<shop_context>\n{whole}\n</shop_context>"

    def _context(
        self, briefing: Briefing, notes: CallNotes, opening: Opening, shown: _Shown
    ) -> str:
        said = {record.text for record in shown.memories}
        preferences = briefing.profile.preferences if shown.profile else []
        orders = (briefing.orders or ())[: shown.orders]
        summary = opening.summary
        return _TEMPLATES.get_template("context.md").render(
            briefing=briefing,
            profile=briefing.profile,
            preferences=[preference for preference in preferences if preference not in said],
            orders=[self._order(order, shown.order_tokens) for order in orders],
            changes=briefing.changes[-CHANGES_SHOWN:],
            tickets=[
                self._ticket(t, shown.ticket_tokens) for t in briefing.tickets[-shown.tickets :]
            ],
            memories=[line(record, brief=briefing.memory.found.brief) for record in shown.memories],
            raise_matter=opening.is_first_round
            and not notes.closing
            and _has_open_matter(shown.memories),
            summary=summary and shorten(summary.text, shown.summary_tokens),
            references=summary.references if summary else (),
            account=account_in_full(briefing.account) if shown.profile else None,
            rules=briefing.rules[-shown.rules :],
            by_ticket=notes.by_ticket,
        )

    def _order(self, order: Order, tokens: int) -> str:
        """The order as one line. If it is too long, its items are counted, and never half named."""
        fields = in_brief(order, self._zone)
        if count_tokens(quoted(fields)) > tokens:
            fields["items"] = f"{len(order.items)} lines, which get_order names"
        return quoted(fields)

    def _ticket(self, ticket: Ticket, tokens: int) -> str:
        """The ticket as one line. If it is too long, each text is shortened, and none dropped."""
        fields = in_full(ticket, self._zone)
        if count_tokens(quoted(fields)) > tokens:
            each = max(tokens // max(len(ticket.notes) + len(ticket.replies), 1), 20)
            for name in fields.keys() & {"notes", "staff_replies"}:
                fields[name] = [shorten(text, each) for text in fields[name]]
            fields["more"] = "get_ticket has it whole"
        return quoted(fields)


def _has_open_matter(memories: Sequence[Searchable]) -> bool:
    return any(isinstance(record, Episode) and record.open for record in memories)
