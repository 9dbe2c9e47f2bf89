"""Only what the customer asserts is learnt, and no secret."""

import pytest

from regulars.text.masking import masked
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
        "I have got to sort out a bill",
        "Show me when parcels usually go to the depot",
        "My address is wrong on order A1001",
        "My name is misspelled on the invoice",
        "我叫半天没人理",
        "I moved to the new app and can't log in",
        "我住在六楼没电梯",
        "我搬到楼上了",
        "Thanks, I love it!",
        "我不喜欢这个颜色",
        "The review says I love wool",
        "I prefer not to say",
        "我对你们的态度过敏",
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


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("Otter77zq doesn't work, has my password been reset?", "Otter77zq"),
        ("My password, the one I set last week, is Otter77zq", "Otter77zq"),
        ("Otter77zq登不上去，是密码不对吗", "Otter77zq"),
        ("Qwe12345登不上，是密码错了吗", "Qwe12345"),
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


def test_what_is_plainly_stated_is_read_rightly(rules):
    for message, right in {
        "Severe peanut allergy here": ("allergy", "peanut"),
        "本人海鲜过敏": ("allergy", "海鲜"),
        "I'm allergic to kiwi and the box had it": ("allergy", "kiwi"),
        "我身高165体重52公斤": ("height", "165"),
        "我的地址是成都市锦江区春熙路8号": ("address", "成都市锦江区春熙路8号"),
        "别给我打电话": ("contact", "电话"),
        "Always leave parcels with the neighbour": ("address", "neighbour"),
        "I usually wear L but this one is too tight": ("size", "L"),
    }.items():
        say(rules, message, customer=message)
        (fact,) = snapshot(rules, message).facts
        assert (fact.subject, fact.scope, fact.attribute, fact.value) == ("self", None, *right)


def test_a_denial_that_is_only_reported_leaves_an_allergy(rules):
    say(rules, "I'm allergic to kiwi", "我对芒果过敏")
    for message in [
        "Your note says I'm not allergic to kiwi, that's wrong",
        "I never said I'm not allergic to kiwi",
        "My husband thinks I'm not allergic to kiwi",
        "我不是对芒果不过敏",
    ]:
        say(rules, message)
        pinned = {fact.value for fact in snapshot(rules).facts if fact.pinned}
        assert pinned == {"kiwi", "芒果"}, message


@pytest.mark.parametrize(
    ("message", "claim", "kept"),
    [
        ("I used to wear size S", "I wear size S", []),
        ("我以前穿S码", "我穿S码", []),
        ("Am I allergic to kiwi?", "allergic to kiwi", []),
        ("Note that I never wear wool", "wear wool", ["Note that I never wear wool"]),
        (
            "My son has a sesame allergy, note that",
            "My son has a sesame allergy",
            ["My son has a sesame allergy"],
        ),
    ],
)
def test_a_tool_falls_back_on_whole_clauses(llm, provider, message, claim, kept):
    provider.script(call("remember", fact=claim))
    say(llm, message)
    assert [fact.text for fact in snapshot(llm).facts] == kept
