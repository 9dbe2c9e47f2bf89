"""Running one of our modules in a subprocess, for work that may use too much memory."""

import os
import subprocess
import sys
from types import ModuleType


def run_script(
    script: ModuleType, *arguments: object, seconds: float, stdin: bytes = b""
) -> subprocess.CompletedProcess[bytes]:
    """Run a module's file as a script, and capture its output.

    If it takes longer than `seconds`, it is killed and `TimeoutExpired` is raised.
    """
    command = [sys.executable, "-P", "-Wignore", str(script.__file__), *map(str, arguments)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    return subprocess.run(
        command, input=stdin, capture_output=True, env=environment, timeout=seconds, check=False
    )
