import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform
from scipy.stats import kstest, rankdata
from skbio.stats.distance import mantel as skbio_mantel

from urieldb.kernels.mantel import mantel, prepare
from urieldb.kernels.mantel.ranks import centred_ranks


def distances(points):
    return squareform(pdist(points))


def matrix(shape, size, seed=0):
    random = np.random.default_rng(seed)
    points = random.random((size, 3))
    match shape:
        case "general":
            return distances(points)
        case "rounded":
            return (distances(points) / 2).round(6)
        case "tied":
            return distances(points).round(1)
        case "repeated":
            return distances(points[random.integers(size // 3, size=size)])
        case "script":
            return distances(points[np.where(random.random(size) < 0.7, 0, random.integers(min(size, 25), size=size))])


@pytest.mark.parametrize("method", ["spearman", "pearson"])
@pytest.mark.parametrize("size", [30, 400])
@pytest.mark.parametrize(
    "shapes",
    [
        ("general", "tied"),
        ("rounded", "repeated"),
        ("script", "rounded"),
        ("general", "script"),
        ("repeated", "script"),
    ],
    ids="-".join,
)
def test_result_equals_scikit_bio(shapes, size, method):
    x, y = matrix(shapes[0], size, seed=1), matrix(shapes[1], size, seed=2)
    rho, p_value, _ = skbio_mantel(x, y, method=method, permutations=99, seed=5)
    result = mantel(x, y, permutations=99, seed=5, method=method)
    assert result.rho == pytest.approx(rho, abs=1e-12)
    assert result.p_value == p_value


@pytest.mark.parametrize("size", [30, 310])
def test_p_equals_a_count_in_whole_numbers(size):
    # Two script matrices tie under many orders, and scikit-bio loses some of those hits to rounding.
    x, y = matrix("script", size, seed=1), matrix("script", size, seed=2)
    x_ranks, y_ranks = (
        squareform(2 * rankdata(pairs) - len(pairs) - 1).astype(int) for pairs in map(squareform, (x, y))
    )
    random = np.random.default_rng(5)
    orders = [np.arange(size), *(random.permutation(size) for _ in range(99))]
    sums = np.abs([(x_ranks[order][:, order] * y_ranks).sum() for order in orders])
    assert mantel(x, y, permutations=99, seed=5).p_value == np.mean(sums >= sums[0])


@pytest.mark.parametrize(
    "make",
    [
        lambda values: values.round(6).astype(np.float32),
        lambda values: values.round(2),
        lambda values: np.append(values.round(2) + values[::-1] * 1e-13, 1e6),
        lambda values: (values - 0.5).round(1),
        lambda values: np.append(values.round(6), 0.5000001),
    ],
    ids=["single precision", "ties", "near ties", "negative", "one off the grid"],
)
def test_ranks_equal_scipy(make):
    values = make(np.random.default_rng(0).random(70_000))
    np.testing.assert_array_equal(centred_ranks(values), 2 * rankdata(values.astype(float)) - len(values) - 1)
    counts = 1 + np.arange(len(values)) % 3
    expected = 2 * rankdata(values.astype(float).repeat(counts)) - counts.sum() - 1
    np.testing.assert_array_equal(centred_ranks(values, counts).repeat(counts), expected)


@pytest.mark.parametrize("has_blocks", [False, True])
def test_p_is_uniform_under_the_null(has_blocks):
    random = np.random.default_rng(0)
    families = np.arange(24) % 4
    # Families that are apart in both matrices make a correlation that only the blocks explain away.
    centres = families[:, None] * 2 * has_blocks
    p_values = []
    for seed in range(400):
        x, y = (distances(centres + random.normal(size=(24, 2))) for _ in range(2))
        p_values.append(mantel(x, y, families if has_blocks else None, permutations=99, seed=seed).p_value)
    assert kstest(p_values, "uniform").pvalue > 0.01
    assert np.mean(np.array(p_values) <= 0.05) == pytest.approx(0.05, abs=0.03)
    assert (mantel(x, y).p_value == 0.001) == has_blocks


@pytest.mark.parametrize("method", ["spearman", "pearson"])
@pytest.mark.parametrize("shape", ["general", "script"])
@pytest.mark.parametrize("size", [20, 320])
def test_exact_ties_are_hits(shape, size, method):
    # Partners are equally far from all others, so swapping them changes only the order of the sum.
    couples = np.arange(size) // 2
    x = matrix(shape, size // 2)[couples][:, couples] + 0.1 * (shape == "general") * (1 - np.eye(size))
    assert mantel(x, matrix("general", size, seed=1), couples, permutations=50, method=method).p_value == 1


def test_p_counts_the_observed_order():
    x = matrix("general", 30)
    result = mantel(x, 5 - x, permutations=19)
    assert (result.rho, result.p_value, result.permutations) == (pytest.approx(-1), 1 / 20, 19)
    assert np.isnan(mantel(x, x, permutations=0).p_value)


def test_frames_are_lined_up_by_label():
    x, y = matrix("script", 30), matrix("general", 30, seed=1)
    labels = [f"lang{item}" for item in range(30)]
    blocks = pd.Series(np.arange(30) % 3, labels)
    x_frame = pd.DataFrame(x, labels, labels)
    shuffled = pd.DataFrame(y, labels, labels).sample(frac=1, random_state=1).iloc[:, ::-1]
    expected = mantel(x, y, blocks.to_numpy())
    for other in shuffled, prepare(shuffled):
        result = mantel(x_frame, other, blocks.sample(frac=1, random_state=2))
        assert (result.rho, result.p_value) == (pytest.approx(expected.rho), expected.p_value)


def test_prepared_matrices_are_compact_and_reusable():
    x, y = matrix("script", 400), matrix("rounded", 400)
    x.flags.writeable = y.flags.writeable = False
    prepared = prepare(x)
    assert len(prepared.scores) == len(np.unique(x, axis=0))
    for _ in range(2):
        assert mantel(prepared, prepare(y), permutations=20) == mantel(x, y, permutations=20)


def test_rounding_across_the_diagonal_is_tolerated():
    x = matrix("general", 10)
    assert mantel(x + np.tril(np.full_like(x, 1e-7)), x).rho == pytest.approx(1)


GOOD = matrix("general", 4)


def frame(rows, columns=None):
    return pd.DataFrame(GOOD, list(rows), list(columns or rows))


def changed(values, cell, value):
    values = values.copy()
    values[cell] = value
    return values


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"x": changed(GOOD, (1, 2), 9)}, r"x is not symmetric.*\[1, 2\]"),
        ({"y": changed(matrix("general", 300), (290, 3), 9)}, r"y is not symmetric.*\[290, 3\]"),
        ({"y": changed(matrix("script", 40), (slice(None), 39), 9)}, "y is not symmetric"),
        ({"y": 1 - np.eye(4)}, "y is constant"),
        ({"y": np.zeros((4, 4))}, "y is constant"),
        ({"x": changed(GOOD, (0, 3), np.nan)}, "x has 1 missing"),
        ({"x": changed(GOOD, (0, 3), np.inf)}, "x has 1 missing or infinite"),
        ({"x": frame("abcd").astype("Float64").mask(np.isin(GOOD, GOOD[0, 1]))}, "x has 2 missing"),
        ({"x": GOOD[:3]}, "square"),
        ({"x": squareform(GOOD)}, "square"),
        ({"x": [["near"] * 4] * 4}, "of numbers"),
        ({"x": GOOD[:2, :2]}, "at least 3"),
        ({"x": GOOD[:3, :3]}, "same size"),
        ({"x": frame("abcd"), "y": frame("abce")}, "missing from x: e"),
        ({"x": frame("abcd", "abce")}, "missing from the columns of x: d"),
        ({"x": frame("abca")}, "repeated in the rows of x: a"),
        ({"x": frame("abcd"), "blocks": pd.Series(1, list("abc"))}, "missing from blocks: d"),
        ({"blocks": [1, 2]}, "one entry for each of 4"),
        ({"blocks": ["a", "a", None, np.nan]}, "2 missing"),
        ({"permutations": -1}, "whole number"),
        ({"method": "kendall"}, "spearman, pearson"),
        ({"x": prepare(GOOD, "pearson")}, "prepared for method='pearson'"),
    ],
)
def test_bad_input_is_explained(arguments, message):
    with pytest.raises(ValueError, match=message):
        mantel(**{"x": GOOD, "y": GOOD} | arguments)
