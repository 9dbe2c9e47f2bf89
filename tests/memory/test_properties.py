from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regulars.memory import MemoryManager, Turn
from regulars.memory.learning.findings import Candidate, Findings
from regulars.memory.learning.graph import apply_findings
from regulars.memory.records import Fact, new_id
from regulars.memory.settings import MemorySettings
from regulars.memory.store.export import Export
from regulars.memory.store.snapshot import Edit, Snapshot

START = datetime(2027, 1, 1, tzinfo=UTC)
SETTINGS = MemorySettings()
NAMES = map(str, count())


@st.composite
def claims(draw):
    value = draw(st.sampled_from(["S", "M", "L"]))
    fact = Fact(
        id=new_id("f"),
        subject=draw(st.sampled_from(["self", "son"])),
        attribute="size",
        value=value,
        text=value,
        quote=value,
        negated=draw(st.booleans()),
        scope=draw(st.sampled_from([None, "A1"])),
        at=START + timedelta(days=draw(st.integers(0, 5))),
    )
    return Candidate(fact, update=draw(st.sampled_from(["supersede", "overwrite"])))


@given(st.lists(claims(), max_size=12))
@settings(derandomize=True, max_examples=200, deadline=None, database=None)
def test_any_updates_leave_at_most_one_live_value(updates):
    edit = Edit(Snapshot("", {}))
    for claim in updates:
        apply_findings(edit, Findings([claim]), SETTINGS)
        live = Counter((f.subject, f.scope) for f in edit.result().facts if not f.negated)
        assert max(live.values(), default=1) == 1


@pytest.fixture(scope="module")
def memory(tmp_path_factory):
    with MemoryManager.open(tmp_path_factory.mktemp("round-trip"), embeddings="none") as opened:
        yield opened


SAID = ["I wear M", "now L", "我对花生过敏", "I love wool", "I hate wool", "我儿子穿33码的鞋"]


@given(st.lists(st.sampled_from(SAID) | st.text(max_size=30), max_size=6))
@settings(derandomize=True, max_examples=25, deadline=None, database=None)
def test_export_then_import_changes_nothing(memory, said):
    one, other = next(NAMES), next(NAMES)
    memory.ingest(one, "t", [Turn(str(n), "user", text) for n, text in enumerate(said)])
    exported = memory.export(one)
    for owner in (one, other):
        memory._memory.transfer.import_(Export.model_validate(exported), owner)
        assert memory.export(owner)["memories"] == exported["memories"]
