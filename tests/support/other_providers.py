"""Anthropic's, Gemini's and OpenAI's Responses servers on loopback, with the real ones' rules."""

import hashlib
import json
import re
from http.server import BaseHTTPRequestHandler

from tests.support.loopback import Server
from tests.support.prompt_caches import BreakpointCache, ClaudeCache, blocks_of
from tests.support.provider import gpt_fault

KEY = "scripted-key"


class OtherProvider:
    """`script` holds Anthropic's content blocks, a list for each reply, for any of the three.

    `endings` holds each reply's reason for ending. With None, its stream just stops.
    The questions about replies are kept apart, in `questions`, and are answered from `verdicts`.
    """

    def __init__(self):
        self.requests, self.rejected, self.script, self.endings = [], [], [], []
        self.questions, self.verdicts = [], []
        self.claude_cache, self.gpt_cache = ClaudeCache(), BreakpointCache()
        self.takes_cache_hints = True
        self._server = Server(_Handler)
        self._server.provider = self
        self.url = self._server.url

    def close(self):
        self._server.close()

    def claude(self, body):
        if fault := _claude_fault(body):
            self.rejected.append(fault)
            error = {"type": "invalid_request_error", "message": fault}
            return 400, {"type": "error", "error": error}
        signed = {"signature": _signature(body, len(body["messages"]))}
        blocks, ending = self._next(body, "end_turn")
        content = [block | signed if block["type"] == "thinking" else block for block in blocks]
        whole, cached = self.claude_cache.use(body)
        usage = {"input_tokens": whole - cached, "cache_read_input_tokens": cached}
        usage["output_tokens"] = 5
        head = {"id": "msg_1", "type": "message", "role": "assistant", "model": body["model"]}
        return 200, head | {"content": content, "stop_reason": ending, "usage": usage}

    def gemini(self, body, key):
        if key != KEY:
            return 400, {
                "error": {
                    "code": 400,
                    "message": "API key not valid.",
                    "status": "INVALID_ARGUMENT",
                }
            }
        blocks, ending = self._next(body, "STOP")
        said = {"role": "model", "parts": [*map(_part, blocks)]}
        return 200, {"candidates": [{"content": said, "finishReason": ending}]}

    def responses(self, body):
        if fault := _stateless_fault(body) or self._responses_fault(body):
            self.rejected.append(fault)
            return 400, {"error": {"message": fault}}
        blocks, ending = self._next(body, "completed")
        is_sealed = "reasoning.encrypted_content" in body.get("include", ())
        number = len(self.requests)
        output = [_item(block, f"{number}_{at}", is_sealed) for at, block in enumerate(blocks)]
        whole, cached = self.gpt_cache.use(body)
        usage = {"input_tokens": whole, "output_tokens": 5, "total_tokens": whole + 5}
        is_cut = ending not in ("completed", None)
        return 200, {
            "id": f"resp_{number}",
            "object": "response",
            "created_at": 1,
            "output": output,
            "model": body["model"],
            "status": "incomplete" if is_cut else ending,
            "incomplete_details": {"reason": ending} if is_cut else None,
            "usage": usage | {"input_tokens_details": {"cached_tokens": cached}},
        }

    def _responses_fault(self, body):
        if unknown := body.keys() & {"reasoning_effort", "max_tokens", "max_completion_tokens"}:
            return f"Unsupported parameter: '{min(unknown)}'."
        marked = [item for item in body["input"] if "prompt_cache_breakpoint" in json.dumps(item)]
        is_new = re.match(r"gpt-(5\.[6-9]|[6-9])", body["model"])
        if marked and not (is_new and self.takes_cache_hints):
            return "prompt_cache_breakpoint is not supported on this model"
        if any(item.get("role") == "assistant" for item in marked):
            return "An assistant's message cannot have a prompt_cache_breakpoint"
        return None

    def completion(self, body):
        """LangChain sends some of OpenAI's models a request with no tools by the older API."""
        if fault := gpt_fault(body):
            self.rejected.append(fault.message)
            return 400, {"error": {"message": fault.message}}
        (block,), ending = self._next(body, "stop")
        message = {"role": "assistant", "content": block["text"]}
        return 200, {"choices": [{"index": 0, "message": message, "finish_reason": ending}]}

    def _next(self, body, usual_ending):
        if _is_a_question(body):
            verdict = self.verdicts.pop(0) if self.verdicts else "OK"
            return [{"type": "text", "text": verdict}], usual_ending
        blocks = self.script.pop(0) if self.script else [{"type": "text", "text": "All right."}]
        return blocks, self.endings.pop(0) if self.endings else usual_ending


def _is_a_question(body):
    return "You check a reply" in json.dumps(body)


def _claude_fault(body):
    if sum(is_marked for _, is_marked in blocks_of(body)) > 4:
        return "A maximum of 4 blocks with cache_control may be provided"
    for at, message in enumerate(body["messages"]):
        blocks = message["content"] if isinstance(message["content"], list) else []
        if any(b["type"] == "thinking" and b["signature"] != _signature(body, at) for b in blocks):
            return "A thinking block's prefix has changed"
    return None


def _stateless_fault(body):
    """With `store` off, nothing can be sent by its id alone, and every call needs its result."""
    items = body["input"]
    if body.get("store") is False and any(
        item.get("type") == "reasoning" and item.get("encrypted_content") != f"sealed {item['id']}"
        for item in items
    ):
        return "Items are not persisted when store is false"
    calls, results = (
        [item["call_id"] for item in items if item.get("type") == kind]
        for kind in ("function_call", "function_call_output")
    )
    return None if sorted(calls) == sorted(results) else "A call and its output do not match"


def _part(block):
    if block["type"] == "tool_use":
        return {"functionCall": {"name": block["name"], "args": block["input"]}}
    return {"text": block["text"]}


def _item(block, number, is_sealed):
    if block["type"] == "thinking":
        sealed = {"encrypted_content": f"sealed rs_{number}"} if is_sealed else {}
        return {"type": "reasoning", "id": f"rs_{number}", "summary": []} | sealed
    if block["type"] == "tool_use":
        call = {"call_id": block["id"], "name": block["name"]}
        arguments = json.dumps(block["input"])
        return {"type": "function_call", "id": f"fc_{number}", "arguments": arguments} | call
    text = {"type": "output_text", "text": block["text"], "annotations": []}
    return {"type": "message", "id": f"msg_{number}", "role": "assistant", "content": [text]}


def _response_events(response):
    yield {"type": "response.created", "response": response | {"output": [], "status": None}}
    for index, item in enumerate(response["output"]):
        place = {"output_index": index, "item_id": item["id"], "content_index": 0}
        empty = {name: type(item[name])() for name in ("content", "arguments") if name in item}
        yield {"type": "response.output_item.added", "item": item | empty} | place
        if "content" in item:
            yield {
                "type": "response.output_text.delta",
                "delta": item["content"][0]["text"],
            } | place
        if "arguments" in item:
            kind = "response.function_call_arguments.delta"
            yield {"type": kind, "delta": item["arguments"]} | place
        yield {"type": "response.output_item.done", "item": item} | place
    if response["status"]:
        yield {"type": f"response.{response['status']}", "response": response}


def _signature(body, count):
    before = [text for text, _ in blocks_of(body | {"messages": body["messages"][:count]})]
    return hashlib.sha256(json.dumps(before).encode()).hexdigest()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *args):
        pass

    def do_POST(self):
        provider = self.server.provider
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        (provider.questions if _is_a_question(body) else provider.requests).append(body)
        if "/messages" in self.path:
            (status, answer), events = provider.claude(body), _events
        elif "/responses" in self.path:
            (status, answer), events = provider.responses(body), _response_events
        elif "/chat/completions" in self.path:
            status, answer = provider.completion(body)
        else:
            status, answer = provider.gemini(body, self.headers["x-goog-api-key"])
        kind, text = "application/json", json.dumps(answer)
        if status == 200 and "streamGenerateContent" in self.path:
            kind, text = "text/event-stream", f"data: {text}\n\n"
        elif status == 200 and body.get("stream"):
            kind = "text/event-stream"
            text = "".join(f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" for e in events(answer))
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(text.encode())


def _events(message):
    yield {"type": "message_start", "message": message | {"content": [], "stop_reason": None}}
    for index, block in enumerate(message["content"]):
        fields = [name for name in ("text", "thinking", "signature") if name in block]
        empty = block | dict.fromkeys(fields, "") | ({"input": {}} if "input" in block else {})
        deltas = [{"type": f"{name}_delta", name: block[name]} for name in fields]
        deltas = deltas or [
            {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
        ]
        yield {"type": "content_block_start", "index": index, "content_block": empty}
        yield from ({"type": "content_block_delta", "index": index, "delta": d} for d in deltas)
        yield {"type": "content_block_stop", "index": index}
    if message["stop_reason"]:
        ending = {"stop_reason": message["stop_reason"]}
        yield {"type": "message_delta", "delta": ending, "usage": message["usage"]}
        yield {"type": "message_stop"}
