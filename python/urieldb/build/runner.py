"""`urieldb build`: build aside, test, and only then publish."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from urieldb.build.dbt_run import Report, run_dbt
from urieldb.build.output import Output
from urieldb.build.provenance import fingerprints
from urieldb.build.settings import load_settings


def build(
    folder: Path, overrides: Mapping[str, Any], report: Report, *, analysis: bool = False, force: bool = False
) -> bool:
    """Bring the knowledge base in `folder` up to date, with the paper's analyses if asked. False if it was."""
    wanted = fingerprints(load_settings(overrides))
    if not analysis:
        del wanted["analysis"]
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / ".build.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        report(f"Waiting for another build in {folder} to finish.")
        lock.acquire()

    output = Output(folder)
    try:
        output.settle()
        published = {} if force else output.fingerprints()
        if wanted.items() <= published.items():
            return False
        has_base = published.get("knowledge_base") == wanted["knowledge_base"]
        selection = ["--select=tag:analysis"] if has_base else [] if analysis else ["--exclude=tag:analysis"]
        output.start_staging(from_published=has_base)
        arguments = ["build", "--exclude-resource-type=unit_test", *selection]
        run_dbt(arguments, overrides, output.staging, folder / "logs", report)
        output.seal(wanted)
        return True
    finally:
        output.settle()
        lock.release()
