"""The graphs, and `Desk`, which opens the storage and compiles them."""

from regulars.agent.llm.usage import Usage
from regulars.graphs.desk import Desk
from regulars.graphs.erasure import Erased
from regulars.graphs.reply import Reply, ToolUse

__all__ = ["Desk", "Erased", "Reply", "ToolUse", "Usage"]
