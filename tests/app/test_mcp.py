"""`regulars mcp`, through the official client."""

import asyncio
import os

import pytest
from mcp import Client, StdioServerParameters
from mcp.server import MCPServer

from regulars.app.cli.mcp import mcp
from regulars.app.mcp import memory_server
from regulars.memory import MemoryManager
from tests.conftest import BIN
from tests.support.provider import KEY, MODEL


async def use(server):
    async with Client(server) as client:
        tools = (await client.list_tools()).tools
        assert {tool.name for tool in tools} == {"context", "search", "remember", "forget"}
        assert not any("customer" in str(tool.input_schema) for tool in tools)

        async def text(name, **arguments):
            done = await client.call_tool(name, arguments)
            return done.is_error, " ".join(block.text for block in done.content)

        assert "花生" in (await text("remember", text="我对花生过敏"))[1]
        assert "花生" in (await text("context", query="推荐零食"))[1]
        assert "oolong" not in (await text("search", query="oolong"))[1]
        for name, arguments, cause in [
            ("remember", {"text": " "}, "empty"),
            ("forget", {"what": "cats"}, "nothing was erased"),
        ]:
            is_error, words = await text(name, **arguments)
            assert (is_error, cause in words) == (True, True)
        await text("forget", what="花生过敏")
        assert "花生" not in (await text("search"))[1]


@pytest.mark.parametrize("door", ["object", pytest.param("stdio", marks=pytest.mark.slow)])
def test_it_serves_one_customer_s_memory(home, door):
    with MemoryManager.open(home, embeddings="none") as memory:
        memory.add("bo", "I love oolong")
        variables = os.environ | {"REGULARS_HOME": str(home), "REGULARS_EMBEDDINGS": "none"}
        command = StdioServerParameters(
            command=str(BIN / "regulars"), args=["mcp", "--customer", "ada"], env=variables
        )
        asyncio.run(use(command if door == "stdio" else memory_server(memory, "ada")))


@pytest.mark.parametrize(("reflection", "attribute"), [(MODEL, "allergy"), ("built-in", "note")])
def test_remember_is_read_by_the_configured_model(
    home, provider, monkeypatch, reflection, attribute
):
    words = "Der Nutzer verträgt keinen Sellerie"

    async def remember(server):
        async with Client(server) as client:
            assert not (await client.call_tool("remember", {"text": words})).is_error

    settings = {"HOME": home, "EMBEDDINGS": "none", "REFLECTION_MODEL": reflection}
    settings |= {"MODEL": MODEL, "BASE_URL": provider.url, "API_KEY": KEY}
    for name, value in settings.items():
        monkeypatch.setenv(f"REGULARS_{name}", str(value))
    monkeypatch.setattr(MCPServer, "run", lambda server: asyncio.run(remember(server)))
    found = {"quote": words, "attribute": "allergy", "value": "Sellerie"}
    provider.script({"facts": [found]}, kind="extract")
    mcp("ada")
    with MemoryManager.open(home, embeddings="none") as memory:
        assert [fact.attribute for fact in memory._memory.reader.snapshot("ada").facts] == [
            attribute
        ]
