import math

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from urieldb.kernels import baselines
from urieldb.kernels.atlas import Atlas
from urieldb.kernels.distance import Profiles, correlation, feature_distances

NAN = np.nan
# A family with two languages, the first with two dialects; and an isolate at the pole.
ATLAS = Atlas(
    parent=np.array([-1, 0, 0, 1, 1, -1]),
    level=np.array(["family", "language", "language", "dialect", "dialect", "language"]),
    latitude=np.array([NAN, 0, 0, 0, 0, 90]),
    longitude=np.array([NAN, 0, 90, 0, 0, 0]),
)
ROWS = np.arange(6)


def distances(cells, is_probabilistic=False, metric="angular"):
    profiles = Profiles(ROWS[: len(cells)], np.array(cells, np.float32), is_probabilistic)
    return feature_distances(profiles, profiles, ATLAS, metric)


def test_the_atlas():
    assert ATLAS.own_language.tolist() == [-1, 1, 2, 1, 1, 5]
    np.testing.assert_allclose(ATLAS.kinship(ROWS[[3]], ROWS)[0], [3**-0.5, 2 / 6**0.5, 6**-0.5, 1, 2 / 3, 0])
    np.testing.assert_allclose(ATLAS.km(ROWS[[1]], ROWS[[0, 1, 2, 5]])[0], [NAN, 0, 10007.5, 10007.5], atol=0.1)


def test_r_falls_with_kinship():
    np.testing.assert_allclose(correlation(ATLAS, ROWS[[3]], ROWS[[1, 4, 2, 5]])[0], [0.95, 0.95**2, 0.5 / 6, 0])


def test_cases_worked_by_hand():
    found = distances([[1, 1, NAN], [1, 0, 1], [0, 0, 1], [0, 0, NAN], [NAN, NAN, 1]])
    assert found[0].tolist()[:4] == [0, 0.5, 1, 1]
    assert found[2, 3] == 0, "both are all zeros where they overlap"
    assert np.isnan(found[0, 4])


@pytest.mark.parametrize("seed", range(3))
def test_complete_vectors_equal_scipy(seed):
    cells = np.random.default_rng(seed).random((6, 9)).astype(np.float32)
    np.testing.assert_allclose(distances(cells, metric="cosine"), cdist(cells, cells, "cosine"), atol=1e-6)


@pytest.mark.parametrize("seed", range(5))
def test_probabilities_follow_the_formula_pair_by_pair(seed):
    random = np.random.default_rng(seed)
    cells = random.random((6, 9)).astype(np.float32)
    cells[random.integers(0, 6, 4), random.integers(0, 9, 4)] = NAN
    found, r = distances(cells, is_probabilistic=True), correlation(ATLAS, ROWS, ROWS)
    for i, j in zip(*np.triu_indices(6, 1), strict=True):
        p, q = cells[[i, j]][:, ~np.isnan(cells[i] + cells[j])].astype(float)
        cosine = (p @ q + r[i, j] * np.sqrt(p * (1 - p) * q * (1 - q)).sum()) / math.sqrt(p.sum() * q.sum())
        assert found[i, j] == found[j, i] == pytest.approx(2 / math.pi * math.acos(cosine), abs=1e-6)


@pytest.mark.parametrize("is_probabilistic", [False, True])
def test_tiles_change_nothing(monkeypatch, is_probabilistic):
    random = np.random.default_rng(0)
    cells = np.where(random.random((6, 9)) < 0.1, NAN, random.random((6, 9)))
    whole = distances(cells, is_probabilistic)
    monkeypatch.setattr("urieldb.kernels.distance.TILE", 4)
    monkeypatch.setattr("urieldb.kernels.atlas.GROUP_PAIRS", 1)
    np.testing.assert_array_equal(distances(cells, is_probabilistic), whole)


def test_baselines(monkeypatch):
    values = np.array([[NAN], [1], [0], [NAN], [NAN], [0]], np.float32)
    np.testing.assert_allclose(baselines.mean(values)[:, 0], [1 / 3, 1, 0, 1 / 3, 1 / 3, 0])
    monkeypatch.setattr(baselines, "NEIGHBOURS", 2)
    assert baselines.knn(values, ATLAS, ROWS[[3, 5]])[:, 0].tolist() == [0.5, 0], "its language and that one's sister"
