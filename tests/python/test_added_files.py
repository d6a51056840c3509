"""Reading a user's observations. test_builds.py follows them through a build."""

import pycldf
import pytest

from urieldb import UrielError
from urieldb.build.added import read_added

LONG = "language,feature,value\nen,S_SVO,1\nnan,S_SVO,0\nGerman,S_NEW,1\nfr,S_NEW,?\n"
EXPECTED = {("stan1293", "S_SVO", 1), ("minn1241", "S_SVO", 0), ("stan1295", "S_NEW", 1)}


@pytest.fixture
def read(db, tmp_path):
    def read_file(content, name="mine.csv", columns=("glottocode", "feature", "value")):
        if content is not None:
            (tmp_path / name).write_text(content, encoding="utf-8", newline="")
        table = read_added(db.store.connection, [str(tmp_path / name)], ["S_SVO"])
        return {tuple(row[column] for column in columns) for row in table.to_pylist()}

    return read_file


@pytest.mark.parametrize(
    "content",
    [
        LONG,
        LONG.replace(",", "\t"),
        "\ufeffMy survey\r\n\r\nLanguage ; FEATURE ; Value\r\n"
        "en ; s_svo ; 1,0\r\n;;\r\nnan;S_SVO;0,0\r\nde;S_NEW;TRUE\r\n",
        LONG + "eng,S_SVO,yes\nen,S_SVO,--\n",
        "Glottocode,Name,s_svo,s_new\nen,English,1E+00,\nnan,Min Nan,no,--\nde,German,?,true\n",
    ],
)
def test_any_layout_gives_the_same_rows(read, content):
    assert read(content) == EXPECTED


def test_a_category_comes_from_the_prefix_or_a_column(read):
    content = "language,feature,value,category\nen,INV_X,1,\nen,tone,0,Phonological\nde,tone,1,\n"
    assert read(content, columns=("feature", "category")) == {("INV_X", "inventory"), ("tone", "phonological")}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (LONG + "Englsh,S_SVO,?\n", "line 6: 'Englsh' is unknown"),
        (LONG + ",S_SVO,1\n", "line 6: '' is unknown"),
        (LONG + "ja,S_SVO,2\n", "line 6: .*'2'"),
        (LONG + "ja,S_SVO,0.5\n", "line 6"),
        (LONG + "ja,,1\n", "feature is empty"),
        (LONG + "eng,s_svo,0\n", "lines 2, 6: .* two different values"),
        (LONG + "ja,tone,1\n", "line 6: no category for 'tone'"),
        ("language,feature,value,category\nen,tone,1,sounds\n", "category must be one of"),
        ("language,feature,value,category\nen,x,1,script\nde,x,1,inventory\n", "two categories"),
        ("language,feature\nen,S_SVO\n", "value column"),
        ("language,S_SVO\nen,1\nde,maybe\n", "line 3"),
        ("language,S_SVO\nen,?\n", "no known value"),
        ("language," + ",".join(f"S_{n}" for n in range(3001)) + "\nen" + ",1" * 3001, "limit of 3,000"),
    ],
    ids=lambda text: text[-20:],
)
def test_a_bad_row_is_named(read, content, message):
    with pytest.raises(UrielError, match=f"(?s)mine.csv.*{message}"):
        read(content)


def test_a_file_cannot_pass_for_a_bundled_source(read):
    with pytest.raises(UrielError, match="Rename it"):
        read(LONG, "wals.csv")


def write_cldf(folder, values):
    dataset = pycldf.StructureDataset.in_dir(folder)
    for component in ("LanguageTable", "ParameterTable", "CodeTable"):
        dataset.add_component(component)
    lects = {"e": "stan1293", "j1": "nucl1643", "j2": "nucl1643", "lost": None}
    dataset.write(
        LanguageTable=[{"ID": lect, "Glottocode": glottocode} for lect, glottocode in lects.items()],
        ParameterTable=[{"ID": "81A", "Name": "Order"}, {"ID": "GB020", "Name": "Articles?"}, {"ID": "X"}],
        CodeTable=[{"ID": order, "Parameter_ID": "81A", "Name": order} for order in ("SOV", "SVO", "VSO")],
        ValueTable=[
            {"ID": str(number), "Language_ID": lect, "Parameter_ID": parameter, "Value": value, "Code_ID": code}
            for number, (lect, parameter, value, code) in enumerate(values)
        ],
    )


def test_cldf_is_one_hot_encoded(read, tmp_path):
    orders = [("e", "81A", "2", "SVO"), ("j1", "81A", "1", "SOV"), ("j2", "81A", "3", "VSO")]
    write_cldf(
        tmp_path / "survey",
        [*orders, ("e", "GB020", "1", None), ("j1", "GB020", "?", None), ("j2", "X", "absent", None)],
    )
    assert read(None, "survey") == {
        *(("stan1293", f"81A={order}", value) for order, value in (("SOV", 0), ("SVO", 1), ("VSO", 0))),
        *(("nucl1643", f"81A={order}", value) for order, value in (("SOV", 1), ("SVO", 0), ("VSO", 1))),
        ("stan1293", "GB020", 1),
        ("nucl1643", "X", 0),
    }


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ([("lost", "GB020", "1", None)], "line 2: 'lost' is unknown"),
        ([("e", "GB020", "1", None), ("e", "GB020", "0", None)], "lines 2, 3: .* two different values"),
    ],
)
def test_a_bad_cldf_row_is_named(read, tmp_path, values, message):
    write_cldf(tmp_path / "survey", values)
    with pytest.raises(UrielError, match=f"(?s)values.csv.*{message}"):
        read(None, "survey/StructureDataset-metadata.json")


@pytest.mark.filterwarnings("ignore:Invalid property")
def test_json_that_is_not_cldf(read):
    with pytest.raises(UrielError, match="CLDF"):
        read('{"a": 1}', "other.json")
