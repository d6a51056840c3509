"""Which observed cells a test hides, and which of those it scores."""

import zlib

import numpy as np
from numpy.typing import NDArray

from urieldb.kernels.atlas import Atlas

HIDDEN_SHARE = 0.2
STRICT_PROTOCOLS = ("cells", "languages", "families")


def hide(protocol: str, is_known: NDArray[np.bool_], families: NDArray[np.generic], seed: int) -> NDArray[np.bool_]:
    """A fifth of the known cells, or all the cells of a fifth of the documented languages or families."""
    random = np.random.default_rng(seed)

    def a_fifth(items: NDArray[np.intp]) -> NDArray[np.intp]:
        return random.choice(items, round(HIDDEN_SHARE * len(items)), replace=False)

    if protocol == "cells":
        hidden = np.zeros_like(is_known)
        hidden.flat[a_fifth(np.flatnonzero(is_known))] = True
        return hidden
    groups = np.unique(families, return_inverse=True)[1] if protocol == "families" else np.arange(len(is_known))
    return is_known & np.isin(groups, a_fifth(np.unique(groups[is_known.any(axis=1)])))[:, None]


def branches(atlas: Atlas, is_documented: NDArray[np.bool_], size: int) -> NDArray[np.integer]:
    """For each languoid, its highest ancestor with at most `size` documented languoids in its branch, or itself."""
    lineages = atlas.lineages
    below = lineages[is_documented]
    is_small = (np.bincount(below[below >= 0], minlength=len(atlas))[lineages] <= size) & (lineages >= 0)
    everyone = np.arange(len(atlas))
    return np.where(is_small.any(axis=1), lineages[everyone, is_small.argmax(axis=1)], everyone)


def is_validation(glottocodes: NDArray[np.generic]) -> NDArray[np.bool_]:
    """The fifth of the languoids on which the default method's settings were chosen. No strict score uses them."""
    return np.array([zlib.crc32(glottocode.encode()) % 5 == 0 for glottocode in glottocodes.tolist()])
