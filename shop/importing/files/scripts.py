"""Running one of our files as a program, for work that may take more memory than we can spare."""

import os
import subprocess
import sys
from types import ModuleType


def run_script(
    script: ModuleType, *arguments: object, seconds: float, stdin: bytes = b""
) -> subprocess.CompletedProcess[bytes]:
    """Raises `TimeoutExpired`, having ended it, if it takes longer than `seconds`."""
    command = [sys.executable, "-P", "-Wignore", str(script.__file__), *map(str, arguments)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    return subprocess.run(
        command, input=stdin, capture_output=True, env=environment, timeout=seconds, check=False
    )
