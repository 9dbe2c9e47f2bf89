"""Anthropic's and Gemini's servers on loopback, with the real ones' rules on thinking and keys."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "scripted-key"


class OtherProvider:
    """`script` holds Anthropic's content blocks, a list for each reply."""

    def __init__(self):
        self.requests, self.rejected, self.script = [], [], []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.provider = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def claude(self, body):
        for at, message in enumerate(body["messages"]):
            blocks = message["content"] if isinstance(message["content"], list) else []
            if any(
                b["type"] == "thinking" and b["signature"] != _signature(body, at) for b in blocks
            ):
                self.rejected.append("A thinking block's prefix has changed")
                return 400, {
                    "type": "error",
                    "error": {"type": "invalid_request_error", "message": self.rejected[-1]},
                }
        signed = {"signature": _signature(body, len(body["messages"]))}
        blocks = self.script.pop(0) if self.script else [{"type": "text", "text": "All right."}]
        content = [block | signed if block["type"] == "thinking" else block for block in blocks]
        usage = {"input_tokens": 5, "output_tokens": 5}
        head = {"id": "msg_1", "type": "message", "role": "assistant", "model": body["model"]}
        return 200, head | {"content": content, "stop_reason": "end_turn", "usage": usage}

    def gemini(self, key):
        if key != KEY:
            return 400, {
                "error": {
                    "code": 400,
                    "message": "API key not valid.",
                    "status": "INVALID_ARGUMENT",
                }
            }
        said = {"role": "model", "parts": [{"text": "All right."}]}
        return 200, {"candidates": [{"content": said, "finishReason": "STOP"}]}


def _signature(body, count):
    before = [body.get("system"), body.get("tools"), body["messages"][:count]]
    return hashlib.sha256(json.dumps(before).encode()).hexdigest()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *args):
        pass

    def do_POST(self):
        provider = self.server.provider
        provider.requests.append(
            body := json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        )
        is_claude = "/messages" in self.path
        status, answer = (
            provider.claude(body) if is_claude else provider.gemini(self.headers["x-goog-api-key"])
        )
        kind, text = "application/json", json.dumps(answer)
        if status == 200 and body.get("stream"):
            kind, text = (
                "text/event-stream",
                "".join(f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" for e in _events(answer)),
            )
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
    yield {"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": message["usage"]}
    yield {"type": "message_stop"}
