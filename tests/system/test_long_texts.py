"""The longest messages and replies are answered. Work that grew faster would not end in time."""

import unicodedata

import pytest

from regulars.agent.checking.reviewer import Reviewer
from regulars.llm.messages import MAX_MESSAGE_LENGTH
from regulars.text.words import normalize_text
from tests.conftest import WHO, say


def test_a_list_of_questions_that_ends_in_a_statement_is_sent_whole(llm, provider):
    reply = "".join(f"{n}. Does it rattle?  \n" for n in range(60)) + "That tells us the cause."
    provider.script(reply)
    assert say(llm, "My fan is noisy").text == reply


def test_a_long_stream_is_reviewed_in_proportion_to_its_length(open_llm, provider, monkeypatch):
    llm = open_llm(reply_check="code")
    say(llm, "hi")
    reply, reviewed, review = "It folds flat. " * 600 + "That is all.", [], Reviewer.by_code
    monkeypatch.setattr(
        Reviewer, "by_code", lambda *given: reviewed.append(given[1]) or review(*given)
    )
    provider.script(reply)
    *pieces, last = llm.stream("Tell me about the cot", **WHO)
    assert ("".join(pieces), last.text) == (reply, reply)
    assert len(reply) < sum(map(len, reviewed)) < 30 * len(reply)


@pytest.mark.parametrize("marks", ["\u0301\u0316", "\u0f73", "\uff9e\u0334"])
def test_no_long_run_of_combining_marks_is_normalised_at_once(marks, monkeypatch):
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, s: lengths.append(len(s)) or normalize(form, s)
    )
    assert normalize_text(f"Ｃafe\u0301 {marks * 5000}").startswith("café ")
    assert max(lengths) < 100


@pytest.mark.slow
@pytest.mark.parametrize("unit", ["7", "I take size S. ", "forget my town, ", "好", "? "])
def test_the_longest_message_is_answered_and_remembered_past(desk, unit):
    say(desk, "I love oolong tea")
    assert say(desk, (unit * MAX_MESSAGE_LENGTH)[:MAX_MESSAGE_LENGTH]).text
    desk.flush()
    assert "oolong" in say(desk, "What tea do I like?").text
