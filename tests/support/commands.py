"""The `regulars` command in a process of its own, forked from one that has done the imports."""

import multiprocessing
import os
import sys
from subprocess import CompletedProcess
from tempfile import NamedTemporaryFile

from regulars.app.cli import main

FORK = multiprocessing.get_context("forkserver")
FORK.set_forkserver_preload(
    [
        "regulars.app.cli",
        "regulars.graphs",
        "regulars.shop.importing.orders",
        "regulars.storage.database.postgres",
        "alembic.command",
        "alembic.config",
        "chromadb",
    ]
)


def regulars(*args, **variables):
    """Like `subprocess.run`. The tests of start-up and of installing run the real script."""
    with NamedTemporaryFile("r") as out, NamedTemporaryFile("r") as err:
        given = (args, os.environ | variables, out.name, err.name)
        process = FORK.Process(target=_run, args=given)
        process.start()
        process.join()
        return CompletedProcess(args, process.exitcode, out.read(), err.read())


def _run(args, variables, out, err):
    os.environ.clear()
    os.environ.update(variables)
    for stream, file in ((1, out), (2, err)):
        os.dup2(os.open(file, os.O_WRONLY), stream)
    sys.argv = ["regulars", *args]
    main()
