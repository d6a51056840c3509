"""Runs dbt in this process, into a folder of the caller's choosing."""

import json
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from urieldb.errors import UrielError
from urieldb.locations import PROJECT_DIR, transfer_dir

Report = Callable[[str], None]

_OWN_MESSAGE = re.compile(r"(?:UrielError|Invalid Input Error|IO Error): (.*)", re.DOTALL)


def run_dbt(arguments: Sequence[str], overrides: Mapping[str, Any], folder: Path, logs: Path, report: Report) -> None:
    """Run a dbt command on the database in `folder`. A failed model or data test is an error."""
    from dbt.adapters.duckdb.connections import DuckDBConnectionManager
    from dbt.cli.main import dbtRunner

    def relay(event: Any) -> None:
        if event.info.name == "LogModelResult":
            report(f"[{event.data.index}/{event.data.total}] {event.data.node_info.node_name}")
        elif event.info.name == "JinjaLogInfo":
            report(event.info.msg.strip())

    options = {
        "--project-dir": PROJECT_DIR,
        "--profiles-dir": PROJECT_DIR,
        "--target-path": folder / "target",
        "--log-path": logs,
        "--log-level": "none",
        "--log-level-file": "info",
        "--vars": json.dumps(overrides, ensure_ascii=False),
    }
    command = [*arguments, "--fail-fast", *(f"{name}={value}" for name, value in options.items())]
    with _environment(URIELDB_DIR=str(folder), URIELDB_TRANSFER_DIR=str(transfer_dir())):
        try:
            outcome = dbtRunner(callbacks=[relay]).invoke(command)
        finally:
            DuckDBConnectionManager.close_all_connections()
    if not outcome.success:
        raise UrielError(_cause(outcome, logs))


def _cause(outcome: Any, logs: Path) -> str:
    failures = [result for result in getattr(outcome.result, "results", ()) if result.status in ("error", "fail")]
    messages = [str(result.message) for result in failures] or [str(outcome.exception)]
    for message in messages:
        if own := _OWN_MESSAGE.search(message):
            # dbt indents the lines of a model's message.
            return own.group(1).strip().replace("\n  ", "\n")
    last_line = messages[0].strip().splitlines()[-1].strip()
    where = f" at {failures[0].node.name}" if failures else ""
    return f"The build failed{where}: {last_line}\nThe log is in {logs}."


@contextmanager
def _environment(**values: str) -> Iterator[None]:
    before = dict(os.environ)
    os.environ.update(values)
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)
