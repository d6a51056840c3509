"""What relatives and neighbours say about a languoid: a Gaussian process, solved in local blocks."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import lapack

from urieldb.kernels.atlas import Atlas

# The terms of `covariance`, chosen by coordinate search on the validation languages. Only ratios matter.
KINSHIP = 0.36
FAMILY = 0.15
CONTACT, CONTACT_KM = 0.1, 200.0
AREA, AREA_KM = 0.3, 8000.0
NOISE = 0.4

# Sizes that bound the work of one block. With these, the squared error on the validation languages is
# within half a percent of the exact solution's.
BLOCK_ROWS = 512
BLOCK_DOCUMENTED = 64
POOL = 1536
CONTEXT = 192
NEAREST = 8


def covariance(atlas: Atlas, rows: NDArray[np.integer], columns: NDArray[np.integer]) -> NDArray[np.float32]:
    """How far two languoids' values go together, shape (rows, columns):

        KINSHIP * kinship + FAMILY * [kinship > 0]
        + CONTACT * (1 + kinship) * exp(-km / CONTACT_KM) + AREA * exp(-km / AREA_KM)

    A languoid with no position is infinitely far from every other.
    """
    kinship = atlas.kinship(rows, columns).astype(np.float32)
    km = atlas.km(rows, columns).astype(np.float32)
    km[np.isnan(km)] = np.inf
    km[rows[:, None] == columns] = 0
    descent = KINSHIP * kinship + np.float32(FAMILY) * (kinship > 0)
    return descent + CONTACT * (1 + kinship) * np.exp(-km / CONTACT_KM) + AREA * np.exp(-km / AREA_KM)


def krige(deviations: NDArray[np.float32], atlas: Atlas, rows: NDArray[np.integer]) -> NDArray[np.float32]:
    """The posterior mean of each cell, given the other cells of its column.

    `deviations` holds the values of the languoids `rows` less each feature's mean: shape (rows,
    features), NaN where unknown. The result has that shape and no NaN. With K = `covariance` and
    Q = inverse(K + NOISE * I) among the observed cells y of a column, an unknown cell gets K Q y and
    an observed one its leave-one-out mean, y - (Q y) / diag(Q) (Rasmussen and Williams 2006, Gaussian
    Processes for Machine Learning, equation 5.12).

    Each block of languoids uses, for each feature, only the CONTEXT observations that bear on it most.
    The result is exact where there are no more documented languoids than that.
    """
    is_documented = np.count_nonzero(~np.isnan(deviations), axis=1) > 0
    documented = np.flatnonzero(is_documented)
    means = np.zeros_like(deviations)
    for block in _blocks(_homelands(atlas, rows), is_documented):
        cross = covariance(atlas, rows[block], rows[documented])
        is_own = np.isin(documented, block)
        ranked = np.argsort(-np.where(is_own, np.inf, _relevance(cross)), kind="stable")[:POOL]
        is_used = ~np.isnan(deviations[documented[ranked]])
        is_used &= is_used.cumsum(axis=0, dtype=np.int16) <= CONTEXT
        # Reversed, so that the block's own languoids come last.
        kept = np.flatnonzero(is_used.any(axis=1))[::-1]
        pool, own = documented[ranked[kept]], int(is_own.sum())

        gram = covariance(atlas, rows[pool], rows[pool])
        gram[np.diag_indices_from(gram)] += NOISE
        weights, errors = _solve(gram, deviations[pool].T, is_used[kept].T, own)
        means[block] = cross[:, ranked[kept]] @ weights.T
        last = pool[len(pool) - own :]
        means[last] = np.where(np.isnan(deviations[last]), means[last], deviations[last] - errors.T)
    return means


def _homelands(atlas: Atlas, rows: NDArray[np.integer]) -> NDArray[np.float64]:
    """The mean position of each languoid's ancestors, which keeps a branch together where it has spread."""
    # The added last row is what the -1 that pads a lineage selects.
    points = np.vstack([np.nan_to_num(atlas.points), np.zeros(3)])
    return points[atlas.lineages[rows]].sum(axis=1) / atlas.depth[rows, None]


def _blocks(places: NDArray[np.float64], is_documented: NDArray[np.bool_]) -> Iterator[NDArray[np.integer]]:
    """Groups of nearby rows, made by halving along the widest axis until each is small enough."""
    pending: list[NDArray[np.integer]] = [np.arange(len(places))]
    while pending:
        block = pending.pop()
        if len(block) <= BLOCK_ROWS and is_documented[block].sum() <= BLOCK_DOCUMENTED:
            yield block
        else:
            along = places[block, places[block].var(axis=0).argmax()]
            pending += np.array_split(block[np.argsort(along, kind="stable")], 2)


def _relevance(cross: NDArray[np.float32]) -> NDArray[np.float32]:
    """How much each column matters to the row that needs it most."""
    # Relative to the row's own nearest, or a large family would crowd out the neighbours of an isolate.
    rank = min(NEAREST, cross.shape[1])
    nearest = np.partition(cross, -rank, axis=1)[:, -rank, None]
    return (cross / np.maximum(nearest, 0.01)).max(axis=0)


def _solve(
    gram: NDArray[np.float32], targets: NDArray[np.float32], is_used: NDArray[np.bool_], own: int
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Q y, shape (features, pool), and the leave-one-out errors of the pool's last `own` languoids."""
    features_by_pattern = defaultdict(list)
    for feature in np.flatnonzero(is_used.any(axis=1)):
        features_by_pattern[is_used[feature].tobytes()].append(feature)

    start = len(gram) - own
    weights = np.zeros(targets.shape, np.float32)
    diagonal = np.ones((len(targets), own), np.float32)
    for features in features_by_pattern.values():
        used, across = np.flatnonzero(is_used[features[0]]), np.array(features)[:, None]
        # LAPACK directly: there are tens of thousands of these, small enough for SciPy's checks to show.
        factor, _ = lapack.spotrf(gram.take(used[:, None] * len(gram) + used).T, lower=True, overwrite_a=True)
        weights[across, used] = lapack.spotrs(factor, targets[across, used].T, lower=True)[0].T
        first = np.searchsorted(used, start)
        if first < len(used):
            # The last entries of diag(Q) depend only on the last corner of the Cholesky factor.
            corner, _ = lapack.strtri(factor[first:, first:], lower=True)
            diagonal[across, used[first:] - start] = (corner**2).sum(axis=0)
    return weights, weights[:, start:] / diagonal
