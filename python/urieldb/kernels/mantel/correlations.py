"""The correlation of two prepared matrices under many orders of the first one's items.

For an order p it is `sum(x[p[i], p[j]] * y[i, j] for i < j) / (x.norm * y.norm)`, where x and y are scores.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from urieldb.kernels.mantel.prepared import Prepared
from urieldb.kernels.workers import THREADS, workers

# Rows handled at a time: enough to outweigh the cost of a call, few enough to stay in the cache.
_STRIP = 64
_ABOVE_DIAGONAL = np.triu(np.ones((_STRIP, _STRIP)), 1)
# The share of items in one group from which it pays to visit only the others.
_DOMINANT_SHARE = 0.3
# Below this many items, the interpreter takes more of the time than the arithmetic does.
_FEW_ITEMS = 300
# Ten times what single precision can be expected to lose of a correlation.
_SINGLE_PRECISION_MARGIN = 1e-5


def correlations(x: Prepared, y: Prepared, orders: NDArray[np.intp], near: float | None = None) -> NDArray:
    """One correlation per row of `orders`.

    Given `near`, results whose size is clearly above or below it may have only single precision.
    """
    if y.group_sizes.max() > x.group_sizes.max():
        inverses = np.empty_like(orders)
        np.put_along_axis(inverses, orders, np.arange(len(x)), axis=1)
        x, y, orders = y, x, inverses
    if len(x) < _FEW_ITEMS:
        return _over_all_pairs(x, y, x.scores, np.float64, orders)
    if x.group_sizes.max() >= _DOMINANT_SHARE * len(x):
        return _in_threads(_outside_largest_group(x, y), orders)
    precise = partial(_over_all_pairs, x, y, x.scores, np.float64)
    if near is None:
        return _in_threads(precise, orders)
    results = _in_threads(partial(_over_all_pairs, x, y, x.scores.astype(np.float32), np.float32), orders)
    is_close = np.abs(np.abs(results) - near) < _SINGLE_PRECISION_MARGIN
    if is_close.any():
        results[is_close] = _in_threads(precise, orders[is_close])
    return results


def _over_all_pairs(x: Prepared, y: Prepared, x_scores: NDArray, precision: type, orders: NDArray) -> NDArray:
    sums = np.zeros(len(orders))
    placements = x.groups[orders]
    for top in range(0, len(y), _STRIP):
        fixed = _upper(_strip(y.scores, y.groups, top).astype(precision))
        for index, placed in enumerate(placements):
            sums[index] += _sum_of_products(_strip(x_scores, placed, top), fixed)
    return sums / (x.norm * y.norm)


def _outside_largest_group(x: Prepared, y: Prepared) -> Callable[[NDArray], NDArray]:
    """A function of orders that visits only pairs with neither item in x's largest group, g.

    Write `x[a, b] = x[g, g] + offset[a] + offset[b] + residual[a, b]` with `offset[a] = x[a, g] - x[g, g]`.
    The constant adds nothing, as y sums to 0; the offsets need only y's row sums; and the residual is 0 if
    a or b is g.
    """
    largest = x.group_sizes.argmax()
    residuals = x.scores.astype(np.float64)
    offsets = residuals[largest] - residuals[largest, largest]
    residuals -= residuals[largest] + offsets[:, None]
    # Going through y's items by group reads its scores in the order in which they lie in memory.
    y_items = y.groups.argsort(kind="stable")
    y_groups = y.groups[y_items]
    y_row_sums = np.einsum("ab,b->a", y.scores, y.group_sizes.astype(np.float64)) - y.scores.diagonal()

    def correlate(orders: NDArray) -> NDArray:
        sums = np.zeros(len(orders))
        for index, order in enumerate(orders):
            placed = x.groups[order[y_items]]
            is_outside = placed != largest
            in_x, in_y = placed[is_outside], y_groups[is_outside]
            sums[index] = (offsets[in_x] * y_row_sums[in_y]).sum()
            for top in range(0, len(in_x), _STRIP):
                rows, left = slice(top, top + _STRIP), in_y[top]
                y_strip = y.scores[in_y[rows], left:].take(in_y[top:] - left, axis=1, mode="wrap")
                sums[index] += _sum_of_products(y_strip, _upper(_strip(residuals, in_x, top)))
        return sums / (x.norm * y.norm)

    return correlate


def _strip(scores: NDArray, groups: NDArray, top: int) -> NDArray:
    """Rows from `top` of the matrix of items, from the diagonal on."""
    # No index wraps; this is only the mode of `take` with the cheapest bounds check.
    return scores.take(groups[top : top + _STRIP], axis=0).take(groups[top:], axis=1, mode="wrap")


def _upper(strip: NDArray) -> NDArray:
    """The strip, with the pairs on and below the diagonal set to 0 in place."""
    height = len(strip)
    strip[:, :height] *= _ABOVE_DIAGONAL[:height, :height]
    return strip


def _sum_of_products(scores: NDArray, weights: NDArray) -> float:
    # Row by row, so that BLAS starts no threads of its own and rounding errors stay those of one row.
    return np.vecdot(scores.astype(weights.dtype, copy=False), weights).sum(dtype=np.float64)


def _in_threads(correlate: Callable[[NDArray], NDArray], orders: NDArray) -> NDArray:
    with workers() as run:
        return np.concatenate(run(correlate, [(part,) for part in np.array_split(orders, min(THREADS, len(orders)))]))
