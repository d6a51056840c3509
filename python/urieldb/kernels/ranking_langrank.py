"""LangRank (Lin et al. 2019) on distances alone, with the paper's settings."""

from concurrent.futures import ThreadPoolExecutor

import lightgbm
import numpy as np

from urieldb.kernels.ranking_metrics import Mask, Matrix, cross_validate, relevance
from urieldb.kernels.workers import THREADS

TREES = 100
PARAMETERS = {
    "objective": "lambdarank",
    "num_leaves": 16,
    "min_data_in_leaf": 5,
    "learning_rate": 0.1,
    "metric": "none",
    "verbosity": -1,
    # The tables are too small to share out, so the folds run side by side instead.
    "num_threads": 1,
    "deterministic": True,
    "force_col_wise": True,
}


def langrank(scores: Matrix, distances: Matrix, held_out: list[Mask]) -> Matrix:
    """Cross-validated predictions for scores (targets, sources) from distances (targets, sources, kinds)."""

    def predict(training: Matrix, is_held: Mask) -> Matrix:
        is_measured = ~np.isnan(training)
        pairs = lightgbm.Dataset(
            distances[~is_held][is_measured], relevance(training)[is_measured], group=is_measured.sum(axis=1)
        )
        trees = lightgbm.train(PARAMETERS, pairs, TREES, keep_training_booster=True)
        asked = distances[is_held]
        return np.reshape(trees.predict(asked.reshape(-1, asked.shape[2]), num_threads=1), asked.shape[:2])

    with ThreadPoolExecutor(THREADS) as pool:
        return cross_validate(predict, scores, held_out, pool.map)
