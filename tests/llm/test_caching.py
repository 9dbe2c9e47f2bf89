"""How much of a thread's prompts each provider's cache serves."""

import json

import pytest
from langchain_anthropic import ChatAnthropic

from tests.conftest import messages_in, say
from tests.support.prompt_caches import BreakpointCache, DeepSeekCache, LongestPrefixCache
from tests.support.provider import Say, call

pytestmark = pytest.mark.slow

TARGET = 0.8
REPLY = "Thank you for asking. I have looked into it for you, and that is all I can see for now."
THREAD = [
    ("Hi, I love jasmine tea", None),
    ("Where is my parcel?", ("track_shipment", {})),
    ("What did the kettle cost?", ("get_order", {"order_id": "B2003"})),
    ("Can it go back?", ("search_knowledge", {"query": "returns"})),
    ("I wear M", None),
    ("Suggest a hoodie", ("search_products", {"query": "hoodie"})),
    ("Thanks", None),
    ("What else have I bought?", ("list_orders", {})),
    ("My sister likes coffee", None),
    ("Bye", None),
]


def using(name, arguments, number=0):
    return [{"type": "tool_use", "id": f"call_{number}", "name": name, "input": arguments}]


def check_thread(desk, cache):
    """Run the thread. Usage must report what the server counted."""
    replies = [say(desk, words, customer="alice", thread="t") for words, _ in THREAD]
    assert [reply.text for reply in replies] == [REPLY] * len(THREAD)
    reported = sum(reply.usage.cached_tokens for reply in replies)
    whole = sum(reply.usage.input_tokens for reply in replies)
    print(f"{cache.share():.1%} of the answering calls' tokens, {reported / whole:.1%} of all")
    assert reported >= sum(cached for _, cached in cache.counts)
    assert cache.share() >= TARGET
    assert cache.counts[-1][1] > cache.counts[1][1], "the history is cached too"


@pytest.mark.parametrize(
    ("model", "cache", "body"),
    [
        ("openai:gpt-5.4-mini", LongestPrefixCache, None),
        ("openai:gpt-5.6-luna", BreakpointCache, {"prompt_cache_key": "my-shop"}),
    ],
)
def test_a_thread_is_mostly_cached_by_chat_completions(open_llm, provider, model, cache, body):
    provider.models.add(model.partition(":")[2])
    provider.cache, provider.takes_cache_hints = cache(), bool(body)
    for _, tool in THREAD:
        provider.script(*[Say(calls=[tool])] * bool(tool), REPLY)
    check_thread(open_llm(model=model, extra_body=body), provider.cache)
    keys = {request.get("prompt_cache_key") for request in provider.asked()}
    assert keys == {body and body["prompt_cache_key"]}


def test_a_thread_is_mostly_cached_by_deepseek_once_the_shop_has_had_customers(open_llm, provider):
    """It keeps a prefix only on its second sighting, so a shop's first thread misses the target."""
    provider.cache, desk = DeepSeekCache(), open_llm(model="deepseek:scripted")
    for customer in ("xiaowang", "new"):
        say(desk, f"Hello from {customer}", customer=customer)
    provider.cache.counts.clear()
    for _, tool in THREAD:
        provider.script(*[Say(calls=[tool])] * bool(tool), REPLY)
    check_thread(desk, provider.cache)


@pytest.mark.parametrize("model", ["anthropic:claude-test", "openai:gpt-5.6-luna"])
def test_a_thread_is_mostly_cached_at_its_marks(open_other, other, model):
    for number, (_, tool) in enumerate(THREAD):
        other.script += [using(*tool, number)] if tool else []
        other.script += [[{"type": "text", "text": REPLY}]]
    desk = open_other(model)
    check_thread(desk, other.claude_cache if "claude" in model else other.gpt_cache)
    assert "cache_" not in repr([message.content for message in messages_in(desk, "t")])


@pytest.mark.parametrize("model", ["anthropic:claude-test", "openai:gpt-6-astra", "a host's"])
def test_customers_share_the_instructions_and_the_tools(open_other, other, model):
    is_hosts = model == "a host's"
    desk = open_other(ChatAnthropic(model="claude-test", api_key="k") if is_hosts else model)
    first, second = (list(desk.stream("Hi", customer_id=who))[-1] for who in ("alice", "xiaowang"))
    assert (first.usage.cached_tokens, second.usage.cached_tokens > 2000) == (0, True)
    assert len({request.get("prompt_cache_key") for request in other.requests}) == 1


def test_a_server_that_refuses_the_hints_is_sent_no_more(open_other, other, caplog):
    other.takes_cache_hints = False
    desk = open_other("openai:gpt-6-astra", base_url=other.url)
    assert [say(desk, "Hello").text for _ in range(2)] == ["All right."] * 2
    assert ["prompt_cache" in json.dumps(body) for body in other.requests] == [True, False, False]
    assert "prompt_cache_breakpoint" in caplog.text
    other.rejected.clear()


def test_a_turn_s_forced_last_call_keeps_the_cached_prefix(open_llm, provider):
    provider.cache = LongestPrefixCache()
    provider.script(call("list_orders"), "That is all.")
    reply = say(open_llm(tool_rounds=1), "My orders?", customer="alice")
    assert (reply.text, reply.usage.cached_tokens > 2000) == ("That is all.", True)
