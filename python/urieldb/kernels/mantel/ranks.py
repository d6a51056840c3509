"""Ranks of tens of millions of distances, without the cost of an argsort."""

import numpy as np
from numpy.typing import NDArray

# Distances in 0..1 with six decimals take so few values that they can be counted instead of sorted.
_GRID_STEPS = 1_000_000
_CHUNK = 1 << 16


def centred_ranks(values: NDArray, counts: NDArray | None = None) -> NDArray[np.signedinteger]:
    """`2 * rank - (N + 1)` for each value: whole numbers that sum to 0. Ties share their average rank.

    Each value occurs `counts` times, or once, and N is the number of occurrences.
    """
    levels = _grid_levels(values)
    if levels is not None:
        return _rank_of_level(np.bincount(levels, counts)).take(levels)
    order, ascending = _sort(values)
    starts = np.flatnonzero(np.concatenate([[True], ascending[1:] != ascending[:-1]]))
    lengths = np.diff(starts, append=len(values))
    by_level = _rank_of_level(lengths if counts is None else np.add.reduceat(counts[order], starts))
    ranks = np.empty(len(values), dtype=by_level.dtype)
    ranks[order] = by_level.repeat(lengths)
    return ranks


def _rank_of_level(occurrences: NDArray) -> NDArray[np.signedinteger]:
    total = int(occurrences.sum())
    occurrences = occurrences.astype(np.int32 if total < 2**30 else np.int64)
    return 2 * occurrences.cumsum(dtype=occurrences.dtype) - occurrences - total


def _grid_levels(values: NDArray) -> NDArray[np.intp] | None:
    """Each value in millionths, or None if that would lose anything or is not worth a table of a million."""
    if len(values) < _CHUNK or values.min() < 0 or values.max() > 1:
        return None
    levels = np.empty(len(values), dtype=np.intp)
    for start in range(0, len(values), _CHUNK):
        chunk = values[start : start + _CHUNK]
        steps = np.rint(np.multiply(chunk, _GRID_STEPS, dtype=np.float64))
        if not np.array_equal((steps / _GRID_STEPS).astype(chunk.dtype, copy=False), chunk):
            return None
        levels[start : start + _CHUNK] = steps
    return levels


def _sort(values: NDArray) -> tuple[NDArray[np.int64], NDArray]:
    """The order that sorts `values`, and the sorted values.

    `sort` is several times faster than `argsort`, so each position rides in the lowest bits of its value.
    That misplaces only values that nearly tie, and a merge sort of the nearly sorted result is quick.
    """
    position_bits = (1 << len(values).bit_length()) - 1
    keys = values.astype(np.float64)
    order = keys.view(np.int64)
    order &= ~position_bits
    order |= np.arange(len(values))
    keys.sort()
    order &= position_bits
    ascending = values.take(order)
    if (ascending[1:] < ascending[:-1]).any():
        correction = ascending.argsort(kind="stable")
        return order.take(correction), ascending.take(correction)
    return order, ascending
