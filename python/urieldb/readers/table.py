"""The one reader of users' tables and lists. NumPy and pandas load only when a table is read."""

from __future__ import annotations

import re
from array import array
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING

from urieldb.errors import UrielError
from urieldb.readers.delimited import (
    DELIMITERS,
    MAX_FILE_BYTES,
    DelimitedText,
    Header,
    excerpt,
    fold,
    is_delimiter_hint,
    open_delimited,
)

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import ArrayLike

__all__ = ["LANGUAGE_HEADERS", "MAX_FILE_BYTES", "Table", "read_list", "read_table"]

# Not "iso", which is the code of Isoko.
_CODE_HEADERS = (
    "glottocode",
    "code",
    "language_code",
    "language code",
    "language_id",
    "iso639_3",
    "iso_code",
)
LANGUAGE_HEADERS = ("language", *_CODE_HEADERS, "lang")
# Beside a column of codes, "language" holds names, which are less exact. "Lang" may be a name in the list.
_LIST_HEADERS = (*_CODE_HEADERS, "language")

MOST_ROWS_SHOWN = 5

_NUMBER = re.compile(r"[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][+-]?[0-9]+)?")
_MAYBE_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")


@dataclass(frozen=True, eq=False)
class Table:
    """A file's cells as stripped text in categorical columns, "" where empty, indexed by line number."""

    path: Path
    cells: pd.DataFrame

    def find(self, spellings: Collection[str]) -> str | None:
        """The column headed by the first of `spellings` that is present, in any letter case."""
        columns = {fold(column): column for column in self.cells.columns}
        return next((columns[spelling] for spelling in map(fold, spellings) if spelling in columns), None)

    def numbers(self, column: str) -> pd.Series:
        """The column as floats, NaN where empty.

        The decimal mark is a point or a comma. `1,234` could also be a thousand and more, so it is read only
        if another cell shows that the column has decimal commas and none has a point. `1.234` is read unless
        the column also has commas.
        """
        import numpy as np
        import pandas as pd

        cells = self.cells[column].cat.remove_unused_categories().cat
        codes = cells.codes.to_numpy()
        texts = [text.replace("\N{MINUS SIGN}", "-") for text in cells.categories.tolist()]
        values = np.array([float(t.replace(",", ".")) if _NUMBER.fullmatch(t) else np.nan for t in texts])
        is_filled = np.array([bool(text) for text in texts], dtype=bool)
        self.reject(
            (is_filled & ~np.isfinite(values))[codes],
            f"{column} must be a finite number, with no unit or thousands separator",
            [column],
        )
        if with_comma := [text for text in texts if "," in text]:
            has_points = any("." in text for text in texts)
            if has_points or all(map(_MAYBE_THOUSANDS.fullmatch, with_comma)):
                self.reject(
                    np.array([bool(_MAYBE_THOUSANDS.fullmatch(text)) for text in texts])[codes],
                    f"{column} is ambiguous, as the mark could set off decimals or thousands. "
                    "Write decimal points throughout, and no thousands separators",
                    [column],
                )
        return pd.Series(values[codes], index=self.cells.index, name=column)

    def reject(self, bad: ArrayLike, problem: str, show: Sequence[str]) -> None:
        """Raise if any row is `bad`, naming the first few by line and by their cells in `show`."""
        import numpy as np
        import pandas as pd

        if isinstance(bad, pd.Series) and bad.index.name == self.cells.index.name:
            bad = bad.reindex(self.cells.index, fill_value=False)
        positions = np.flatnonzero(np.asarray(bad, dtype=bool))
        if not len(positions):
            return
        message = [f"{self.path}: {problem.rstrip('.')}."]
        for line in self.cells.index[positions[:MOST_ROWS_SHOWN]]:
            cells = ", ".join(f"{column} {excerpt(self.cells.at[line, column])}" for column in show)
            message.append(f"  line {line}: {cells}" if cells else f"  line {line}")
        if len(positions) > MOST_ROWS_SHOWN:
            message.append(f"  and {len(positions) - MOST_ROWS_SHOWN:,} more")
        raise UrielError("\n".join(message))


def read_table(path: Path, columns: Mapping[str, Collection[str]]) -> Table:
    """Read a CSV or TSV file whose header has a column for each role in `columns`.

    `columns` gives each role's accepted spellings, best first. Those columns are renamed to their roles. The
    others keep their names, but for "column 3" where a column with data has none, and "NAME (column 3)" where
    a role has taken it. Lines above the header and empty rows are skipped; short rows end in empty cells.
    """
    with open_delimited(path) as text:
        cells = _read_cells(text, text.require_header(columns))
    if cells.empty:
        raise UrielError(f"{path} has a header but no rows.")
    return Table(path, cells)


def read_list(path: Path | None) -> list[str]:
    """Language codes or names, in order and with any repeats, from a file or (None) standard input.

    They are one to a line, or in the language column of a table, or in the first column of a headerless TSV.
    """
    with open_delimited(path) as text:
        header = text.find_header({"language": _LIST_HEADERS})
        if header and len(header.names) > 1:
            languages = _language_column(text, header)
        else:
            languages = _first_cells(text, first_line=header.line + 1 if header else 1)
    if not languages:
        raise UrielError(f"{text.name} lists no languages.")
    return languages


def _language_column(text: DelimitedText, header: Header) -> list[str]:
    position = header.positions["language"]
    languages = []
    for lines, rows in text.body(header):
        for line, row in zip(lines, rows, strict=True):
            if language := row[position].strip():
                languages.append(language)
            elif "".join(row).strip():
                raise UrielError(f"{text.name}, line {line}: the {header.names[position]} cell is empty.")
    return languages


def _first_cells(text: DelimitedText, first_line: int) -> list[str]:
    # Only tabs split a line: names hold commas. At either end, a comma is a spreadsheet's empty column.
    languages = []
    for _, rows in text.rows("\t", first_line):
        for row in rows:
            cells = (cell.strip().strip(f"{DELIMITERS} ").strip() for cell in row)
            if (language := next(filter(None, cells), None)) and not is_delimiter_hint(language):
                languages.append(language)
    return languages


def _read_cells(text: DelimitedText, header: Header) -> pd.DataFrame:
    import numpy as np
    import pandas as pd

    # Each distinct text is kept and stripped once, and a cell is four bytes that point to it.
    text_ids: dict[str, int] = defaultdict(count().__next__)
    cell_ids, line_numbers = array("i"), array("i")
    for lines, rows in text.body(header):
        cell_ids.fromlist(list(map(text_ids.__getitem__, chain.from_iterable(rows))))
        line_numbers.fromlist(list(lines))
    stripped = np.array([cell.strip() for cell in text_ids], dtype=object)
    grid = np.frombuffer(cell_ids, dtype=np.intc).reshape(-1, len(header.names))
    has_text = (stripped != "")[grid]
    is_kept = has_text.any(axis=1)

    columns = {}
    for position, name in enumerate(_column_names(header)):
        if header.names[position] or has_text[:, position].any():
            codes, ids = pd.factorize(grid[:, position][is_kept])
            merged, categories = pd.factorize(stripped[ids], sort=True)
            columns[name] = pd.Categorical.from_codes(merged.astype(np.int32)[codes], categories)
    index = pd.Index(np.frombuffer(line_numbers, dtype=np.intc)[is_kept], dtype=np.int64, name="line")
    return pd.DataFrame(columns, index=index, copy=False)


def _column_names(header: Header) -> list[str]:
    roles = {position: role for role, position in header.positions.items()}
    taken = set(map(fold, header.positions))
    named = set(map(fold, header.names))
    names = []
    for position, name in enumerate(header.names):
        place = f"column {position + 1}"
        if position in roles:
            names.append(roles[position])
        elif not name:
            names.append(f"unnamed ({place})" if place in named else place)
        else:
            names.append(f"{name} ({place})" if fold(name) in taken else name)
    return names
