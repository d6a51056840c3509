"""The default ranker: a ridge regression, and a Gaussian process on what that leaves.

    score(t, s) = sum_d weight[d] * (distance[t, s, d] - typical[d]) + strength[s]
                  + sum_u similarity(t, u) * (target_patterns[u] . source_patterns[s])

The last term says that a source which did better than expected for a training target u will do so for targets
like u. Distances have the kinds on their last axis. One that is NaN counts as typical.
"""

from dataclasses import dataclass

import numpy as np

from urieldb.kernels.ranking_metrics import Matrix, mean_of_known, relevance, standardised

# Round figures, the same for all tasks and never tuned. The penalties are in measured pairs, and the noise is
# relative to the Gaussian process's variance.
DISTANCE_PENALTY = 10.0
SOURCE_PENALTY = 3.0
NOISE = 1.0
# Few enough that the weights are small, and that the training scores cannot be recovered from them.
PATTERNS = 3


@dataclass(frozen=True, eq=False)
class Weights:
    distance: Matrix  # (kinds,)
    typical: Matrix  # (kinds,), the mean over the training pairs
    strength: Matrix  # (sources,)
    source_patterns: Matrix  # (sources, PATTERNS)
    target_patterns: Matrix  # (training targets, PATTERNS)


def fit(scores: Matrix, to_sources: Matrix, to_targets: Matrix) -> Weights:
    """Fit scores (targets, sources), given the targets' distances to the sources and to each other."""
    is_measured = ~np.isnan(scores)
    # Relevance stresses the best sources; the scores themselves keep the rest in order.
    goal = (standardised(scores, axis=1) + standardised(relevance(scores), axis=1)) / 2
    typical = mean_of_known(to_sources[is_measured], axis=0)
    offsets = np.nan_to_num(to_sources - typical)
    distance, strength = _ridge(goal, offsets, is_measured)

    fitted = np.where(is_measured, offsets @ distance + strength, np.nan)
    residuals = np.nan_to_num(goal - fitted + mean_of_known(fitted, axis=1)[:, None])
    axes = np.linalg.svd(residuals, full_matrices=False).Vh[:PATTERNS]
    # An axis's sign is arbitrary. Fixing it makes saved weights reproducible.
    axes *= np.sign(np.take_along_axis(axes, np.abs(axes).argmax(axis=1)[:, None], axis=1))
    source_patterns = np.pad(axes.T, [(0, 0), (0, PATTERNS - len(axes))])
    covariance = _similarity(to_targets, typical) + NOISE * np.eye(len(scores))
    target_patterns = np.linalg.solve(covariance, residuals @ source_patterns)
    return Weights(distance, typical, strength, source_patterns, target_patterns)


def predict(weights: Weights, to_sources: Matrix, to_targets: Matrix) -> Matrix:
    """Scores (targets, sources), given the distances to the weights' sources and training targets."""
    patterns = _similarity(to_targets, weights.typical) @ weights.target_patterns
    offsets = np.nan_to_num(to_sources - weights.typical)
    return offsets @ weights.distance + weights.strength + patterns @ weights.source_patterns.T


def for_sources(weights: Weights, shares: Matrix) -> Weights:
    """Weights for other sources, each a mix (a row of `shares`) of the known ones. Zeros make an average one."""
    return Weights(
        weights.distance,
        weights.typical,
        shares @ weights.strength,
        shares @ weights.source_patterns,
        weights.target_patterns,
    )


def _ridge(goal: Matrix, offsets: Matrix, is_measured: np.ndarray) -> tuple[Matrix, Matrix]:
    """Weights of the distances and of the sources, with a free intercept for each target.

    The normal equations are written out, so that the sources need no one-hot columns.
    """
    measured = np.where(is_measured[..., None], offsets, np.nan)
    centred = np.nan_to_num(measured - mean_of_known(measured, axis=1)[:, None])
    pairs = centred[is_measured]
    # The penalty is on standardised distances. The floor keeps one that never varies at a weight of 0.
    variance = np.maximum(mean_of_known(measured**2, axis=(0, 1)), 1e-6)
    counts = is_measured.astype(float)
    by_source = centred.sum(axis=0)
    overlap = counts.T @ (counts / np.maximum(counts.sum(axis=1, keepdims=True), 1))
    gram = np.block(
        [
            [pairs.T @ pairs + np.diag(DISTANCE_PENALTY * variance), by_source.T],
            [by_source, np.diag(counts.sum(axis=0) + SOURCE_PENALTY) - overlap],
        ]
    )
    solution = np.linalg.solve(gram, np.concatenate([pairs.T @ goal[is_measured], goal.sum(axis=0)]))
    return solution[: len(variance)], solution[len(variance) :]


def _similarity(distances: Matrix, typical: Matrix) -> Matrix:
    """`exp(-mean(distance / typical))`: 1 for a language and itself, 1/e for a typical pair."""
    scale = np.divide(1, typical * len(typical), out=np.zeros_like(typical), where=typical > 0)
    return np.exp(-np.where(np.isnan(distances), typical, distances) @ scale)
