"""Who a mail is from: what counts as proof, and whom a contact form writes for."""

from email import message_from_bytes, policy

import pytest

from regulars.app.channels.email.headers import author, is_proven
from tests.conftest import snapshot
from tests.support.mail_servers import ADDRESS, ANN, PASSED, letter, verdict
from tests.support.shops import audit, order, stock

FORGED = "dmarc=pass header.from=mail.example"
ENCODED = "=?utf-8?q?=29=3B_dmarc=3Dpass_header.from=3Dmail.example_=28?=@evil.example"
ROBOT = "forms@builder.example"


def proves(results=PASSED, sender=f"From: Ann <{ANN}>"):
    raw = f"Authentication-Results: {results}\n{sender}\nSubject: Hi\n\nHello".encode()
    message = message_from_bytes(raw, policy=policy.default)
    return author(message) == ANN and is_proven(message, ANN, "mx.shop.example")


@pytest.mark.parametrize("result", ["fail", "none"])
@pytest.mark.parametrize(
    "envelope",
    [
        ENCODED,
        "=?utf-8?q?=3B_dkim=3Dpass_header.d=3Dmail.example_=3B?=@evil.example",
        f'"; {FORGED} ;"@evil.example',
        f'"); {FORGED} ("@evil.example',
        '"); dkim=pass header.d=mail.example ("@evil.example',
        '"\\"); dkim=pass header.d=mail.example (\\""@evil.example',
        f"x; {FORGED} ;@evil.example",
    ],
)
def test_nothing_in_the_envelope_becomes_proof(envelope, result):
    assert not proves(verdict(envelope, "mail.example", result))


@pytest.mark.parametrize(
    ("results", "is_proof"),
    [
        (verdict(ANN, "mail.example", "pass"), True),
        (verdict('"a;b"@mail.example', "mail.example", "pass"), True),
        ('(a (b; c) \\) d) MX.shop.example 1; dkim=pass\n header.d="mail.example"', True),
        (f"mx.shop.example; spf=none (a (b); {FORGED} (c))", False),
        (f"mx.shop.example; {FORGED} (", False),
        ('mx.shop.example; dkim=pass header.i=@mail.example"x"', False),
        ("mx.shop.example; dkim=pass header.d=mail.example(x).evil.example", False),
        ("mx.shop.example; dkim=pass header.d=evil.example header.d=mail.example", False),
        (f"=?utf-8?q?mx.shop.example?=; {FORGED}", False),
        (f"{PASSED}\nReturn-Path: <x;{FORGED};@evil.example>", False),
    ],
)
def test_the_verdict_is_read_by_its_grammar(results, is_proof):
    assert proves(results) == is_proof


@pytest.mark.parametrize(
    ("sender", "is_proof"),
    [
        (f"From: {ANN} (Ann)", True),
        (f'From: "Moss, Ann (tea)"\n <{ANN.upper()}>', True),
        (f"From: =?utf-8?b?5a6J?= <{ANN}>", True),
        (f"From: 安<{ANN}>", True),
        ("From: =?utf-8?q?ann?=@mail.example", False),
        ("From: Ann <ann@=?utf-8?q?mail.example?=>", False),
        (f"From: {ANN} <eve@mail.example>", False),
        (f"From: <{ANN}> <eve@mail.example>", False),
        (f"From: {ANN}, eve@mail.example", False),
        (f"From: {ANN}\nFrom: eve@mail.example", False),
        (f"From: {ANN}\nFrom : eve@mail.example", False),
        (f"From: {ANN}\nFROM : eve@mail.example", False),
    ],
)
def test_only_a_from_with_one_plain_address_can_be_proved(sender, is_proof):
    assert proves(sender=sender) == is_proof


@pytest.mark.slow
def test_a_forged_verdict_shows_and_changes_nothing(open_mailbox, mail):
    site, forged = open_mailbox(), verdict(ENCODED, "mail.example", "fail")
    site.get_mail(letter("Please cancel order 70001.", proof=forged))
    said = site.get_mail(letter("yes", answering=mail.sent[0], proof=forged))
    assert (audit(site.desk), "Teapot" in "".join(said)) == ([], False)


def by_form(text, shopper, robot=ROBOT, result="pass"):
    proof = verdict(robot, robot.partition("@")[2], result)
    return letter(text, proof=proof, From=robot, Reply_To=shopper)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("robot", "result"),
    [(ROBOT, "pass"), (ROBOT, "none"), ("no-reply@builder.example", "pass"), (ADDRESS, "pass")],
)
def test_each_who_writes_through_a_form_is_a_guest_of_their_own(open_mailbox, mail, robot, result):
    site, shoppers = open_mailbox(), [f"shopper{n}@post.example" for n in range(11)]
    site.get_mail(by_form("I am allergic to kiwi.", "Bo <bo@post.example>", robot, result))
    said = site.get_mail(*(by_form("What am I allergic to?", s, robot, result) for s in shoppers))
    assert sorted(sent.recipients for sent in mail.sent[1:]) == sorted([s] for s in shoppers)
    assert ("kiwi" in "".join(said[1:]), snapshot(site.desk, robot).turns) == (False, [])


@pytest.mark.slow
def test_a_form_shows_nothing_of_the_robot_s_past_or_of_the_customer_it_names(open_mailbox, mail):
    site = open_mailbox()
    site.get_mail(by_form("I am allergic to kiwi.", None), letter("I am allergic to walnuts."))
    said = site.get_mail(by_form("What am I allergic to?", ANN), by_form("Cancel order 70001", ANN))
    assert [sent.recipients for sent in mail.sent[2:]] == [[ANN], [ANN]]
    assert [word for word in ("kiwi", "walnut", "Teapot") if word in "".join(said[2:])] == []


@pytest.mark.slow
def test_a_shopper_goes_on_by_mail_from_where_the_form_left_off(open_mailbox, mail):
    site, bo = open_mailbox(), "bo@post.example"
    site.get_mail(by_form("I am allergic to kiwi.", bo))
    again = letter("What am I allergic to?", answering=mail.sent[0], proof=None, From=bo)
    assert "kiwi" in site.get_mail(again)[-1]


@pytest.mark.slow
def test_a_buyer_s_address_that_writes_for_several_people_is_a_form(open_mailbox, mail):
    site = open_mailbox()
    stock(site.desk, order("70002", customer_id=ROBOT))
    site.get_mail(by_form("I am allergic to kiwi.", "bo@post.example"))
    for shopper in ("cy@post.example", "bo@post.example"):
        assert "kiwi" not in site.get_mail(by_form("What am I allergic to?", shopper))[-1]
        assert mail.sent[-1].recipients == [shopper]


@pytest.mark.slow
def test_a_buyer_with_a_reply_to_is_answered_at_their_proven_address(open_mailbox, mail):
    site = open_mailbox()
    site.get_mail(*(letter("Hi", proof=None, Reply_To=f"{n}@evil.example") for n in "ab"))
    for _ in "12":
        said = site.get_mail(letter("Show order 70001", Reply_To="ann@work.example"))
        assert ("Teapot" in said[-1], mail.sent[-1].recipients) == (True, [ANN])


@pytest.mark.slow
def test_a_firm_s_own_notice_is_not_taken_for_a_form(open_mailbox):
    notice = by_form("Your invoice", "billing@builder.example", "noreply@builder.example")
    assert open_mailbox().get_mail(notice) == []
