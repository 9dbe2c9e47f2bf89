"""Loading `REGULARS_EXTENSION`: a host's shop, tools and actions, for the CLI and servers."""

import sys
from collections.abc import Mapping
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from regulars.agent.settings import Settings
from regulars.storage.errors import SettingsError, one_line


def extension_keywords() -> dict[str, Any]:
    """Call the extension, and return its keyword arguments for `Desk.open`.

    Its module may be in the current directory. With no extension set, the dict is empty.
    """
    name = Settings.load().extension
    if name is None:
        return {}
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        keywords = resolve_name(name)()
    except Exception as error:
        cause = f"{type(error).__name__}: {one_line(error)}"
        raise SettingsError(f"REGULARS_EXTENSION ({name}) failed with {cause}") from error
    if not isinstance(keywords, Mapping):
        raise SettingsError(
            f"REGULARS_EXTENSION ({name}) must return a dict of Desk.open's keywords."
        )
    if "home" in keywords:
        raise SettingsError(
            "Set REGULARS_HOME, not `home` in REGULARS_EXTENSION, so that every command finds it."
        )
    return dict(keywords)
