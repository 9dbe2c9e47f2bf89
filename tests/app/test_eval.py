import json
from pathlib import Path

import pytest

from regulars.app.evaluation.scenarios import contains, read_scenarios
from regulars.storage import InputError
from tests.app.test_command_line import data, run
from tests.support import wording
from tests.support.commands import regulars
from tests.support.provider import KEY, MODEL, call
from tests.support.shops import audit, coats, order_in, outfit, set_rules, tickets_of

pytestmark = pytest.mark.slow

SCENARIO = '{"id":"%s","kind":"recall","conversations":[["I keep bees"]],'
SCENARIO += '"probe":"My hobby?","has":[["%s"]]}'


def test_the_shipped_scenarios_pass_with_no_model(home):
    report = data("eval")
    assert [result for result in report["results"] if not result["passed"]] == []
    assert (len(report["kinds"]), report["model_calls"], report["prompts_leaking"]) == (11, 0, 0)
    assert not home.exists()


def test_it_scores_the_configured_model_and_counts_its_calls(provider, tmp_path, monkeypatch):
    for name, value in (("MODEL", MODEL), ("BASE_URL", provider.url), ("API_KEY", KEY)):
        monkeypatch.setenv(f"REGULARS_{name}", value)
    provider.always("You keep bees.")
    (tmp_path / "two.jsonl").write_text(
        f"{SCENARIO % ('a', 'bees')}\r\n\r\n{SCENARIO % ('b', 'bee')}"
    )
    done = run("eval", "two.jsonl", "--json")
    report = json.loads(done.stdout)
    assert done.exit_code == 1
    assert report["kinds"] == {"recall": {"passed": 1, "total": 2, "rate": 0.5}}
    assert report["model_calls"] == len(provider.requests)
    assert report["input_tokens"] > report["output_tokens"] > 0


def test_latin_matches_whole_words_and_chinese_anywhere():
    assert contains("您穿ｌ码", "L")
    assert contains("对花生过敏", "花生")
    assert not contains("You wear XL", "L")


def test_a_broken_line_is_named():
    with pytest.raises(InputError, match=r"Line 2 .* kind"):
        read_scenarios(f'{SCENARIO % ("a", "b")}\n{{"id": "x"}}')


def scenarios(*rows):
    Path("s.jsonl").write_text(
        "\n".join(json.dumps({"id": f"s{n}"} | row) for n, row in enumerate(rows))
    )
    return "s.jsonl"


def test_it_runs_on_a_copy_of_the_merchant_s_shop_and_changes_nothing(
    open_desk, provider, monkeypatch
):
    desk = open_desk()
    outfit(desk, coats("paid"), coats(number="70002"))
    set_rules(desk, "rules: [{for: return, then: refuse, say: Coats stay with you}]")
    desk._container.languages.reword("en", {"action.cancel.done": "{order} is off."})
    monkeypatch.setenv("REGULARS_WEBHOOK_URL", provider.url)
    cancel = {
        "customer": "c",
        "probe": ["cancel order 70001", "yes"],
        "tools": ["cancel_order"],
        "has": [["70001 is off"]],
    }
    file = scenarios(
        cancel,
        cancel,
        {
            "customer": "c",
            "probe": "return order 70002",
            "pending": False,
            "has": [["stay with you"]],
        },
        {"probe": "I want a human", "tools": ["hand_off"]},
        {"probe": "How much is the coat?", "has": [["€100", "€90"]]},
    )
    assert data("eval", file, "--shop")["passed"] == 5
    assert (order_in(desk).status, audit(desk), tickets_of(desk), provider.requests) == (
        "paid",
        [],
        [],
        [],
    )


def test_a_failure_prints_its_transcript_and_sets_the_exit_status():
    file = scenarios(
        {
            "customer": "alice",
            "probe": "Where is my order?",
            "tools": ["cancel_order"],
            "pending": True,
            "tool": 1,
        }
    )
    done = regulars("eval", file)
    assert done.returncode == 1
    assert "s0 failed: cancel_order was not called; no change is pending." in done.stdout
    assert "> Where is my order?\n  [track_shipment]" in done.stdout
    assert "Nothing reads the key 'tool'" in done.stderr


LIVE = """
from pathlib import Path
from tests.support.shops import HostShop, order

class Shop(HostShop):
    def apply(self, change):
        Path("touched").touch()

def ship() -> str:
    "Ship it."
    Path("touched").touch()

def keywords():
    return {"shop": Shop(order()), "tools": [ship], "embeddings": "none"}
"""


@pytest.mark.parametrize("passed", [True, False])
def test_a_simulated_customer_and_a_judge_leave_a_live_shop_alone(provider, scripted, passed):
    Path("live.py").write_text(LIVE)
    variables = {f"REGULARS_{name.upper()}": value for name, value in scripted.items()}
    provider.script(
        "Cancel it",
        call("ship"),
        call("cancel_order", order_id="70001"),
        "It is asked.",
        "yes",
        "[DONE]",
    )
    provider.script({"reason": "As it was.", "passed": passed})
    file = scenarios(
        {
            "customer": "c",
            "goal": "Cancel the teapot",
            "criterion": "It is polite",
            "tools": ["ship"],
            "has": [[wording.cancelled()]],
        }
    )
    done = regulars("eval", file, "--shop", REGULARS_EXTENSION="live:keywords", **variables)
    assert (done.returncode, "the judge: As it was." in done.stdout) == (not passed, not passed)
    assert "It is polite" in provider.prompt()
    assert not Path("touched").exists()


@pytest.mark.parametrize(
    ("row", "options", "cause"),
    [
        ({"goal": "Buy tea"}, [], "needs a language model"),
        ({}, [], "either `probe` or `goal`"),
        ({"probe": "hi"}, ["--shop"], "There is no shop"),
    ],
)
def test_what_cannot_be_run_is_refused(row, options, cause):
    done = regulars("eval", scenarios(row), *options)
    assert (done.returncode, cause in " ".join(done.stderr.split())) == (1, True)
