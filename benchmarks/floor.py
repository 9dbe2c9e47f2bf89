"""The least that such an agent can cost: FastAPI, three nodes, `ChatOpenAI` and SQLite.

    python -m benchmarks.floor PORT MODEL_URL FOLDER

It sends our tools' schemas, from FOLDER/tools.json, and embeds each message once.
"""

import asyncio
import json
import sys
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import FastAPI
from fastapi.responses import StreamingResponse
from langchain_core.messages import SystemMessage
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from langgraph.graph import START, MessagesState, StateGraph

from regulars.memory.embeddings.local import LocalEmbeddings


async def main(port: int, url: str, folder: Path) -> None:
    tools = json.loads((folder / "tools.json").read_text("utf-8"))
    model = ChatOpenAI(model="slow", base_url=url, api_key="none").bind_tools(tools)
    embeddings, app = LocalEmbeddings(), FastAPI()

    def recall(state: MessagesState) -> None:
        embeddings.embed_query(state["messages"][-1].text)

    async def reason(state: MessagesState) -> dict[str, object]:
        return {"messages": [await model.ainvoke([SystemMessage("Help."), *state["messages"]])]}

    async def reflect(state: MessagesState) -> None:
        pass

    async def events(run: tuple[Any, Any]) -> AsyncIterator[str]:
        async for chunk, _ in graph.astream(*run, stream_mode="messages"):
            yield f"event: text\ndata: {json.dumps(chunk.text)}\n\n"
        yield "event: answer\ndata: {}\n\n"

    @app.post("/api/v1/chat")
    async def chat(body: dict[str, Any]) -> Any:
        said = {"messages": [("user", body["message"])]}
        run = said, {"configurable": {"thread_id": body["thread_id"]}}
        if body["stream"]:
            return StreamingResponse(events(run), media_type="text/event-stream")
        return {"text": (await graph.ainvoke(*run))["messages"][-1].text}

    app.get("/health")(lambda: "ok")
    async with AsyncSqliteSaver.from_conn_string(str(folder / "floor.db")) as saver:
        nodes = StateGraph(MessagesState).add_sequence([recall, reason, reflect])
        graph = nodes.add_edge(START, "recall").compile(saver)
        config = uvicorn.Config(app, port=port, log_level="warning", timeout_keep_alive=75)
        await uvicorn.Server(config).serve()


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]), sys.argv[2], Path(sys.argv[3])))
