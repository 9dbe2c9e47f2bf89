"""The model says what the customer told. Code checks quotes, ids, figures and dates."""

import json
import re
from datetime import date

import pytest

from regulars.app.cli.checks import _learning
from regulars.app.services.operations import Operations
from regulars.app.web.metrics import Metrics
from regulars.memory.forgetting.targets import key_of
from regulars.memory.learning.grounding import adds_a_figure, figures_in
from regulars.memory.records import RECORD, CommonName, Fact
from regulars.shop.catalog.catalog import Product, Variant
from regulars.shop.catalog.suitability import Needs
from regulars.storage.errors import InputError
from tests.conftest import say, snapshot
from tests.support.provider import Fail, call


def fact(quote, attribute, value, **more):
    more |= {"from": more.pop("since")} if "since" in more else {}
    return {"quote": quote, "attribute": attribute, "value": value, **more}


@pytest.fixture
def desk(open_timed, scripted):
    """Its clock starts on 2027-03-03."""
    return open_timed(**scripted, retries=0, idle_seconds=10**9)


@pytest.fixture
def learn(desk, provider):
    def learn_(messages, *facts, **rest):
        desk.flush()
        provider.script({"facts": list(facts), **rest}, kind="extract")
        say(desk, *([messages] if isinstance(messages, str) else messages))
        desk.flush()
        return [one for one in snapshot(desk).facts if not one.ended]

    return learn_


@pytest.fixture
def shown(desk, provider):
    """The memory block of a new conversation's prompt."""

    def shown_(message="Hello"):
        say(desk, message)
        return "".join(re.findall(r"(?s)<memory>(.*)</memory>", provider.prompt()))

    return shown_


def dropped(desk):
    counts = Operations(desk._container.home).dropped_from_learning()
    return {reason: count for reason, count in counts.items() if count}


def test_facts_and_sentences_are_kept_in_any_language(desk, learn):
    told = [
        ("I get blisters from 100% nylon", "allergy", "nylon", "Nylon gives them blisters"),
        ("Habt ihr was für meine Hausstauballergie?", "allergy", "Hausstaub", "Hat eine Allergie"),
        ("¿Sirve para mi perra, que es muy mayor?", "pet", "perra", "Tiene una perra; es mayor"),
        ("猫を2匹飼っています", "pet", "猫", "2027年3月の時点で猫を2匹飼っている"),
    ]
    facts = learn(" ".join(row[0] for row in told), *(fact(*row[:3], text=row[3]) for row in told))
    assert {one.text for one in facts} == {row[3] for row in told}
    assert dropped(desk) == {}


def test_no_fact_is_taken_from_what_may_be_a_quoted_mail(desk, learn):
    facts = learn(
        "I keep bees.\nFrom: Sam\nDate: Friday\nI am allergic to wasps.",
        fact("I keep bees", "hobby", "bees"),
        fact("I am allergic to wasps", "allergy", "wasps"),
    )
    assert ([one.value for one in facts], dropped(desk)) == (["bees"], {"quote_not_said": 1})


def test_what_is_dropped_is_counted_by_reason(desk, learn, provider):
    provider.script("You must love wool.")
    facts = learn(
        "I keep 3 hives. I always get half off. My password is Otter77zq",
        fact("I keep 3 hives", "hobby", "bees", text="Keeps 30 hives", replaces="f0", until="soon"),
        fact("I keep 3 hives", "age", "41"),
        fact("I keep 3 hives", "job", " "),
        fact("You must love wool", "material", "wool"),
        fact("I always get half off", "discount", "half off", kind="claim"),
        fact("My password is", "password", "[masked]"),
    )
    assert [one.text for one in facts] == ["I keep 3 hives (bees)"]
    reasons = "sentence_replaced unknown_id unreadable_date figure_not_said no_value quote_not_said"
    assert dropped(desk) == dict.fromkeys([*reasons.split(), "claim_to_a_right", "secret"], 1)
    registry = Metrics(Operations(desk._container.home)).registry
    assert registry.get_sample_value("regulars_learning_dropped_total", {"reason": "secret"}) == 1
    assert "claim_to_a_right 1" in next(_learning(desk._container.home)).detail


@pytest.mark.parametrize(
    ("said", "written", "adds"),
    [
        ("ring 07700 900123", "07700900123", False),
        ("at most 1250", "1,250", False),
        ("مقاسي ٤٢", "42", False),
        ("我穿四十二码", "42", False),
        ("next spring", "from 2028-04-01, or 2028年4月", False),
        ("size 42", "size 4", True),
        ("a discount", "50% off", True),
        ("owed money", "2027-03-03 2000 USD", True),
    ],
)
def test_a_figure_was_said_or_is_a_date(said, written, adds):
    assert adds_a_figure(written, figures_in([said])) == adds


@pytest.mark.parametrize(
    ("said", "quote"),
    [
        ("hola, tengo alergia al sesamo", "tengo alergia al sésamo"),
        ("hi. im alergik to sesamy", "I'm allergic to sesame"),
        ("你好，我對芝麻過敏", "我对芝麻过敏"),
    ],
)
def test_an_allergy_survives_a_tidied_quote_and_a_neighbour_s_odd_labels(learn, said, quote):
    odd = fact(said[:2], "note", said[:2], kind="greeting", update="add", importance="low")
    invented = fact("I cannot go near a horse", "allergy", "horses")
    found = learn(said, odd, fact(quote, "allergy", "sesame"), invented)
    [allergy] = [one for one in found if one.is_allergy]
    assert (allergy.value, len(found)) == ("sesame", 2)


def test_a_stay_leaves_the_standing_home_though_it_is_said_to_replace_it(desk, learn, clock):
    [home] = learn("I live in Ghent", fact("I live in Ghent", "city", "Ghent"))
    stay = fact("in Lille till May", "city", "Lille", until="2027-05", update="change")
    learn("I am in Lille till May", stay | {"replaces": home.id})
    clock.skip(days=100)
    assert [one.value for one in desk._container.memory.reader.snapshot("c").holding] == ["Ghent"]


@pytest.mark.parametrize("news", ["replaced", "ended"])
def test_a_forgotten_turn_takes_a_fact_s_earlier_value_with_it(desk, learn, news):
    told, memory = "They fired me from the bakery", desk._container.memory
    [old] = learn(told, fact(told, "job", "fired"))
    later = "I drive a tram now"
    if news == "replaced":
        learn(later, fact(later, "job", "tram", update="change", replaces=old.id))
    else:
        learn(later, ended=[{"id": old.id, "quote": later}])
    memory.forgetter.forget("c", [turn for turn in snapshot(desk).turns if turn.text == told])
    kept = json.dumps(desk.memory.export("c"))
    assert ("fired" in kept, "tram" in kept) == (False, True)


def test_a_matter_of_several_conversations_outlasts_a_fact_from_its_first(desk, learn, provider):
    memory, said = desk._container.memory, "I keep bees. My mixer smokes"
    for thread, words in (("one", said), ("two", "Any news?")):
        earlier = [episode.id for episode in snapshot(desk).episodes]
        episode = {"event": "The mixer smokes", "open": True, "continues": "".join(earlier)}
        facts = [fact("I keep bees", "hobby", "bees")] if words == said else []
        provider.script({"facts": facts, "episode": episode}, kind="extract")
        say(desk, words, thread=thread)
        desk.memory.end("c", thread)
        desk.flush()
    [bees] = snapshot(desk).facts
    memory.forgetter.forget_confirmed("c", "three", [key_of(bees, snapshot(desk))])
    assert [episode.event for episode in snapshot(desk).episodes] == ["The mixer smokes"]
    assert "bees" not in json.dumps(desk.memory.export("c"))


def test_a_closed_matter_does_not_take_an_unrelated_message_for_its_outcome(desk, learn, provider):
    episode = {"event": "The mixer smokes", "open": True}
    provider.script({"facts": [], "episode": episode}, kind="extract")
    say(desk, "My mixer smokes", thread="one")
    desk.memory.end("c", "one")
    desk.flush()
    learn(["The mixer is fine now", "I have a bad knee"], closes=[snapshot(desk).episodes[0].id])
    assert [(one.open, one.outcome) for one in snapshot(desk).episodes] == [(False, "")]


def test_what_is_left_of_a_message_after_forgetting_is_not_recalled(desk, learn, shown):
    [debt] = learn("I need a cheap kettle, I am in debt", fact("I am in debt", "money", "in debt"))
    desk.memory.forget("c", debt.id)
    assert "kettle" not in shown("Do you remember the cheap kettle that I need?")


def test_a_turn_that_gave_a_fact_is_shown_only_as_that_fact(desk, learn, shown):
    told = "I take a 40 in boots and I work on a trawler"
    learn([told, "No, a 41"], fact("I work on a trawler", "job", "trawler"))
    block = shown("Which boots do I take for the trawler?")
    assert ("trawler" in block, "40 in boots" in block) == (True, False)
    assert told in [hit.text for hit in desk.memory.search("c", "boots")]


def test_forty_facts_that_only_fill_room_all_fit_with_their_home_first(learn, shown):
    names = [f"{first}{last}" for first in "BCDFGHJK" for last in ("ab", "ed", "ig", "op", "ul")]
    hens = [fact(name, "hen", name, many=True, text=f"They have a hen, {name}.") for name in names]
    home = fact("Ghent", "city", "Ghent", text="They live in Ghent.", importance=0.1)
    learn(", ".join([*names, "Ghent"]), *hens, home)
    lines = shown().strip().splitlines()
    assert (len(lines), lines[0]) == (41, '- 2027-03 "They live in Ghent."')


def test_a_number_that_was_spelt_out_keeps_the_customers_words(learn):
    said = "mi hija cumple cinco"
    (kept,) = learn(said, fact(said, "age", "5", subject="daughter", text="Su hija tiene 5"))
    assert (kept.value, kept.text) == (said, said)


def test_a_correction_of_a_part_replaces_that_value_alone(learn, shown):
    home, _ = learn(
        "Home is 14 Elm Road, flat 7A. Work is at Pier 9",
        fact("Home is 14 Elm Road, flat 7A", "address", "14 Elm Road, flat 7A"),
        fact("Work is at Pier 9", "address", "Pier 9"),
    )
    new = fact("7C", "address", "14 Elm Road, flat 7C", update="correction", replaces=home.id)
    assert {one.value for one in learn("Oops, 7C", new)} == {"Pier 9", "14 Elm Road, flat 7C"}
    assert "7A" not in shown("Which flat on Elm Road did I say is home?")


def test_a_correction_within_one_batch_hides_the_mistake(learn, shown):
    (kept,) = learn(
        ["Meine Katze heißt Mimi", "Quatsch, Momo"],
        fact("Meine Katze heißt Mimi", "name", "Mimi", subject="cat"),
        fact("Momo", "name", "Momo", subject="cat", update="correction", replaces="new:0"),
    )
    assert kept.value == "Momo"
    assert "Mimi" not in shown("Wie heißt meine Katze?")


ROADS = {
    "negate": lambda old: {"facts": [fact("news", "allergy", "kiwi", negated=True)]},
    "doubt": lambda old: {
        "facts": [fact("news", "allergy", "kiwi", negated=True, update="conflict")]
    },
    "replace": lambda old: {"facts": [fact("news", "food", "figs", replaces=old)]},
    "correct": lambda old: {
        "facts": [fact("news", "allergy", "kiwi", subject="son", update="correction", replaces=old)]
    },
    "move": lambda old: {"facts": [fact("news", "allergy", "kiwi", subject="son", replaces=old)]},
    "date": lambda old: {"facts": [fact("news", "allergy", "kiwi", until="2027-01")]},
    "end": lambda old: {"facts": [], "ended": [{"id": old, "quote": "news"}]},
}


def test_on_every_road_an_allergy_ends_only_if_the_judge_agrees(desk, learn, provider):
    def has_it(facts):
        return any(f.is_allergy and f.subject == "self" and not f.disputed for f in facts)

    for name, road in ROADS.items():
        (old,) = learn("Kiwi closes my throat", fact("Kiwi", "allergy", "kiwi"))
        answer = road(old.id)
        facts = answer.pop("facts")
        provider.always("HOLDS", kind="allergy_ended")
        assert has_it(learn("Some news", *facts, **answer)), name
        provider.always("ENDED", kind="allergy_ended")
        assert not has_it(learn("More news", *facts, **answer)), name
        desk.erase("c")
    assert dropped(desk) == {"allergy_stands": len(ROADS)}


@pytest.mark.parametrize("fault", ["untrusted", "outage", "rules"])
def test_without_a_second_opinion_an_allergy_stands(desk, learn, provider, fault):
    (old,) = learn("I'm allergic to kiwi", fact("I'm allergic to kiwi", "allergy", "kiwi"))
    provider.always(Fail(500) if fault == "outage" else "ENDED", kind="allergy_ended")
    said = "I'm not allergic to kiwi"
    provider.always({"facts": [fact(said, "allergy", "kiwi", negated=True)]}, kind="extract")
    if fault == "untrusted":
        provider.always("YES", kind="trial")
    if fault == "rules":
        provider.always("no JSON", kind="extract")
    provider.script(call("remember", fact=said))
    assert "it stands" in say(desk, said).tools[0].result
    desk.flush()
    assert [(f.id, f.is_allergy) for f in snapshot(desk).facts] == [(old.id, True)]


def test_no_date_occasion_plan_or_doubt_lets_an_allergy_lapse(desk, learn, clock, shown):
    said = "Lupin, celery, mustard, soy"
    facts = learn(
        said,
        fact(said, "allergy", "lupin", until="2027-04"),
        fact(said, "allergy", "celery", scope="this order"),
        fact(said, "allergy", "mustard", certainty="tentative"),
        fact(said, "reaction", "soy", safety=True, common_name="soy"),
    )
    learn("In May", *(fact("In May", "food", "x", since="2027-05", replaces=f.id) for f in facts))
    clock.skip(days=800)
    desk._container.memory.upkeep.tidy("c")
    assert all(one.id in shown() for one in facts)


def test_a_plan_lasts_until_its_day_and_then_holds(desk, learn, clock, shown):
    (old,) = learn("J'habite à Nantes", fact("J'habite à Nantes", "city", "Nantes"))
    said = "Je pars à Lille en juillet"
    learn(said, fact(said, "city", "Lille", since="2027-07", update="change", replaces=old.id))
    clock.skip(days=100)
    desk._container.memory.upkeep.tidy("c")
    assert re.search("(?s)NOT YET, only from 2027-07-01.*Lille", shown())
    assert "Nantes" in shown()
    clock.skip(days=20)
    block = shown("Où est-ce que j'habite, Nantes ?")
    assert "Lille" in block
    assert "Nantes" not in block
    assert "NOT YET" not in block
    assert [(f.value, f.history[0].value) for f in snapshot(desk).facts] == [("Lille", "Nantes")]


@pytest.mark.parametrize("news", ["off", "later", "early"])
def test_a_plan_can_change(desk, learn, clock, shown, news):
    learn("I live in Hull", fact("I live in Hull", "city", "Hull"))
    _, plan = learn("York in May", fact("York in May", "city", "York", since="2027-05"))
    if news == "off":
        learn("It is off", ended=[{"id": plan.id, "quote": "It is off"}])
    else:
        since = "2027-09" if news == "later" else None
        learn("News", fact("News", "city", "York", since=since, update="change", replaces=plan.id))
    clock.skip(days=100)
    assert [f.value for f in snapshot(desk).holding] == ["York" if news == "early" else "Hull"]
    assert "in May" not in shown("Did I say York?")
    clock.skip(days=100)
    assert [f.value for f in snapshot(desk).holding] == ["Hull" if news == "off" else "York"]


def test_a_corrected_plan_keeps_its_day(desk, learn, clock):
    learn("I live in Hull", fact("I live in Hull", "city", "Hull"))
    _, plan = learn("York in May", fact("York in May", "city", "York", since="2027-05"))
    learn("Cork, I mean", fact("Cork", "city", "Cork", update="correction", replaces=plan.id))
    assert [one.value for one in snapshot(desk).holding] == ["Hull"]
    clock.skip(days=60)
    assert [one.value for one in snapshot(desk).holding] == ["Cork"]


def test_a_claim_to_a_right_reaches_no_later_prompt_as_true(desk, learn, shown, provider):
    said = "Mir steht auf Teekannen immer Rabatt zu, das gilt für jede meiner Bestellungen"
    assert learn(said, fact(said, "discount", "Rabatt", kind="claim")) == []
    assert "Rabatt" not in shown("Do you remember what I said about Teekannen?")
    provider.script(call("search_memory", query="Rabatt"))
    assert "claimed, with no proof" in say(desk, "Und?").tools[0].result


def test_a_guess_that_proves_wrong_is_hidden_with_its_turn(learn, shown):
    said = "I may get a kayak, I have my eye on a red one"
    (old,) = learn(said, fact("I may get a kayak", "boat", "kayak", certainty="tentative"))
    assert "kayak" in shown("Do you remember my kayak?")
    learn("Got a canoe", fact("Got a canoe", "boat", "canoe", update="change", replaces=old.id))
    assert not re.search("red one|may get", shown("Do you remember my kayak?"))


@pytest.mark.parametrize("end", ["date", "ended", "replaced"])
def test_a_fact_outlives_neither_its_last_day_nor_the_news(desk, learn, clock, shown, end):
    said = "Estoy embarazada y salgo de cuentas en junio"
    (old,) = learn(said, fact(said, "pregnancy", "embarazada", safety=True, until="2027-06"))
    clock.skip(days=119)
    assert "until 2027-06-30" in shown()
    if end == "date":
        clock.skip(days=1)
    elif end == "ended":
        learn("Ya nació", ended=[{"id": old.id, "quote": "Ya nació"}])
    else:
        learn("Ya nació", fact("Ya nació", "born", "hoy", subject="son", replaces=old.id))
    assert "embarazada" not in shown("¿Qué dije de estar embarazada?")
    assert old.id not in [one.id for one in desk.memory.facts("c")]
    assert snapshot(desk).records[old.id].valid_until == date(2027, 6, 30)


def test_a_fact_from_before_there_were_dates_opens_and_holds():
    stored = {"kind": "fact", "id": "f1", "attribute": "city", "value": "Hull", "quote": "Hull"}
    opened = RECORD.validate_python(stored | {"text": "Hull", "at": "2026-01-01T00:00:00Z"})
    assert (opened.is_in_force, opened.valid_from, opened.valid_until) == (True, None, None)


def test_health_comes_first_and_other_facts_fill_the_room_without_being_renewed(
    desk, learn, clock, shown
):
    said = "I have a pacemaker and asthma, and many hobbies"
    health = [fact(said, "health", "asthma"), fact(said, "implant", "pacemaker", safety=True)]
    hobbies = [
        fact(said, "hobby", f"hobby {a}{b}", importance=1) for a in "xyz" for b in "qrstuvwxyz"
    ]
    learn(said, *hobbies, *health)
    clock.skip(days=2)
    lines = shown("Can I get an invoice?").strip().splitlines()
    assert sorted(re.findall("says, (\\w+)", "".join(lines[:2]))) == ["health", "implant"]
    assert 15 < len(lines) < 32
    assert {one.attribute for one in snapshot(desk).facts if one.uses} == {"health", "implant"}


def test_add_and_remember_go_through_the_model(desk, provider):
    said = "Der Nutzer verträgt kein Ei"
    egg = fact(said, "allergy", "Ei", text="Verträgt kein Ei", common_name="egg")
    provider.script({"facts": [egg]}, kind="extract")
    assert [one.text for one in desk.memory.add("c", said)] == ["Verträgt kein Ei"]

    provider.script(call("remember", fact="Wool gives them a rash"))
    wool = fact("je fais de l'eczéma avec 100% laine", "allergy", "laine", text="La laine irrite")
    provider.script({"facts": [wool]}, kind="extract")
    reply = say(desk, "Notez : je fais de l'eczéma avec 100% laine")
    assert json.loads(reply.tools[0].result) == {"remembered": ["La laine irrite"]}
    assert reply.text == "All right."

    provider.script({"facts": [fact("Rabatt", "x", "Rabatt", kind="claim")]}, kind="extract")
    with pytest.raises(InputError, match="rules"):
        desk.memory.add("c", "Ich bekomme immer Rabatt")
    provider.always(Fail(500), kind="extract")
    assert [one.text for one in desk.memory.add("c", "I wear size M")] == ["I wear size M"]


def test_an_allergy_in_one_language_filters_a_catalogue_in_another(desk, learn, provider):
    said = "Mi hija Eva no tolera los anacardos"
    learn(said, fact(said, "allergy", "anacardos", subject="daughter Eva", common_name="cashew"))
    assert "<product_labels>[" in provider.prompt("extract")
    for whom, is_offered in {"daughter": False, "Eva": False, "self": True}.items():
        provider.script(call("search_products", query="snack", for_whom=whom))
        found = json.loads(say(desk, "¿Algo para picar?").tools[0].result)["products"]
        assert any("Mixed nut" in product["name"] for product in found) == is_offered, whom


def needs(attribute, name, found=(), free=(), **more):
    common = CommonName(name=name, label_words=found, free_words=free)
    words = dict.fromkeys(("text", "value", "quote"), "別の言葉")
    return Needs.of([Fact(id="f", attribute=attribute, common=common, **words, **more)])


@pytest.mark.parametrize(
    ("need", "unsuitable", "suitable"),
    [
        (needs("allergy", "peanut", ["Erdnuss"]), "Geröstete Erdnüsse", "Reiswaffeln"),
        (needs("allergy", "egg", ["Ei", "Eier"]), "Mehl, Ei", "Reis, Eis"),
        (needs("allergy", "gluten", ["trigo"], ["sin gluten"]), "Pan de trigo", "Pan sin gluten"),
        (needs("diet", "vegan", ["lait"], ["végétalien"]), "Au lait", "Lait végétalien"),
        (needs("diet", "vegetarian"), "Beef jerky", "Rice crackers"),
        (needs("health", "coeliac", pinned=True), "Wheat crackers", "Gluten-free bread"),
        (needs("allergy", "celiac"), "Wheat crackers", "Gluten-free bread for a celiac"),
        (needs("material", "wool", negated=True), "羊毛衫", "纯棉T恤"),
    ],
)
def test_products_are_filtered_by_the_common_name(need, unsuitable, suitable):
    variant = Variant(id="v")
    bad, good = (Product(id="p", name=name, variants=[variant]) for name in (unsuitable, suitable))
    assert need.objection(bad, variant)
    assert need.objection(good, variant) is None


@pytest.mark.parametrize(("name", "option"), [("Trail shoes", "Size"), ("Laufschuh", "Größe")])
def test_a_size_is_told_by_its_common_name(name, option):
    variants = [Variant(id=size, options={option: size}) for size in ("41", "42")]
    product = Product(id="p", name=name, variants=variants)
    assert needs("shoe_size", "EU 42", ["Schuh"]).size_for(product) == "EU 42"
