"""Regulars is on no package index, so nothing that we print or document may fetch it by name."""

import json
import re
import shlex
import tomllib

import pytest
from packaging.requirements import Requirement

from regulars.storage.errors import install_command
from tests.conftest import PACKAGES, ROOT
from tests.support.commands import regulars

FOLDERS = (*PACKAGES, "benchmarks", "docs", "examples")
BY_NAME = re.compile(
    r"(?<![\w/.-])regulars\[[^\]\n]{1,80}\](?! ?@)"
    r"|(?:\b(?:pip3?|pipx|uv tool|conda) (?:install|run|download)|\b(?:uv|poetry|pdm) add|\buvx"
    r"|--with)(?: [^\s`&;|]{1,80}){0,8}? [\"']?regulars(?![\w/.\[-]| ?@)",
    re.IGNORECASE,
)


@pytest.mark.parametrize(
    ("command", "fetches"),
    [
        ("pip install -U regulars", True),
        ("python -m pip install httpx 'regulars>=0.1'", True),
        ('f"regulars[{extra}]"', True),
        ("uvx regulars mcp", True),
        ("uv add regulars", True),
        ("pipx run regulars", True),
        ('pip install ".[mcp]" && regulars mcp', False),
        ('pip install "regulars-0.1.0-py3-none-any.whl[mcp]"', False),
        ('pip install "regulars[mcp] @ git+URL"', False),
    ],
)
def test_a_command_that_fetches_by_name_is_recognised(command, fetches):
    assert bool(BY_NAME.search(command)) == fetches


def test_no_doc_or_source_has_one():
    files = [*ROOT.glob("*.md"), *(ROOT / name for name in ("Dockerfile", "Makefile"))]
    files += [file for name in FOLDERS for file in (ROOT / name).rglob("*") if file.is_file()]
    texts = {f: f.read_text(errors="replace") for f in files if f.suffix not in (".pyc", ".png")}
    assert {file: found[0] for file, text in texts.items() if (found := BY_NAME.search(text))} == {}


def test_init_writes_and_prints_none(tmp_path):
    assert install_command("studio") in regulars("init", str(tmp_path)).stdout
    assert json.loads((tmp_path / "langgraph.json").read_bytes())["dependencies"] == ["."]


def test_an_extra_is_installed_by_naming_its_own_packages():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for extra, packages in project["optional-dependencies"].items():
        named = shlex.split(install_command(extra).removeprefix("pip install "))
        assert {*map(Requirement, named)} == {*map(Requirement, packages)}
