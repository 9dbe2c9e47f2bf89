"""Building the model's prompt: instructions, context and history, always within a token limit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Literal

from langchain_core.messages import AnyMessage, SystemMessage

from regulars.agent.briefing import Briefing
from regulars.agent.checking.review import Finding
from regulars.agent.settings import Settings
from regulars.llm.cut_off import CutOffReason
from regulars.memory.records import Episode, Searchable
from regulars.memory.retrieval.context import format_memory
from regulars.memory.short_term.history import ContextInput
from regulars.memory.short_term.summary import SUMMARY_TOKENS
from regulars.shop.orders.shop import Order
from regulars.shop.orders.views import account_in_full, in_brief
from regulars.shop.tickets.ticket import Ticket
from regulars.shop.tickets.views import ticket_in_full
from regulars.text.json_shortening import shorten_json
from regulars.text.locales import Language
from regulars.text.resources import prompt_json, templates
from regulars.text.tokens import count_tokens, message_tokens, shorten

EndReason = Literal["capped", "repeated", "closing", "proposed"]
"""Why the turn is about to end.

- "capped": the model has used up its tool calls.
- "repeated": the model repeated a tool call that had returned an error.
- "closing": code will add a closing, and the model only has tool results to report.
- "proposed": code will add a closing, but the message may have asked for more.
"""

ORDERS_SHOWN = 5
CHANGES_SHOWN = 3
ORDER_TOKENS = 600
RULES_SHOWN = 40
TICKETS_SHOWN = 10
TICKET_TOKENS = 1600
MIN_CONVERSATION_TOKENS = 400
"""The fewest tokens that the context and the conversation can work with."""
MESSAGE_OVERHEAD = 24
"""The tokens reserved for the tags and message framing around the context."""

_TEMPLATES = templates(Path(__file__).parent / "prompts")


@dataclass(frozen=True)
class CallNotes:
    """Instructions for one model call, beyond the briefing. `prompts/call_notes.md` words them."""

    ending: EndReason | None = None
    closing: str = ""
    """The text that code will add after the reply."""
    findings: Sequence[Finding] = ()
    """The sentences that failed their check, in the last draft or beside the last tool calls."""
    wrote_a_call: bool = False
    """Whether the last draft had a tool call written as text."""
    shown: str = ""
    """The start of the last draft, which the customer has already seen."""
    by_ticket: Sequence[str] = ()
    """The actions whose tools did not fit in the prompt, and that need a ticket instead."""
    cut: CutOffReason | None = None
    """Why the last draft was cut off."""
    text_beside_calls: Sequence[str] = ()
    """Text that the model wrote beside its tool calls, and that the reply will begin with."""
    drops_text: bool = False
    """Whether other text that it wrote there is left out of the reply."""
    withheld: str = ""
    """Text beside tool calls that the customer has not been shown."""
    asks: bool = False
    """Whether the closing asks for a confirmation."""
    hides_tools: bool = False
    """Whether the tools are left out, because the model called one when it was told to answer."""

    @property
    def may_call(self) -> bool:
        """Whether the model may still call tools."""
        return self.ending not in ("capped", "repeated")


@dataclass(frozen=True)
class _ContextLimits:
    """How much the context includes of each part that can be shortened."""

    memories: Sequence[Searchable]
    orders: int = ORDERS_SHOWN
    order_tokens: int = ORDER_TOKENS
    rules: int = RULES_SHOWN
    summary_tokens: int = SUMMARY_TOKENS
    profile: bool = True
    tickets: int = TICKETS_SHOWN
    ticket_tokens: int = TICKET_TOKENS

    def reduced(self) -> "_ContextLimits | None":
        """Return limits that cut the least useful part, or None if nothing is left to cut."""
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
    """Builds the prompt of each model call from the templates in `prompts/`."""

    def __init__(self, settings: Settings) -> None:
        instructions = _TEMPLATES.get_template("instructions.md").render(
            settings=settings, staff_language=Language(settings.language, {}).english_name
        )
        self.system = SystemMessage(instructions.strip())
        self._zone = settings.time_zone
        self.instruction_tokens = message_tokens([self.system])

    def build(
        self, briefing: Briefing, messages: Sequence[AnyMessage], room: int, notes: CallNotes
    ) -> list[AnyMessage]:
        """Build a prompt of at most `room` tokens. Its system message is the same for everybody."""
        room -= message_tokens([self.system])
        history = briefing.memory.history
        return [
            self.system,
            *history.prompt(messages, room, partial(self._fitted_context, briefing, notes)),
        ]

    def _fitted_context(self, briefing: Briefing, notes: CallNotes, opening: ContextInput) -> str:
        """Render as much of the context as fits, followed by the notes for this call."""
        notes_text = _TEMPLATES.get_template("call_notes.md").render(briefing=briefing, notes=notes)
        room = opening.room - MESSAGE_OVERHEAD - count_tokens(notes_text)
        limits: _ContextLimits | None = _ContextLimits(briefing.memory.shown)
        while limits:
            context = self._context(briefing, notes, opening, limits)
            limits = limits.reduced() if count_tokens(context) > room else None
        text = f"{shorten_json(context.rstrip(), max(room, 1))}\n{notes_text.strip()}"
        text = shorten_json(text, max(opening.room - MESSAGE_OVERHEAD, 1))
        return f"<shop_context>\n{text}\n</shop_context>"

    def _context(
        self, briefing: Briefing, notes: CallNotes, opening: ContextInput, limits: _ContextLimits
    ) -> str:
        memory_texts = {record.text for record in limits.memories}
        preferences = briefing.profile.preferences if limits.profile else []
        orders = (briefing.orders or ())[: limits.orders]
        summary = opening.summary
        return _TEMPLATES.get_template("context.md").render(
            briefing=briefing,
            profile=briefing.profile,
            preferences=[
                preference for preference in preferences if preference not in memory_texts
            ],
            orders=[self._order_line(order, limits.order_tokens) for order in orders],
            changes=briefing.changes[-CHANGES_SHOWN:],
            tickets=[
                self._ticket_line(t, limits.ticket_tokens)
                for t in briefing.tickets[-limits.tickets :]
            ],
            memories=[
                format_memory(record, brief=briefing.memory.found.brief)
                for record in limits.memories
            ],
            mention_open_issue=opening.is_first_round
            and not notes.closing
            and _has_open_issue(limits.memories),
            summary=summary and shorten(summary.text, limits.summary_tokens),
            references=summary.references if summary else (),
            account=account_in_full(briefing.account) if limits.profile else None,
            rules=briefing.rules[-limits.rules :],
            by_ticket=notes.by_ticket,
        )

    def _order_line(self, order: Order, tokens: int) -> str:
        """Render the order as one line. If it is too long, count its items and name none."""
        fields = in_brief(order, self._zone)
        if count_tokens(prompt_json(fields)) > tokens:
            fields["items"] = f"{len(order.items)} lines, which get_order names"
        return prompt_json(fields)

    def _ticket_line(self, ticket: Ticket, tokens: int) -> str:
        """Render the ticket as one line. If it is too long, shorten each text and drop none."""
        fields = ticket_in_full(ticket, self._zone)
        if count_tokens(prompt_json(fields)) > tokens:
            tokens_each = max(tokens // max(len(ticket.notes) + len(ticket.replies), 1), 20)
            for name in fields.keys() & {"notes", "staff_replies"}:
                fields[name] = [shorten(text, tokens_each) for text in fields[name]]
            fields["more"] = "get_ticket has it whole"
        return prompt_json(fields)


def _has_open_issue(memories: Sequence[Searchable]) -> bool:
    return any(isinstance(record, Episode) and record.open for record in memories)
