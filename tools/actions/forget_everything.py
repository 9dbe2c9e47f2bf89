"""Forgetting all that is remembered of a customer. No shop ever hears of it."""

from typing import Any

from regulars.memory.service import MemoryService
from regulars.tools.actions.action import Arguments, Case
from regulars.tools.actions.wording import Wording
from regulars.tools.caller import Caller


class ForgetEverything:
    """An `Action` that anyone may ask for at any time. The tool `manage_memory` proposes it."""

    kind = "forget"
    tool = ""
    arguments = Arguments
    repeatable = True
    ends_the_order = False

    def __init__(self, memory: MemoryService) -> None:
        self.wording = Wording.of(self.kind)
        self._memory = memory

    def admit(self, caller: Caller, arguments: Arguments) -> tuple[Arguments, None]:
        return arguments, None

    def refusal(self, case: Case[Arguments, None]) -> None:
        return None

    def is_direct(self, case: Case[Arguments, None]) -> bool:
        return True

    def before(self, case: Case[Arguments, None]) -> dict[str, Any]:
        return {}

    def apply(self, case: Case[Arguments, None]) -> None:
        self._memory.forget_everything(case.proposal.owner)

    def took_effect(self, case: Case[Arguments, None]) -> bool:
        """Whether no memory from before the proposal is left."""
        left = self._memory.snapshot(case.proposal.owner).searchable
        return all(record.at > case.proposal.proposed_at for record in left)
