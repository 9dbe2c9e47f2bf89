"""Installed away from the checkout, as a user would. The dependencies are this environment's."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.conftest import BIN, ROOT

PACKAGES = ("app", "graphs", "agent", "tools", "memory", "storage")


def sh(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    for package in PACKAGES:
        shutil.copytree(
            ROOT / package, folder / package, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    sh("git", "init", cwd=folder)
    sh("git", "add", ".", cwd=folder)
    sh(
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.com",
        "commit",
        "-m",
        "x",
        cwd=folder,
    )
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_chat_works_from_a_folder_with_its_own_tools_and_agent(source, tmp_path, origin):
    requirement = f"git+{source.as_uri()}"
    if origin == "wheel":
        sh(BIN / "uv", "build", "--out-dir", "dist", source)
        (requirement,) = Path("dist").glob("*.whl")
    sh(BIN / "uv", "venv", "--python", sys.executable, "env")
    sh(BIN / "uv", "pip", "install", "--python", "env", "--no-deps", requirement)
    (site,) = Path("env").glob("lib/*/site-packages")
    (site / "dependencies.pth").write_text(sysconfig.get_path("purelib"))

    shipped = {path.relative_to(site / "regulars") for path in (site / "regulars").rglob("*.*")}
    assert {
        p.relative_to(source) for name in PACKAGES for p in (source / name).rglob("*.*")
    } <= shipped

    Path("agent").mkdir()
    for name in ("tools.py", "agent/__init__.py"):
        Path(name).write_text("raise SystemExit('the wrong module')")
    where = sh("env/bin/python", "-c", "import regulars.graphs as g; print(g.__file__)")
    assert where.startswith(os.fspath(tmp_path))
    assert "A1004" in sh("env/bin/regulars", "chat", "-m", "我的订单到哪了？")
