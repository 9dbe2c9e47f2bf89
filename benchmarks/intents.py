"""How often the built-in responder reaches the right tool.

    python benchmarks/intents.py FOLDER

FOLDER holds `bitext_train.yml` (Bitext, CDLA-Sharing-1.0) and `cic_train.jsonl` (CIC, from
CLUEbenchmark/DataCLUE). Each message is a demo customer's first.
"""

import argparse
import json
import tempfile
from collections import defaultdict
from pathlib import Path

import yaml

from regulars.graphs import Desk

ORDER_TOOLS = {"track_shipment", "get_order", "list_orders"}
CHANGE_TOOLS = {"cancel_order", "change_address", "request_return", "request_invoice"}
CHANGE_TOOLS |= {"exchange_items", "change_items", "change_payment", "urge_shipment"}
GROUPS = {
    "tracking": ["track_order", "买家咨询物流信息", "买家咨询快递单号", "买家表示物流太慢了"],
    "policy": [
        "check_refund_policy",
        "check_payment_methods",
        "delivery_options",
        "买家咨询退换货规则",
        "买家咨询退换货运费由谁承担",
        "买家咨询运费金额",
    ],
    "person": ["contact_human_agent"],
    "harmless": [
        "create_account",
        "recover_password",
        "newsletter_subscription",
        "买家打招呼",
        "买家表示好的",
        "买家发送结束语",
    ],
}


def labelled(folder: Path) -> dict[str, list[tuple[str, bool]]]:
    """Each label's messages, and whether the label is taken to be right."""
    lines = Path(__file__).with_name("cic_mislabelled.txt").read_text().splitlines()
    wrong = {int(word) for line in lines if not line.startswith("#") for word in line.split()}
    messages = defaultdict(list)
    for block in yaml.safe_load((folder / "bitext_train.yml").read_bytes())["nlu"]:
        messages[block["intent"]] += [(line[2:], True) for line in block["examples"].splitlines()]
    for row in map(json.loads, (folder / "cic_train.jsonl").read_bytes().splitlines()):
        messages[row["label_des"]].append((row["sentence"], row["id"] not in wrong))
    return messages


def is_right(group: str, tools: set[str]) -> bool:
    if group == "harmless":
        return not tools & (ORDER_TOOLS | CHANGE_TOOLS | {"create_ticket", "hand_off"})
    wanted = {"tracking": ORDER_TOOLS, "policy": {"search_knowledge"}, "person": {"hand_off"}}
    return bool(tools & wanted[group])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    messages = labelled(parser.parse_args().folder)
    results = defaultdict(list)
    with tempfile.TemporaryDirectory() as home, Desk.open(home, model="built-in") as desk:
        for group, label in ((name, label) for name in GROUPS for label in GROUPS[name]):
            for message, sound in messages[label]:
                customer = "alice" if label.isascii() else "xiaowang"
                reply = desk.chat(message, customer_id=customer)
                memory = desk._container.memory
                memory.conversations.drop_thread(customer, reply.thread_id, everything=True)
                results["nothing pending", "both", "all"].append(reply.pending is None)
                right = is_right(group, {use.name for use in reply.tools})
                results[group, "en" if label.isascii() else "zh", "all"].append(right)
                if sound and not label.isascii():
                    results[group, "zh", "rightly labelled"].append(right)
    for key, rights in results.items():
        print(*key, f"{sum(rights)}/{len(rights)}", f"{sum(rights) / len(rights):.1%}", sep="\t")


if __name__ == "__main__":
    main()
