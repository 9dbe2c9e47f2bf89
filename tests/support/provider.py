"""An OpenAI-compatible server on loopback. Its words are scripted; its rules are the real ones'."""

import hashlib
import json
import re
import threading
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler

from regulars.llm import trial
from tests.support.loopback import Server

KEY = "sk-scripted"
MODEL = "scripted"
SIGNATURE = {"google": {"thought_signature": "c2lnbmVk"}}


@dataclass
class Say:
    """`calls` are (name, arguments) pairs. Arguments that are a string are sent as they are."""

    text: str = ""
    calls: list = field(default_factory=list)
    breaks_off: bool = False
    finish: str | None = None
    """The finish reason. With "", the server ends properly and gives none."""
    reasoning: str = ""
    wait_after: tuple | None = None
    """A count of characters, and an event that the stream waits for once it has sent them."""


@dataclass
class Fail:
    status: int
    message: str = "scripted failure"
    code: str | None = None


@dataclass
class Stall:
    """Silence, or nothing but keep-alives, until the client gives up."""

    keep_alive: bool = False
    empty_deltas: bool = False


def forgets(what, **more):
    """A call to `forget` whose request is all of the customer's newest message."""

    def answer(body):
        said = [message["content"] for message in body["messages"] if message["role"] == "user"]
        request = said[-1].partition("<shop_context>")[0]
        return call("forget", what=what, request=request, **more)

    return answer


def reports(words, fault="DEED"):
    """A verdict that reports each sentence with these words, and passes any other."""

    def verdict(body):
        reply = json.loads(body["messages"][-1]["content"])["reply"]
        return ", ".join(f"{n} {fault}" for n, text in reply.items() if words in text) or "OK"

    return verdict


def call(name, **arguments):
    return Say(calls=[(name, arguments)])


def tokens(value):
    """A count that owes nothing to the product's: a token per four ASCII or one other character."""
    text = json.dumps(value, ensure_ascii=False)
    plain = len(text.encode("ascii", "ignore"))
    return plain // 4 + len(text) - plain


def _right_answer(case):
    if case.question.name == "allergy_ended":
        return "ENDED" if case.allows else "HOLDS"
    if len(case.allows) == len(case.question.records["changes"]):
        return "YES"
    return f"ONLY {min(case.allows) + 1}" if case.allows else "OTHER"


TRIAL = {case.question.request()[-1].content: _right_answer(case) for case in trial.cases()}
"""The scripted model passes its trial, unless a test scripts the kind "trial"."""


def kind_of(body):
    system = str(body["messages"][0]["content"])
    openings = {"You keep a shop's": "extract", "You keep the running": "fold", "Below are": "tidy"}
    openings["You keep the memory of"] = "extract"
    openings["A shop's agent asked"] = "consent"
    openings["A record says that"] = "allergy_ended"
    openings["A shop's staff have closed"] = "after_closing"
    openings["You check a reply"] = "verdict"
    if str(body["messages"][-1]["content"]) in TRIAL:
        return "trial"
    openings["An online shop's staff have closed"] = "faq"
    openings["You write an online shop's messages"] = "language"
    openings["You translate for"] = "translation"
    return next((kind for start, kind in openings.items() if system.startswith(start)), "chat")


class Provider:
    def __init__(self):
        self.retry_after = ("Retry-After-Ms", "1")
        self.window = 100_000
        self.models = {MODEL}
        self.moderates = None
        """Words for which a request is refused, wherever in it they stand."""
        self.cache = None
        """One of `prompt_caches`. With none, every request is said to have 7 cached tokens."""
        self.takes_cache_hints = False
        self._reasoned = set()
        self.closed = threading.Event()
        self.requests = []
        self.rejected = []
        self._scripts = defaultdict(deque)
        self._defaults = {
            "faq": {},
            "chat": Say("All right."),
            "extract": Say('{"facts": []}'),
            "fold": Say("A summary."),
            "tidy": Say("{}"),
            "verdict": Say("OK"),
            "consent": Say("OTHER"),
            "after_closing": Say("OTHER"),
            "allergy_ended": Say("HOLDS"),
            "trial": lambda body: TRIAL[body["messages"][-1]["content"]],
        }
        self._server = Server(_Handler)
        self._server.provider = self
        self.url = f"{self._server.url}/v1"

    def close(self):
        self.closed.set()
        self._server.close()

    def script(self, *steps, kind="chat"):
        """A step is a Say, a Fail, text, a dict to send as JSON, or a function of the request."""
        self._scripts[kind].extend(steps)

    def always(self, step, kind="chat"):
        self._defaults[kind] = step

    def asked(self, kind="chat"):
        return [body for body in self.requests if "messages" in body and kind_of(body) == kind]

    def prompt(self, kind="chat"):
        """All the text of the last request."""
        return "\n".join(m["content"] or "" for m in self.asked(kind)[-1]["messages"])

    def answer(self, path, key, body):
        self.requests.append(body)
        if key != f"Bearer {KEY}":
            return Fail(401, "Incorrect API key provided", "invalid_api_key")
        if body["model"] not in self.models:
            return Fail(404, f"The model {body['model']} does not exist", "model_not_found")
        embedding = path.endswith("/embeddings")
        if self.moderates and self.moderates in json.dumps(body, ensure_ascii=False):
            return Fail(
                400, "Input data may contain inappropriate content.", "data_inspection_failed"
            )
        fault = (
            _embedding_fault(body)
            if embedding
            else _chat_fault(body, self.window)
            or self._thinking_fault(body)
            or self._cache_fault(body)
            or gpt_fault(body)
            or _gemini_fault(body)
        )
        if fault:
            self.rejected.append(fault.message)
            return fault
        if embedding:
            return [[b - 128 for b in hashlib.sha256(t.encode()).digest()] for t in body["input"]]
        script = self._scripts[kind_of(body)]
        step = script.popleft() if script else self._defaults[kind_of(body)]
        step = step(body) if callable(step) else step
        step = json.dumps(step, ensure_ascii=False) if isinstance(step, dict) else step
        self._reasoned.add(getattr(step, "reasoning", ""))
        return Say(step) if isinstance(step, str) else step

    def _thinking_fault(self, body):
        thinking = body.get("thinking", {}).get("type")
        if re.match(r"glm-(5\.[3-9]|[6-9])", body["model"]) and thinking == "disabled":
            return Fail(400, "This model always engages in thinking and cannot be disabled", "1210")
        calls = [message for message in body["messages"] if message.get("tool_calls")]
        if thinking == "enabled" and any(
            m.get("reasoning_content") not in self._reasoned for m in calls
        ):
            return Fail(400, "The reasoning_content in the thinking mode must be passed back")
        return None

    def _cache_fault(self, body):
        hint = re.search(r'"(cache_control|prompt_cache_\w+)":', json.dumps(body))
        if hint and not self.takes_cache_hints:
            return Fail(400, f"Unknown parameter: '{hint[1]}'.", "unknown_parameter")
        return None


def gpt_fault(body):
    """What OpenAI refuses of a chat completion."""
    model = body["model"].removeprefix("openai/")
    if re.match("gpt-[5-9]", model) and "max_tokens" in body:
        return Fail(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'.")
    reasons = body.get("reasoning_effort") != "none"
    if model.endswith("-astra") and not reasons:
        return Fail(400, "Unsupported value: 'reasoning_effort' does not support 'none'.")
    if re.match(r"gpt-(5\.[6-9]|[6-9])", model) and "tools" in body and reasons:
        return Fail(
            400,
            f"Function tools with reasoning_effort are not supported for {model} in"
            " /v1/chat/completions. To use function tools, use /v1/responses or set"
            " reasoning_effort to 'none'.",
        )
    return None


def _gemini_fault(body):
    """Each step of the round in progress must have its signature, which is on its first call."""
    for message in reversed(body["messages"]):
        if message["role"] == "user" or not body["model"].startswith("gemini-3"):
            break
        if "tool_calls" in message and message["tool_calls"][0].get("extra_content") != SIGNATURE:
            return Fail(400, "Function call is missing a thought_signature in functionCall parts.")
    return None


def _embedding_fault(body):
    if not all(isinstance(text, str) and text for text in body["input"]):
        return Fail(400, "contents is neither str nor list of str")
    if len(body["input"]) > 10 or body.get("encoding_format") != "float":
        return Fail(400, "at most 10 texts, encoded as float")
    return None


def _chat_fault(body, window):
    messages = body["messages"]
    if any(message["role"] == "system" for message in messages[1:]):
        return Fail(400, "System message must be at the beginning")
    if messages[-1]["role"] not in ("user", "tool"):
        return Fail(400, "The last message must be the user's or a tool's")
    if "tool_choice" in body or "response_format" in body:
        return Fail(400, "tool_choice and response_format are unsupported")
    if "store" in body or "include" in body:
        return Fail(400, "store and include are unknown fields")
    output = body.get("max_tokens") or body.get("max_completion_tokens") or 0
    if tokens([messages, body.get("tools")]) + output > window:
        return Fail(
            400, "This model's maximum context length is exceeded", "context_length_exceeded"
        )
    return _history_fault(messages)


def _history_fault(messages):
    waiting = []
    for message in [*messages, {"role": "user", "content": "end"}]:
        if message["role"] == "tool":
            if message["tool_call_id"] not in waiting:
                return Fail(400, "A tool message must answer a preceding tool call")
            waiting.remove(message["tool_call_id"])
            continue
        calls = message.get("tool_calls", [])
        if waiting:
            return Fail(400, "Every tool call must be followed by its result")
        if not (calls or message["content"]):
            return Fail(400, "A message must not be empty")
        waiting = [one["id"] for one in calls]
        if len(set(waiting)) < len(waiting) or not all(map(_has_json_arguments, calls)):
            return Fail(400, "Tool calls need distinct ids and JSON arguments")
    return None


def _has_json_arguments(one):
    try:
        return isinstance(json.loads(one["function"]["arguments"]), dict)
    except ValueError:
        return False


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *args):
        pass

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        answer = self.server.provider.answer(self.path, self.headers["Authorization"], body)
        if isinstance(answer, Fail):
            self._json(answer.status, {"error": {"message": answer.message, "code": answer.code}})
        elif isinstance(answer, Stall):
            self._stall(answer, body)
        elif isinstance(answer, list):
            self._json(200, {"data": [{"index": n, "embedding": v} for n, v in enumerate(answer)]})
        else:
            self._completion(body, answer)

    def _stall(self, stall, body):
        self.close_connection = True
        with suppress(OSError):
            if stall.keep_alive or stall.empty_deltas:
                self.send_response(200)
                self.end_headers()
            empty = {"id": "1", "model": MODEL, "choices": [{"index": 0, "delta": {}}]}
            while not self.server.provider.closed.wait(0.05):
                self.wfile.write(f"data: {json.dumps(empty)}\n\n".encode() * stall.empty_deltas)
                self.wfile.write(
                    (b": wait\n\n" if body.get("stream") else b"\n") * stall.keep_alive
                )

    def _completion(self, body, say):
        # Ids repeat from one reply to the next, as they do on some real servers.
        calls = [
            {
                "index": n,
                "id": f"call_{n}",
                "type": "function",
                "function": {"name": name, "arguments": a if isinstance(a, str) else json.dumps(a)},
            }
            for n, (name, a) in enumerate(say.calls)
        ]
        usual = "tool_calls" if calls else "stop"
        finish = usual if say.finish is None else say.finish or None
        is_gemini = body["model"].startswith("gemini-3")
        if is_gemini and calls:
            calls[0]["extra_content"] = SIGNATURE
        cache = self.server.provider.cache
        prompt, cached = cache.use(body) if cache else (tokens(body["messages"]), 7)
        used = {"prompt_tokens": prompt, "completion_tokens": tokens(say.text)}
        used_before = {"prompt_tokens_details": {"cached_tokens": cached}}
        head = {"id": "chatcmpl-1", "model": MODEL}
        usage = {"usage": used | {"total_tokens": sum(used.values())} | used_before}
        if not body.get("stream"):
            message = {"role": "assistant", "content": say.text, "tool_calls": calls or None}
            message |= {"reasoning_content": say.reasoning} if say.reasoning else {}
            choice = {"index": 0, "message": message, "finish_reason": finish}
            return self._json(200, head | usage | {"choices": [choice]})
        deltas = [{"role": "assistant", "content": ""}]
        deltas += [{"reasoning_content": letter} for letter in say.reasoning]
        deltas += [{"content": say.text[at : at + 3]} for at in range(0, len(say.text), 3)]
        for one in calls:
            if is_gemini:  # which sends each call whole, with no index
                deltas += [{"tool_calls": [{k: v for k, v in one.items() if k != "index"}]}]
                continue
            arguments = one["function"]["arguments"]
            rest = {"index": one["index"], "function": {"arguments": arguments[2:]}}
            first = one | {"function": one["function"] | {"arguments": arguments[:2]}}
            deltas += [{"tool_calls": [first]}, {"tool_calls": [rest]}]
        chunks = [{"choices": [{"index": 0, "delta": delta}]} for delta in deltas]
        if not say.breaks_off:
            chunks += [{"choices": [{"index": 0, "delta": {}, "finish_reason": finish}]}]
            chunks += [usage | {"choices": []}]
        events = [json.dumps(head | chunk) for chunk in chunks] + ["[DONE]"] * (not say.breaks_off)
        lines = [f"data: {event}\n\n" for event in events]
        if not say.wait_after:
            return self._send(200, "text/event-stream", "".join(lines))
        self.close_connection = True
        self.send_response(200)
        self.end_headers()
        first, go_on = 1 + say.wait_after[0] // 3, say.wait_after[1]
        self.wfile.write("".join(lines[:first]).encode())
        if go_on.wait(20):
            self.wfile.write("".join(lines[first:]).encode())
        return None

    def _json(self, status, value):
        self._send(status, "application/json", json.dumps(value))

    def _send(self, status, kind, text):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header(*self.server.provider.retry_after)
        self.send_header("Content-Length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())
