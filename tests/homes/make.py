"""Makes the fixture of the present format: python -m tests.homes.make. Never remake an old one."""

import json
import tempfile
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from pathlib import Path

from regulars.agent.settings import Settings
from regulars.graphs import Desk
from regulars.graphs.container import Container
from regulars.shop.importing.knowledge_files import read_sources
from regulars.storage.backups import back_up
from regulars.storage.home import FORMAT
from regulars.tools import Shipment
from tests.conftest import messages_in, say
from tests.support.shops import order, stock

HERE = Path(__file__).parent
KEY = "dGhpcyBrZXkgZ3VhcmRzIG9ubHkgYSBmaXh0dXJlISE="
NOW = datetime(2027, 3, 3, 10, tzinfo=UTC)


def open_on(home):
    settings = Settings.load(home=home, master_key=KEY, embeddings="none")
    return Desk(Container(settings, clock=lambda: NOW))


def contents(desk):
    shop, threads = desk._container, desk._container.home.threads.newest_first()
    orders = [shop.orders.find_any(number) for number in ("70001", "70002", "70003")]
    found = {
        "memories": {who: desk.memory.export(who)["memories"] for who in ("小王", "ada", "off")},
        "threads": {
            t.id: [t.customer_id, *(m.text for m in messages_in(desk, t.id))] for t in threads
        },
        "orders": [order.model_dump() | {"return_requested": order.has_return} for order in orders],
        "tickets": list(map(asdict, shop.tickets.all(closed_too=True))),
        "changes": {p.id: [p.state, p.change.model_dump()] for p in shop.changes.proposals.on()},
        "knowledge": [passage.text for passage in shop.knowledge.pages.find("postage").answers],
        "replies": shop.reply_stats.days(1)[0].replies,
    }
    return json.loads(json.dumps(found, default=str))


def fill(desk, folder):
    dates = {"customer_id": "ada", "placed_at": NOW - timedelta(days=1)}
    parcel = Shipment(number="P100", carrier="UPS")
    copy = order("70003", "shipped", shipments=[parcel], as_of=NOW, phone="555-0100", **dates)
    stock(desk, order(**dates), order("70002", **dates), copy)
    (folder / "faq.md").write_text("# Postage\nPostage is free.")
    desk._container.knowledge.add(read_sources([folder / "faq.md"]))
    chinese = ["我穿M码", "现在改穿L了", "我妈对花生过敏", "别给我打电话", "水壶漏水了"]
    say(desk, *chinese, *["好的"] * 11, customer="小王", thread="long")
    desk.end(thread_id="long")
    warranty = ["I bought the kettle in January", "The kettle's warranty is one year"]
    say(desk, *warranty, "I love jazz", "forget that I love jazz", customer="ada", thread="facts")
    say(desk, "cancel order 70001", "yes", "I want a human", customer="ada", thread="staff")
    say(desk, "turn memory off", "hello", customer="off", thread="private")
    say(desk, "order 70003, phone ending 0100", customer=None, thread="guest")
    desk.flush()
    say(desk, "cancel order 70002", customer="ada", thread="asked")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, open_on(scratch) as made:
        fill(made, Path(scratch))
        made.flush()
        back_up(made._container.home, HERE / f"format-{FORMAT}.zip")
        expected = json.dumps(contents(made), ensure_ascii=False, separators=(",", ":"))
        (HERE / f"format-{FORMAT}.json").write_text(f"{expected}\n")
