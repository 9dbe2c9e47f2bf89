"""Situation: it is outside the staff's working hours."""

from collections.abc import Sequence

from langchain_core.messages import AnyMessage

from regulars.agent.briefing import Briefing, Effect
from regulars.agent.situations.situation import Situation


class StaffAway(Situation):
    """Tells the model when staff will be back."""

    def detect(self, briefing: Briefing, messages: Sequence[AnyMessage]) -> Effect | None:
        back_at = briefing.staff_hours.back_at(briefing.now) if briefing.staff_hours else None
        return Effect(f"Staff are away until {back_at:%A %H:%M, %Y-%m-%d}.") if back_at else None
