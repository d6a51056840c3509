"""Simple imputers to measure the others against."""

import numpy as np
from numpy.typing import NDArray

from urieldb.kernels.atlas import EARTH_RADIUS_KM, Atlas
from urieldb.kernels.distance import Profiles, feature_distances, from_cosines

NEIGHBOURS = 10  # as in URIEL (Littell et al. 2017)
# Past this many documented languages the search for neighbours stops, and the feature's mean fills their seats.
SEARCHED = 100
BLOCK_ROWS = 1024


def feature_means(values: NDArray[np.float32]) -> NDArray[np.float32]:
    """Each column's mean over its known values; NaN where it has none."""
    with np.errstate(invalid="ignore"):
        return (np.nansum(values, axis=0, dtype=np.float64) / np.isfinite(values).sum(axis=0)).astype(np.float32)


def mean(values: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.where(np.isnan(values), feature_means(values), values)


def knn(values: NDArray[np.float32], atlas: Atlas, rows: NDArray[np.integer]) -> NDArray[np.float32]:
    """Fill `rows` with the mean of the ten nearest languages that have each feature.

    Nearness is the mean of the genetic, geographic and featural distances, of those that are known.
    """
    documented = np.flatnonzero(np.isfinite(values).any(axis=1))
    donors = Profiles(documented, values[documented])
    donor_values, fallback = np.nan_to_num(donors.cells), feature_means(values)
    filled = values[rows]
    for start in range(0, len(rows), BLOCK_ROWS):
        block = slice(start, start + BLOCK_ROWS)
        distances = _distances(Profiles(rows[block], filled[block]), donors, atlas)
        total, count = np.zeros_like(filled[block]), np.zeros(filled[block].shape, dtype=np.uint8)
        for neighbours in _nearest(distances).T:
            votes = donors.known[neighbours] & (count < NEIGHBOURS)
            total += donor_values[neighbours] * votes
            count += votes
        estimate = (total + (NEIGHBOURS - count) * fallback) / NEIGHBOURS
        filled[block] = np.where(np.isnan(filled[block]), estimate, filled[block])
    return filled


def _distances(a: Profiles, b: Profiles, atlas: Atlas) -> NDArray[np.float64]:
    total = from_cosines(atlas.kinship(a.rows, b.rows))
    count = np.ones(total.shape, dtype=np.uint8)
    for part in (atlas.km(a.rows, b.rows) / (np.pi * EARTH_RADIUS_KM), feature_distances(a, b, atlas)):
        total += np.fmax(part, 0)
        count += np.isfinite(part)
    return total / count


def _nearest(distances: NDArray[np.float64]) -> NDArray[np.intp]:
    searched = min(SEARCHED, distances.shape[1])
    near = np.argpartition(distances, searched - 1, axis=1)[:, :searched]
    order = np.argsort(np.take_along_axis(distances, near, axis=1), axis=1, kind="stable")
    return np.take_along_axis(near, order, axis=1)
