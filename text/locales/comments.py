"""The comments of the source's file, which tell a translator how each message is used."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import yaml

from regulars.text.locales.files import SOURCE

_FILES = Path(__file__).parent / "data"


def comments_on(key: str) -> dict[str, str]:
    """Return the comments that concern a message, by the key or section that each stands above.

    A comment concerns all that is under it, up to the next empty line or comment at its own level.
    """
    parts = key.split(".")
    paths = (".".join(parts[:length]) for length in range(1, len(parts) + 1))
    return dict(_comments()[path] for path in paths if path in _comments())


@cache
def _comments() -> dict[str, tuple[str, str]]:
    """Return, for each path that a comment concerns, the path that it stands above and its text."""
    text = (_FILES / f"{SOURCE}.yaml").read_text("utf-8")
    root = yaml.compose(text, yaml.SafeLoader)
    assert isinstance(root, yaml.MappingNode)
    return dict(_comments_in(root, text.split("\n"), ""))


def _comments_in(
    mapping: yaml.MappingNode, lines: list[str], prefix: str
) -> Iterator[tuple[str, tuple[str, str]]]:
    current = None
    for name, value in mapping.value:
        path, line = prefix + name.value, name.start_mark.line
        if comment := _comment_above(line, lines):
            current = path, comment
        elif not lines[line - 1].strip():
            current = None
        if current:
            yield path, current
        if isinstance(value, yaml.MappingNode):
            yield from _comments_in(value, lines, f"{path}.")


def _comment_above(line: int, lines: list[str]) -> str:
    first = line
    while first and lines[first - 1].lstrip().startswith("#"):
        first -= 1
    return "\n".join(text.strip().removeprefix("#").strip() for text in lines[first:line])
