"""Situation: the reply relies on an imported copy of an order, which may be out of date."""

from datetime import datetime, tzinfo

from regulars.agent.briefing import Briefing
from regulars.agent.situations.situation import FinishedReply, Situation
from regulars.llm.tool_results import results_in
from regulars.shop.orders.shop import normalize_order_id
from regulars.shop.orders.views import in_brief, is_stale
from regulars.text.words import mentions
from regulars.tools.orders import OrderResult


class ImportedOrder(Situation):
    """Tells the customer how old the imported order data is, if it is old enough to matter."""

    def __init__(self, time_zone: tzinfo | None) -> None:
        self._time_zone = time_zone

    def note(self, briefing: Briefing, reply: FinishedReply) -> str:
        """Give the date of the oldest copy that a tool returned or the reply names.

        There is no note if the reply already has that date, or is a draft that staff will send.
        """
        if briefing.caller.draft:
            return ""
        orders = [order for r in results_in(reply.round_, OrderResult) for order in r.orders]
        for order in briefing.orders or ():
            names = [normalize_order_id(order.id), *(item.name for item in order.items)]
            if order.as_of and any(mentions(reply.text, name) for name in names):
                orders.append(in_brief(order, self._time_zone))
        times = [order["data_as_of"] for order in orders if is_stale(order, briefing.now)]
        if not times:
            return ""
        oldest, language = datetime.fromisoformat(min(times)), briefing.language
        if any(date in reply.text for date in (str(oldest.date()), language.show(oldest.date()))):
            return ""
        return language.text("notice.as_of", at=oldest)
