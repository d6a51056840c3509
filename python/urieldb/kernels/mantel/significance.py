"""The permutation test itself: lining the inputs up, shuffling within blocks and counting."""

from dataclasses import dataclass, replace
from numbers import Integral

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from urieldb.kernels.mantel.correlations import correlations
from urieldb.kernels.mantel.prepared import Prepared, positions_of, prepare

# Correlations this close are equal but for rounding.
TIE_TOLERANCE = 1e-11
# Orders are drawn in batches of about this many items, so that memory does not grow with `permutations`.
_BATCH_ITEMS = 1 << 22


@dataclass(frozen=True)
class MantelResult:
    rho: float
    p_value: float  # two-sided; NaN if there were no permutations
    permutations: int
    method: str
    size: int  # the number of items: rows of either matrix


def mantel(
    x: ArrayLike | Prepared,
    y: ArrayLike | Prepared,
    blocks: ArrayLike | None = None,
    permutations: int = 999,
    seed: int | None = 0,
    method: str = "spearman",
) -> MantelResult:
    """Test whether two square, symmetric distance matrices are correlated.

    `rho` is the Spearman or Pearson correlation over the pairs above the diagonal, with average ranks for
    ties. `p_value` is `(hits + 1) / (permutations + 1)`, where a hit is a random order of x's items whose
    correlation is at least as far from 0 as `rho`. `blocks` names a block for each item, such as its family;
    items then change places only within their block.

    DataFrames, and a Series of blocks, are lined up by label; anything else by position. Either matrix may
    come from `prepare`, which saves ranking it again for each test.
    """
    if not isinstance(permutations, Integral) or permutations < 0:
        raise ValueError(f"permutations must be a whole number, 0 or more, not {permutations!r}.")
    x, y = prepare(x, method, name="x"), prepare(y, method, name="y")
    if x.labels is not None and y.labels is not None:
        positions_of(y.labels, x.labels, "x")
        y = replace(y, groups=y.groups[positions_of(x.labels, y.labels, "y")])
    if len(x) != len(y):
        raise ValueError(f"x and y must be the same size, but x has {len(x):,} rows and y has {len(y):,}.")
    block_ids = _block_ids(blocks, len(x), y.labels if x.labels is None else x.labels)

    rho = float(np.clip(correlations(x, y, np.arange(len(x))[None])[0], -1, 1))
    random = np.random.default_rng(seed)
    batch = max(_BATCH_ITEMS // len(x), 1)
    hits = 0
    for done in range(0, permutations, batch):
        orders = _shuffle_within(block_ids, min(batch, permutations - done), random)
        hits += int((np.abs(correlations(x, y, orders, near=abs(rho))) >= abs(rho) - TIE_TOLERANCE).sum())
    p_value = (hits + 1) / (permutations + 1) if permutations else np.nan
    return MantelResult(rho, float(p_value), int(permutations), method, len(x))


def _block_ids(blocks: ArrayLike | None, size: int, labels: pd.Index | None) -> NDArray[np.unsignedinteger]:
    if blocks is None:
        return np.zeros(size, dtype=np.uint8)
    if isinstance(blocks, pd.Series) and labels is not None:
        blocks = blocks.iloc[positions_of(labels, blocks.index, "blocks")]
    names = np.asarray(blocks, dtype=object)
    if names.shape != (size,):
        raise ValueError(f"blocks must have one entry for each of {size:,} items, but its shape is {names.shape}.")
    ids, _ = pd.factorize(names)
    if (ids < 0).any():
        raise ValueError(f"blocks has {(ids < 0).sum():,} missing values. Give an isolate a block of its own.")
    # NumPy sorts small integer types by radix, in linear time.
    return ids.astype(np.min_scalar_type(ids.max()))


def _shuffle_within(block_ids: NDArray, count: int, random: np.random.Generator) -> NDArray[np.intp]:
    """`count` orders of the items, each uniform among those that keep every item in its block."""
    places = block_ids.argsort(kind="stable")
    orders = np.empty((count, len(block_ids)), dtype=np.intp)
    for order in orders:
        shuffled = random.permutation(len(block_ids))
        order[places] = shuffled[block_ids[shuffled].argsort(kind="stable")]
    return orders
