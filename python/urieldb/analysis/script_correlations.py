"""The paper's Table 3: Mantel tests of script distance against the other kinds, on the core languages."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from urieldb.analysis.setups import PaperSetup
from urieldb.kernels.distance import Matrix
from urieldb.kernels.mantel import Prepared, mantel, prepare
from urieldb.query.database import Database
from urieldb.query.resolver import Languages
from urieldb.vocabulary import KINDS

SCRIPT_KINDS = ("script_published", "script")
PERMUTATIONS = 999
# A reduced run keeps one core language in this many.
REDUCTION = 20
COLUMNS = ["script_kind", "kind", "method", "rho", "p_value", "languages"]

Distances = Callable[[Languages, Languages, str], Matrix]


def mantel_tests(db: Database, *, reduced: bool) -> pd.DataFrame:
    core = db.resolver.at(np.flatnonzero(db.store.languoids["is_core"])[:: REDUCTION if reduced else 1])
    default = db.selector.built_method(None)
    methods: dict[str, Distances] = {
        default: partial(_stored_distances, db),
        "softimpute": PaperSetup(db, glottolog=False, lineage=False).distances,
        "lineage_softimpute": PaperSetup(db, glottolog=False, lineage=True).distances,
    }
    families = db.store.languoids["family"]
    rows = [
        (script_kind, kind, method, *outcome)
        for method in list(methods)
        # Popped, so that one method's matrices are in memory at a time.
        for script_kind, kind, *outcome in _tests(methods.pop(method), core, families)
    ]
    return pd.DataFrame(rows, columns=COLUMNS).astype({"rho": float, "p_value": float})


def _stored_distances(db: Database, rows: Languages, columns: Languages, kind: str) -> Matrix:
    return db.comparison(columns, kind).distances(rows)


def _tests(distances: Distances, core: Languages, families: NDArray[np.generic]) -> Iterator[tuple]:
    """Each test leaves out the languages that have no distance of one of its kinds, such as those with no place."""
    has_scripts = np.logical_and.reduce([_is_measured(distances(core, core, kind)) for kind in SCRIPT_KINDS])
    written = core.take(np.flatnonzero(has_scripts))
    prepared_scripts: dict[tuple[str, bytes], Prepared | None] = {}
    for kind in (kind for kind in KINDS if kind not in SCRIPT_KINDS):
        matrix = distances(written, written, kind)
        kept = np.flatnonzero(_is_measured(matrix))
        tested = written.take(kept)
        other = _prepared(matrix if len(kept) == len(written) else matrix[kept].take(kept, axis=1))
        del matrix
        for script_kind in SCRIPT_KINDS:
            key = script_kind, kept.tobytes()
            if key not in prepared_scripts:
                prepared_scripts[key] = _prepared(distances(tested, tested, script_kind))
            script = prepared_scripts[key]
            if script is None or other is None:
                yield script_kind, kind, None, None, len(tested)
            else:
                result = mantel(script, other, families[tested.rows], PERMUTATIONS)
                yield script_kind, kind, result.rho, result.p_value, len(tested)


def _is_measured(matrix: Matrix) -> NDArray[np.bool_]:
    """A set of languages with no unknown distance among them: first those with data, then without any gaps left."""
    is_unknown = np.isnan(matrix)
    has_data = is_unknown.sum(axis=1) < len(matrix) - 1
    return has_data & ~(is_unknown & has_data).any(axis=1)


def _prepared(matrix: Matrix) -> Prepared | None:
    """None where there is nothing to correlate, as when the chosen sources have no feature of a kind."""
    if len(matrix) < 3:
        return None
    is_constant = np.count_nonzero(matrix != matrix[0, 1]) <= len(matrix)
    return None if is_constant else prepare(matrix)
