"""Plain text and Markdown."""

import re

from regulars.storage.errors import InputError
from regulars.tools.knowledge.documents.sections import Block, Heading

_FRONT_MATTER = re.compile(r"\A---\n((?:[\w-]+:.*\n)(?:.+\n)*?)---\n")
_HEADING = re.compile(r" {0,3}(#{1,6})(?:[ \t]+|(?=[\u3400-\u9fff]))(.*)")
_RULE = re.compile(r" {0,3}(?:={3,}|-{3,}|\*{3,})\s*")
_FENCE = re.compile(r"\s*(`{3,}(?!.*`)|~{3,})")


def checked_text(text: str) -> str:
    """`text` with one kind of line end. Binary data, which decodes full of NUL, is refused."""
    if text.count("\0") > len(text) / 10:
        raise InputError("The file is not text in a known encoding. Save it as UTF-8.")
    return "\n".join(text.splitlines())


def paragraphs(text: str) -> list[str]:
    return re.split(r"\n\s*\n", text)


def markdown_blocks(text: str) -> list[Block]:
    blocks: list[Block] = []
    lines: list[str] = []
    fence = ""
    for line in _FRONT_MATTER.sub(r"\1\n", text).split("\n"):
        if fence:
            fence = "" if line.strip().startswith(fence) else fence
        elif opening := _FENCE.match(line):
            fence = opening[1]
        elif ending := _ending(line, lines):
            blocks += ending
            lines = []
            continue
        lines.append(line)
    return [*blocks, "\n".join(lines)]


def _ending(line: str, lines: list[str]) -> list[Block]:
    """The blocks that `line` completes, if it ends the paragraph in `lines`."""
    paragraph = "\n".join(lines)
    if heading := _HEADING.match(line):
        return [paragraph, Heading(len(heading[1]), re.sub(r" #+$", "", heading[2].rstrip()))]
    if _RULE.fullmatch(line) and len(lines) == 1 and "*" not in line:
        return [Heading(1 if "=" in line else 2, paragraph)]
    return [paragraph] if _RULE.fullmatch(line) or not line.strip() else []
