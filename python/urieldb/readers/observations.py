"""A user's observations, from a long or a wide table."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from urieldb.errors import UrielError, listing
from urieldb.readers.table import LANGUAGE_HEADERS, Table, read_table
from urieldb.vocabulary import CATEGORY_PREFIXES

UNKNOWN, NOT_BINARY = -1, -2
WORDS = {"1": 1, "true": 1, "yes": 1, "0": 0, "false": 0, "no": 0, "": UNKNOWN, "?": UNKNOWN, "--": UNKNOWN}
FEATURE_HEADERS = ("feature", "parameter", "parameter_id")
# In a wide table these describe the language, and are no features.
LABEL_HEADERS = (*LANGUAGE_HEADERS, "name", "language_name", "note", "notes", "comment", "comments", "remarks")
# A spreadsheet may write 1 as 1.0, 1,00 or 1E+00. Not 1,000, which may be a thousand.
_PADDED = re.compile(r"([01])(?!,000$)([.,]0+)?([eE]\+?0+)?")


@dataclass(frozen=True)
class Observations:
    """One entry per cell of the file, the unknown ones too, so that every language in it is checked."""

    path: Path
    languages: pd.Categorical
    features: pd.Categorical
    values: NDArray[np.int8]  # 0, 1 or UNKNOWN
    lines: NDArray[np.int32]
    categories: dict[str, str]  # of the features for which the file names one


def read_observations(path: Path) -> Observations:
    table = read_table(path, {"language": LANGUAGE_HEADERS})
    feature, value = table.find(FEATURE_HEADERS), table.find(["value"])
    if feature and value:
        return _long(table, feature, value)
    if feature or value:
        raise UrielError(f"{path} needs a feature column and a value column, or else one column per feature.")
    return _wide(table)


def binary(text: str) -> int:
    """0, 1, UNKNOWN or NOT_BINARY."""
    padded = _PADDED.fullmatch(text)
    return WORDS.get(padded[1] if padded else text.casefold(), NOT_BINARY)


def _values(table: Table, column: str, show: list[str]) -> NDArray[np.int8]:
    cells = table.cells[column].cat
    values = np.array([binary(text) for text in cells.categories], dtype=np.int8)[cells.codes]
    table.reject(values == NOT_BINARY, "a value must be 0/1, true/false or yes/no, or empty, ? or -- if unknown", show)
    return values


def _long(table: Table, feature: str, value: str) -> Observations:
    cells = table.cells
    table.reject(cells[feature] == "", "the feature is empty", ["language", value])
    return Observations(
        table.path,
        pd.Categorical(cells["language"]),
        pd.Categorical(cells[feature]),
        _values(table, value, ["language", feature, value]),
        cells.index.to_numpy(dtype=np.int32),
        _categories(table, feature),
    )


def _categories(table: Table, feature: str) -> dict[str, str]:
    column = table.find(["category"])
    if column is None:
        return {}
    valid = list(CATEGORY_PREFIXES.values())
    named = table.cells.loc[table.cells[column] != "", [feature, column]].drop_duplicates().astype(str)
    named[column] = named[column].str.casefold()
    table.reject(~named[column].isin(valid), f"the category must be one of {listing(valid)}", [feature, column])
    named = named.drop_duplicates()
    table.reject(named.duplicated(feature, keep=False), "a feature has two categories", [feature, column])
    return dict(zip(named[feature], named[column], strict=True))


def _wide(table: Table) -> Observations:
    cells = table.cells
    features = [column for column in cells.columns if column.split(" (column ")[0].casefold() not in LABEL_HEADERS]
    if not features:
        raise UrielError(f"{table.path} has no feature columns.")
    languages = cells["language"].cat
    return Observations(
        table.path,
        pd.Categorical.from_codes(np.repeat(languages.codes, len(features)), languages.categories),
        pd.Categorical.from_codes(np.tile(np.arange(len(features), dtype=np.int32), len(cells)), features),
        np.stack([_values(table, feature, ["language", feature]) for feature in features], axis=1).ravel(),
        np.repeat(cells.index.to_numpy(dtype=np.int32), len(features)),
        {},
    )
