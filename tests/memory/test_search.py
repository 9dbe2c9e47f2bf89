from datetime import UTC, date, datetime, timedelta

import pytest

from regulars.memory import MemoryManager, Turn
from regulars.memory.retrieval.periods import periods
from regulars.storage import InputError
from tests.conftest import say
from tests.support.provider import call

NOW = datetime.now(UTC)
OTHERS = [
    "The lamp in the hall flickers at night",
    "We repainted the fence last summer",
    "I started a pottery class",
    "办公室的打印机又卡纸了",
    "周末带孩子去了动物园",
]


@pytest.fixture(scope="module")
def memory(tmp_path_factory):
    with MemoryManager.open(tmp_path_factory.mktemp("search")) as opened:
        yield opened


@pytest.fixture
def told(memory, request):
    """Ingest texts or turns, each in a thread of its own, and give a search that returns ids."""
    who = request.node.name

    def tell(*said):
        for n, one in enumerate([*said, *OTHERS]):
            turns = [Turn(str(n), "user", one)] if isinstance(one, str) else one
            memory.ingest(who, f"t{n}", turns)
        return lambda query, k=1, **how: [m.sources[0] for m in memory.search(who, query, k, **how)]

    return tell


def test_each_mode_finds_what_it_should(told):
    search = told("Order AB-1042 held running shoes", "Order AB-1043 came", "我的跑步鞋磨脚")
    assert search("ab-1042", 5, mode="exact") == search("AB-1042", 5, mode="keyword") == ["0"]
    assert search("AB-104", 5, mode="exact") == search("sneakers", 5, mode="keyword") == []
    assert search("a shoe to run in", 5, mode="keyword") == ["0"]
    assert search("跑步", 5, mode="keyword") == ["2"]
    assert sorted(search("jogging footwear", 2, mode="semantic")) == ["0", "2"]
    with pytest.raises(InputError, match="mode must be one of"):
        search("x", mode="fuzzy")


def test_each_question_of_a_message_is_answered(told):
    search = told("The kettle is a Fellow", "The kettle is black", "Parking is behind the bakery")
    assert sorted(search("What colour is the kettle? And where can one park?", 2)) == ["1", "2"]


def test_a_hit_leads_on_to_what_shares_its_words(told, memory, request):
    told("I ride a Brompton to work", "The Brompton squeaks when folded")
    assert "squeaks" in memory.get_context(request.node.name, "something for the ride to work")


def test_an_answer_is_found_by_its_question(told):
    thread = [
        Turn("q", "assistant", "Which gate should the courier use?"),
        Turn("a", "user", "East"),
    ]
    assert "a" in told(thread)("courier gate", 2)


@pytest.mark.parametrize("query", ["what did I return last month?", "我上个月退了什么"])
def test_a_date_picks_among_alike_turns(told, query):
    last_month = NOW.replace(day=1) - timedelta(days=10)
    search = told(
        [Turn("old", "user", "I returned a scarf", last_month - timedelta(days=90))],
        [Turn("then", "user", "I returned a hat", last_month)],
        [Turn("new", "user", "I returned a belt", NOW)],
    )
    assert search(query) == ["then"]


@pytest.mark.parametrize(
    ("text", "first", "end"),
    [
        ("上个月", (2026, 12, 1), (2027, 1, 1)),
        ("last week", (2027, 1, 4), (2027, 1, 11)),
        ("两个月前", (2026, 11, 1), (2026, 12, 1)),
        ("去年5月", (2026, 5, 1), (2026, 6, 1)),
        ("in May", (2026, 5, 1), (2026, 6, 1)),
        ("on 3rd March, 2025", (2025, 3, 3), (2025, 3, 7)),
        ("March 3, 2025", (2025, 3, 3), (2025, 3, 7)),
        ("2025年3月3日", (2025, 3, 3), (2025, 3, 7)),
        ("in 2024", (2024, 1, 1), (2025, 1, 1)),
    ],
)
def test_spans_of_time_are_read(text, first, end):
    assert (date(*first), date(*end)) in periods(text, date(2027, 1, 13))


def test_what_only_looks_like_a_date_is_none():
    for text in ("May I return it?", "it may be late", "9999-99-99", "0000年1月", "3个月保修"):
        assert periods(text, date(2027, 1, 13)) == [], text


@pytest.mark.parametrize(
    ("known", "before", "follow_up"),
    [
        ("我的咖啡机是德龙的", "咖啡机能用胶囊吗", "那它呢？"),
        ("My grinder is a Baratza", "Do you sell burrs for a grinder?", "What about that one?"),
    ],
)
def test_a_follow_up_is_searched_with_its_context(told, known, before, follow_up):
    search = told(known, before)
    assert "0" in search(follow_up, 2, thread_id="t1")


def test_what_is_irrelevant_stays_out_of_the_context(memory, told, request):
    told("I keep bees")
    assert memory.get_context(request.node.name, "Which payment methods do you take?") == ""
    assert "fence" not in memory.get_context(request.node.name, "something for my bees")


def test_a_search_follows_many_changes(memory):
    memory.ingest("busy", "t", [Turn(str(n), "user", f"parcel P{n}00 came") for n in range(12)])
    for n in range(8):
        memory.forget("busy", memory.search("busy", f"P{n}00", 1, mode="exact")[0].id)
        assert memory.search("busy", f"P{n}00", mode="keyword") == []
    assert memory.search("busy", "parcel P900", 1)[0].sources == ("9",)


def test_a_reply_records_what_it_cost(llm, provider):
    plain = say(llm, "hello").usage
    provider.script(call("list_orders"))
    with_tool = say(llm, "my orders").usage
    assert (plain.model_calls, with_tool.model_calls, len(provider.asked())) == (1, 2, 3)
    assert with_tool.input_tokens > plain.input_tokens > plain.output_tokens > 0
    assert list(with_tool.seconds) == ["recall", "reason", "act", "reflect"]
