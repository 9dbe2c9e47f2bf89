"""Situation: the reply is a draft that staff will edit on a ticket, or paste into a marketplace."""

from collections.abc import Sequence

from langchain_core.messages import AnyMessage

from regulars.agent.briefing import Briefing, Effect
from regulars.agent.situations.situation import Situation
from regulars.text.resources import prompt_json

_ON_A_TICKET = (
    "You are drafting the staff's own reply on ticket {ticket}, which they will edit and send."
    " Write as one of them, on that ticket's matter. Only tools that look things up will run."
    " Never offer a ticket or a person, and promise nothing that the shop's pages or staff have"
    " not."
)
_FOR_A_MARKETPLACE = (
    "This buyer writes in a marketplace's own chat, into which staff paste your reply. They cannot"
    " sign in or open a link of ours, so never ask that, or for their phone or email."
)
_AS_IT_IS = "Staff send your text as it is, so name no file as a source, and add no note for them."
_ABOUT_AN_ORDER = (
    "Staff say that this is about order {order}. Take any other only if the message gives its"
    " number."
)


class StaffDraft(Situation):
    """Tells the model where its draft will be used, and what it must not offer there."""

    def detect(self, briefing: Briefing, messages: Sequence[AnyMessage]) -> Effect | None:
        draft = briefing.caller.draft
        if draft is None:
            return None
        lines = [
            _ON_A_TICKET.format(ticket=draft.ticket_id) if draft.ticket_id else _FOR_A_MARKETPLACE,
            _AS_IT_IS,
        ]
        if draft.order_id:
            lines.append(_ABOUT_AN_ORDER.format(order=prompt_json(draft.order_id)))
        return Effect("\n".join(lines))
