"""The actions that erase a customer's memory or turn it off.

They are never sent to the shop, and the shop's rules cannot refuse them.
"""

from collections.abc import Sequence
from typing import TypeVar

from pydantic import BaseModel

from regulars.memory.service import MemoryService
from regulars.shop.actions.action import Action, Case
from regulars.shop.actions.proposals import Proposal
from regulars.shop.actions.wording import Refusal, Wording

A = TypeVar("A", bound=BaseModel)


class NoArguments(BaseModel):
    pass


class Memories(BaseModel):
    memories: list[str]
    """The memories' keys. Their text is looked up for each question, so no proposal stores it."""


class _MemoryAction(Action[A]):
    """The base of the memory actions, which anyone may ask for at any time.

    They have no tools of their own: `forget` and `manage_memory` propose them.
    """

    tool = ""
    for_guests = True
    repeatable = True

    def __init__(self, memory: MemoryService) -> None:
        self.wording = Wording(self.kind)
        self._memory = memory


class ForgetEverything(_MemoryAction[NoArguments]):
    """Erases all of the customer's memory."""

    kind = "forget"
    arguments = NoArguments

    def apply(self, case: Case[NoArguments]) -> None:
        self._memory.forgetter.forget_everything(case.customer_id)

    def took_effect(self, case: Case[NoArguments]) -> bool:
        """Whether no memory from before the proposal is left."""
        remaining = self._memory.reader.snapshot(case.customer_id).searchable
        return all(record.at > case.proposal.proposed_at for record in remaining)


class ForgetMemories(_MemoryAction[Memories]):
    """Erases the memories that the customer was shown."""

    kind = "forget_memories"
    arguments = Memories
    supersedes = True

    def __init__(self, memory: MemoryService) -> None:
        super().__init__(memory)
        self.wording = _MemoryListWording(memory)

    def refusal(self, case: Case[Memories]) -> Refusal | None:
        """Refuse if a listed memory has changed, since a yes covers only what was shown.

        A missing memory is no reason to refuse if the customer has had something forgotten since
        the proposal.
        """
        owner, keys = case.customer_id, case.arguments.memories
        all_still_exist = all(self._memory.forgetter.shown(owner, [key]) for key in keys)
        forgot_at = self._memory.reader.privacy(owner).forgot_at
        forgot_since = forgot_at is not None and forgot_at > case.proposal.proposed_at
        return None if all_still_exist or forgot_since else Refusal("changed")

    def apply(self, case: Case[Memories]) -> None:
        thread_id = case.proposal.thread_id
        self._memory.forgetter.forget_confirmed(
            case.customer_id, thread_id, case.arguments.memories
        )

    def took_effect(self, case: Case[Memories]) -> bool:
        return not self._memory.forgetter.shown(case.customer_id, case.arguments.memories)


class TurnMemoryOff(_MemoryAction[NoArguments]):
    """Turns the customer's memory off, without erasing what is stored."""

    kind = "memory_off"
    arguments = NoArguments

    def apply(self, case: Case[NoArguments]) -> None:
        self._memory.forgetter.switch(case.customer_id, on=False)

    def took_effect(self, case: Case[NoArguments]) -> bool:
        return self._memory.reader.snapshot(case.customer_id).consent.off


MEMORY_ACTIONS = (ForgetEverything, ForgetMemories, TurnMemoryOff)
MEMORY_KINDS = tuple(action.kind for action in MEMORY_ACTIONS)
FORGETTING_KINDS = (ForgetEverything.kind, ForgetMemories.kind)


class _MemoryListWording(Wording):
    """Lists the memories to erase, which are read from memory for each question."""

    def __init__(self, memory: MemoryService) -> None:
        super().__init__(ForgetMemories.kind)
        self._memory = memory

    def listed(self, proposal: Proposal) -> Sequence[str]:
        keys = () if proposal.state == "done" else proposal.arguments.get("memories", ())
        return self._memory.forgetter.shown(proposal.owner, keys) if keys else ()
