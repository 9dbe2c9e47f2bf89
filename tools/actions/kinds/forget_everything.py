"""Forgetting all that is remembered of a customer. No shop ever hears of it."""

from pydantic import BaseModel

from regulars.memory.service import MemoryService
from regulars.tools.actions.action import Action, Case
from regulars.tools.actions.wording import Wording


class Everything(BaseModel):
    pass


class ForgetEverything(Action[Everything]):
    """Anyone may ask for it at any time. The tool `manage_memory` proposes it."""

    kind = "forget"
    tool = ""
    arguments = Everything
    for_guests = True
    repeatable = True

    def __init__(self, memory: MemoryService) -> None:
        self.wording = Wording.of(self.kind)
        self._memory = memory

    def apply(self, case: Case[Everything]) -> None:
        self._memory.forget_everything(case.customer_id)

    def took_effect(self, case: Case[Everything]) -> bool:
        """Whether no memory from before the proposal is left."""
        left = self._memory.snapshot(case.customer_id).searchable
        return all(record.at > case.proposal.proposed_at for record in left)
