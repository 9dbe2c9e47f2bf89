import re

import pytest

from regulars.agent.settings import Settings
from regulars.graphs.container import Container
from regulars.graphs.identity import verify_token
from regulars.storage.clock import now
from regulars.text.locales import shipped
from regulars.text.locales.files import command_line
from tests.conftest import ROOT, WHO, result_of
from tests.support.provider import call
from tests.support.shops import HostShop, order

PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*.md"))]
ARCHITECTURE = ROOT / "docs" / "architecture.md"


def examples_in(page):
    return re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL)


EXAMPLES = [
    pytest.param(code, id=f"{page.name}-{number}")
    for page in PAGES
    if page != ARCHITECTURE  # its examples are parts of the product, and have a test below
    for number, code in enumerate(examples_in(page))
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_an_example_runs_and_leaves_a_home_or_makes_a_token(code, tmp_path):
    exec(code, defined := {"__name__": __name__})
    if "token" in defined:
        assert verify_token(defined["token"]("小 王", "secret"), "secret", now()) == "小 王"
    else:
        assert list(tmp_path.glob("*/FORMAT"))


def test_the_architecture_s_tool_and_situation_work_in_a_turn(open_llm, provider, monkeypatch):
    defined = {"__name__": __name__}
    for code in examples_in(ARCHITECTURE):
        exec(code, defined)
    situations = Container._situations
    monkeypatch.setattr(
        Container, "_situations", lambda *args: [*situations(*args), defined["UnpaidOrder"]()]
    )
    for language in (shipped(), command_line()):
        monkeypatch.setitem(language.texts, "notice.unpaid_order", "Pay {order}.")
    desk = open_llm(shop=HostShop(order(status="unpaid")))
    container = desk._container
    container.toolbox.fixed["staff_availability"] = defined["availability_tool"](
        container.hand_offs
    )
    provider.script(call("staff_availability"), "They are in.")

    reply = desk.chat("Is anybody at work?", **WHO)

    assert result_of(reply) == {"at_work": True}
    assert "They have an unpaid order." in provider.prompt()
    assert reply.text == "They are in.\n\nPay 70001."


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text()):
        file = page.parent / (target or page.name)
        assert file.exists(), target
        headings = re.findall(r"^#+ (.*)", file.read_text(), re.MULTILINE) if anchor else [""]
        assert anchor in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings]


def test_every_setting_is_documented():
    page = "".join((ROOT / "docs" / name).read_text() for name in ("settings.md", "channels.md"))
    assert [name for name in Settings.model_fields if f"`{name.upper()}`" not in page] == []


def test_the_example_env_sets_nothing():
    lines = (ROOT / ".env.example").read_text().splitlines()
    assert all(line.startswith("#") for line in lines if line)


@pytest.mark.new_customers
@pytest.mark.parametrize("name", ["README.md", "README.zh.md"])
def test_the_readme_s_transcript_is_what_is_said(desk, name):
    transcript = re.search(r"```text\n(.*?)```", (ROOT / name).read_text(), re.DOTALL)[1]
    thread = None
    for who, said, shown in re.findall(r"(?ms)^(\w+)> ([^\n]*)\n(.*?)(?=^\w+> |\Z)", transcript):
        reply = None if said == "/new" else desk.chat(said, customer_id=who, thread_id=thread)
        thread = reply and reply.thread_id
        assert (reply.text if reply else "") == shown.strip()
