"""Distances on the real data, through SQL and Python."""

import numpy as np
import pandas as pd
import pytest

import urieldb
from urieldb.vocabulary import KINDS

# Relatives, dialects, a sign language, isolates, script subtags, and two spellings of one language.
AWKWARD = ["eng", "en", "deu", "scot1243", "hrv", "srp_Latn", "srp_Cyrl", "hbs", "ase", "eus", "bsk", "indo1319"]


@pytest.fixture(scope="module")
def mixed(db):
    return (
        AWKWARD + db.sql("select glottocode from languages order by hash(glottocode) limit 25")["glottocode"].tolist()
    )


@pytest.mark.parametrize("method", ["observed", "lineage", "softimpute", "lineage_softimpute", "phylogenetic"])
@pytest.mark.parametrize("kind", KINDS)
def test_sql_and_numpy_agree(db, mixed, kind, method):
    metric = "cosine" if method == "lineage" else "angular"
    pairs = db.sql("from pairwise(?, ?, ?, ?)", mixed, kind, method, metric)
    ours = db.distances(mixed, kind, method, metric=metric).to_numpy()
    np.testing.assert_allclose(pairs["distance"].astype(float), ours.ravel(), atol=1.1e-6)
    np.testing.assert_array_equal(pairs["shared_features"], db.shared_features(mixed, kind).to_numpy().ravel())
    np.testing.assert_array_equal(ours, ours.T)
    assert not ours.diagonal().any()


def test_the_table_agrees_with_the_macro_on_columns_of_any_name(db):
    found = db.sql("""
        select stored, distance(glottocode, code, kind) as computed
        from (
            select language_a as glottocode, language_b as code, 'syntactic' as kind, syntactic as stored
            from distances order by hash(language_a, language_b) limit 200
        )
    """)
    np.testing.assert_allclose(found["computed"], found["stored"], atol=1.1e-6)
    assert db.store.rows("select distance('en', null), distance('rus', 'kaz', 'inventory', 'observed')") == [
        (None, None)
    ]


@pytest.mark.parametrize("kind", ["featural", "script", "geographic", "genetic"])
def test_an_answer_does_not_depend_on_its_company(db, mixed, kind):
    whole = db.distances(mixed, kind)
    with urieldb.connect(db.directory) as fresh:
        assert fresh.distance("hrv", "deu", kind) == whole.loc["hrv", "deu"]
        part = fresh.distances(mixed[::-3], kind, to=mixed[5:9])
    pd.testing.assert_frame_equal(part, whole.loc[mixed[::-3], mixed[5:9]], check_exact=True)


def test_all_flores_pairs_have_a_distance(db, code_lists):
    codes = (code_lists / "flores200.txt").read_text().split()
    glottocodes = np.array([db.resolve(code).glottocode for code in codes])
    found = db.distances(codes, "syntactic").to_numpy()
    assert np.isfinite(found).all()
    np.testing.assert_array_equal(found == 0, glottocodes[:, None] == glottocodes)


def test_faroese_is_near_its_relatives(db):
    found = db.nearest("fao", "featural", k=5)
    assert {"Icelandic", "Norwegian", "Swedish", "Danish"} & set(found["name"])
    assert found["distance"].is_monotonic_increasing


@pytest.mark.parametrize(
    ("kind", "among", "min_shared"),
    [("featural", None, 0), ("genetic", None, 0), ("script", None, 0), ("inventory", None, 50), ("script", AWKWARD, 0)],
)
def test_nearest_is_the_same_in_sql(db, kind, among, min_shared):
    ours = db.nearest("deu", kind, k=7, among=among, min_shared=min_shared)
    theirs = db.sql("from nearest('deu', ?, k := 7, among := ?, min_shared := ?)", kind, among, min_shared)
    pd.testing.assert_frame_equal(ours, theirs, check_dtype=False, atol=1.1e-6)
    assert len(ours) == 7
    assert "stan1295" not in set(ours["glottocode"])


def test_genetic(db):
    assert db.distance("Basque", "Burushaski", "genetic") == 1
    assert 0 < db.distance("isl", "fao", "genetic") < db.distance("eng", "fao", "genetic")
    assert db.distance("ase", "bfi", "genetic") == 1, "Sign Language is no family"
    assert db.distance("epo", "tlh", "genetic") == 1


@pytest.mark.parametrize("arabic", ["ar", "ara", "arb", "ar_AR", "Arabic", "stan1318"])
def test_arabic_is_near_hebrew(db, arabic):
    assert db.distance(arabic, "he", "geographic") < 0.1


def test_chosen_features_and_sources(db):
    assert db.distance("eng", "jpn", features=["S_SOV"]) == 1
    assert "S_SOV" not in db.vectors("eng", "syntactic")
    wals = db.vectors("eng", sources="WALS").iloc[0].dropna()
    stated = db.store.rows(
        "select feature, value from observations join features using (feature) "
        "where glottocode = 'stan1293' and source = 'WALS' and not is_redundant"
    )
    assert wals.to_dict() == dict(stated)
    assert db.distance("rus", "kaz", min_shared=13) is None
    assert db.distance("rus", "kaz", min_shared=12) == db.distance("rus", "kaz")


def test_a_subtag_chooses_the_script(db):
    assert db.distance("srp_Latn", "eng", "script") == db.distance("srp_Cyrl", "rus", "script") == 0
    assert db.distance("hi_rom", "eng", "script") == 0
    assert db.distance("srp_Latn", "srp_Cyrl", "script") > 0
    assert db.distance("srp_Latn", "srp_Cyrl", "syntactic") == 0


@pytest.mark.parametrize("code", ["szy", "hyw", "yrl"])
def test_languages_that_uriel_lacked(db, code):
    assert db.vectors(code).notna().all(axis=None)
    assert all(db.distance(code, "eng", kind) is not None for kind in KINDS)


@pytest.mark.parametrize(("kind", "method"), [("syntactic", "observed"), ("script", "lineage"), ("genetic", None)])
def test_the_explanation_adds_up_to_the_distance(db, kind, method):
    rows = db.explain("eng", "hrv_Cyrl", kind, method)
    a, b = rows["value_a"].to_numpy(float), rows["value_b"].to_numpy(float)
    cosine = a @ b / np.sqrt((a @ a) * (b @ b))
    assert db.distance("eng", "hrv_Cyrl", kind, method, metric="cosine") == pytest.approx(1 - cosine, abs=1e-6)


def test_the_explanation_says_where_values_came_from(db):
    assert set(db.explain("eng", "szy", "syntactic")["origin_a"]) == {"observed", "estimated"}
    inherited = db.explain("eng", "hrv", "syntactic", "lineage").query("origin_b == 'inherited from sout1528'")
    assert len(inherited)
    assert inherited["sources_b"].notna().all()
