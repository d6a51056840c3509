"""Where the dbt project, the data packages and the built knowledge base are."""

import importlib.util
import os
from pathlib import Path

from urieldb.errors import UrielError

DATABASE_FILE = "urieldb.duckdb"
PARQUET_FOLDER = "parquet"

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the dbt project inside the package; a checkout has it at the top.
_IS_INSTALLED = (_PACKAGE / "project").is_dir()
PROJECT_DIR = _PACKAGE / "project" if _IS_INSTALLED else _PACKAGE.parents[1]


def output_dir(directory: str | os.PathLike[str] | None = None) -> Path:
    """`directory`, else $URIELDB_DIR, else build/ in a checkout, else the user's data directory."""
    if chosen := directory or os.environ.get("URIELDB_DIR"):
        return Path(chosen).expanduser().resolve()
    if not _IS_INSTALLED:
        return PROJECT_DIR / "build"
    import platformdirs

    return platformdirs.user_data_path("urieldb")


def transfer_dir() -> Path:
    """The folder of published transfer results: $URIELDB_TRANSFER_DIR, else transfer/ beside the database."""
    chosen = os.environ.get("URIELDB_TRANSFER_DIR")
    return Path(chosen).expanduser().resolve() if chosen else output_dir() / "transfer"


def package_dir(name: str) -> Path:
    """The folder of an installed data package, found without running its code."""
    spec = importlib.util.find_spec(name)
    if spec is None or not spec.submodule_search_locations:
        raise UrielError(f"The data package {name} is not installed. Install urieldb again.")
    return Path(spec.submodule_search_locations[0])
