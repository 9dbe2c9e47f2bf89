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
    from regulars.agent.settings import Settings
    from regulars.llm.choose import choose_model, choose_reflection_model
    from regulars.memory import MemoryManager
    from regulars.storage.ids import validate_id

    owner = validate_id(customer, "--customer")
    settings = Settings.load()
    model = choose_reflection_model(settings.reflection_model, settings, choose_model(settings))
    with MemoryManager.open() as memory:
        if model:  # lent, not set, so that a shop in the same home keeps its queued jobs
            memory._lend(model, owner)
        memory_server(memory, owner).run()
