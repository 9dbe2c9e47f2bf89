"""`regulars mcp`."""

from typing import Annotated

import typer

from regulars.storage.errors import needing_extra


def mcp(
    customer: Annotated[str, typer.Option("--customer", "-c", help="Whose memory to serve.")],
) -> None:
    """Serve one customer's memory to an MCP client, over stdio."""
    with needing_extra("mcp", "`regulars mcp`"):
        from regulars.app.mcp import memory_server
    from regulars.memory import MemoryManager
    from regulars.storage.ids import checked_id

    owner = checked_id(customer, "--customer")
    with MemoryManager.open() as memory:
        memory_server(memory, owner).run()
