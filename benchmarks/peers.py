"""The peers, made importable without touching their installations."""

import shutil
import sys
from pathlib import Path

from urieldb.locations import package_dir


def copy_urielplus(folder: Path) -> Path:
    """A folder to put on the path. urielplus writes into its own installation, so it runs from a copy."""
    if not (folder / "urielplus").exists():
        shutil.copytree(package_dir("urielplus"), folder / "urielplus")
    return folder


def use_urielplus(folder: Path) -> None:
    sys.path.insert(0, str(copy_urielplus(folder)))
