"""The providers' prompt caches, by the rules that they publish. No entry expires.

Each `use` takes a request, and returns its tokens and how many of them were read from the cache.
"""

import json
import threading
from itertools import accumulate

MARKS = ("cache_control", "prompt_cache_breakpoint")


def blocks_of(body):
    """A request of any of the three APIs as (text, is marked) pairs, in the order that is cached.

    A string is the same as a list of one text block, and a mark is no part of the text.
    """
    system = [{"role": "system", "content": body["system"]}] if "system" in body else []
    blocks = [(json.dumps(body.get("tools")), False)]
    for message in [*system, *(body.get("messages") or body["input"])]:
        rest = {name: value for name, value in message.items() if name not in ("content", "output")}
        blocks.append((json.dumps(rest, sort_keys=True), False))
        content = message.get("content") or message.get("output")
        blocks += [(_text(block), any(mark in block for mark in MARKS)) for block in _list(content)]
    return blocks


def _list(content):
    return [{"text": content}] if isinstance(content, str) else content or []


def _text(block):
    if block.get("type") == "tool_result":
        return block["tool_use_id"] + "".join(map(_text, _list(block["content"])))
    unmarked = {name: value for name, value in block.items() if name not in MARKS}
    return block.get("text") or json.dumps(unmarked, sort_keys=True)


def _shared(one, other):
    differ = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return one[: next(differ, len(other))]


def _tokens(text):
    return len(text) // 4


class Cache:
    """`counts` has the tokens and the cached tokens of each request that has tools."""

    least = 1024

    def __init__(self):
        self.counts = []
        self._entries = set()
        self._lock = threading.Lock()

    def use(self, body):
        blocks = blocks_of(body)
        prefixes = list(accumulate(text for text, _ in blocks))
        marked = [at for at, (_, is_marked) in enumerate(blocks) if is_marked]
        with self._lock:
            hit = _tokens(self._read_and_write(body, prefixes, marked))
        count = _tokens(prefixes[-1]), hit if hit >= self.least else 0
        self.counts += [count] if "tools" in body else []
        return count

    def share(self):
        return sum(cached for _, cached in self.counts) / sum(whole for whole, _ in self.counts)

    def _longest(self, prefixes):
        return max(self._entries.intersection(prefixes), key=len, default="")


class LongestPrefixCache(Cache):
    """OpenAI up to GPT-5.5: any prefix of an earlier request, in steps of 128 tokens."""

    def _read_and_write(self, body, prefixes, marked):
        shared = max((len(_shared(prefixes[-1], e)) for e in self._entries), default=0)
        self._entries.add(prefixes[-1])
        return prefixes[-1][: shared - shared % (128 * 4)]


class BreakpointCache(Cache):
    """GPT-5.6 and later: an entry ends at a breakpoint, and is found only at one, under its key.

    The request's end is a breakpoint. It and the latest three marks are written.
    """

    def _read_and_write(self, body, prefixes, marked):
        key = body.get("prompt_cache_key", "")
        ends = [f"{key}\n{prefixes[at]}" for at in (*marked, -1)]
        hit = self._longest(ends[-80:])
        self._entries.update(ends[-4:])
        return hit.partition("\n")[2]


class DeepSeekCache(Cache):
    """Only a whole entry matches: an earlier request, or a prefix that two have shared."""

    least = 64

    def _read_and_write(self, body, prefixes, marked):
        whole = prefixes[-1]
        hit = max((e for e in self._entries if whole.startswith(e)), key=len, default="")
        self._entries |= {whole, *(_shared(whole, entry) for entry in self._entries)}
        return hit


class ClaudeCache(Cache):
    """An entry is written only at a mark, and is looked for up to 20 blocks before each mark."""

    least = 512

    def _read_and_write(self, body, prefixes, marked):
        hit = self._longest(p for at in marked for p in prefixes[max(at - 19, 0) : at + 1])
        self._entries.update(prefixes[at] for at in marked)
        return hit
