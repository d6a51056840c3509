"""A distance matrix checked, ranked and centred once, for any number of Mantel tests."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from urieldb.errors import choose, listing
from urieldb.kernels.mantel.ranks import centred_ranks

METHODS = ("spearman", "pearson")
# As a share of the range of the distances: single-precision products can differ across the diagonal.
ASYMMETRY_TOLERANCE = 1e-5

# With more distinct rows than this share, merging the repeats costs more than it saves.
_MOST_DISTINCT = 0.75
# The side of a square that stays in the cache while it is transposed.
_TILE = 256


@dataclass(frozen=True, eq=False)
class Prepared:
    """Items i and j, for i != j, score `scores[groups[i], groups[j]]`. Over all pairs the scores sum to 0.

    Items with identical rows may share a group. A score is a linear function of the distance (Pearson) or of
    its rank (Spearman).
    """

    scores: NDArray  # symmetric; on the diagonal, the score within a group, or 0 for a group of one
    groups: NDArray[np.intp]
    norm: float  # the root of the sum of squared scores over unordered pairs of items
    method: str
    labels: pd.Index | None

    def __len__(self) -> int:
        return len(self.groups)

    @cached_property
    def group_sizes(self) -> NDArray[np.intp]:
        return np.bincount(self.groups)


def prepare(matrix: ArrayLike | Prepared, method: str = "spearman", *, name: str = "The matrix") -> Prepared:
    """Do the part of a Mantel test that needs only one matrix. `name` is what errors call it.

    The matrix is square, finite and symmetric, of at least 3 items. Its diagonal takes no part in the test.
    """
    choose("method", method, METHODS)
    if isinstance(matrix, Prepared):
        if matrix.method != method:
            raise ValueError(f"{name} was prepared for method={matrix.method!r}, not {method!r}.")
        return matrix
    values, labels = _square_array(matrix, name)
    fingerprints = _fingerprints(values)
    if not np.isfinite(fingerprints).all() and (is_missing := ~np.isfinite(values)).any():
        cell = _cell(*divmod(int(is_missing.argmax()), len(values)), labels)
        raise ValueError(f"{name} has {is_missing.sum():,} missing or infinite values, such as {cell}.")

    examples, groups = _group_identical_rows(values, fingerprints)
    distances, counts, diagonal = _distinct_pairs(values, examples, groups)
    lowest, highest = float(distances.min()), float(distances.max())
    asymmetry, row, column = _worst_asymmetry(values, examples)
    if asymmetry > ASYMMETRY_TOLERANCE * (highest - lowest):
        raise ValueError(
            f"{name} is not symmetric: {_cell(row, column, labels)} differs from "
            f"{_cell(column, row, labels)} by {asymmetry:.3g}."
        )
    if lowest == highest:
        raise ValueError(f"{name} is constant: every distance is {lowest:g}, so it has no correlation.")

    if method == "spearman":
        scores: NDArray = centred_ranks(distances, counts)
    else:
        scores = np.subtract(distances, lowest, dtype=np.float64)
        scores /= highest - lowest
        scores -= np.average(scores, weights=counts)
    return Prepared(_symmetric(scores, diagonal), groups, _norm(scores, counts), method, labels)


def positions_of(wanted: pd.Index, labels: pd.Index, name: str) -> NDArray[np.intp]:
    """Where each wanted label is among `labels`, which belong to `name`."""
    _require_unique(labels, name)
    positions = labels.get_indexer(wanted)
    if (positions < 0).any():
        raise ValueError(f"Labels missing from {name}: {listing(wanted[positions < 0].tolist())}.")
    return positions


def _require_unique(labels: pd.Index, name: str) -> None:
    if not labels.is_unique:
        raise ValueError(f"Labels repeated in {name}: {listing(labels[labels.duplicated()].unique().tolist())}.")


def _square_array(matrix: ArrayLike, name: str) -> tuple[NDArray, pd.Index | None]:
    try:
        if isinstance(matrix, pd.DataFrame):
            values = matrix.to_numpy()
        elif isinstance(matrix, np.ma.MaskedArray):
            values = np.where(matrix.mask, np.nan, matrix.data)
        else:
            values = np.asarray(matrix)
        if values.dtype == object:
            values = np.where(pd.isna(values), np.nan, values)
        if values.dtype != np.float32:
            values = values.astype(np.float64, copy=False)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be a square matrix of numbers: {error}.") from None
    if values.ndim != 2 or values.shape[0] != values.shape[1]:
        raise ValueError(f"{name} must be a square matrix, but its shape is {values.shape}.")
    if len(values) < 3:
        raise ValueError(f"{name} must be at least 3 x 3, but its shape is {values.shape}.")
    labels = None
    if isinstance(matrix, pd.DataFrame):
        labels = matrix.index
        _require_unique(labels, f"the rows of {name.lower()}")
        if not labels.equals(matrix.columns):
            values = values.take(positions_of(labels, matrix.columns, f"the columns of {name.lower()}"), axis=1)
    # A DataFrame often lies in memory by column. If it is symmetric, its transpose saves a copy.
    return np.ascontiguousarray(values.T if values.flags.f_contiguous else values), labels


def _cell(row: int, column: int, labels: pd.Index | None) -> str:
    return f"[{row}, {column}]" if labels is None else f"[{labels[row]}, {labels[column]}]"


def _fingerprints(values: NDArray) -> NDArray[np.float64]:
    """A number per row: the same for equal rows, rarely for others, and not finite if a cell is not."""
    weights = np.random.default_rng(0).uniform(1, 2, len(values))
    with np.errstate(all="ignore"):
        return np.array([row.astype(np.float64, copy=False) @ weights for row in values])


def _group_identical_rows(values: NDArray, fingerprints: NDArray) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The first item of each group, and the group of each item."""
    items = np.arange(len(values))
    _, firsts, candidates = np.unique(fingerprints, return_index=True, return_inverse=True)
    if len(firsts) > _MOST_DISTINCT * len(values):
        return items, items
    twins = firsts[candidates]
    is_twin = [np.array_equal(values[item], values[twin]) for item, twin in enumerate(twins)]
    return np.unique(np.where(is_twin, twins, items), return_inverse=True)


def _distinct_pairs(
    values: NDArray, examples: NDArray[np.intp], groups: NDArray[np.intp]
) -> tuple[NDArray, NDArray | None, NDArray[np.bool_]]:
    """The upper triangle of the distances between groups, row by row.

    With it come the number of pairs of items behind each distance (None if always one), and which rows start
    on the diagonal: those of groups that hold a pair.
    """
    sizes = np.bincount(groups)
    diagonal = sizes > 1
    if not diagonal.any():
        return np.concatenate([row[item + 1 :] for item, row in enumerate(values)]), None, diagonal
    distances, counts = [], []
    for group, size in enumerate(sizes):
        start = group if size > 1 else group + 1
        distances.append(values[examples[group]].take(examples[start:]))
        counts.append(size * sizes[start:])
        if size > 1:
            counts[-1][0] = size * (size - 1) // 2
    return np.concatenate(distances), np.concatenate(counts), diagonal


def _worst_asymmetry(values: NDArray, examples: NDArray[np.intp]) -> tuple[float, int, int]:
    """The largest difference between a cell and its mirror image, and that cell."""
    worst = (0.0, 0, 0)
    is_grouped = len(examples) < len(values)
    # Rows repeat within a group, so if each group's first row mirrors its column, so do all the others.
    for top in range(0, len(examples), _TILE):
        rows = examples[top : top + _TILE]
        strip = values[rows]
        for left in range(0 if is_grouped else top, len(values), _TILE):
            columns = slice(left, left + _TILE)
            mirror = values[columns].take(rows, axis=1) if is_grouped else values[columns, top : top + _TILE]
            gaps = np.abs(strip[:, columns] - mirror.T)
            row, column = divmod(int(gaps.argmax()), gaps.shape[1])
            worst = max(worst, (float(gaps[row, column]), int(rows[row]), left + column))
    return worst


def _symmetric(triangle: NDArray, diagonal: NDArray[np.bool_]) -> NDArray:
    """The square matrix of an upper triangle laid out as by `_distinct_pairs`."""
    size = len(diagonal)
    square = np.zeros((size, size), dtype=triangle.dtype)
    used = 0
    for row, start in enumerate(np.arange(size) + ~diagonal):
        square[row, start:] = triangle[used : used + size - start]
        used += size - start
    for top in range(0, size, _TILE):
        rows = slice(top, top + _TILE)
        square[rows, rows] += np.triu(square[rows, rows], 1).T
        for left in range(top + _TILE, size, _TILE):
            square[left : left + _TILE, rows] = square[rows, left : left + _TILE].T
    return square


def _norm(scores: NDArray, counts: NDArray | None) -> float:
    total = 0.0
    for start in range(0, len(scores), _TILE**2):
        chunk = slice(start, start + _TILE**2)
        squares = np.square(scores[chunk], dtype=np.float64)
        total += (squares if counts is None else squares * counts[chunk]).sum()
    return float(np.sqrt(total))
