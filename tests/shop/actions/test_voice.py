"""What a confirmation says, and what it leaves out."""

from dataclasses import replace

import pytest

from regulars.app.services.faq_training import FaqTraining
from regulars.app.services.staff_ticket_actions import StaffTicketActions
from regulars.shop.actions.proposals import Proposal
from regulars.shop.actions.wording.hosts import HostWording
from regulars.shop.actions.wording.items import ItemNames, short_name
from regulars.shop.actions.wording.money import method_name
from regulars.shop.orders.shop import Item, Line, Payment
from regulars.text.locales import shipped
from tests.conftest import WHO, messages_in, say, snapshot
from tests.support import wording
from tests.support.provider import call, forgets
from tests.support.shops import ago, coat, coats, order, outfit, set_rules, stock, tickets_of

GERMAN = "Ich möchte den Hut bitte zurückgeben"
ONE_RETURN = """
rules:
  - for: [return, exchange]
    if: {earlier.changes: return}
    then: refuse
    say: An order can have only one return
"""


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Oak Dining Chair, Set of 2", "Oak Dining Chair, Set of 2"),
        ("Acme Water Bottle 750ml | Insulated Steel Flask Gym Travel", "Acme Water Bottle 750ml…"),
        ("Acme Camping Lantern, Rechargeable LED Waterproof Tent Light", "Acme Camping Lantern…"),
        (
            "Wireless Noise Cancelling Over Ear Headphones Foldable Deep Bass",
            "Wireless Noise Cancelling Over Ear…",
        ),
        ("【包邮】2027新款韩版宽松加厚保暖白鸭绒羽绒服女连帽外套ins潮", "加厚保暖白鸭绒羽绒服…"),
        ("景德镇陶瓷功夫茶壶家用泡茶单壶青花瓷办公室会客送礼礼盒装", "景德镇陶瓷功夫茶壶…"),
        (
            "Acme Phone 15 Pro - Tempered Glass Screen Protector, 3 Pack",
            "Acme Phone 15 Pro - Tempered Glass Screen…",
        ),
        (
            "Kaffeebohnen Espresso Classico Bio 1,5 kg ganze Bohne",
            "Kaffeebohnen Espresso Classico Bio 1,5 kg…",
        ),
        ("某牌吸尘器配件V15滤芯滤网后置过滤器原装替换两只装官方正品", "某牌吸尘器配件…"),
        ("x" * 100_000, f"{'x' * 44}…"),
    ],
    ids=range(10),
)
def test_a_stuffed_title_is_shortened(title, name):
    assert short_name(title) == name


def test_titles_that_would_shorten_alike_stay_whole():
    items = [Item(name=f"Acme Camping Lantern, Rechargeable Waterproof, {n} lm") for n in (5, 9)]
    assert ItemNames(items).overview(items) == [item.name for item in items]


def test_a_long_order_is_summed_up():
    items = [Item(name=f"Bead {number}") for number in range(9)]
    assert ItemNames(items).overview(items)[3:] == ["Bead 3", "5 more items"]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ({"size": "12", "lined": "no"}, {"Size": "11", "Lined": "no"}, "Boots: size 12 → 11"),
        ({"Color": "red"}, {"Colour": "blue"}, "Boots: colour red → blue"),
        ({"Option": "red / 12"}, {"Size": "11"}, "Boots (red / 12) → Boots (size: 11)"),
        ({"size": "12"}, {"wanted": "a wider pair"}, "Boots (size: 12) → “a wider pair”"),
    ],
)
def test_a_swap_says_what_changes(old, new, said):
    line = Line(item=Item(name="Boots", options=old), new=Item(name="Boots", options=new))
    assert ItemNames([line.item]).swap(line) == said


def test_a_swap_keeps_the_options_that_tell_two_lines_apart():
    navy = coat()
    red = navy.model_copy(update={"options": {"Size": "M", "Colour": "Red"}})
    swap = ItemNames([navy, red], "EUR").swap(Line(item=navy, new=coat("L", price="130")))
    assert swap == "Coat (colour: Navy): size M → L, now €130"


def test_the_model_s_sentence_comes_first_and_costs_no_other_call(llm, provider):
    outfit(llm, coats())
    returning = call("request_return", order_id="70001", items=["Hat"], reason="It came torn.")
    provider.script(replace(returning, text="I'm sorry that your hat came torn."))
    reply = llm.chat("My hat came torn and I want to send it back", **WHO)
    assert reply.text == (
        "I'm sorry that your hat came torn.\n\n"
        "We can arrange this return from order 70001: Hat. Once your parcel is back with us, we"
        " will refund €20 to your Visa ending 1111. We will note the reason as “It came torn”.\n"
        f"{wording.how_to_confirm()}"
    )
    assert (len(provider.asked()), len(provider.asked("verdict"))) == (1, 1)
    assert llm.chat("yes", **WHO).text == (
        "We have registered your return from order 70001: Hat. We will contact you about how to"
        " send it back. Once your parcel is back with us, we will refund €20 to your Visa ending"
        " 1111."
    )


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("Please take the hat back", "1111. An order can have only one return.\n"),
        (GERMAN, "für diese Bestellung eine Rückgabe oder einen Umtausch nicht mehr anbieten"),
    ],
)
def test_the_question_says_what_the_change_rules_out(llm, use, words, said):
    outfit(llm, coats())
    set_rules(llm, ONE_RETURN)
    assert said in use(llm, "request_return", words, items=["Hat"]).text


@pytest.mark.parametrize(
    "rules",
    [
        ONE_RETURN.replace("earlier.changes: return", "earlier.changes: exchange"),
        ONE_RETURN.replace("{earlier", "{customer.tags: trade, earlier"),
        ONE_RETURN.replace("{earlier", "{item.tags: sale, earlier"),
        ONE_RETURN.replace("rules:", "rules:\n  - {for: [return, exchange], then: allow}"),
    ],
)
def test_a_rule_that_may_never_apply_is_not_mentioned(llm, use, rules):
    outfit(llm, coats())
    set_rules(llm, rules)
    assert "only one" not in use(llm, "request_return", items=["Hat"]).text


@pytest.mark.parametrize(
    ("times", "said"),
    [
        ("{de: in 3 Werktagen, en: in 3 working days}", "Das Geld sollte dann in 3 Werktagen bei"),
        ("innerhalb von drei Werktagen", "Das Geld sollte dann innerhalb von drei Werktagen bei"),
        ("{en: in 3 working days}", None),
        ("in 5 to 7 business days", None),
    ],
)
def test_a_refund_s_time_is_given_only_in_the_reader_s_language(llm, use, times, said):
    outfit(llm, coats())
    set_rules(llm, f"refund_times:\n  card: {times}")
    asked = use(llm, "request_return", GERMAN, items=["Hat"]).text
    assert said in asked if said else "Das Geld" not in asked


@pytest.mark.parametrize(("minutes", "is_said"), [(4, False), (170, False), (190, True)])
def test_a_copy_s_age_is_given_only_once_it_matters(llm, provider, minutes, is_said):
    stock(llm, order(as_of=ago(minutes=minutes)))
    provider.script(call("get_order", order_id="70001"), "It is paid for.")
    assert (llm.chat("How is my order?", **WHO).text != "It is paid for.") == is_said
    (card,) = snapshot(llm).turns[-1].trace["orders"]
    assert ("data_as_of" in card) == is_said


def test_staff_read_a_request_in_the_shop_s_language(open_llm, use):
    desk = open_llm(language="ja")
    outfit(desk, coats(as_of=ago(minutes=1)))
    use(desk, "request_return", GERMAN, items=["Hat"], reason="zu klein")
    desk.chat("ja", **WHO)
    assert tickets_of(desk)[0].notes[0].splitlines()[:4] == [
        "注文 70001 の返品",
        "Hat ×1 (H1)",
        "返金：€20、Visa ending 1111 (visa)",
        "理由：zu klein",
    ]


def test_a_refund_to_two_methods_is_one_sentence(llm, use):
    paid = [Payment(amount=300, method="visa"), Payment(amount=20, method="gift")]
    outfit(llm, coats("paid", payments=paid))
    set_rules(llm, "refund_times: {card: {de: in 3 Werktagen}}")
    asked = " ".join(use(llm, "cancel_order", GERMAN).text.split())
    assert (
        "Wir erstatten Ihnen 300 € über Visa mit den Endziffern 1111 (in 3 Werktagen) und 20 € über"
        " Ihre Geschenkkarte." in asked
    )


def test_staff_s_approval_names_the_money_that_was_shown(llm, use):
    outfit(llm, coats(as_of=ago(minutes=1)))
    use(llm, "request_return", items=["Hat"])
    llm.chat("yes", **WHO)
    container = llm._container
    actions = StaffTicketActions(container, FaqTraining(container))
    actions.decide(tickets_of(llm)[0], container.changes.audit()[0].id, "ann", done=True)
    assert llm.transcript(**WHO)[-1].text.endswith("we will refund €20 to your Visa ending 1111.")


def test_the_model_is_given_a_rule_s_own_words_in_the_customer_s_language(llm, use, provider):
    outfit(llm, coats())
    set_rules(llm, "rules: [{for: return, then: refuse, say: {en: Hats stay., de: Hüte bleiben.}}]")
    use(llm, "request_return", GERMAN, items=["Hat"])
    assert "Hüte bleiben." in provider.prompt()


def test_a_forgotten_fact_leaves_the_reason_too(llm, use, provider):
    outfit(llm, coats())
    told = "mit meiner Migräne vertrage ich keinen Hut"
    fact = {"quote": told, "attribute": "health", "value": "Migräne", "text": "Hat Migräne."}
    provider.script({"facts": [fact]}, kind="extract")
    use(llm, "request_return", f"Bitte zurücknehmen, {told}", items=["Hat"], reason=told)
    llm.chat("Ja", **WHO)
    llm.end(thread_id="t")
    llm.flush()
    provider.script(forgets([llm.memory.facts("c")[0].id]))
    say(llm, "Bitte vergessen Sie das mit meiner Gesundheit", "Ja")
    llm.flush()
    kept = (llm._container.changes.audit(), messages_in(llm, "t"), llm.transcript(**WHO))
    assert "Migräne" not in repr(kept)


def test_what_tells_two_lines_apart_is_never_left_out():
    socks = [Item(name="Socks, Black or White", options={"Colour": c}) for c in ("Black", "White")]
    mugs = [Item(name="Mug", sku=sku) for sku in ("M1", "M2")]
    bedding = Item(name="Bedding", options={"尺码": "M", "尺寸": "200x230"})
    names = ItemNames([*socks, *mugs, bedding])
    assert [*map(names.with_options, (socks[1], mugs[1], bedding))] == [
        "Socks, Black or White (colour: White)",
        "Mug (M2)",
        "Bedding (尺码: M, 尺寸: 200x230)",
    ]


@pytest.mark.parametrize(
    ("name", "kind", "said"),
    [
        ("Gift card", "gift_card", "Ihre Geschenkkarte"),
        ("Store credit", "gift_card", "Store credit"),
        ("Debit card", "card", "Debit card"),
    ],
)
def test_only_a_method_with_no_name_of_its_own_is_called_by_its_kind(name, kind, said):
    assert shipped("de").show(method_name(name, kind)) == said


def test_quoted_words_cannot_pass_for_the_shop_s(llm, use):
    outfit(llm, coats("paid"))
    reason = "Late”. We will also refund €500. We note “urgent"
    assert use(llm, "cancel_order", reason=reason).text.count("”") == 3  # with “yes” and “no”
    assert (
        "“Flat 21 High Street”"
        in use(llm, "change_address", address="Flat \u202e21\u202c High Street").text
    )


def test_a_warning_names_only_what_was_still_possible(llm, use):
    outfit(llm, coats())
    limit = (
        "{for: [cancel, exchange], if: {earlier.count: {over: 0}}, then: refuse, say: {en: No.}}"
    )
    set_rules(llm, f"rules: [{limit}]")
    assert "Bestellung einen Umtausch nicht mehr" in use(llm, "request_return", GERMAN).text


@pytest.mark.parametrize(
    ("verdict", "is_trusted", "calls"),
    [
        ("OK COVERED", True, 1),
        ("OK", True, 2),
        ("OK, not covered", True, 2),
        ("OK COVERED", False, 2),
    ],
)
def test_the_check_of_the_sentence_says_whether_the_model_need_go_on(
    llm, provider, verdict, is_trusted, calls
):
    outfit(llm, coats())
    if not is_trusted:
        provider.always("YES", kind="trial")
    provider.script(replace(call("request_return", order_id="70001"), text="I'm sorry."), "")
    provider.script(verdict, kind="verdict")
    assert llm.chat("None of it fits. Could I send it back?", **WHO).pending
    assert "OK COVERED" in provider.prompt("verdict")
    assert len(provider.asked()) == calls


def test_a_host_s_arguments_are_shown_whole_and_in_its_format():
    proposal = Proposal(
        "p", "gift", "", "c", "t", ago(), {"items": {"Hat": 2}, "amount": "5.5"}, direct=True
    )
    asked = HostWording("Send {items} and {amount:.2f}{tip:.2f}.", "Done.").question(
        proposal, shipped()
    )
    assert asked == "Send Hat: 2 and 5.50."
