"""The result of one of `regulars doctor`'s checks."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Check:
    """One line of the doctor's report."""

    name: str
    ok: bool
    detail: str
    remedy: str = ""
    warns: bool = False
    """Whether a check that is `ok` is shown as a warning."""
