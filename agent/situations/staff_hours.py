"""Situation: the shop's rules give the staff's working hours."""

from collections.abc import Sequence

from langchain_core.messages import AnyMessage

from regulars.agent.briefing import Briefing, Effect
from regulars.agent.situations.situation import Situation
from regulars.text.locales import shipped


class StaffHours(Situation):
    """Tells the model the hours, and outside them when staff will be back."""

    def detect(self, briefing: Briefing, messages: Sequence[AnyMessage]) -> Effect | None:
        hours = briefing.staff_hours
        if hours is None:
            return None
        week = "; ".join(hours.in_words(briefing.now, shipped()).splitlines())
        back_at = hours.back_at(briefing.now)
        away = f" Staff are away until {back_at:%A %H:%M, %Y-%m-%d}." if back_at else ""
        return Effect(f"Staff's hours: {week}{away}")
