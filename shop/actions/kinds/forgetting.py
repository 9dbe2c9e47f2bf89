"""The customer's own say over their memory. No shop hears of it, and no rule stands in its way."""

from dataclasses import dataclass, replace
from typing import TypeVar

from pydantic import BaseModel

from regulars.memory.service import MemoryService
from regulars.shop.actions.action import Action, Case
from regulars.shop.actions.proposals import Proposal
from regulars.shop.actions.wording import Refusal, Wording
from regulars.text.words import Language

A = TypeVar("A", bound=BaseModel)


class Nothing(BaseModel):
    pass


class Memories(BaseModel):
    memories: list[str]
    """Their keys. The words are read from memory for each question, so the record has none."""


class _OnMemory(Action[A]):
    """Anyone may ask for it at any time. The tools `forget` and `manage_memory` propose it."""

    tool = ""
    for_guests = True
    repeatable = True

    def __init__(self, memory: MemoryService) -> None:
        self.wording = Wording.of(self.kind)
        self._memory = memory


class ForgetEverything(_OnMemory[Nothing]):
    kind = "forget"
    arguments = Nothing

    def apply(self, case: Case[Nothing]) -> None:
        self._memory.forgetter.forget_everything(case.customer_id)

    def took_effect(self, case: Case[Nothing]) -> bool:
        """Whether no memory from before the proposal is left."""
        left = self._memory.reader.snapshot(case.customer_id).searchable
        return all(record.at > case.proposal.proposed_at for record in left)


class ForgetMemories(_OnMemory[Memories]):
    kind = "forget_memories"
    arguments = Memories
    supersedes = True

    def __init__(self, memory: MemoryService) -> None:
        super().__init__(memory)
        self.wording = _ListingMemories(**vars(self.wording), memory=memory)

    def refusal(self, case: Case[Memories]) -> Refusal | None:
        """A yes is to what was shown. Some of that may have been forgotten since."""
        owner, keys = case.customer_id, case.arguments.memories
        is_as_shown = all(self._memory.forgetter.shown(owner, [key]) for key in keys)
        forgot_at = self._memory.reader.privacy(owner).forgot_at
        forgot_since = forgot_at is not None and forgot_at > case.proposal.proposed_at
        return None if is_as_shown or forgot_since else Refusal("changed")

    def apply(self, case: Case[Memories]) -> None:
        thread_id = case.proposal.thread_id
        self._memory.forgetter.forget_confirmed(
            case.customer_id, thread_id, case.arguments.memories
        )

    def took_effect(self, case: Case[Memories]) -> bool:
        return not self._memory.forgetter.shown(case.customer_id, case.arguments.memories)


class TurnMemoryOff(_OnMemory[Nothing]):
    kind = "memory_off"
    arguments = Nothing

    def apply(self, case: Case[Nothing]) -> None:
        self._memory.forgetter.switch(case.customer_id, on=False)

    def took_effect(self, case: Case[Nothing]) -> bool:
        return self._memory.reader.snapshot(case.customer_id).consent.off


ON_MEMORY = (ForgetEverything, ForgetMemories, TurnMemoryOff)
MEMORY_KINDS = tuple(action.kind for action in ON_MEMORY)
FORGETTING_KINDS = (ForgetEverything.kind, ForgetMemories.kind)


@dataclass(frozen=True, kw_only=True)
class _ListingMemories(Wording):
    memory: MemoryService

    def question(self, proposal: Proposal, language: Language) -> str:
        shown = self.memory.forgetter.shown(proposal.owner, proposal.arguments.get("memories", ()))
        return super().question(replace(proposal, before={"shown": shown}), language)
