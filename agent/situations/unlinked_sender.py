"""Situation: the message came by a channel, from a sender who is not linked to a shop account."""

from collections.abc import Sequence

from langchain_core.messages import AnyMessage

from regulars.agent.briefing import Briefing, Effect
from regulars.agent.situations.situation import Situation
from regulars.storage.ids import GUEST

_INSTRUCTION = (
    "They write by {channel}, which is not linked to any shop account. They can verify one order"
    " to see it. For all their orders, or to change one, they get a link code in the shop's web"
    " chat, signed in, and send it here."
)


class UnlinkedSender(Situation):
    """Tells the model how the sender can verify an order or link their account."""

    def detect(self, briefing: Briefing, messages: Sequence[AnyMessage]) -> Effect | None:
        channel = briefing.caller.channel
        if channel and briefing.caller.owner.startswith((f"{channel}:", GUEST)):
            return Effect(_INSTRUCTION.format(channel=channel))
        return None
