"""Telling a CLDF dataset from a table, and finding its files."""

from pathlib import Path
from typing import Any

from urieldb.errors import UrielError


def is_cldf(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() == ".json"


def open_dataset(path: Path) -> Any:
    """The StructureDataset that a metadata file describes, or the only one in a folder."""
    import pycldf

    try:
        found = list(pycldf.iter_datasets(path)) if path.is_dir() else [pycldf.Dataset.from_metadata(path)]
        datasets = [dataset for dataset in found if dataset.module == "StructureDataset"]
    except (ValueError, KeyError, TypeError, AttributeError, OSError) as error:
        raise UrielError(f"{path} is not CLDF metadata ({error!r}).") from None
    if len(datasets) != 1:
        raise UrielError(f"{path} holds {len(datasets)} CLDF StructureDatasets. Give the metadata file of one.")
    return datasets[0]


def files_of(path: Path) -> list[Path]:
    """The files that an added source is read from."""
    if not is_cldf(path):
        return [path]
    dataset = open_dataset(path)
    tables = [Path(table.url.resolve(dataset.directory)) for table in dataset.tables]
    # CLDF lets a large table be zipped.
    stored = [each for table in tables for each in (table, table.with_name(f"{table.name}.zip")) if each.is_file()]
    return [dataset.directory / dataset.filename, *stored]
