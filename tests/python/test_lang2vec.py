import os
import subprocess
import sys
from functools import cache, partial
from pathlib import Path

import numpy as np
import pytest

import urieldb.lang2vec as l2v
from urieldb.errors import UrielError
from urieldb.lang2vec import classic

# Two-letter and bibliographic codes, Min Nan, macrolanguages with no Glottocode, and a spread of the rest.
CODES = ["eng", "fr", "ger", "nan", "zho", "ar", "fas", *sorted(l2v.URIEL_LANGUAGES)[::400]]


@pytest.fixture(scope="module")
def real():
    # The script bin/lang2vec.py, beside pytest's own, would be imported in place of the package.
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "path", [entry for entry in sys.path if not Path(entry, "lang2vec.py").exists()])
        from lang2vec import lang2vec
    return lang2vec


def typed(features):
    return [(code, [(type(value), value) for value in values]) for code, values in features.items()]


@pytest.mark.parametrize("name", [name for name in classic.CLASSIC_SETS if name != "learned"])
def test_each_set_equals_lang2vec(real, name):
    assert typed(l2v.get_features(CODES, name, header=True)) == typed(real.get_features(CODES, name, header=True))


@pytest.mark.parametrize("minimal", [False, True])
@pytest.mark.parametrize(
    "sets",
    ["geo+syntax_wals|syntax_sswl+phonology_knn", ["inventory_average", ["syntax_knn", "syntax_average"]]],
    ids=["text", "lists"],
)
def test_combinations_equal_lang2vec(real, sets, minimal):
    arguments = ("en deu jpn aaa en", sets, True, minimal)
    assert typed(l2v.get_features(*arguments)) == typed(real.get_features(*arguments))


@pytest.mark.parametrize("file", classic._TERNARY_FILES)
def test_narrowing_to_bytes_loses_nothing(file):
    with np.load(classic._path(f"{file}.npz")) as archive:
        assert np.array_equal(classic._data(file), archive["data"])


def test_learned_vectors_equal_lang2vec(real, monkeypatch):
    # lang2vec was written when NumPy loaded pickles by default.
    monkeypatch.setattr(np, "load", cache(partial(np.load, allow_pickle=True)))
    with pytest.warns(UserWarning, match="No 'learned' vector for eng"):
        features = l2v.get_features("fr zho eng", "learned", header=True)
    assert typed(features) == typed(real.get_features("fr zho eng", "learned", header=True))
    assert set(features["eng"]) == {"--"}


def test_every_listed_learned_language_has_a_vector():
    features = l2v.get_features(l2v.LEARNED_LANGUAGES, "learned")
    assert [code for code, values in features.items() if isinstance(values[0], str)] == []


def test_constants(real):
    assert l2v.FEATURE_SETS[: len(real.FEATURE_SETS)] == real.FEATURE_SETS
    assert l2v.LEARNED_LANGUAGES == real.LEARNED_LANGUAGES
    assert l2v.LETTER_CODES == real.LETTER_CODES
    assert l2v.LANGUAGES >= real.LANGUAGES
    assert len(l2v.URIEL_LANGUAGES) == 7970
    assert not hasattr(l2v, "LANGUAGE")


def test_helpers_equal_lang2vec(real):
    union = ("syntax_wals", ["syntax_sswl", "syntax_knn"])
    assert l2v.fs_union(*union) == real.fs_union(*union)
    concatenation = (["geo", l2v.fs_union(*union)], "fam")
    assert l2v.fs_concatenation(*concatenation) == real.fs_concatenation(*concatenation)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: l2v.get_features("eng", "syntax_wal"), "Did you mean 'syntax_wals'"),
        (
            lambda: l2v.get_features("eng", "syntax_knn|phonology_knn"),
            "103 features and phonology_knn has 28",
        ),
        (lambda: l2v.get_features("eng", []), "at least one"),
        (lambda: l2v.get_features(["eng", float("nan")], "geo"), "list of strings"),
        (lambda: l2v.fs_union("geo+fam", "id"), "cannot hold a concatenation"),
        (lambda: l2v.fs_concatenation("geo", "family"), "Unknown feature set 'family'"),
        (lambda: l2v.distance("syntactic", "eng"), "two or more"),
    ],
)
def test_mistakes_are_explained(call, message):
    with pytest.raises(UrielError, match=message):
        call()


def test_classic_sets_need_only_numpy(tmp_path):
    script = (
        "import sys, urieldb.lang2vec as l2v; l2v.get_features('en zho', 'syntax_knn+geo');"
        "print({'lang2vec', 'pandas', 'duckdb', 'scipy'} & set(sys.modules))"
    )
    environment = os.environ | {"URIELDB_DIR": str(tmp_path)}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment, text=True) == "set()\n"


@pytest.mark.usefixtures("db")
class TestWithDatabase:
    def test_any_code_or_name_finds_the_classic_sets(self):
        features = l2v.get_features(["deu", "stan1295", "de-AT", "deu_Latn", "German"], "syntax_wals+geo")
        assert list(features.values()) == [features["deu"]] * 5

    def test_a_languoid_that_uriel_lacks_is_unknown(self):
        features = l2v.get_features(["szy", "indo1319"], "syntax_knn+id")
        assert [set(values) for values in features.values()] == [{"--"}, {"--"}]

    def test_an_unknown_code_is_an_error(self):
        with pytest.raises(UrielError, match="no such tongue"):
            l2v.get_features(["eng", "no such tongue"], "geo")

    @pytest.mark.parametrize(
        ("name", "kind"),
        [
            ("syntax_estimated", "syntactic"),
            ("phonology_estimated", "phonological"),
            ("inventory_estimated", "inventory"),
            ("script", "script"),
        ],
    )
    def test_new_sets_equal_the_database(self, db, name, kind):
        codes = ["szy", "srp_Latn", "ase"]
        vectors = db.vectors(codes, kind)
        features = l2v.get_features(codes, name, header=True)
        assert features.pop("CODE") == [feature.replace(" ", "_") for feature in vectors.columns]
        for code, row in zip(codes, vectors.to_numpy(), strict=True):
            assert features[code] == ["--" if np.isnan(value) else value for value in row]

    def test_two_languages_give_a_number(self, db):
        syntactic, genetic = (db.distance("eng", "de", kind) for kind in ("syntactic", "genetic"))
        assert l2v.distance("syntactic", "eng", "de") == syntactic
        assert l2v.syntactic_distance(["eng", "de"]) == syntactic
        assert l2v.distance(["syntactic", "genetic"], "eng", "de") == [syntactic, genetic]

    def test_more_languages_give_a_matrix(self, db):
        codes = ["eng", "de", "jpn"]
        for kind, matrix in zip(l2v.DISTANCES, l2v.distance(l2v.DISTANCES, codes), strict=True):
            assert isinstance(matrix, np.ndarray)
            np.testing.assert_array_equal(matrix, db.distances(codes, kind))
            np.testing.assert_array_equal(matrix, getattr(l2v, f"{kind}_distance")(*codes))
