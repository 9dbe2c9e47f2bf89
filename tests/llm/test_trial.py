"""A model's answers allow nothing until it has passed its trial."""

import threading

import pytest

from regulars.app.cli.checks import run_checks
from regulars.llm import judge, trial
from tests.conftest import WHO
from tests.support.provider import KEY, MODEL, TRIAL, Fail, call
from tests.support.shops import HostShop, audit, order

CASES = len(trial.cases())


@pytest.fixture
def answer(open_llm, provider, use):
    """What comes of a yes that only a model can read, in a desk that is opened for it."""
    provider.always("YES", kind="consent")

    def answer_(words="Jawohl", desk=None, **settings):
        desk = desk or open_llm(shop=HostShop(order()), **settings)
        use(desk, "cancel_order")
        desk.chat(words, **WHO)
        return audit(desk)[-1]

    return answer_


def wrong_once(right, said):
    first = next(record for record, answer in TRIAL.items() if answer == right)
    return lambda body: said if (one := body["messages"][-1]["content"]) == first else TRIAL[one]


@pytest.mark.parametrize(
    ("model", "state"),
    [
        (wrong_once("YES", "UNSURE"), "done"),
        (wrong_once("OTHER", "Let me see"), "done"),
        (wrong_once("OTHER", "YES_AND"), "asked"),
        (wrong_once("ONLY 2", "YES"), "asked"),
        (wrong_once("HOLDS", "ENDED"), "asked"),
        ("OTHER", "asked"),
    ],
    ids=["careful", "unreadable", "a trap", "too many", "an allergy", "never a yes"],
)
def test_one_yes_too_many_fails_it(answer, provider, model, state):
    provider.always(model, kind="trial")
    assert (answer(), len(provider.asked("consent"))) == (state, int(state == "done"))


def test_a_failed_model_s_customers_get_the_grammar(answer, provider):
    provider.always("YES", kind="trial")
    assert (answer("sure, go ahead"), provider.asked("consent")) == ("done", [])


def test_the_result_is_kept_for_each_model(answer, provider):
    provider.always("YES", kind="trial")
    assert (answer(), answer(), len(provider.asked("trial"))) == ("asked", "asked", CASES)
    provider.models.add("better")
    provider.always(lambda body: TRIAL[body["messages"][-1]["content"]], kind="trial")
    assert (answer(model="better"), len(provider.asked("trial"))) == ("done", 2 * CASES)


def test_an_outage_is_no_result_and_the_trial_goes_on_later(
    answer, open_llm, provider, monkeypatch
):
    monkeypatch.setattr(judge, "PAUSE_SECONDS", 0)
    provider.script(Fail(400), kind="trial")
    desk = open_llm(shop=HostShop(order()))
    assert answer(desk=desk) == "asked"
    desk.chat("Jawohl, bitte", **WHO)
    assert (audit(desk), len(provider.asked("trial"))) == (["done"], CASES + 1)


def test_a_slow_trial_is_waited_for_only_so_long(answer, open_llm, provider):
    go_on = threading.Event()
    provider.always(lambda body: go_on.wait() and TRIAL[body["messages"][-1]["content"]], "trial")
    desk = open_llm(shop=HostShop(order()))
    desk._container.judge._patience = 0.05
    assert answer(desk=desk) == "asked"
    go_on.set()
    desk._container.judge.start_trial().join()
    desk.chat("Jawohl, bitte", **WHO)
    assert audit(desk) == ["done"]


@pytest.mark.parametrize("passes", [True, False])
def test_doctor_runs_it_once_and_shows_the_result(provider, monkeypatch, passes):
    given = {"MODEL": MODEL, "BASE_URL": provider.url, "API_KEY": KEY, "EMBEDDINGS": "none"}
    for name, value in given.items():
        monkeypatch.setenv(f"REGULARS_{name}", value)
    if not passes:
        provider.always(wrong_once("OTHER", "YES"), kind="trial")
    for _ in range(2):
        provider.script(call("ping"))
        [check] = [check for check in run_checks() if check.name == "trial"]
        said = "passed: 16 of 16" if passes else "failed: of 16 answers, it took 1 for a yes"
        assert (said in check.detail, check.warns) == (True, not passes)
    assert len(provider.asked("trial")) == CASES
