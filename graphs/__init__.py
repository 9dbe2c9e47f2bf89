"""The graphs, and `Desk`, which opens the storage and compiles them."""

from regulars.graphs.desk import Desk
from regulars.graphs.erasure import Erased
from regulars.graphs.reply import Reply, ToolUse
from regulars.llm.usage import Usage

__all__ = ["Desk", "Erased", "Reply", "ToolUse", "Usage"]
