"""Only what the customer asserts is learnt, and no secret."""

import pytest

from regulars.memory.language.masking import masked
from tests.conftest import messages_in, say, snapshot
from tests.support.provider import call
from tests.support.shops import tickets_of


@pytest.fixture
def rules(open_desk):
    return open_desk(embeddings="none")


def test_requests_questions_and_passing_mentions_are_no_facts(rules):
    for message in [
        "卫衣大了，想换个S码",
        "发票抬头填错了",
        "我在顺丰的网点看到你们的广告",
        "我在京东上也见过这款",
        "有没有红色的",
        "她喜欢高领的",
        "He loves oolong",
        "收货地址写错了",
        "I've moved down to a small",
        "Can you swap it for an XL?",
        "I want to change my address",
        "Does DHL deliver on Sundays?",
        "I saw a blue one in your window",
    ]:
        say(rules, message)
        rules.flush()
        learnt = [(fact.attribute, fact.value) for fact in snapshot(rules).facts]
        assert learnt in ([], [("size", "small")] * message.startswith("I've")), message
        rules.erase("c")


@pytest.mark.parametrize(
    ("size", "request_"),
    [
        ("我平时穿M码", "卫衣小了，想换个XL码"),
        ("I wear M", "The hoodie is too small, swap it for an XL"),
    ],
)
def test_an_exchange_is_passed_on_and_leaves_the_size(rules, size, request_):
    say(rules, size)
    say(rules, request_)
    rules.flush()
    assert [fact.value for fact in snapshot(rules).facts] == ["M"]
    assert [ticket.notes for ticket in tickets_of(rules)] == [[request_]]


def learn(desk, provider, message, **fact):
    provider.script({"facts": [{"quote": message} | fact]}, kind="extract")
    say(desk, message)
    desk.flush()
    return snapshot(desk).facts


@pytest.mark.parametrize(
    ("message", "value"),
    [
        ("I always get 60 days to return things", "60 days"),
        ("My orders always ship free", "ship free"),
        ("我每次都是六十天内可以退货的", "六十天"),
        ("以后我的订单都给我打八折", "八折"),
    ],
)
def test_a_right_is_no_wish(llm, provider, message, value):
    assert learn(llm, provider, message, attribute="terms", value=value, kind="procedure") == []


@pytest.mark.parametrize(
    ("message", "fact", "text"),
    [
        (
            "她穿不了化纤的",
            {"subject": "mother", "value": "化纤", "negated": True},
            "顾客的妈妈不能穿化纤面料的衣服",
        ),
        (
            "Can't stand nylon",
            {"value": "nylon", "negated": True},
            "The customer does not want any clothing made of nylon",
        ),
    ],
)
def test_a_sound_sentence_is_kept_and_negation_is_shown(llm, provider, message, fact, text):
    (kept,) = learn(llm, provider, message, attribute="material", text=text, **fact)
    assert kept.text == text
    assert "does NOT" in llm.memory.get_context("c", message)


def test_a_sentence_that_drops_the_negation_gives_way_to_the_quote(llm, provider):
    fact = {"attribute": "material", "value": "nylon", "negated": True}
    (kept,) = learn(llm, provider, "I don't like nylon", text="The customer likes nylon", **fact)
    assert kept.text == "I don't like nylon"


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("Otter77zq doesn't work, has my password been reset?", "Otter77zq"),
        ("My password, the one I set last week, is Otter77zq", "Otter77zq"),
        ("Otter77zq登不上去，是密码不对吗", "Otter77zq"),
        ("my card is 4111 1111 1111 1112", "1112"),
        ("我的银行卡号是6222021234567890120", "67890120"),
    ],
)
def test_a_secret_is_masked_wherever_its_cue_stands(text, secret):
    assert secret not in masked(text)


def test_an_order_number_beside_the_word_password_stays():
    assert "B2004" in masked("I forgot my password, and where is order B2004?")


def test_a_secret_that_only_the_model_sees_is_masked_afterwards(llm, provider):
    message = "I get in with plumTree9 and it fails"
    provider.script(call("create_ticket", summary=message))
    provider.script({"facts": [], "secrets": ["plumTree9", "fails"]}, kind="extract")
    say(llm, message, thread="t")
    llm.flush()
    kept = repr([snapshot(llm).records, tickets_of(llm), messages_in(llm, "t")])
    assert "plumTree9" not in kept
    assert "and it fails" in kept
