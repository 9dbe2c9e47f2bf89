"""Changing values in a YAML document, while its comments and the rest of its text stay."""

import math
from collections.abc import Iterator
from textwrap import indent
from typing import Any, NamedTuple

import yaml

from regulars.storage.errors import InputError
from regulars.text.locales import Message


class _Splice(NamedTuple):
    """The text to put in place of `start:end`."""

    start: int
    end: int
    text: str


def values_in(text: str) -> Any:
    """Return a document's values as dicts, lists and strings."""
    return yaml.load(text, yaml.BaseLoader) or {}


def with_values(text: str, values: dict[str, Any]) -> str:
    """Return the document, changed as little as possible to have these values.

    Raises `InputError` if that cannot be done, as when a changed value is also used by an alias.
    """
    if values == values_in(text):
        return text
    text = text.replace("\r\n", "\n")
    if text and not text.endswith("\n"):
        text += "\n"
    root = yaml.compose(text, yaml.BaseLoader)
    if root is None:
        return text + _block(values, 0)
    # From the end, so that positions stay true. Of two at one place, the later is made first.
    splices = sorted(_Editor(text).splices(root, values), key=lambda one: (one.start, one.end))
    for start, end, new in reversed(splices):
        text = text[:start] + new + text[end:]
    try:
        if values_in(text) == values:
            return text
    except yaml.YAMLError:
        pass
    raise InputError(Message("error.rules.cannot_edit"))


class _Editor:
    """Works out the splices that give a node of the text a new value."""

    def __init__(self, text: str) -> None:
        self._text = text

    def splices(self, node: yaml.Node, new: Any) -> Iterator[_Splice]:
        if _value_of(node) == new:
            return
        if isinstance(new, dict) and self._can_edit_by_key(node, new):
            yield from self._in_mapping(node, new)
        elif isinstance(new, list) and _is_block(node, yaml.SequenceNode):
            yield from self._in_sequence(node, new)
        else:
            start, end = node.start_mark.index, self._end(node)
            line = self._line_start(start)
            yield _Splice(line, line, self._comments(node, start, end))
            yield _Splice(start, end, _inline(new))

    def _can_edit_by_key(self, node: yaml.Node, new: dict[str, Any]) -> bool:
        """Whether the node is a block mapping, in which each key that goes has its own lines."""
        if not _is_block(node, yaml.MappingNode):
            return False
        going = [key.start_mark.index for key, _ in node.value if key.value not in new]
        return not any(self._text[self._line_start(start) : start].strip() for start in going)

    def _in_mapping(self, node: yaml.Node, new: dict[str, Any]) -> Iterator[_Splice]:
        for key, value in node.value:
            if key.value in new:
                yield from self.splices(value, new[key.value])
            else:
                yield self._removal(key.start_mark.index, value)
        old_keys = {key.value for key, _ in node.value}
        if added := {key: value for key, value in new.items() if key not in old_keys}:
            end = self._line_end(self._end(node))
            yield _Splice(end, end, _block(added, node.value[0][0].start_mark.column))

    def _in_sequence(self, node: yaml.Node, new: list[Any]) -> Iterator[_Splice]:
        """Keep the items that both lists begin and end with, and edit those between them."""
        items, old = node.value, _value_of(node)
        first = _common_length(old, new)
        last = _common_length(old[first:][::-1], new[first:][::-1])
        old_items, new_items = items[first : len(old) - last], new[first : len(new) - last]
        for item, value in zip(old_items, new_items, strict=False):
            yield from self.splices(item, value)
        for item in old_items[len(new_items) :]:
            yield self._removal(self._dash_of(item), item)
        if added := new_items[len(old_items) :]:
            dash = self._dash_of(items[0])
            before = items[: first + len(old_items)]
            at = self._line_end(self._end(before[-1])) if before else self._above_comments(dash)
            yield _Splice(at, at, _block(added, dash - self._line_start(dash)))

    def _removal(self, start: int, node: yaml.Node) -> _Splice:
        """Remove the lines from `start` to the node's end, but for their comments."""
        end = self._line_end(self._end(node))
        return _Splice(self._line_start(start), end, self._comments(node, start, end))

    def _comments(self, node: yaml.Node, start: int, end: int) -> str:
        """Return the comments between two positions, as lines indented like the one at `start`."""
        gaps, at = [], start
        for scalar in _scalars(node):
            gaps.append(self._text[at : scalar.start_mark.index])
            at = scalar.end_mark.index
        lines = "\n".join([*gaps, self._text[at:end]]).split("\n")
        lead = self._text[self._line_start(start) : start]
        margin = " " * (len(lead) - len(lead.lstrip()))
        return "".join(f"{margin}#{line.partition('#')[2]}\n" for line in lines if "#" in line)

    def _end(self, node: yaml.Node) -> int:
        """Return where a node's text ends. PyYAML's own mark lies beyond any comments after it."""
        if _is_block(node, yaml.MappingNode):
            return self._end(node.value[-1][1])
        if _is_block(node, yaml.SequenceNode):
            return self._end(node.value[-1])
        start: int = node.start_mark.index
        return start + len(self._text[start : node.end_mark.index].rstrip())

    def _dash_of(self, item: yaml.Node) -> int:
        """Return the position of an item's "-", which may be some lines above its value."""
        line = self._line_start(item.start_mark.index)
        while line and not self._line(line).lstrip().startswith("-"):
            line = self._line_start(line - 1)
        return self._text.find("-", line)

    def _above_comments(self, position: int) -> int:
        """Return the start of this line, or of the comments that stand right above it."""
        line = self._line_start(position)
        while line and self._line(line - 1).lstrip().startswith("#"):
            line = self._line_start(line - 1)
        return line

    def _line(self, position: int) -> str:
        return self._text[self._line_start(position) : self._line_end(position)]

    def _line_start(self, position: int) -> int:
        return self._text.rfind("\n", 0, position) + 1

    def _line_end(self, position: int) -> int:
        return self._text.index("\n", position) + 1


def _is_block(node: yaml.Node, kind: type[yaml.CollectionNode]) -> bool:
    return isinstance(node, kind) and not node.flow_style


def _value_of(node: yaml.Node) -> Any:
    return yaml.BaseLoader("").construct_document(node)


def _scalars(node: yaml.Node) -> Iterator[yaml.Node]:
    if isinstance(node, yaml.ScalarNode):
        yield node
        return
    for child in node.value:
        for part in child if isinstance(child, tuple) else [child]:
            yield from _scalars(part)


def _common_length(one: list[Any], other: list[Any]) -> int:
    """Count the items that two lists both begin with."""
    shorter = min(len(one), len(other))
    return next((at for at in range(shorter) if one[at] != other[at]), shorter)


class _Dumper(yaml.SafeDumper):
    """Writes YAML as people do: lists indented, a list of words on one line, and few quotes."""

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        """Take "30" and "no" for text, as the rules do, so that they need no quotes."""
        return super().resolve(kind, value, (False, False))  # type: ignore[no-untyped-call]

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow)

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_sequence(self, tag: str, sequence: Any, flow_style: Any = None) -> Any:
        is_words = all(isinstance(item, str) for item in sequence)
        return super().represent_sequence(tag, sequence, is_words or None)


def _dump(value: Any, *, is_flow: bool) -> str:
    options: dict[str, Any] = {"allow_unicode": True, "sort_keys": False, "width": math.inf}
    return str(yaml.dump(value, Dumper=_Dumper, default_flow_style=is_flow, **options))


def _inline(value: Any) -> str:
    """Write a value on one line, in a form that is also right within brackets."""
    return _dump([value], is_flow=True).strip()[1:-1]


def _block(value: dict[str, Any] | list[Any], column: int) -> str:
    """Write the entries of a mapping or a list as whole lines."""
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return indent("".join(f"- {_inline(item)}\n" for item in value), " " * column)
    return indent(_dump(value, is_flow=False), " " * column)
