"""Loading the data files and templates that ship beside the code."""

import json
from pathlib import Path
from typing import Any

import yaml
from jinja2 import Environment, FileSystemLoader, StrictUndefined


def load_yaml(path: Path) -> Any:
    return yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def prompt_json(value: object) -> str:
    """Serialise `value` as one line of JSON with "<" escaped, so it cannot close a prompt's tag."""
    line = json.dumps(value, ensure_ascii=False, default=str)
    return line.replace("<", "\\u003c").replace("\u2028", "\\n").replace("\u2029", "\\n")


def templates(folder: Path) -> Environment:
    """Return a Jinja environment for the prompt templates in `folder`."""
    environment = Environment(
        loader=FileSystemLoader(folder),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters["quoted"] = prompt_json
    return environment


DATA = Path(__file__).parent / "data"
