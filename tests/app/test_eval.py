import pytest

from regulars.app.evaluation.scenarios import contains, read_scenarios
from regulars.storage import InputError
from tests.app.test_command_line import data
from tests.support.provider import KEY, MODEL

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
    report = data("eval", "two.jsonl")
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
