"""The imputer's entry point."""

import numpy as np
from numpy.typing import NDArray

from urieldb.kernels.atlas import Atlas
from urieldb.kernels.phylogenetic.tree import from_relatives


def phylogenetic(
    values: NDArray[np.float32], atlas: Atlas, rows: NDArray[np.integer] | None = None
) -> NDArray[np.float32]:
    """A probability for every cell of `rows`; observed cells are returned unchanged."""
    if values.ndim != 2 or len(values) != len(atlas):
        raise ValueError("The values need one row per languoid.")
    known = ~np.isnan(values)
    mean = ((np.nansum(values, axis=0) + 0.5) / (known.sum(axis=0) + 1)).astype(np.float32)
    retention = np.where(atlas.level == "dialect", 0.99, np.sqrt(1 - 1 / atlas.depth))
    noise = np.where(atlas.level == "family", 2.0, 0.7)
    estimates = np.clip(mean + from_relatives(values - mean, atlas, retention, noise)[0], 0.01, 0.99)
    estimates[:, ~known.any(axis=0)] = np.nan
    filled = np.where(known, values, estimates).astype(np.float32)
    return filled if rows is None else filled[rows]
