"""Measured transfer results, from a user's table or a published file."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from urieldb.errors import UrielError
from urieldb.kernels.ranking_metrics import Matrix
from urieldb.query.database import Database
from urieldb.query.file_codes import resolve_column
from urieldb.query.resolver import Languages
from urieldb.readers.table import Table, read_table
from urieldb.transfer.published import TASKS

# Holding one out must leave more than one to learn from.
FEWEST_TARGETS = 3
# Every distance between two targets is held in memory.
MOST_LANGUAGES = 2000

ROLES = ("target", "source", "score")


@dataclass(frozen=True, eq=False)
class Results:
    """Languages are in order of Glottocode and script, so the order of a file's rows changes nothing."""

    targets: Languages
    sources: Languages
    scores: Matrix  # (targets, sources); higher is better, NaN not measured
    unused_rows: int = 0

    def of_targets(self, places: NDArray[np.intp]) -> "Results":
        return replace(self, targets=self.targets.take(places), scores=self.scores[places])


def read_results(
    db: Database,
    path: str | os.PathLike[str] | pd.DataFrame,
    target: str = "target",
    source: str = "source",
    score: str = "score",
    lower_is_better: bool = False,
    corrections: Mapping[str, str] | None = None,
) -> Results:
    """Read a file or a DataFrame. `corrections` gives the right code for each that it misuses.

    Rows that cannot inform a ranking are left out: those with an empty score, a language paired with itself, and
    targets whose sources do not differ in score.
    """
    table = _read(path, dict(zip(ROLES, map(str, (target, source, score)), strict=True)))
    is_unnamed = (table.cells["target"] == "") | (table.cells["source"] == "")
    table.reject(is_unnamed, "every row needs a target and a source", ROLES)
    values = table.numbers("score").to_numpy() * (-1 if lower_is_better else 1)
    targets, i = _languages(db, table, "target", corrections or {})
    sources, j = _languages(db, table, "source", corrections or {})

    is_used = ~np.isnan(values) & (targets.rows[i] != sources.rows[j])
    pairs = pd.DataFrame({"target": i, "source": j, "score": values}, index=table.cells.index)[is_used]
    table.reject(
        pairs.duplicated(["target", "source"], keep=False),
        "a pair of languages is repeated, perhaps under other codes. Keep one score for each, such as the mean",
        ROLES,
    )
    pairs = pairs[pairs.groupby("target")["score"].transform("nunique") > 1]
    if (count := len(set(targets.rows[pairs["target"]]))) < FEWEST_TARGETS:
        table.reject(
            ~table.cells["target"].duplicated(),
            f"too few targets. It takes {FEWEST_TARGETS} that each have different scores from two or more other "
            f"languages, and there are {count}. Each target's first row",
            ROLES,
        )
    matrix = pairs.pivot(index="target", columns="source", values="score")
    return Results(
        targets.take(matrix.index.to_numpy()),
        sources.take(matrix.columns.to_numpy()),
        matrix.to_numpy(dtype=np.float64),
        len(table.cells) - len(pairs),
    )


def read_published(db: Database, folder: Path) -> dict[str, Results]:
    """The published tasks whose files are in `folder`."""
    return {
        task.name: read_results(
            db, folder / task.file, task.target, task.source, task.score, corrections=task.corrections
        )
        for task in TASKS
        if (folder / task.file).is_file()
    }


def _read(given: str | os.PathLike[str] | pd.DataFrame, headers: dict[str, str]) -> Table:
    if len({header.casefold() for header in headers.values()}) < len(headers):
        raise UrielError(f"The target, source and score must be three columns, not {', '.join(headers.values())}.")
    if not isinstance(given, pd.DataFrame):
        return read_table(Path(given), {role: [header] for role, header in headers.items()})
    if missing := [header for header in headers.values() if list(given.columns).count(header) != 1]:
        raise UrielError(f"The results need exactly one column named {' and one named '.join(missing)}.")
    if given.empty:
        raise UrielError("The results have no rows.")
    cells = {
        role: pd.Categorical(["" if pd.isna(cell) else str(cell).strip() for cell in given[header]])
        for role, header in headers.items()
    }
    return Table(Path("results"), pd.DataFrame(cells, index=pd.RangeIndex(1, len(given) + 1, name="line")))


def _languages(
    db: Database, table: Table, role: str, corrections: Mapping[str, str]
) -> tuple[Languages, NDArray[np.intp]]:
    """The distinct languages of a column, and each row's place among them. Two scripts make two languages."""
    codes = pd.Categorical(table.cells[role].map(lambda code: corrections.get(code, code)))
    resolve_column(db.store, codes, table.cells.index, table.path)
    spelled = _without_sole_scripts(db, db.resolver.languages(codes.categories))
    keys = np.rec.fromarrays([spelled.rows, spelled.scripts])
    _, first, place = np.unique(keys, return_index=True, return_inverse=True)
    if len(first) > MOST_LANGUAGES:
        raise UrielError(f"{table.path} has {len(first):,} {role}s, and the limit is {MOST_LANGUAGES:,}.")
    return spelled.take(first), place[codes.codes]


def _without_sole_scripts(db: Database, languages: Languages) -> Languages:
    """Drops each subtag that says nothing, so that `eng` and `eng_Latn` are one language."""
    query = """
        select language_id, any_value(script)
        from language_scripts inner join intermediate.int_languoids using (glottocode)
        where is_canonical group by language_id having count(*) = 1
    """
    sole = dict(db.store.rows(query)) if any(languages.scripts) else {}
    is_implied = languages.scripts == np.array([sole.get(row, "") for row in languages.rows.tolist()])
    return replace(languages, scripts=np.where(is_implied, "", languages.scripts))
