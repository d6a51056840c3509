"""Typological vectors, distances and transfer languages for every languoid in Glottolog."""

from __future__ import annotations

import importlib
import os
from typing import TYPE_CHECKING, Any

from urieldb.errors import UrielError

if TYPE_CHECKING:
    from urieldb.kernels.mantel import mantel
    from urieldb.query.database import Database
    from urieldb.query.resolver import Language

__version__ = "0.1.0"
__all__ = ["Database", "Language", "UrielError", "connect", "mantel"]

# Loaded on first use, so that a program pays only for what it calls.
_HOMES = {"Database": "query.database", "Language": "query.resolver", "mantel": "kernels.mantel"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'urieldb' has no attribute {name!r}")
    return getattr(importlib.import_module(f"urieldb.{_HOMES[name]}"), name)


def connect(directory: str | os.PathLike[str] | None = None) -> Database:
    """Open a built knowledge base, read-only. Any number of processes can do so at once.

    It is looked for in `directory`, else $URIELDB_DIR, else build/ in a checkout, else the user's data directory.
    """
    from urieldb.locations import output_dir
    from urieldb.query.database import Database
    from urieldb.query.store import Store

    found = output_dir(directory)
    return Database(Store.open(found), found)
