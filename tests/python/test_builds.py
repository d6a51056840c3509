"""Whole builds, kept small by their vars: what is published, and what survives."""

import json
import resource
import shutil
import subprocess
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq
import pytest

import urieldb
from commands import BIN, cli, environment
from urieldb.build.output import Output
from urieldb.build.provenance import sha256

SMALL = {"glottolog": False, "sources": ["SSWL"], "methods": ["observed"], "min_speakers": 50_000_000}
FEATURE = """=<b>"it's"</b>"""


def arguments(**overrides):
    return ["build", "--vars", json.dumps(SMALL | overrides)]


def start(folder, **overrides):
    command = [BIN / "urieldb", *arguments(**overrides)]
    return subprocess.Popen(command, env=environment(folder), stderr=subprocess.PIPE, text=True)


def published(folder):
    files = [folder / "urieldb.duckdb", *(folder / "parquet").iterdir()]
    return {path.name: sha256(path) for path in files}


@pytest.fixture(scope="module")
def first_build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("build") / "it's a build"
    cli(*arguments(), folder=folder)
    return folder


@pytest.fixture
def folder(first_build, tmp_path):
    return shutil.copytree(first_build, tmp_path / "my data")


def test_vars_choose_what_is_built(first_build):
    with urieldb.connect(first_build) as db:
        assert db.store.rows("select count(*) from languages") == [(8_172,)]
        assert db.store.rows("select distinct source from observations") == [("SSWL",)]
        assert db.distance("en", "ja") == db.distance("en", "ja", "syntactic", "observed") > 0
        assert db.distance("en", "ja", "inventory") is None
        with pytest.raises(urieldb.UrielError, match="Glottolog off"):
            db.resolve("high1289")


def test_nothing_changed_does_no_work(first_build):
    assert "up to date" in cli(*arguments(), folder=first_build).stderr


def test_killed_builds_leave_the_last_one_and_the_next_is_the_same(first_build, folder):
    before = published(folder)
    for point in ("stg_settings", "feature_values", "distances"):
        with start(folder, lineage=False) as build:
            assert any(line.split()[-1] == point for line in build.stderr)
            build.kill()
        assert published(folder) == before

    (folder / "parquet" / "languages.parquet").unlink()
    (folder / "parquet" / "notes.txt").write_text("mine")
    with urieldb.connect(folder) as old, start(folder) as first:
        first.stderr.readline()
        second = cli(*arguments(), folder=folder).stderr
        first.communicate()
        assert first.returncode == 0
        assert "Waiting for another build" in second
        assert "up to date" in second
        assert old.distance("en", "ja") > 0
    assert published(folder).keys() == {*before, "notes.txt"}
    for path in (first_build / "parquet").glob("*.parquet"):
        assert pq.read_table(path).equals(pq.read_table(folder / "parquet" / path.name)), path.name
    assert not (folder / ".staging").exists()


def test_a_full_disk_leaves_the_last_build(folder):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (3_000_000, 3_000_000))

    before = published(folder)
    done = cli(*arguments(lineage=False), folder=folder, ok=False, preexec_fn=limit_file_size)
    assert "File too large" in done.stderr
    assert published(folder) == before
    assert not (folder / ".staging").exists()


@pytest.mark.parametrize("steps", range(4))
def test_a_crash_while_publishing_is_finished_by_the_next_run(folder, monkeypatch, steps):
    output = Output(folder)
    output.start_staging(from_published=True)
    output.seal({"knowledge_base": "new"})
    remaining = iter(range(steps))

    def crashing(move):
        def moved(self, target):
            if next(remaining, None) is None:
                raise KeyboardInterrupt
            return move(self, target)

        return moved

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "rename", crashing(Path.rename))
        patch.setattr(Path, "replace", crashing(Path.replace))
        output.settle()
    urieldb.connect(folder).close()
    output.settle()
    assert output.fingerprints() == {"knowledge_base": "new"}


def test_a_bad_row_stops_the_build(folder, tmp_path):
    before = published(folder)
    (tmp_path / "bad.csv").write_text("language,feature,value\nen,S_SVO,1\nEnglsh,S_SVO,1\n")
    done = cli(*arguments(), "--add", "bad.csv", folder=folder, ok=False, cwd=tmp_path)
    assert "bad.csv: cannot tell the language.\n  line 3: 'Englsh' is unknown" in done.stderr
    assert published(folder) == before


@pytest.mark.parametrize(
    ("overrides", "english_svo"),
    [
        ({"aggregation": "average", "methods": ["lineage", "lineage_softimpute", "knn", "phylogenetic"]}, 0.5),
        ({"prefer_added": True, "lineage": False, "methods": ["mean", "softimpute"], "engine": "fancyimpute"}, 0),
    ],
)
def test_added_data_flows_through(folder, tmp_path, overrides, english_svo):
    rows = [("en", "S_SVO", 0, ""), ("hbs", FEATURE, 1, "inventory"), ("ja", FEATURE, 0, "inventory")]
    path = tmp_path / "{{ it's }} mine.csv"
    pd.DataFrame(rows, columns=["language", "feature", "value", "category"]).to_csv(path, index=False)
    with urieldb.connect(folder) as old:
        done = cli(*arguments(**overrides), "--add", path, folder=folder)
        db = urieldb.connect(folder)
        assert old.distance("hbs", "ja", "inventory") is None
    assert "{{ it's }} mine disagrees with the bundled sources in 1 of the 1 cells" in done.stderr
    assert db.vectors("en", features="S_SVO").iat[0, 0] == english_svo
    assert db.distance("hbs", "ja", "inventory") == 1
    assert db.vectors(["ru", "ko"], "inventory")[FEATURE].notna().all()
    inherited = db.store.rows("select donor from feature_values where glottocode = 'croa1245' and feature = ?", FEATURE)
    assert inherited == ([("sout1528",)] if overrides.get("lineage", True) else [])
    assert db.build_info["input"][f"added/{path.name}"] == sha256(path)
    assert "'=<b>" in cli("vectors", "en", "--kind", "inventory", "--format", "csv", folder=folder).stdout
