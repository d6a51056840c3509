"""The output folder: staging a build beside the last good one, and swapping it in."""

import json
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from urieldb.locations import DATABASE_FILE, PARQUET_FOLDER

STAMP_FILE = ".built.json"


@dataclass(frozen=True)
class Output:
    folder: Path

    @property
    def staging(self) -> Path:
        return self.folder / ".staging"

    def fingerprints(self) -> dict[str, str]:
        """What the published files were built from; nothing if any has been changed or removed since."""
        stamp = _read_stamp(self.folder)
        return stamp["fingerprints"] if stamp and stamp["files"] == _file_states(self.folder) else {}

    def start_staging(self, *, from_published: bool) -> None:
        self.staging.mkdir()
        if from_published:
            shutil.copy(self.folder / DATABASE_FILE, self.staging)
            shutil.copytree(self.folder / PARQUET_FOLDER, self.staging / PARQUET_FOLDER)

    def seal(self, fingerprints: dict[str, str]) -> None:
        """Mark the staged build as whole. From here on, `settle` publishes it, even after a crash."""
        for path in _files(self.staging):
            with path.open("rb+") as file:
                os.fsync(file.fileno())
        stamp = {"fingerprints": fingerprints, "files": _file_states(self.staging)}
        (self.staging / STAMP_FILE).write_text(json.dumps(stamp), encoding="utf-8")

    def settle(self) -> None:
        """Publish the staged build if it is sealed, and clear the staging folder.

        Publishing is only renames, so readers keep the file that they have open. Each step is skipped if done.
        """
        if _read_stamp(self.staging):
            if (self.staging / PARQUET_FOLDER).exists():
                if (self.folder / PARQUET_FOLDER).exists():
                    (self.folder / PARQUET_FOLDER).rename(self.staging / "replaced")
                (self.staging / PARQUET_FOLDER).rename(self.folder / PARQUET_FOLDER)
            if (self.staging / DATABASE_FILE).exists():
                # A log left by a writer of the old file must not be replayed on the new one.
                (self.folder / f"{DATABASE_FILE}.wal").unlink(missing_ok=True)
                (self.staging / DATABASE_FILE).replace(self.folder / DATABASE_FILE)
            self._keep_other_files()
            (self.staging / STAMP_FILE).replace(self.folder / STAMP_FILE)
        if self.staging.exists():
            shutil.rmtree(self.staging)

    def _keep_other_files(self) -> None:
        """Whatever a user put among the Parquet files outlives them."""
        replaced = self.staging / "replaced"
        if replaced.exists():
            for path in set(replaced.iterdir()) - set(_package_files(replaced)):
                if not (self.folder / PARQUET_FOLDER / path.name).exists():
                    path.rename(self.folder / PARQUET_FOLDER / path.name)


def _package_files(parquet: Path) -> list[Path]:
    package = parquet / "datapackage.json"
    resources = (_read_json(package) or {}).get("resources") or []
    return [package, *(parquet / resource["path"] for resource in resources)]


def _files(folder: Path) -> list[Path]:
    return [folder / DATABASE_FILE, *_package_files(folder / PARQUET_FOLDER)]


def _file_states(folder: Path) -> dict[str, list[int]]:
    states = {path.name: path.stat() for path in _files(folder) if path.exists()}
    return {name: [state.st_size, state.st_mtime_ns] for name, state in states.items()}


def _read_stamp(folder: Path) -> dict | None:
    return _read_json(folder / STAMP_FILE)


def _read_json(path: Path) -> dict | None:
    """None for a file that is absent, or that a crash cut short."""
    try:
        return json.loads(path.read_text(encoding="utf-8"))
    except (FileNotFoundError, json.JSONDecodeError):
        return None
