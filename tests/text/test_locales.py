"""The message catalogue: its files, how values are written, and a home's own wording."""

import ast
import copy
import pickle
import re
from datetime import UTC, date, datetime
from decimal import Decimal

import pytest

from regulars.storage.errors import InputError, SettingsError
from regulars.text.locales import Chosen, Either, Message, Money, shipped
from regulars.text.locales.checks import fault_in, fault_in_answers, source_texts
from regulars.text.locales.codes import best_match
from regulars.text.locales.files import OPTIONAL_SECTIONS, SHIPPED_CODES, WORD_LIST_CODES
from regulars.text.yes_no import bare_answer
from tests.conftest import ROOT

PACKAGES = ("app", "graphs", "agent", "tools", "shop", "memory", "llm", "text", "storage")
SOURCES = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
every_language = pytest.mark.parametrize("code", SHIPPED_CODES)


def literals(path):
    nodes = ast.walk(ast.parse(path.read_text()))
    return {n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)}


def test_six_languages_are_shipped():
    assert SHIPPED_CODES == ("de", "en", "es", "fr", "ja", "zh")


@every_language
def test_a_file_has_every_message_with_the_same_placeholders(code):
    texts = shipped(code).texts
    may_lack = () if code in WORD_LIST_CODES else OPTIONAL_SECTIONS
    needed = {key for key in source_texts(code) if key.partition(".")[0] not in may_lack}
    assert (needed - texts.keys(), texts.keys() - source_texts(code).keys()) == (set(), set())
    assert [key for key, text in texts.items() if not isinstance(text, str)] == []
    assert {key: fault for key, text in texts.items() if (fault := fault_in(code, key, text))} == {}
    assert fault_in_answers(code, texts) is None


def test_no_python_file_names_a_language():
    codes = {*SHIPPED_CODES, "zh-CN", "zh_CN", "en-US", "English", "Chinese"} - {"es", "de"}
    assert {str(path): found for path in SOURCES if (found := literals(path) & codes)} == {}


def test_every_key_that_code_names_exists():
    sections = "|".join({key.partition(".")[0] for key in shipped().texts})
    call = re.compile(rf"""(?:Message|\.text)\(\s*["']((?:{sections})\.[\w.]+)["']""")
    named = {key for path in SOURCES for key in call.findall(path.read_text())}
    assert len(named) > 200
    assert [key for key in named if not shipped().has(key)] == []


@pytest.mark.parametrize(
    ("code", "amount", "currency", "written"),
    [
        ("en", "89.00", "GBP", "£89"),
        ("en", "5000.00", "JPY", "¥5,000"),
        ("en", "1030.4", "usd", "$1,030.40"),
        ("en", "19.995", "USD", "$19.995"),
        ("en", "12.5", "KWD", "KWD12.500"),
        ("en", "0.5", "JPY", "¥0.5"),
        ("en", "1E+3", "EUR", "€1,000"),
        ("en", "12.5", None, "12.50"),
        ("en", "12", "points", "12 points"),
        ("zh", "3294.00", "CNY", "3294元"),
        ("zh", "59.9", "CNY", "59.90元"),
        ("ja", "5000.00", "JPY", "¥5,000"),
        ("de", "1030.4", "EUR", "1.030,40 €"),
        ("fr", "1030.4", "EUR", "1 030,40 €"),
        ("es", "89.00", "EUR", "89 €"),
    ],
)
def test_money_is_written_as_its_reader_would_and_never_rounded(code, amount, currency, written):
    assert " ".join(shipped(code).show(Money(Decimal(amount), currency)).split()) == written


@pytest.mark.parametrize(
    ("code", "value", "written"),
    [
        ("de", date(2027, 3, 9), "9. März 2027"),
        ("ja", datetime(2027, 3, 9, 14, 5, tzinfo=UTC), "2027年3月9日 14:05"),
        ("fr", ["a", "b", "c"], "a, b et c"),
        ("zh", ["甲", "乙", "丙"], "甲、乙和丙"),
        ("es", Either(["a", "b"]), "a o b"),
        ("de", True, "ja"),
        ("de", Chosen({"en": "Repair", "de-AT": "Reparatur"}), "Reparatur"),
        ("de", Chosen({"zh": "维修", "en": "Repair"}), "Repair"),
        ("de", Chosen({"zh": "维修"}), "维修"),
    ],
)
def test_a_value_is_written_in_the_language(code, value, written):
    assert shipped(code).show(value) == written


def test_a_value_is_never_read_as_a_template():
    words = "{ticket} {{ 7 * 7 }} %s \\1 {0.__class__}"
    assert shipped().text("ticket.reason", reason=words, ticket="T1") == f"Reason: {words}"


def test_a_message_is_its_english_and_can_be_written_again():
    message = Message("money.up_to", amount=Money(Decimal(5), "EUR"))
    for same in (message, copy.deepcopy(message), pickle.loads(pickle.dumps(message))):
        assert (same, shipped("de").show(same)) == ("up to €5", "bis zu 5\xa0€")


@pytest.mark.parametrize(
    ("wanted", "found"),
    [
        ("de-CH", "de"),
        ("DE", "de"),
        ("zh", "zh"),
        ("zh_CN", "zh"),
        ("zh-HK", "zh-TW"),
        ("pt", "pt-BR"),
        ("it", None),
        ("", None),
        ("../en" * 999, None),
    ],
)
def test_a_code_finds_the_closest_language(wanted, found):
    assert best_match(wanted, ["de", "pt-BR", "zh", "zh-TW"]) == found


def test_a_yes_counts_only_in_its_own_language():
    assert [bare_answer("Ja!", shipped(code)) for code in ("de", "es", "en")] == [True, None, None]
    assert bare_answer("yes", shipped("ja"))
    assert bare_answer("確認", shipped("ja")) is None
    assert bare_answer("はい。", shipped("ja"))
    assert bare_answer("Non, merci.", shipped("fr")) is False


def test_a_rewording_shows_in_every_process_and_can_be_taken_back(open_desk):
    one, other = (open_desk(embeddings="none")._container.languages for _ in range(2))
    usual = other.get("de").text("notice.closed", ticket="T1")
    one.reword("de", {"notice.closed": "{ticket} ist erledigt!"})
    assert other.get("de-AT").text("notice.closed", ticket="T1") == "T1 ist erledigt!"
    one.reword("de", {"notice.closed": None})
    assert other.get("de").text("notice.closed", ticket="T1") == usual


@pytest.mark.parametrize(
    ("key", "text", "cause"),
    [
        ("money.refund", "We will refund you to {method}.", "must have {amount}"),
        ("notice.closed", "{ticket} of {name} is closed.", "Nothing fills in {name}"),
        ("notice.closed", " ", "empty"),
        ("notice.closed", "{{ticket}} is closed.", "Braces are only"),
        ("notice.closed", "{first name}, {ticket} is closed.", "Braces are only"),
        ("notice.nonesuch", "Hello", "no message called"),
        ("answer.confirm", "No", "both a yes and a no"),
    ],
)
def test_a_faulty_rewording_is_refused_with_its_cause(open_desk, key, text, cause):
    languages = open_desk(embeddings="none")._container.languages
    with pytest.raises(InputError, match=re.escape(cause)):
        languages.reword("en", {"action.declined": "Fine.", key: text})
    assert languages.get("en").texts == shipped().texts


def test_the_shop_s_language_must_be_one(open_desk):
    with pytest.raises(SettingsError, match=r"REGULARS_LANGUAGE cannot be 'German'.*such as de"):
        open_desk(language="German")
    notices = open_desk(language="it", embeddings="none")._container.startup_notices()
    assert any("regulars languages add it" in notice for notice in notices)
