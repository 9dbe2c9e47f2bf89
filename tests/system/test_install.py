"""Installed away from the checkout, as a user would. The dependencies are this environment's."""

import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from tests.conftest import BIN, PACKAGES, ROOT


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


def files_of(source):
    found = (path for name in PACKAGES for path in (source / name).rglob("*"))
    return {path.relative_to(source) for path in found if path.is_file()}


def test_the_wheel_holds_every_source_and_data_file(source, tmp_path):
    copy = shutil.copytree(source, tmp_path / "copy")
    build = "import setuptools.build_meta as backend; backend.build_wheel('../dist')"
    sh(sys.executable, "-c", build, cwd=copy)
    (wheel,) = Path("dist").glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        shipped = [Path(name) for name in archive.namelist() if name.startswith("regulars/")]
    assert {path.relative_to("regulars") for path in shipped} == files_of(source)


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
    assert files_of(source) <= shipped

    Path("agent").mkdir()
    for name in ("tools.py", "agent/__init__.py"):
        Path(name).write_text("raise SystemExit('the wrong module')")
    where = sh("env/bin/python", "-c", "import regulars.graphs as g; print(g.__file__)")
    assert where.startswith(os.fspath(tmp_path))
    assert "A1004" in sh("env/bin/regulars", "chat", "-m", "我的订单到哪了？")
