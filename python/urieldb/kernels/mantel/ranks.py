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
    order, is_larger = _sort(values)
    starts = np.flatnonzero(is_larger)
    lengths = np.append(starts[1:], len(values))
    lengths -= starts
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


def _sort(values: NDArray) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
    """The order that sorts `values`, and whether each value in that order is larger than the one before.

    `sort` is several times faster than `argsort`, so each position is packed under a coarse copy of its
    value. Only values whose coarse copies are equal then need a second look.
    """
    position_bits = len(values).bit_length()
    lowest = float(values.min())
    spread = float(values.max()) - lowest or 1.0
    keys = np.empty(len(values), dtype=np.int64)
    for start in range(0, len(values), _CHUNK):
        shares = np.subtract(values[start : start + _CHUNK], lowest, dtype=np.float64) / spread
        coarse = (shares * 2.0 ** (62 - position_bits)).astype(np.int64)
        keys[start : start + _CHUNK] = coarse << position_bits | np.arange(start, start + len(coarse))
    keys.sort()
    is_larger = np.ones(len(values), dtype=bool)
    for start in range(0, len(values), _CHUNK):
        coarse = keys[start : start + _CHUNK + 1] >> position_bits
        is_larger[start + 1 : start + _CHUNK + 1] = coarse[1:] != coarse[:-1]
    order = np.bitwise_and(keys, (1 << position_bits) - 1, out=keys)

    is_unsure = ~(is_larger & np.append(is_larger[1:], True))
    positions = order[is_unsure]
    exact = values.take(positions)
    if (exact[1:] < exact[:-1]).any():
        correction = exact.argsort(kind="stable")
        order[is_unsure], exact = positions.take(correction), exact.take(correction)
    is_larger[is_unsure] = np.append(True, exact[1:] != exact[:-1])
    return order, is_larger
