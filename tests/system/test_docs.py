import re

import pytest

from regulars.agent.settings import Settings
from regulars.graphs.identity import verify_token
from regulars.storage.clock import now
from tests.conftest import ROOT

PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*.md"))]
EXAMPLES = [
    pytest.param(code, id=f"{page.name}-{number}")
    for page in PAGES
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL))
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_an_example_runs_and_leaves_a_home_or_makes_a_token(code, tmp_path):
    exec(code, defined := {"__name__": __name__})
    if "token" in defined:
        assert verify_token(defined["token"]("小 王", "secret"), "secret", now()) == "小 王"
    else:
        assert list(tmp_path.glob("*/FORMAT"))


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
