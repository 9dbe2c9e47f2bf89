"""The reply rests on an imported copy of an order, so the customer is told how old that is."""

import re
from zoneinfo import ZoneInfo

from langchain_core.messages import ToolMessage

from regulars.agent.briefing import Briefing
from regulars.agent.prompting.notices import notice
from regulars.agent.situations.situation import FinishedReply, Situation
from regulars.llm.messages import text_of
from regulars.shop.orders.shop import normalize_order_id
from regulars.shop.orders.views import in_brief
from regulars.text.words import mentions


class ImportedOrder(Situation):
    def __init__(self, time_zone: ZoneInfo | None) -> None:
        self._time_zone = time_zone

    def note(self, briefing: Briefing, reply: FinishedReply) -> str:
        """Date the oldest copy that a tool gave or the reply names, unless the reply does."""
        results = " ".join(text_of(m) for m in reply.round_ if isinstance(m, ToolMessage))
        times: list[str] = re.findall(r'(?<!\\)"data_as_of":"([\d :-]{16})"', results)
        for order in briefing.orders or ():
            names = [normalize_order_id(order.id), *(item.name for item in order.items)]
            if order.as_of and any(mentions(reply.text, name) for name in names):
                times.append(in_brief(order, self._time_zone)["data_as_of"])
        oldest = min(times, default="")
        if not oldest or oldest[:10] in reply.text:
            return ""
        return notice(briefing.language, "as_of", at=oldest)
