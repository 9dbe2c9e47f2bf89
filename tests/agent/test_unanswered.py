"""Which turns count as unanswered: it goes by what happened, and not by the reply's words."""

import pytest

from regulars.llm.narrow_questions import says_answered
from tests.conftest import say
from tests.support.provider import call

SEARCH = call("search_knowledge", query="saddle hire")
POLICY = call("search_knowledge", query="return policy")


def failures(desk):
    return len(desk._container.reply_stats.failures())


def test_the_responder_counts_only_questions_that_found_no_answer(desk):
    conversations = {
        ("are you hiring?",): 1,
        ("are you hiring?", "yes"): 1,
        ("do you sell kayaks?",): 1,
        ("is your packaging recyclable?",): 1,  # it quotes a weak match, with a doubt
        ("Haben Sie auch einen Laden in Berlin?", "ja"): 1,
        ("when will I get my money back?",): 0,  # it quotes a strong one, with a doubt
        ("what is your return policy?", "yes"): 0,
        ("cancel B2004",): 0,  # it has shipped
        ("I don't want to cancel B2005",): 0,
    }
    counted = {}
    for messages in conversations:
        before = failures(desk)
        say(desk, *messages, customer="alice")
        counted[messages] = failures(desk) - before
    assert counted == conversations


@pytest.mark.parametrize(
    ("steps", "verdict", "count"),
    [
        ([POLICY, "That is beyond me."], "OK UNANSWERED", 1),
        (["Da bin ich überfragt."], "ok, unanswered.", 1),
        ([SEARCH, "We are a clothes shop, so no."], "OK ANSWERED", 0),
        (["I don't know why, but it is on its way."], "OK", 0),
        ([SEARCH, "Ask me another."], "OK", 1),
        ([call("search_products", query="saddle"), "Nothing, sorry."], "OK", 1),
        ([call("search_products", query="hoodie"), "I'm not sure it suits you."], "OK", 0),
        ([POLICY, "I'm not sure of your date, but you have 7 days."], "OK", 0),
        ([SEARCH, call("cancel_order", order_id="B2004"), "It has shipped."], "OK", 0),
        ([POLICY, call("create_ticket", summary="?", category="question"), "Asked."], "OK", 1),
        ([SEARCH, call("hand_off", summary="Saddles")], "OK", 1),
        ([call("hand_off", summary="Wants a person")], "OK", 0),
    ],
)
def test_a_model_s_turn_goes_by_the_verdict_or_else_the_tools(llm, provider, steps, verdict, count):
    provider.script(*steps)
    provider.always(verdict, "verdict")
    say(llm, "Can you help with this?", customer="alice")
    assert failures(llm) == count
    assert len(provider.asked("verdict")) <= 1
    assert llm._container.reply_stats.days(1)[0].unchecked == 0


def test_the_reply_s_own_check_is_asked_and_a_bare_yes_never_counts(llm, provider):
    provider.script(SEARCH, "Nothing on that.")
    provider.script("OK UNANSWERED", kind="verdict")
    say(llm, "yes")
    assert ("UNANSWERED" in provider.prompt("verdict"), failures(llm)) == (True, 0)


def test_with_no_check_by_a_model_the_search_decides(open_llm, provider):
    desk = open_llm(reply_check="code")
    provider.script(SEARCH, "Ask me another.", POLICY, "You have 7 days.")
    say(desk, "Do you hire out saddles?", "And returns?")
    assert (failures(desk), provider.asked("verdict")) == (1, [])


@pytest.mark.parametrize(
    ("verdict", "said"),
    [
        ("2 FACT ANSWERED", True),
        ("OK\nUNANSWERED", False),
        ("OK", None),
        ("OK NOT ANSWERED", None),
        ("OK ANSWERED UNANSWERED", None),
    ],
)
def test_only_a_plain_verdict_says_whether_there_was_an_answer(verdict, said):
    assert says_answered(verdict) is said
