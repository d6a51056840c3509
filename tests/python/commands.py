"""Running the product's commands as a user would."""

import os
import subprocess
import sys
from pathlib import Path

BIN = Path(sys.executable).parent


def environment(folder=None):
    return {**os.environ, **({"URIELDB_DIR": str(folder)} if folder else {})}


def run(program, *arguments, folder=None, ok=True, **options):
    """The finished process. With `ok=False` it must fail, and without a traceback."""
    command = [str(BIN / program), *map(str, arguments)]
    done = subprocess.run(command, env=environment(folder), capture_output=True, text=True, **options)
    assert (done.returncode == 0) == ok, done.stdout[-3000:] + done.stderr[-3000:]
    assert "Traceback" not in done.stderr
    return done


def cli(*arguments, **options):
    return run("urieldb", *arguments, **options)
