import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.metrics import ndcg_score

from urieldb.kernels import ranking_model
from urieldb.kernels.ranking_langrank import langrank
from urieldb.kernels.ranking_metrics import folds, ndcg, relevance, standardised


def test_relevance_counts_down_from_ten_and_ties_take_the_better_rank():
    scores = np.array([[5, 9, 9, np.nan, 4, 3, 2, 1, 0, -1, -2, -3, -4]])
    np.testing.assert_array_equal(relevance(scores), [[8, 10, 10, np.nan, 7, 6, 5, 4, 3, 2, 1, 0, 0]])


@pytest.mark.parametrize("sources", [2, 3, 15])
@pytest.mark.parametrize("levels", [1, 3, 1000])
def test_ndcg_is_scikit_learns_with_ties_and_gaps(sources, levels):
    random = np.random.default_rng(0)
    scores = random.integers(0, 20, (20, sources)).astype(float)
    scores[:, 2:][random.random((20, sources - 2)) < 0.2] = np.nan
    gains, predictions = relevance(scores), random.integers(0, levels, scores.shape).astype(float)
    expected = [
        ndcg_score([gain[known]], [predicted[known]], k=3)
        for gain, predicted, known in zip(gains, predictions, ~np.isnan(gains), strict=True)
    ]
    np.testing.assert_allclose(ndcg(gains, predictions), expected)


def test_ndcg_refuses_a_missing_prediction():
    with pytest.raises(ValueError, match="needs a prediction"):
        ndcg(np.array([[10.0, 9.0]]), np.array([[1, np.nan]]))


@pytest.mark.parametrize(("languages", "expected"), [(3, 3), (110, 110), (111, 10)])
def test_each_language_is_held_out_once_with_all_its_scripts(languages, expected):
    held_out = np.array(folds(np.repeat(np.arange(languages), 2)))
    assert len(held_out) == expected
    assert (held_out.sum(axis=0) == 1).all()
    assert (held_out[:, ::2] == held_out[:, 1::2]).all()


def test_equal_values_standardise_to_zero_despite_rounding():
    assert not standardised(np.array([[0.1, 0.1, 0.1, np.nan]]), axis=1).any()


def test_the_linear_part_is_a_ridge_regression_on_one_hot_sources():
    random = np.random.default_rng(1)
    distances, scores = random.random((9, 12, 3)), random.random((9, 12))
    scores[random.random(scores.shape) < 0.2] = np.nan
    weights = ranking_model.fit(scores, distances, random.random((9, 9, 3)))

    i, j = np.nonzero(~np.isnan(scores))
    goal = (standardised(scores, axis=1) + standardised(relevance(scores), axis=1)) / 2
    scale = distances[i, j].std(axis=0) * ranking_model.DISTANCE_PENALTY**0.5
    # A column's scale sets its penalty: the targets' intercepts have next to none.
    columns = [distances[i, j] / scale, np.eye(12)[j] / ranking_model.SOURCE_PENALTY**0.5, np.eye(9)[i] * 1e4]
    peer = Ridge(alpha=1).fit(np.hstack(columns), goal[i, j]).coef_
    np.testing.assert_allclose(weights.distance, peer[:3] / scale, atol=1e-6)
    np.testing.assert_allclose(weights.strength, peer[3:15] / ranking_model.SOURCE_PENALTY**0.5, atol=1e-6)


def test_similar_targets_share_a_preference_that_no_distance_explains():
    group = np.arange(20) % 2
    scores = np.where(group[:, None], [1.0, 0.0], [0.0, 1.0])
    to_sources, to_targets = np.ones((20, 2, 1)), (group[:, None, None] != group[:, None]).astype(float)
    weights = ranking_model.fit(scores[2:], to_sources[2:], to_targets[2:, 2:])
    assert ranking_model.predict(weights, to_sources[:2], to_targets[:2, 2:]).argmax(axis=1).tolist() == [1, 0]


def test_langrank_learns_the_distance_that_matters_and_never_sees_held_out_scores():
    random = np.random.default_rng(2)
    distances = random.random((12, 15, 3))
    scores, held_out = -distances[..., 1], folds(np.arange(12), 2)
    scores[0, :4] = np.nan
    predictions = langrank(scores, distances, held_out)
    assert ndcg(relevance(scores), predictions).mean() > 0.9

    scores[held_out[0]] = random.permuted(scores[held_out[0]], axis=1)
    shuffled = langrank(scores, distances, held_out)
    np.testing.assert_array_equal(shuffled[held_out[0]], predictions[held_out[0]])
    assert (shuffled[held_out[1]] != predictions[held_out[1]]).any()
