"""The reply rests on an imported copy of an order, so the customer is told how old that is."""

from zoneinfo import ZoneInfo

from regulars.agent.briefing import Briefing
from regulars.agent.prompting.notices import notice
from regulars.agent.situations.situation import FinishedReply, Situation
from regulars.llm.tool_results import results_in
from regulars.shop.orders.shop import normalize_order_id
from regulars.shop.orders.views import in_brief
from regulars.text.words import mentions
from regulars.tools.orders import OrderResult


class ImportedOrder(Situation):
    def __init__(self, time_zone: ZoneInfo | None) -> None:
        self._time_zone = time_zone

    def note(self, briefing: Briefing, reply: FinishedReply) -> str:
        """Date the oldest copy that a tool gave or the reply names, unless the reply does."""
        shown = [order for found in results_in(reply.round_, OrderResult) for order in found.orders]
        times: list[str] = [order["data_as_of"] for order in shown if "data_as_of" in order]
        for order in briefing.orders or ():
            names = [normalize_order_id(order.id), *(item.name for item in order.items)]
            if order.as_of and any(mentions(reply.text, name) for name in names):
                times.append(in_brief(order, self._time_zone)["data_as_of"])
        oldest = min(times, default="")
        if not oldest or oldest[:10] in reply.text:
            return ""
        return notice(briefing.language, "as_of", at=oldest)
