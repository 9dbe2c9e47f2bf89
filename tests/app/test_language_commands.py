"""`regulars languages`, with the real client and a scripted model."""

import json

import pytest
from typer.testing import CliRunner

from regulars.app.cli import app
from regulars.graphs.container import Container
from regulars.storage.errors import InputError, RegularsError, SettingsError
from regulars.text.locales import shipped
from regulars.text.locales.checks import fault_in, section_of
from tests.support.provider import Fail, tokens

pytestmark = pytest.mark.slow

ANSWERS = {"confirm": "sì", "confirm_spellings": "sì | si", "also_decline": "no grazie"}
ANSWERS = {f"answer.{name}": text for name, text in (ANSWERS | {"decline": "no"}).items()}


def data_of(body):
    return json.loads(body["messages"][1]["content"])


def writes(instead=None):
    """A model that marks each English text as translated, except those in `instead`."""

    def answer(body):
        texts = {key: f"IT {text}" for key, text in data_of(body)["write"].items()}
        return {"texts": texts | ANSWERS | (instead or {})}

    return answer


@pytest.fixture(autouse=True)
def _model(scripted, provider, monkeypatch):
    for name, value in (scripted | {"embeddings": "none", "retries": "0"}).items():
        monkeypatch.setenv(f"REGULARS_{name.upper()}", value)
    provider.always(writes(), "language")


@pytest.fixture
def container():
    with Container.from_environment() as opened:
        yield opened


def run(*args):
    return CliRunner().invoke(app, ["languages", *args])


def listed(code):
    return next(row for row in json.loads(run("list", "--json").stdout) if row["code"] == code)


def asked(provider):
    return [data_of(body) for body in provider.asked("language")]


def keys_asked(provider):
    return [key for request in asked(provider) for key in request["write"]]


def test_a_language_is_written_once_and_is_then_in_use(provider, container):
    result = run("add", "IT")
    assert result.exit_code == 0
    assert "The model scripted wrote" in result.stdout
    assert "/console/languages?code=it" in result.stdout
    assert "confirm with “sì” and decline with “no”" in result.stdout
    assert container.languages.get("it").text("action.declined").startswith("IT ")
    assert listed("it") == {
        "code": "it",
        "name": "Italiano",
        "origin": "model-written",
        "missing": 0,
        "reworded": 0,
        "in_use": True,
        "is_the_shops": False,
    }
    assert listed("en")["is_the_shops"]
    keys = keys_asked(provider)
    assert len(keys) == len(set(keys))
    assert {"console", "error", "responder", "terminal"}.isdisjoint(map(section_of, keys))
    assert "nothing was written" in run("add", "it").stdout
    assert keys_asked(provider) == keys


def test_the_shops_own_language_also_gets_what_staff_read(provider, monkeypatch):
    monkeypatch.setenv("REGULARS_LANGUAGE", "it-CH")
    assert run("add", "it").exit_code == 0
    assert "error.language.empty" in keys_asked(provider)
    assert "the shop's" in run("list").stdout.partition("Italiano")[2].splitlines()[0]


def test_the_model_is_told_the_notes_the_plural_forms_and_what_is_nested(provider):
    run("add", "ru")
    about = {key: request for request in asked(provider) for key in request["write"]}
    assert {*map(section_of, asked(provider)[0]["write"])} == {"answer"}
    assert "What customers type" in about["answer.confirm"]["notes"]["answer"]
    assert "refund_times" in about["money.refund_time"]["notes"]["money.refund_time"]
    assert "some_versions" in str(about["notice.unsuitable_diet"]["notes"])
    assert about["action.how_to_confirm"]["written"]["answer.confirm"] == "sì"
    assert "money.gift_card" in about["money.refund"]["written"]
    assert about["item.more.few"]["plural_forms"]["one"][:2] == [1, 21]
    assert "{count}" in about["item.more.one"]["write"]["item.more.one"]


def test_a_plural_form_for_several_counts_must_show_the_count():
    assert fault_in("it", "item.more.one", "un altro articolo") is None
    assert "{count}" in fault_in("ru", "item.more.one", "ещё один товар")


def test_batches_fit_a_small_window_and_cap(provider, monkeypatch):
    monkeypatch.setenv("REGULARS_CONTEXT_TOKENS", "8000")
    monkeypatch.setenv("REGULARS_OUTPUT_TOKENS", "400")
    provider.window = 8000
    assert run("add", "it").exit_code == 0
    assert max(tokens(request["write"]) for request in asked(provider)) < 400 / 1.5


@pytest.mark.parametrize(
    ("key", "text", "fault"),
    [
        ("action.cancel.done", "L'ordine {ordine} è annullato.", "must have {order}"),
        ("action.declined", shipped().texts["action.declined"], "still in English"),
        ("action.declined", ["a list"], "empty"),
        ("answer.also_confirm", "certo | no grazie", "both a yes and a no"),
        ("answer.confirm", "sì | certo", "alternatives"),
    ],
)
def test_a_faulty_text_is_asked_for_again_with_its_fault(provider, container, key, text, fault):
    def answer(body):
        return writes(None if "faults" in data_of(body) else {key: text})(body)

    provider.always(answer, "language")
    assert run("add", "it").exit_code == 0
    [again] = [request for request in asked(provider) if "faults" in request]
    assert fault in again["faults"][key]
    assert again["write"].keys() == again["faults"].keys()
    assert container.languages.get("it").texts[key] != text


def test_a_language_with_a_gap_is_not_used_until_the_gap_is_filled(provider, container):
    provider.always(writes({"action.cancel.done": "Annullato."}), "language")
    result = run("add", "it")
    assert "action.cancel.done: The text must have {order}" in result.stderr
    assert "lacks 1 of its messages, and is not used" in str(result.exception)
    assert keys_asked(provider).count("action.cancel.done") == 2
    assert container.languages.get("it").code == "en"
    assert "unfinished" in run("list").stdout
    container.languages.reword("it", {"action.cancel.done": "{order} è annullato."})
    assert container.languages.get("it").code == "it"


def test_after_an_outage_only_the_rest_is_written_and_rewording_stays(provider, container):
    provider.script(writes(), writes(), Fail(500), kind="language")
    assert "didn't answer" in str(run("add", "it").exception)
    kept = {*container.languages.status("it").language.texts}
    assert kept == {key for request in asked(provider)[:2] for key in request["write"]}
    assert container.languages.find("it") is None
    container.languages.reword("it", {"answer.ok": "va bene", "action.declined": "D'accordo."})
    provider.requests.clear()
    assert run("add", "it").exit_code == 0
    assert {*kept, "action.declined"}.isdisjoint(keys_asked(provider))
    assert container.languages.get("it").text("answer.ok") == "va bene"
    assert listed("it")["reworded"] == 2


def test_a_language_stays_in_use_when_an_upgrade_adds_a_message(provider, container, monkeypatch):
    run("add", "it")
    monkeypatch.setitem(shipped().texts, "notice.new", "Something new.")
    assert (listed("it")["missing"], listed("it")["in_use"]) == (1, True)
    assert any("regulars languages add it" in line for line in container.startup_notices())
    provider.requests.clear()
    run("add", "it")
    assert keys_asked(provider) == ["notice.new"]


def test_one_unusable_answer_is_passed_over_but_a_useless_model_is_given_up_on(provider):
    provider.script("Sorry.", "Sorry.", kind="language")
    assert isinstance(run("add", "it").exception, RegularsError)
    assert listed("it")["missing"] == len(asked(provider)[0]["write"])
    provider.requests.clear()
    provider.always("Sorry.", "language")
    assert "no usable translation" in str(run("add", "nl").exception)
    assert len(provider.requests) == 6


def test_writing_stops_when_the_days_tokens_are_spent(provider, monkeypatch):
    monkeypatch.setenv("REGULARS_DAILY_TOKENS", "100")
    assert "REGULARS_DAILY_TOKENS" in str(run("add", "it").exception)
    assert len(provider.requests) == 1


def test_a_bad_code_a_bad_key_and_no_model_are_named(monkeypatch, caplog):
    error = run("add", "Italian!").exception
    assert isinstance(error, InputError)
    assert "not a language's code" in str(error)
    monkeypatch.setenv("REGULARS_API_KEY", "wrong")
    assert run("add", "it").exit_code == 1
    assert "Check REGULARS_API_KEY" in caplog.text
    monkeypatch.setenv("REGULARS_MODEL", "built-in")
    error = run("add", "it").exception
    assert isinstance(error, SettingsError)
    assert "REGULARS_MODEL" in str(error)
