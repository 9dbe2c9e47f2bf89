"""The shop's staff are not at work."""

from collections.abc import Sequence

from langchain_core.messages import AnyMessage

from regulars.agent.briefing import Briefing, Effect
from regulars.agent.situations.situation import Situation


class StaffAway(Situation):
    def detect(self, briefing: Briefing, messages: Sequence[AnyMessage]) -> Effect | None:
        back = briefing.staff_hours.back_at(briefing.now) if briefing.staff_hours else None
        return Effect(f"Staff are away until {back:%A %H:%M, %Y-%m-%d}.") if back else None
