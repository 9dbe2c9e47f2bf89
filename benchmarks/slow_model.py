"""An OpenAI-compatible server whose every answer takes a second, streamed in 60 chunks if asked."""

import asyncio
import json
from random import choices
from string import ascii_lowercase
from typing import Any

SECONDS = 1.0
CHUNKS = 60
_REPLY = (
    "Thank you for telling me about that, it helps me to suggest the right things for you."
    " Most of our customers who ask this are happy with the usual choice, called {}."
    " There are a few others in the same range, at much the same price."
    " Is there anything else that you would like to know about today?"
)


async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    try:
        while True:
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            length = int(head.split(b"content-length:")[1].split()[0])
            request = json.loads(await reader.readexactly(length))
            message = _answer(request["messages"])
            await (_stream if request.get("stream") else _send)(message, writer)
    except (asyncio.IncompleteReadError, ConnectionError, asyncio.CancelledError):
        writer.close()


def _answer(messages: list[dict[str, Any]]) -> dict[str, Any]:
    """It cancels an order when it is asked to. No two replies are the same."""
    said = messages[-1]["content"].partition("\n\n<shop_context>")[0]
    if messages[0]["content"].startswith("You keep a shop's"):
        return {"content": '{"facts": []}'}
    if messages[0]["content"].startswith("You check a reply"):
        return {"content": "OK"}
    if said.startswith("cancel "):
        function = {"name": "cancel_order", "arguments": json.dumps({"order_id": said[7:]})}
        return {"tool_calls": [{"index": 0, "id": "1", "type": "function", "function": function}]}
    return {"content": _REPLY.format("".join(choices(ascii_lowercase, k=5)))}


async def _send(message: dict[str, Any], writer: asyncio.StreamWriter) -> None:
    choice = {"message": {"role": "assistant", "content": ""} | message, "finish_reason": "stop"}
    body = json.dumps({"choices": [choice]}).encode()
    await asyncio.sleep(SECONDS)
    writer.write(b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\n")
    writer.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))


async def _stream(message: dict[str, Any], writer: asyncio.StreamWriter) -> None:
    def write(data: str) -> None:
        event = f"data: {data}\n\n".encode()
        writer.write(b"%x\r\n%s\r\n" % (len(event), event))

    def chunk(delta: dict[str, Any], finish: str | None = None) -> str:
        choice = {"index": 0, "delta": delta, "finish_reason": finish}
        about = {"id": "1", "object": "chat.completion.chunk", "created": 0, "model": "slow"}
        return json.dumps(about | {"choices": [choice]})

    text = message.get("content", "")
    cuts = [len(text) * at // CHUNKS for at in range(CHUNKS + 1)]
    deltas = (
        [{"content": text[cuts[at] : cuts[at + 1]]} for at in range(CHUNKS)] if text else [message]
    )
    deltas[0]["role"] = "assistant"
    writer.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n")
    writer.write(b"Transfer-Encoding: chunked\r\n\r\n")
    for delta in deltas:
        await asyncio.sleep(SECONDS / len(deltas))
        write(chunk(delta))
    write(chunk({}, "stop"))
    write("[DONE]")
    writer.write(b"0\r\n\r\n")
