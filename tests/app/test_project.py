from pathlib import Path

from tests.conftest import ROOT
from tests.support.commands import regulars


def test_init_writes_the_project_s_own_files_and_overwrites_none():
    assert regulars("init").returncode == 0
    for name in ("langgraph.json", ".env.example"):
        assert Path(name).read_bytes() == (ROOT / name).read_bytes()
    Path("langgraph.json").write_text("{}")
    assert "left alone" in regulars("init").stderr
    assert Path("langgraph.json").read_text() == "{}"


def test_the_version_is_printed():
    assert regulars("--version").stdout.startswith("regulars 0.")
