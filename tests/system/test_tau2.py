"""The tau2 benchmark, on a shop of our own in its format."""

import json

import pytest

from benchmarks.tau2 import __main__ as tau2
from benchmarks.tau2 import shop
from tests.support.provider import call

ADDRESS = {
    "address1": "1 Elm St",
    "address2": "",
    "city": "Salem",
    "state": "OR",
    "zip": "97301",
    "country": "USA",
}
LAMPS = {
    key: {"item_id": key, "options": {"shade": shade}, "price": price, "available": available}
    for key, shade, price, available in [
        ("11", "white", 30.5, True),
        ("12", "green", 45.25, True),
        ("13", "grey", 20, False),
    ]
}
METHODS = {
    "paypal_1": {"id": "paypal_1", "source": "paypal"},
    "credit_card_1": {
        "id": "credit_card_1",
        "source": "credit_card",
        "brand": "visa",
        "last_four": "1111",
    },
    "gift_card_1": {"id": "gift_card_1", "source": "gift_card", "balance": 70},
}


def an_order(number, status):
    lamp = {
        "name": "Lamp",
        "product_id": "1",
        "item_id": "11",
        "price": 30.5,
        "options": {"shade": "white"},
    }
    paid = {"transaction_type": "payment", "amount": 61.0, "payment_method_id": "paypal_1"}
    rest = {
        "address": ADDRESS,
        "items": [lamp, lamp],
        "fulfillments": [],
        "payment_history": [paid],
    }
    return {"order_id": number, "user_id": "ann_lee_1", "status": status} | rest


DB = {
    "products": {"1": {"product_id": "1", "name": "Lamp", "variants": LAMPS}},
    "users": {
        "ann_lee_1": {
            "user_id": "ann_lee_1",
            "name": {"first_name": "Ann", "last_name": "Lee"},
            "email": "ann@example.com",
            "address": ADDRESS,
            "payment_methods": METHODS,
        }
    },
    "orders": {"#W1": an_order("#W1", "pending"), "#W2": an_order("#W2", "delivered")},
}
CANCEL = ("cancel_pending_order", {"order_id": "#W1", "reason": "no longer needed"})
PAY = ("modify_pending_order_payment", {"order_id": "#W1", "payment_method_id": "gift_card_1"})
SWAP = {"item_ids": ["11"], "new_item_ids": ["12"], "payment_method_id": "gift_card_1"}
MODIFY = ("modify_pending_order_items", SWAP | {"order_id": "#W1"})
RETURN = {"order_id": "#W2", "item_ids": ["11"], "payment_method_id": "credit_card_1"}
TASKS = [
    [CANCEL],
    [PAY, CANCEL],
    [PAY, MODIFY],
    [MODIFY, CANCEL],
    [("exchange_delivered_order_items", SWAP | {"order_id": "#W2", "new_item_ids": ["13"]})],
    [
        ("return_delivered_order_items", RETURN),
        ("exchange_delivered_order_items", SWAP | {"order_id": "#W2"}),
    ],
    [("modify_user_address", ADDRESS | {"user_id": "ann_lee_1", "address1": "2 Oak St"})],
]


@pytest.fixture
def run(tmp_path, capsys):
    tasks = [
        {
            "id": str(at),
            "user_scenario": {
                "instructions": {
                    "reason_for_call": "Drop the lamps.",
                    "known_info": "You are Ann Lee.",
                }
            },
            "evaluation_criteria": {
                "actions": [{"name": name, "arguments": given} for name, given in writes]
            },
        }
        for at, writes in enumerate(TASKS)
    ]
    (tmp_path / "db.json").write_text(json.dumps(DB))
    (tmp_path / "tasks.json").write_text(json.dumps(tasks))

    def run_(*options):
        tau2.main([str(tmp_path), *options])
        return capsys.readouterr().out.splitlines()

    return run_


@pytest.mark.slow
def test_the_gold_writes_reach_the_policy_s_state(run):
    assert run("--gold") == ["7 of 7"]


@pytest.mark.slow
def test_without_the_policy_s_rules_they_do_not(run, tmp_path, monkeypatch):
    (tmp_path / "lax.yaml").write_text("rules: [{days: unlimited}]")
    monkeypatch.setattr(shop, "RULES", tmp_path / "lax.yaml")
    assert [line[:6] for line in run("--gold")] == ["Task 3", "Task 5", "5 of 7"]


def test_pass_k_is_measured_against_a_simulated_customer(run, provider, scripted, monkeypatch):
    for name, value in (scripted | {"embeddings": "none"}).items():
        monkeypatch.setenv(f"REGULARS_{name.upper()}", value)
    cancel = call("cancel_order", order_id="#W1", reason="no longer needed")
    provider.script("Cancel it", cancel, "Yes please", "[DONE]", "Cancel it", "I won't.", "[DONE]")
    assert run("--first", "1", "--trials", "2")[-2:] == ["pass^1: 0.500", "pass^2: 0.000"]
    assert "Drop the lamps." in provider.asked()[0]["messages"][0]["content"]
