"""Situation: the reply relies on an imported copy of an order, which may be out of date."""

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
    """Tells the customer how old the imported order data is."""

    def __init__(self, time_zone: ZoneInfo | None) -> None:
        self._time_zone = time_zone

    def note(self, briefing: Briefing, reply: FinishedReply) -> str:
        """Give the date of the oldest copy that a tool returned or the reply names.

        There is no note if the reply already has that date.
        """
        from_tools = [
            order for result in results_in(reply.round_, OrderResult) for order in result.orders
        ]
        times: list[str] = [order["data_as_of"] for order in from_tools if "data_as_of" in order]
        for order in briefing.orders or ():
            names = [normalize_order_id(order.id), *(item.name for item in order.items)]
            if order.as_of and any(mentions(reply.text, name) for name in names):
                times.append(in_brief(order, self._time_zone)["data_as_of"])
        oldest = min(times, default="")
        if not oldest or oldest[:10] in reply.text:
            return ""
        return notice(briefing.language, "as_of", at=oldest)
