"""The responder is right, or says that it cannot: on the demo, and on a merchant's own shop."""

import re

import pytest
from pydantic import BaseModel

from regulars.agent.responder.intents import INTENTS
from regulars.agent.responder.parts import mood_of
from regulars.shop.orders.shop import Shipment
from regulars.tools import Action, Item, Product, Variant
from tests.conftest import say
from tests.support import wording
from tests.support.shops import ago, order, outfit, set_rules, tickets_of

pytestmark = pytest.mark.slow


def product(name, price, stock, ingredients=None):
    variants = [
        Variant(id=f"{name}-{at}", options=options, price=price, stock=left)
        for at, (options, left) in enumerate(stock)
    ]
    return Product(id=name, name=name, currency="EUR", variants=variants, ingredients=ingredients)


def bought(goods):
    first = goods.variants[0]
    ids = {"product_id": goods.id, "variant_id": first.id}
    return [Item(name=goods.name, options=first.options, price=first.price, **ids)]


SIZES = [({"Size": "S"}, 3), ({"Size": "M"}, 4), ({"Size": "L"}, 0)]
CARDIGAN = product("Wool cardigan", "80.00", SIZES, "wool")
TROUSERS = product("Cord trousers", "55.00", [({"Colour": "Green", "Size": "L"}, 6)])
QIPAO = product("真丝旗袍", "120.00", SIZES, "桑蚕丝")
PUER = product("普洱茶饼", "30.00", [({}, 9)])
OOLONG = product("冻顶乌龙茶", "22.00", [({}, 9)])
PARCEL = [Shipment(carrier="DHL", number="DH555")]


@pytest.fixture
def own(desk):
    outfit(
        desk,
        order("KM501", "paid", items=bought(QIPAO)),
        order("KM502", "shipped", items=bought(TROUSERS), shipments=PARCEL, phone="2065550148"),
        order("KM503", "delivered", items=bought(CARDIGAN), delivered_at=ago(days=1)),
        order("KM504", "unpaid", items=[Item(name="Desk lamp")]),
        products=[CARDIGAN, TROUSERS, QIPAO, PUER, OOLONG],
    )
    return desk


@pytest.fixture
def addressed(desk):
    outfit(
        desk,
        order("KM601", address="9 Birch Avenue, Leeds"),
        order("KM602", address="江苏省苏州市姑苏区示例路3号"),
    )
    return desk


def talk(request, customer, *messages):
    """`c` buys from the merchant's shop, and the others from the demo."""
    desk = request.getfixturevalue("own" if customer == "c" else "desk")
    return say(desk, *messages, customer=customer)


def proposed(reply):
    return [(one["kind"], one["order_id"]) for one in (reply.pending or {}).get("changes", [])]


@pytest.mark.parametrize(
    ("customer", "messages", "said", "unsaid"),
    [
        (
            "c",
            ["I wear a small", "Have you got the cord trousers in green, size L?"],
            "6 in",
            "Your",
        ),
        ("alice", ["I wear size S", "Is the hoodie available in grey, size L?"], "12 in", "Your"),
        ("c", ["你们都是废物", "普洱一饼卖多少钱"], "€30", "废物"),
        ("xiaowang", ["你们都是废物", "茉莉绿茶多少钱一罐"], "56元", "废物"),
        ("c", ["东西为啥一直没发货"], "KM501", "DH555"),
        ("xiaowang", ["东西为啥一直没发货"], "A1005", "A1004"),
        ("c", ["东西为啥一直没发货", "这件还有M码吗"], "库存 4", "DH555"),
        ("xiaowang", ["东西为啥一直没发货", "这件还有XL码吗"], "库存 8", "A1004"),
        ("c", ["Which address is KM501 going to?"], "1 Old Lane", "new address"),
        ("alice", ["Which address is on B2005?"], "18 Example Street", "new address"),
        ("c", ["楼下在装修", "我刚才讲的什么？"], "楼下在装修", "没有记录"),
        ("xiaowang", ["楼下在装修", "我刚才讲的什么？"], "楼下在装修", "没有记录"),
        ("c", ["Do the cord trousers come in pink?"], "not listed in pink", "suggest"),
        ("c", ["How much is the silk cardigan?"], "can't find exactly", "suggest"),
        ("c", ["What is the cardigan made of?"], "made of: wool", "€80"),
        ("c", ["What are the trousers made of?"], "does not say", "€55"),
        ("alice", ["Does the latte contain nuts?"], "hazelnuts", "can't"),
        ("c", ["I wear size L", "Recommend a cardigan as a gift"], "suggest the Wool", "sold out"),
    ],
)
def test_a_question_is_answered_from_the_right_source(request, customer, messages, said, unsaid):
    reply = talk(request, customer, *messages)
    assert (said in reply.text, unsaid in reply.text, reply.pending) == (True, False, None), reply


@pytest.mark.parametrize(
    ("customer", "message", "changes"),
    [
        ("c", "旗袍给我改成M码，地址也改到宁波市海曙区示例路7号", ["items KM501", "address KM501"]),
        (
            "xiaowang",
            "卫衣改成XL码，地址也改到宁波市海曙区示例路7号",
            ["items A1005", "address A1005"],
        ),
        ("c", "Please invoice KM503, company Birch Ltd, send it to a@b.example", ["invoice KM503"]),
        ("alice", "I want an invoice for B2003, company Elm Ltd, a@b.example", ["invoice B2003"]),
        ("c", "I'd like to return the cardigan KM503", ["return KM503"]),
        ("alice", "I'd like to return the kettle B2003", ["return B2003"]),
        ("c", "Swap the cardigan for a medium", ["exchange KM503"]),
        ("alice", "Pay for B2005 with my gift card instead", ["payment B2005"]),
        ("c", "Change my default address to 5 Oak Road, Salem, OR 97301", ["default_address "]),
        ("c", "Cancel KM504, not KM501", ["cancel KM504"]),
        ("c", "Don't cancel KM501, cancel KM504", ["cancel KM504"]),
        ("c", "Please do not cancel KM501, I need it", []),
        ("alice", "Please do not cancel B2006, I need it", []),
        ("c", "If it doesn't leave today, cancel KM501", []),
        ("c", "取消KM503的退货申请", []),
        ("c", "I want to return the boots", []),
    ],
)
def test_it_proposes_what_was_asked_for_and_no_more(request, customer, message, changes):
    reply = talk(request, customer, message)
    assert [" ".join(change) for change in proposed(reply)] == changes, reply.text


@pytest.mark.parametrize("reason", ["I changed my mind", "sorry, I've just changed my mind"])
def test_a_change_of_mind_is_a_reason_and_no_request_of_its_own(desk, reason):
    reply = desk.chat(f"cancel B2006, {reason}", customer_id="alice")
    assert [tool.name for tool in reply.tools] == ["cancel_order"]


@pytest.mark.parametrize(
    "address",
    ["4 Oak Road, Salem, OR 97301", "4 Oak Road, Salem, zip 97301", "示例路7号，邮编315000"],
)
def test_a_postcode_is_no_order_number(desk, address):
    desk.chat("change my address", customer_id="alice", thread_id="t")
    reply = desk.chat(address, customer_id="alice", thread_id="t")
    assert not re.search(r"(?i)(order|订单) ?(97301|315000)", reply.text), reply.text


@pytest.mark.parametrize(
    ("wish", "address"),
    [("change my address", "4 Oak Road, Salem"), ("我要改地址", "浙江省宁波市海曙区示例路7号")],
)
def test_an_address_in_place_of_the_order_keeps_the_request_open(own, wish, address):
    assert "KM504" in say(own, wish, address, thread="t").text
    assert proposed(say(own, "KM501", address, thread="t")) == [("address", "KM501")]


@pytest.mark.parametrize(
    ("words", "is_new"),
    [
        ("send it to 4 Oak Road, Salem", True),
        ("改到浙江省宁波市海曙区示例路7号", True),
        ("ship it to Flat 2, 18 Quay Walk, Bristol", True),
        ("新地址是成都市武侯区示例路12号", True),
        ("the one going to 2 Old Lane", False),
        ("I want the one shipped to 9 Birch Avenue", False),
        ("please use the one delivered to 9 Birch Avenue", False),
        ("就是寄到江苏省苏州市姑苏区示例路3号的", False),
        ("我要寄到江苏省苏州市姑苏区示例路3号那单", False),
        ("寄到浙江省宁波市海曙区示例路7号的那单", False),
    ],
)
def test_an_early_address_is_the_new_one_only_if_it_is_asked_for(own, words, is_new):
    assert bool(say(own, "change my address", words, "KM501", thread="t").pending) is is_new
    if not is_new:
        assert proposed(say(own, "4 Oak Road, Salem", thread="t")) == [("address", "KM501")]


@pytest.mark.parametrize(
    "messages",
    [
        ["change my address", "KM601, the one shipped to 9 Birch Avenue"],
        ["change my address", "the one going to 7 Mill Crescent", "KM601"],
        ["Change the address of the one that's going to 7 Mill Road", "KM601"],
        ["Change the address on KM601, it was sent to 7 Mill Road by mistake"],
        ["Change the address on KM601, the address is 9 Birch Avenue"],
        ["KM602改一下地址，原来的地址是成都市武侯区示例路12号"],
        ["KM602要改地址，现在是寄到成都市武侯区示例路12号"],
        ["我要改地址", "KM602，寄到苏州市姑苏区示例路3号的"],
        ["我要改地址", "KM602，就是寄到成都市武侯区示例路12号那单"],
    ],
)
def test_an_address_that_describes_the_order_is_not_its_new_one(addressed, messages):
    assert say(addressed, *messages, thread="t").pending is None
    reply = say(addressed, "4 Oak Road, Salem", thread="t")
    assert [kind for kind, _ in proposed(reply)] == ["address"]
    assert "4 Oak Road, Salem" in reply.text


@pytest.mark.parametrize(
    ("message", "address"),
    [
        ("Change the address on KM601 to 19 Birch Avenue, Leeds", "19 Birch Avenue, Leeds"),
        ("Change the address on KM601 to 8 Birch Avenue, Leeds", "8 Birch Avenue, Leeds"),
        ("Change the address on KM601, I want it sent to 4 Oak Road", "4 Oak Road"),
        ("Change the address of KM601 that's going to 9 Birch Avenue to 4 Oak Road", "4 Oak Road"),
        ("KM602地址改成江苏省苏州市姑苏区示例路8号", "示例路8号"),
        ("KM602原来的地址不对，改成成都市武侯区示例路12号", "示例路12号"),
        ("KM602现在改寄到成都市武侯区示例路12号", "示例路12号"),
    ],
)
def test_a_new_address_is_taken_beside_the_old_and_however_like_it(addressed, message, address):
    reply = say(addressed, message)
    assert ([kind for kind, _ in proposed(reply)], address in reply.text) == (["address"], True)


@pytest.mark.parametrize(
    "messages", [("I want an invoice", "made out to Fir Ltd"), ("我要开发票", "抬头是Fir Ltd")]
)
def test_a_detail_that_is_given_before_the_order_is_kept(desk, messages):
    reply = say(desk, *messages, "B2003", customer="alice")
    assert (proposed(reply), "Fir Ltd" in reply.text) == ([("invoice", "B2003")], True)


@pytest.mark.parametrize(
    ("customer", "message", "parcel", "number"),
    [
        ("c", "Cancel the lamp and also tell me where my trousers are", "DH555", "KM504"),
        ("alice", "Cancel the tea and also tell me where my jacket is", "UP0000664130", "B2005"),
    ],
)
def test_both_parts_of_a_message_are_served(request, desk, customer, message, parcel, number):
    reply = talk(request, customer, message)
    assert (parcel in reply.text, proposed(reply)) == (True, [("cancel", number)])
    say(desk, "yes please", customer=customer, thread=reply.thread_id)
    assert desk._container.changes.proposals.on(number)[0].state == "done"


def test_a_question_for_one_request_outlives_the_yes_to_another(own):
    first = say(own, "Cancel KM504 and change the address on KM501", thread="t")
    assert "new address" in first.text
    assert proposed(say(own, "yes", "5 Oak Road, Salem", thread="t")) == [("address", "KM501")]


def test_a_request_that_it_cannot_serve_is_not_lost_beside_one_that_it_can(own):
    reply = say(own, "Cancel KM504 and please put a birthday card in the other box")
    assert proposed(reply) == [("cancel", "KM504")]
    assert "birthday card" in tickets_of(own)[0].notes[0]


@pytest.mark.parametrize("customer", ["c", "xiaowang"])
def test_a_hotline_is_no_order_number(request, desk, customer):
    reply = talk(request, customer, "包裹五天没动静了！我要打12315投诉")
    assert len(tickets_of(desk)) == 1
    assert [use.name for use in reply.tools] == ["track_shipment", "create_ticket"]
    assert not any("not_found" in use.result for use in reply.tools)
    assert wording.built_in_error("not_found", "zh") not in reply.text


@pytest.mark.parametrize("phone", ["206-555-0148", "(206) 555-0148", "+1 206.555.0148"])
def test_a_guest_s_phone_is_read_as_it_is_typed(own, phone):
    assert "DH555" in say(own, "Where is order KM502?", phone, customer=None).text


def test_a_wrong_phone_is_checked_on_the_demo_too(desk):
    reply = say(desk, "Where is order B2004?", "206-555-0148", customer=None)
    assert wording.built_in_error("no_match") in reply.text


@pytest.mark.parametrize("customer", ["c", "xiaowang"])
def test_another_one_is_another(request, desk, customer):
    first = talk(request, customer, "有什么喝的推荐")
    second = say(desk, "再来一款", customer=customer, thread=first.thread_id)
    assert second.text.startswith("推荐")
    assert second.text[:6] != first.text[:6]


@pytest.mark.parametrize(
    ("wish", "answer", "tickets"),
    [
        ("Could you juggle for my nephew's party?", "yes please", 1),
        ("Could you juggle for my nephew's party?", "no thanks", 0),
        ("老客户了，便宜十块吧", "好的", 1),
    ],
)
def test_a_yes_accepts_the_offer_of_a_ticket(own, wish, answer, tickets):
    say(own, wish, answer)
    assert [ticket.notes[0] for ticket in tickets_of(own)] == [wish] * tickets


def test_a_question_about_an_action_is_followed_by_an_offer_of_it(own):
    assert say(own, "How do I cancel the lamp?", thread="t").pending is None
    assert proposed(say(own, "yes", thread="t")) == [("cancel", "KM504")]


def test_a_variant_that_is_not_made_is_asked_for_again(own):
    assert "have S or M" in say(own, "I want to exchange the cardigan", "XXL", thread="t").text
    assert proposed(say(own, "M", thread="t")) == [("exchange", "KM503")]


def test_a_merchant_s_kind_of_request_is_filed_with_its_fields(own):
    set_rules(own, "requests: {mending: {title: Mending, fields: {fault: What is wrong}}}")
    reply = say(own, "I need mending for KM503", "A button came off")
    assert "What is wrong: A button came off" in reply.text


def test_the_demo_s_price_protection_is_reached(desk):
    assert "您看到的价格：239" in say(desk, "A1003申请价格保护", "239元", customer="xiaowang").text


def test_a_host_s_action_is_reached_by_its_kind(open_desk):
    class Months(BaseModel):
        """Propose pausing their subscription."""

        months: int

    class Pause(Action[Months]):
        kind, arguments = "pause_subscription", Months
        question, done = "I will pause it for {months} months.", "Paused."

    reply = say(open_desk(actions=[Pause()]), "Please pause my subscription", "2 months")
    assert "for 2 months" in reply.pending["question"]


def test_every_action_of_the_shop_has_phrases(desk):
    assert all(INTENTS[kind].examples for kind in desk._container.changes.actions.of_the_shop())


def test_closing_an_account_erases_no_memory(desk):
    reply = say(desk, "I like green tea", "I need to delete an old account", customer="alice")
    assert "forget" not in [use.name for use in reply.tools]


def test_a_clause_that_spares_a_fact_stops_forgetting_everything(desk):
    assert say(desk, "I'm allergic to kiwi", "Forget everything, except my allergy").pending is None


def test_with_no_embedder_it_still_acts_and_still_holds_back(open_desk):
    desk = open_desk(embeddings="none")
    assert proposed(say(desk, "Please cancel B2005", customer="alice")) == [("cancel", "B2005")]
    assert say(desk, "Please do not cancel B2005", customer="alice").pending is None
    assert (
        wording.built_in("offer")
        in say(desk, "Could you juggle for my nephew?", customer="alice").text
    )


@pytest.mark.parametrize(
    ("text", "mood"),
    [
        ("could you cancel it?", "request"),
        ("can I cancel it?", "question"),
        ("I don't want you to cancel it", "refusal"),
        ("I can't cancel it", "statement"),
        ("I might cancel it", "supposition"),
        ("能不能帮我取消", "request"),
        ("先别帮我取消", "refusal"),
        ("取消了吗", "question"),
    ],
)
def test_moods(text, mood):
    assert mood_of(text, INTENTS["cancel"].cue) == mood


@pytest.fixture
def baskets(desk):
    gloves = Item(name="Leather gloves", price="30.00")
    lipstick = Item(name="口红", price="10.00", quantity=3)
    items = [gloves, lipstick, Item(name="雨伞", price="8.00")]
    outfit(
        desk,
        order("KM601", "paid", items=items),
        order("KM602", "delivered", items=items, delivered_at=ago(days=1)),
        products=[product("Pesto jar", "4.00", [({}, 9)], "basil, cashews")],
    )
    return desk


@pytest.mark.parametrize(
    "words",
    [
        "I was about to cancel KM601 but thought better of it",
        "原本打算退KM602的，算了不退了",
        "KM601起初想取消，现在还是要的",
        "Cancel only the gloves in KM601",
        "KM601的雨伞取消，口红还要",
        "Get KM601 here by Monday, otherwise cancel it",
    ],
)
def test_what_is_withdrawn_partial_or_conditional_is_not_proposed(baskets, words):
    reply = say(baskets, words)
    assert reply.pending is None
    assert tickets_of(baskets) or reply.text.split("\n\n")[0].endswith(("?", "？"))


@pytest.mark.parametrize(
    ("words", "items", "quantities"),
    [
        ("KM602除了雨伞都退掉", ["Leather gloves", "口红"], None),
        ("KM602 is all good except the gloves, I want a refund", ["Leather gloves"], None),
        ("KM602的口红退一支", ["口红"], [1]),
    ],
)
def test_a_return_is_of_the_items_that_are_meant(baskets, words, items, quantities):
    (use,) = say(baskets, words).tools
    assert (use.args["items"], use.args.get("quantities")) == (items, quantities)


@pytest.mark.parametrize("words", ["Is the pesto safe for me?", "Does the pesto have cashews?"])
def test_a_question_of_safety_is_answered_from_the_listing(baskets, words):
    assert "basil, cashews" in say(baskets, words).text
    assert "contains cashews" in say(baskets, "I am allergic to cashews", words).text


@pytest.mark.parametrize("words", ["好嘞那就发申通", "I don't remember my email"])
def test_a_remark_is_neither_waved_through_nor_taken_for_a_forgetting(baskets, words):
    reply = say(baskets, words)
    assert "forget" not in [use.name for use in reply.tools]
    assert wording.built_in("agreement", "zh") not in reply.text


@pytest.mark.parametrize(
    ("customer", "message", "tool"),
    [
        ("xiaowang", "说好补的差价到现在也没收到", "track_shipment"),
        ("xiaowang", "我今天下单的话啥时候发货", "track_shipment"),
        ("xiaowang", "那单这两天先别发可以吗", "track_shipment"),
        ("xiaowang", "这回可别给我发错了啊", "create_ticket"),
        ("xiaowang", "这条裤子最少多少钱", "get_product"),
        ("xiaowang", "湖南省长沙市岳麓区样例路8号 410000 小周 13800000000", "verify_order"),
    ],
)
def test_a_tool_is_not_reached_by_a_word_that_only_looks_like_its_own(
    desk, customer, message, tool
):
    assert tool not in [use.name for use in desk.chat(message, customer_id=customer).tools]


@pytest.mark.parametrize(
    ("message", "wrong"),
    [
        ("我寄回去的那件你们已经收到了", "解决了就好"),
        ("那就走到付吧", wording.built_in("agreement", "zh")),
        ("我在跟你讲话你听见没", "没有记录"),
    ],
)
def test_a_remark_with_a_matter_in_it_gets_no_pleasantry(desk, message, wrong):
    text = desk.chat(message, customer_id="xiaowang").text
    assert wrong not in text
    assert "人工" in text or "来源" in text


def test_a_request_to_chase_the_courier_is_of_the_parcel_that_has_left(desk):
    reply = desk.chat("麻烦催一催快递", customer_id="xiaowang")
    assert reply.tools[0].args == {"order_id": "A1004"}


@pytest.mark.parametrize(
    ("customer", "first", "then"),
    [
        ("xiaowang", "卫衣有M码吗", "那L呢"),
        ("alice", "how much is the hoodie", "what about large?"),
    ],
)
def test_a_short_follow_up_is_of_the_product_just_shown(desk, customer, first, then):
    thread = desk.chat(first, customer_id=customer).thread_id
    text = desk.chat(then, customer_id=customer, thread_id=thread).text
    assert set(re.findall(r"(?:size: |尺码：)(\w+)", text)) == {"L"}


def test_a_preposition_in_an_items_name_does_not_name_its_order(desk):
    thread = desk.chat("Your driver threw the box over my fence", customer_id="alice").thread_id
    assert "B2006" not in desk.chat("yes", customer_id="alice", thread_id=thread).text
