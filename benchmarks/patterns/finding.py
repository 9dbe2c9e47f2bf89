"""Finds every regular expression that the product uses, in its source and in its data files."""

import ast
import builtins
import importlib
import inspect
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest.mock import patch

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = ("storage", "text", "llm", "memory", "shop", "tools", "agent", "graphs", "app")
_ANCHORED = {"match", "fullmatch"}
_FLAGS_AT = {"sub": 4, "subn": 4, "split": 3, "compile": 1}


@dataclass(frozen=True)
class Use:
    """A pattern, and the method that runs it. All that scan a text count as `findall`."""

    pattern: re.Pattern[str]
    method: str


class _Names(dict[str, Any]):
    """A module's names. A local variable in a pattern stands for a plain word."""

    def __missing__(self, name: str) -> Any:
        return getattr(builtins, name, "word")


def all_patterns() -> tuple[dict[Use, str], list[str]]:
    """Each use with its place, and the places of the calls whose patterns could not be found.

    Run this in a new process, since it watches the modules being imported.
    """
    files = [file for package in PACKAGES for file in sorted((ROOT / package).rglob("*.py"))]
    trees = {file: ast.parse(file.read_bytes()) for file in files if "migrations" not in file.parts}
    compiled: dict[tuple[Path, int], list[re.Pattern[str]]] = defaultdict(list)
    original = re._compile

    def watched(source: Any, flags: int) -> re.Pattern[str]:
        caller, pattern = sys._getframe(2), original(source, flags)
        compiled[Path(caller.f_code.co_filename).resolve(), caller.f_lineno].append(pattern)
        return pattern

    with patch.object(re, "_compile", watched):
        modules = {file: _imported(file) for file in trees}
        for module in modules.values():
            _load_what_is_lazy(module)
        _load_what_is_compiled_singly()

    methods_of = _methods_by_name(trees)
    uses, missed = {}, []
    for file, tree in trees.items():
        for call, name in _calls(tree):
            place = f"{file.relative_to(ROOT)}:{call.lineno}"
            patterns = compiled[file, call.lineno] or _written_in(call, modules[file])
            methods = methods_of(file, name) if name else {call.func.attr}
            methods = methods if methods and methods <= _ANCHORED else {"findall"}
            uses |= {Use(pattern, method): place for pattern in patterns for method in methods}
            missed += [] if patterns else [place]
    return uses, missed


def _imported(file: Path) -> ModuleType:
    parts = file.relative_to(ROOT).with_suffix("").parts
    return importlib.import_module(".".join(("regulars", *parts)).removesuffix(".__init__"))


def _load_what_is_lazy(module: ModuleType) -> None:
    """Call the cached functions that make a module's patterns on first use."""
    for function in list(vars(module).values()):
        if inspect.isfunction(getattr(function, "__wrapped__", None)):
            signature = inspect.signature(function)
            if "Pattern" in str(signature.return_annotation) and not signature.parameters:
                function()


def _load_what_is_compiled_singly() -> None:
    """Have the data files' patterns compiled that are otherwise compiled one by one, as needed."""
    from regulars.agent.consent import phrases, questions
    from regulars.agent.responder import cues, intents
    from regulars.shop.catalog import substances
    from regulars.shop.integrations.carriers import waybills
    from regulars.shop.integrations.shopify import addresses

    topics = (kind["topics"] for kind in phrases.KINDS.values() if "topics" in kind)
    for source in (*questions._CUES.values(), *topics):
        phrases.pattern(source)
    for intent in intents.INTENTS.values():
        for source in filter(None, (intent.cue, intent.unless)):
            cues.pattern(source)
    for substance in substances._SUBSTANCES:
        substances._patterns(substance)
    for phrase in ("kiwis", "奇异果"):
        substances.literal_pattern(phrase)
    waybills._by_number("")
    addresses._region("")


def _calls(tree: ast.Module) -> Iterator[tuple[ast.Call, str | None]]:
    """Each call that gives `re` a pattern, and the constant that its result is assigned to."""
    names = {
        node.value: node.targets[0].id
        for node in tree.body
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)
    }
    for node in ast.walk(tree):
        called = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
        if re.fullmatch(r"re\.\w+", called) and called != "re.escape":
            yield node, names.get(node) if called == "re.compile" else None


def _written_in(call: ast.Call, module: ModuleType) -> list[re.Pattern[str]]:
    def value(node: ast.expr) -> Any:
        return eval(ast.unparse(node), {}, _Names(vars(module)))

    given = call.args[_FLAGS_AT.get(call.func.attr, 2) :]
    flags = [*given, *(each.value for each in call.keywords if each.arg == "flags")]
    try:
        source = value(call.args[0])
    except (TypeError, AttributeError):
        return []
    return [] if source == "word" else [re.compile(source, *map(value, flags))]


def _methods_by_name(trees: dict[Path, ast.Module]) -> Callable[[Path, str], set[str]]:
    """What is done with a constant: its methods that are called, and "" for any other use."""
    found: dict[tuple[Path | None, str], set[str]] = defaultdict(set)
    for file, tree in trees.items():
        methods = {n.value: n.attr for n in ast.walk(tree) if isinstance(n, ast.Attribute)}
        for node in ast.walk(tree):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
                for scope in (file, None):
                    found[scope, node.id].add(methods.get(node, ""))
    return lambda file, name: found[file if name.startswith("_") else None, name]
