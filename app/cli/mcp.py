"""`regulars mcp`."""

from importlib.util import find_spec
from typing import Annotated

import typer

from regulars.storage.errors import SettingsError


def mcp(
    customer: Annotated[str, typer.Option("--customer", "-c", help="Whose memory to serve.")],
) -> None:
    """Serve one customer's memory to an MCP client, over stdio."""
    if find_spec("mcp") is None:
        raise SettingsError('This needs the mcp package. In the clone, run: pip install ".[mcp]"')
    from regulars.app.mcp import memory_server
    from regulars.memory import MemoryManager
    from regulars.storage.ids import checked_id

    owner = checked_id(customer, "--customer")
    with MemoryManager.open() as memory:
        memory_server(memory, owner).run()
