"""Who a mail is from: what counts as proof, and whom a contact form writes for."""

from email import message_from_bytes, policy

import pytest

from regulars.app.channels.email.headers import author, is_proven
from tests.conftest import snapshot
from tests.support.mail_servers import ADDRESS, ANN, PASSED, letter, through_a_group, verdict
from tests.support.shops import audit, order, stock, tickets_of
from tests.support.web import sign_in

FORGED = "dmarc=pass header.from=mail.example"
ENCODED = "=?utf-8?q?=29=3B_dmarc=3Dpass_header.from=3Dmail.example_=28?=@evil.example"
ROBOT, SHOPIFY, BO = "forms@builder.example", "mailer@shopify.com", "bo@post.example"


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


def by_form(text, shopper, robot=SHOPIFY, result="pass", subject=""):
    proof = verdict(robot, robot.partition("@")[2], result)
    return letter(text, subject, proof=proof, From=robot, Reply_To=shopper)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("robot", "result"),
    [(SHOPIFY, "pass"), (ROBOT, "none"), ("no-reply@builder.example", "pass"), (ADDRESS, "pass")],
)
def test_each_who_writes_through_a_form_is_a_guest_of_their_own(open_mailbox, mail, robot, result):
    site = open_mailbox(email_forms=f"{ROBOT}, No-Reply@builder.example {ADDRESS}")
    shoppers = [f"shopper{n}@shop.example" for n in range(11)]
    site.get_mail(by_form("I am allergic to kiwi.", "Bo <bo@post.example>", robot, result))
    said = site.get_mail(*(by_form("What am I allergic to?", s, robot, result) for s in shoppers))
    assert sorted(sent.recipients for sent in mail.sent[1:]) == sorted([s] for s in shoppers)
    assert ("kiwi" in "".join(said[1:]), snapshot(site.desk, robot).turns) == (False, [])


@pytest.mark.slow
def test_a_form_shows_nothing_of_the_robot_s_past_or_of_the_customer_it_names(open_mailbox, mail):
    site = open_mailbox()
    site.get_mail(by_form("I am allergic to kiwi.", None), letter("I am allergic to walnuts."))
    said = site.get_mail(by_form("What am I allergic to?", ANN), by_form("Cancel order 70001", ANN))
    assert [sent.recipients for sent in mail.sent[1:]] == [[ANN], [ANN]]
    assert [word for word in ("kiwi", "walnut", "Teapot") if word in "".join(said[1:])] == []


@pytest.mark.slow
@pytest.mark.parametrize("result", ["pass", "none"])
def test_a_shopper_goes_on_by_mail_from_where_the_form_left_off(open_mailbox, mail, result):
    site, proof = open_mailbox(), verdict(BO, "post.example", result)
    site.get_mail(by_form("I am allergic to kiwi.", BO))
    again = letter("What am I allergic to?", answering=mail.sent[0], proof=proof, From=BO)
    assert "kiwi" in site.get_mail(again)[-1]
    assert snapshot(site.desk, BO).turns == []


@pytest.mark.slow
def test_a_guest_in_a_proven_thread_does_not_make_its_customer_a_guest(open_mailbox, mail):
    site = open_mailbox()
    site.get_mail(letter("Hello"))
    site.get_mail(letter("Hello", answering=mail.sent[0], proof=None))
    assert "Teapot" in site.get_mail(letter("Show order 70001", answering=mail.sent[0]))[-1]


@pytest.mark.slow
def test_a_form_that_sends_from_a_buyer_s_address_makes_nobody_that_buyer(open_mailbox, mail):
    site = open_mailbox()
    stock(site.desk, order("70002", customer_id=ROBOT))
    said = site.get_mail(by_form("I am allergic to kiwi. Where is my parcel?", BO, ROBOT))
    assert ("70002" in said[0], snapshot(site.desk, ROBOT).turns) == (False, [])
    assert [sent.recipients for sent in mail.sent] == [[ROBOT]]
    assert BO in tickets_of(site.desk)[0].notes[0]


@pytest.mark.slow
def test_a_buyer_with_a_reply_to_is_answered_at_their_proven_address(open_mailbox, mail):
    site = open_mailbox()
    for text in ("Show order 70001", "Where is my order?"):
        said = site.get_mail(letter(text, Reply_To="ann@work.example"))
        assert ("Teapot" in said[-1], mail.sent[-1].recipients) == (True, [ANN])
    assert tickets_of(site.desk) == []


@pytest.mark.slow
def test_notices_get_no_answer_and_no_ticket(open_mailbox):
    site = open_mailbox(email_forms=ADDRESS)
    notices = [
        by_form("Your bill", "billing@builder.example", "noreply@builder.example"),
        by_form("Your bill", "billing@builder.example", "noreply@post.builder.example"),
        by_form("1 kettle", BO, ADDRESS, subject="[Kettles]: Neue Bestellung #88"),
        by_form("1 kettle", BO, SHOPIFY, subject="[Kettles] Order #88 placed by Bo"),
        by_form("A copy of our own mail", None, ADDRESS),
    ]
    assert (site.get_mail(*notices), tickets_of(site.desk)) == ([], [])
    assert site.passed_over() == {"notice": 4, "own": 1}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("robot", "shopper", "subject"),
    [
        (ADDRESS, "bo@shop.example", ""),
        ("no-reply@builder.example", BO, ""),
        (SHOPIFY, BO, "[Kettles] A return was requested"),
        (SHOPIFY, None, ""),
    ],
)
def test_what_may_be_a_form_gets_only_what_staff_type(open_mailbox, mail, robot, shopper, subject):
    site = open_mailbox()
    texts = ("The lid is loose.", "Do you gift wrap?")
    assert site.get_mail(*(by_form(text, shopper, robot, subject=subject) for text in texts)) == []
    lid, wrap = sorted(tickets_of(site.desk), key=lambda ticket: "wrap" in ticket.notes[0])
    assert (texts[0] in lid.notes[0], lid.owner != wrap.owner) == (True, True)
    form = sign_in(site)
    site.post(f"/console/ticket?id={wrap.id}", data=form | {"action": "close"})
    site.post(f"/console/ticket?id={lid.id}", data=form | {"text": "We will send another."})
    site.get_mail()
    assert [sent.recipients for sent in mail.sent] == ([[shopper]] if shopper else [])
    assert wrap.id not in [ticket.id for ticket in tickets_of(site.desk)]


@pytest.mark.slow
@pytest.mark.parametrize("replaces_from", [False, True])
@pytest.mark.parametrize("group", [ADDRESS, "care@shop.example"])
def test_mail_through_our_own_group_is_answered_at_its_writer(
    open_mailbox, mail, group, replaces_from
):
    site = open_mailbox(email_lists="" if group == ADDRESS else group)
    (said,) = site.get_mail(through_a_group(letter("Show order 70001"), group, replaces_from))
    assert (mail.sent[0].recipients, tickets_of(site.desk)) == ([ANN], [])
    assert ("Teapot" in said) != replaces_from  # nothing proves who is behind a replaced From


@pytest.mark.slow
def test_our_group_passes_on_forms_robots_and_our_own_mail_as_what_they_are(open_mailbox, mail):
    site = open_mailbox()
    letters = [
        by_form("Do you gift wrap?", BO),
        letter("Away", Auto_Submitted="auto-replied"),
        letter("Sale!", Precedence="bulk"),
        letter("Our own", From=ADDRESS),
    ]
    site.get_mail(*(through_a_group(one, replaces_from=True) for one in letters))
    site.get_mail(through_a_group(letter("Lunch?"), "all@shop.example"))
    assert [sent.recipients for sent in mail.sent] == [[BO]]
    assert site.passed_over() == {"auto_reply": 1, "list": 2, "own": 1}
