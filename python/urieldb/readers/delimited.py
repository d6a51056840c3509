"""From the bytes of a CSV or TSV file to numbered rows. Imports nothing heavy: the CLI starts here."""

import csv
import io
import re
import sys
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice, tee
from pathlib import Path
from typing import TYPE_CHECKING

from urieldb.errors import UrielError, listing

if TYPE_CHECKING:
    import _csv

MAX_FILE_BYTES = 2_000_000_000
# The header is looked for this far down, so that a large file without one is refused at once.
HEADER_SEARCH_LINES = 200
DELIMITERS = ",;\t"

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_CHUNK_CHARACTERS = 1 << 16
# Few enough that a batch is freed before it sets off the garbage collector.
_BATCH_ROWS = 256


@dataclass(frozen=True)
class Header:
    line: int
    delimiter: str
    names: list[str]  # stripped, up to the last that is not empty
    positions: dict[str, int]  # the column of each required role


def fold(name: str) -> str:
    """A header name as it is compared."""
    return " ".join(name.split()).casefold()


class DelimitedText:
    """The lines of one file, to be searched for a header and then read once."""

    def __init__(self, name: str, lines: Iterator[str]) -> None:
        self.name = name
        self._head = list(islice(lines, HEADER_SEARCH_LINES))
        self._tail = lines
        if not any(line.strip() for line in self._head):
            raise UrielError(f"{name} is empty.")

    def find_header(self, columns: Mapping[str, Collection[str]]) -> Header | None:
        """The first line with a column for every role, under the delimiter that gives it most cells."""
        for header in self._candidates(columns):
            if len(header.positions) == len(columns):
                uses = Counter(map(fold, header.names))
                if repeated := [name for name in header.names if name and uses[fold(name)] > 1]:
                    raise UrielError(
                        f"{self.name}, line {header.line}: the header repeats "
                        f"{listing([excerpt(name) for name in dict.fromkeys(repeated)])}."
                    )
                return header
        return None

    def require_header(self, columns: Mapping[str, Collection[str]]) -> Header:
        if header := self.find_header(columns):
            return header
        nearest = max(self._candidates(columns), key=lambda header: len(header.positions), default=None)
        if nearest is None:
            raise UrielError(f"{self.name} has no header line.")
        if not nearest.positions:
            nearest = max(islice(self._candidates(columns), 30), key=lambda header: len(header.names))
        missing = " and no ".join(
            f"{role} column (headed {' or '.join(spellings)})"
            for role, spellings in columns.items()
            if role not in nearest.positions
        )
        raise UrielError(
            f"{self.name} has no {missing}. "
            f"Found on line {nearest.line}: {listing([excerpt(name) for name in nearest.names], 30)}. "
            "Columns must be separated by commas, semicolons or tabs."
        )

    def body(self, header: Header) -> Iterator[tuple[Sequence[int], list[list[str]]]]:
        """Batches of line numbers and the rows under the header, each exactly as wide as the header."""
        width = len(header.names)
        for numbers, rows in self.rows(header.delimiter, first_line=header.line):
            if numbers[0] == header.line:
                numbers, rows = numbers[1:], rows[1:]
            if set(map(len, rows)) != {width}:
                for number, row in zip(numbers, rows, strict=True):
                    if surplus := "".join(row[width:]).strip():
                        raise UrielError(
                            f"{self.name}, line {number}: more cells than the header's {width}, with "
                            f"{excerpt(surplus)} left over. Put quotes around a cell that holds "
                            f"{header.delimiter!r}, or name the column."
                        )
                    row[width:] = ()
                    row += [""] * (width - len(row))
            yield numbers, rows

    def rows(self, delimiter: str, first_line: int = 1) -> Iterator[tuple[Sequence[int], list[list[str]]]]:
        """Batches of rows, with the line on which each starts. Cells are not stripped."""
        # With a blank line at the end, even a quote left open on the last line runs over a line break.
        to_parse, unparsed = tee(chain(self._head[first_line - 1 :], self._tail, ["\n"]))
        reader = _parse(to_parse, delimiter)
        lines_read = 0
        while True:
            start = first_line + lines_read
            rows: list[list[str]] = []
            try:
                rows.extend(islice(reader, _BATCH_ROWS))
            except csv.Error:
                line = start + sum(map(_lines_spanned, rows))
                raise UrielError(
                    f"{self.name}, line {line}: a quote is never closed, "
                    f"or a cell is longer than {csv.field_size_limit():,} characters."
                ) from None
            if not rows:
                return
            lines = list(islice(unparsed, reader.line_num - lines_read))
            lines_read = reader.line_num
            if len(lines) == len(rows):
                yield range(start, start + len(rows)), rows
            else:
                yield list(self._number_multiline(rows, lines, start, delimiter)), rows

    def _number_multiline(self, rows: list[list[str]], lines: list[str], start: int, delimiter: str) -> Iterator[int]:
        # The csv module's strict mode refuses a space after a closing quote, and its lax mode lets a stray
        # quote swallow the rows below. So only rows that span lines are held to the strict grammar.
        cell = rf' *+(?:"(?:[^"]|"")*+"[^\S\n{delimiter}]*|(?!")[^\n{delimiter}]*)'
        well_quoted = re.compile(rf"{cell}(?:{delimiter}{cell})*\n?")
        offset = 0
        for row in rows:
            span = _lines_spanned(row)
            if span > 1 and not well_quoted.fullmatch("".join(lines[offset : offset + span])):
                raise UrielError(
                    f"{self.name}, line {start + offset}: a quote is never closed in {excerpt(lines[offset].strip())}."
                )
            yield start + offset
            offset += span

    def _candidates(self, columns: Mapping[str, Collection[str]]) -> Iterator[Header]:
        for index, line in enumerate(self._head):
            if is_delimiter_hint(line):
                continue
            readings = []
            for delimiter in DELIMITERS:
                try:
                    names = [name.strip() for name in next(_parse(self._head[index:], delimiter))]
                except csv.Error:
                    continue
                readings.append((delimiter, names))
            for delimiter, names in sorted(readings, key=lambda reading: -len(reading[1])):
                while names and not names[-1]:
                    names.pop()
                if names:
                    yield Header(index + 1, delimiter, names, _positions(names, columns))


@contextmanager
def open_delimited(path: Path | None) -> Iterator[DelimitedText]:
    """The text of a UTF-8 file, or of standard input if `path` is None."""
    name = "Standard input" if path is None else str(path)
    try:
        if path is not None and (size := path.stat().st_size) > MAX_FILE_BYTES:
            raise UrielError(f"{name} has {size:,} bytes, and the limit is {MAX_FILE_BYTES:,}. Split it up.")
        # Standard input is copied, so that it stays open afterwards.
        with io.BufferedReader(io.FileIO(path) if path else io.BytesIO(sys.stdin.buffer.read())) as binary:
            if binary.peek().startswith(_WORKBOOK_SIGNATURES):
                raise UrielError(f"{name} is an Excel workbook or a zip archive. Save it as CSV UTF-8.")
            text = io.TextIOWrapper(binary, encoding="utf-8-sig")
            yield DelimitedText(name, chain.from_iterable(_chunks(name, text)))
    except UnicodeDecodeError as error:
        near = error.object[max(error.start - 20, 0) : error.end + 20].decode(errors="replace")
        raise UrielError(f"{name} is not UTF-8 text, near {near!r}. Save it as CSV UTF-8.") from None
    except FileNotFoundError:
        raise UrielError(f"{name} does not exist.") from None
    except IsADirectoryError:
        raise UrielError(f"{name} is a directory, not a file.") from None
    except OSError as error:
        raise UrielError(f"{name} cannot be read: {error.strerror}.") from None


def is_delimiter_hint(line: str) -> bool:
    """Whether this is the `sep=;` line that tells Excel how to split a file."""
    return line.strip(f'"\n {DELIMITERS}').lower() == "sep="


def excerpt(cell: str, most: int = 60) -> str:
    """A cell as it is quoted in a message."""
    return repr(cell if len(cell) <= most else f"{cell[:most]}...")


def _chunks(name: str, text: io.TextIOWrapper) -> Iterator[Iterable[str]]:
    while chunk := text.read(_CHUNK_CHARACTERS) + text.readline():
        if "\0" in chunk:
            raise UrielError(f"{name} is not UTF-8 text: it holds zero bytes. Save it as CSV UTF-8.")
        if "\N{NO-BREAK SPACE}" in chunk:
            # The csv module sees an opening quote only after plain spaces.
            chunk = re.sub(r'(?<![^,;\t\n])[ \xa0]++(?=")', " ", chunk)
        yield io.StringIO(chunk)


def _parse(lines: Iterable[str], delimiter: str) -> "_csv.Reader":
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _lines_spanned(row: list[str]) -> int:
    return 1 + "".join(row).count("\n")


def _positions(names: list[str], columns: Mapping[str, Collection[str]]) -> dict[str, int]:
    unclaimed = {fold(name): position for position, name in enumerate(names)}
    positions = {}
    for role, spellings in columns.items():
        if found := next((spelling for spelling in map(fold, spellings) if spelling in unclaimed), None):
            positions[role] = unclaimed.pop(found)
    return positions
