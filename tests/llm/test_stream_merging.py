"""Joining a stream's events must change nothing of what it says, nor hold back a sentence."""

import json

import pytest

from regulars.llm.stream_merging import EventMerger


def event(delta, finish=None, ending=b"\n\n", **more):
    data = {"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]} | more
    return b"data: " + json.dumps(data, ensure_ascii=False).encode() + ending


def deltas(stream):
    lines = [line[6:] for line in stream.split(b"\n") if line.startswith(b"data: {")]
    return [json.loads(line)["choices"][0]["delta"] for line in lines]


@pytest.mark.parametrize("size", [1, 7, 10**6])
@pytest.mark.parametrize("ending", [b"\n\n", b"\r\n\r\n"])
def test_the_same_is_said_in_fewer_events_however_the_bytes_are_cut(size, ending):
    call = {"tool_calls": [{"index": 0, "function": {"arguments": "{"}}]}
    parts = [{"reasoning_content": word, "content": None} for word in "让我想想"]
    parts += [*({"content": letter} for letter in "好的 I will look"), call, {"content": "x"}]
    stream = b"".join(event(part, ending=ending) for part in parts) + b": ping" + ending
    stream += event({"content": "y"}, "stop", ending) + b"data: [DONE]"
    merger = EventMerger()
    pieces = (stream[at : at + size] for at in range(0, len(stream), size))
    merged = b"".join(map(merger.take, pieces)) + merger.finish()
    found = deltas(merged)
    assert "".join(delta.get("reasoning_content", "") for delta in found) == "让我想想"
    assert "".join(delta.get("content") or "" for delta in found) == "好的 I will lookxy"
    assert (found[-3], len(found) < len(parts) / 2) == (call, True)
    assert (b'"stop"' in merged, merged.endswith(b"[DONE]")) == (True, True)


@pytest.mark.parametrize("pieces", [["It", " left", ".", " Is"], ["已", "发出", "。", "”", "请"]])
def test_a_sentence_is_passed_on_with_what_shows_that_it_has_ended(pieces):
    merger = EventMerger()
    passed = b"".join(merger.take(event({"content": piece})) for piece in pieces)
    assert "".join(delta["content"] for delta in deltas(passed)) == "".join(pieces)


def test_an_event_that_counts_tokens_or_is_no_json_passes_unchanged():
    stream = event({"content": "a"}, usage={"total_tokens": 3}) + b"data: <html>\n\n"
    assert EventMerger().take(stream) == stream
