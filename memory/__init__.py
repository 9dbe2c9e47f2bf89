"""Short-term and long-term memory for any LangGraph program. It knows nothing of shops.

What is stored (see `records.py`), all under an *owner*, which is a customer's or a guest's id:

- A *turn* is one saved message. A *round* is a customer's message and all that follows it.
- A *fact* is a subject, an attribute and a value, such as mother, allergy and peanuts.
- An *episode* is what happened in one conversation (a *thread*), and whether it is resolved.
- A *thought* is a conclusion drawn from facts.
- A *snapshot* is all of one owner's records at one moment. An *edit* is a set of changes to it.

What is done with it:

- *Reflection* reads new turns and learns facts, thoughts and an episode from them. It uses a model,
  or else the *rules*, which are the patterns in `wordlists/` and not the shop's rules.
- A *candidate* is a newly read fact that has not yet been reconciled with the stored ones.
- *Recall* picks the memories that go into a prompt.
- *Tidying* merges similar thoughts, and deletes what has expired or is over the cap.
- *Forgetting* deletes records, or replaces clauses with a *cut mark* such as "[forgotten]".
  *Scrubbing* then removes the same text from the threads' checkpoints.
- A customer *claims a right* by asserting what only the shop can grant, such as a discount. That is
  never learnt as a fact.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from regulars.memory.manager import MemoryManager
    from regulars.memory.middleware import MemoryMiddleware
    from regulars.memory.records import Recalled, Turn

__all__ = ["MemoryManager", "MemoryMiddleware", "Recalled", "Turn"]

_MODULES = {
    "MemoryManager": "manager",
    "MemoryMiddleware": "middleware",
    "Recalled": "records",
    "Turn": "records",
}


def __getattr__(name: str) -> object:
    """Import a public name on first use, so that the embedder can start loading before it."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
