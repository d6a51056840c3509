import os
import subprocess
import sys

from urieldb.locations import PROJECT_DIR


def test_the_wheel_works_outside_the_checkout_and_writes_nothing_into_itself(tmp_path):
    outside = {name: value for name, value in os.environ.items() if not name.startswith(("URIELDB", "PYTHON"))}
    outside |= {"XDG_DATA_HOME": str(tmp_path / "data"), "PYTHONDONTWRITEBYTECODE": "1"}

    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, env=outside, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr[-3000:]
        return done.stdout

    def installed():
        return {path: path.stat().st_mtime_ns for path in (tmp_path / "venv").rglob("*")}

    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", "dist", PROJECT_DIR)
    run(sys.executable, "-m", "venv", "venv")
    run("venv/bin/pip", "install", "--no-compile", *(tmp_path / "dist").glob("*.whl"))
    before = installed()
    run("venv/bin/urieldb", "build", "--vars", "{glottolog: false, methods: [observed], min_speakers: 50000000}")
    assert "0.6200" in run("venv/bin/urieldb", "distance", "en", "ja", "--kind", "syntactic")
    assert (tmp_path / "data" / "urieldb" / "urieldb.duckdb").is_file()
    assert installed() == before
    assert {path.name for path in tmp_path.iterdir()} == {"data", "dist", "venv"}
