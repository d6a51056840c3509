"""The paper's pipeline with Glottolog and lineage imputation switched on or off, whatever this build chose."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from urieldb.imputation.methods import Values, estimate_for_all, inherit
from urieldb.kernels.distance import Matrix, Profiles, feature_distances
from urieldb.query.database import Database
from urieldb.query.resolver import Languages


@dataclass(frozen=True)
class PaperSetup:
    """Union of the sources, perhaps lineage imputation, then SoftImpute rounded at 0.5."""

    db: Database
    glottolog: bool
    lineage: bool

    def distances(self, rows: Languages, columns: Languages, kind: str) -> Matrix:
        """NaN where unknown. Script subtags are ignored, since the paper has none."""
        if kind in ("genetic", "geographic"):
            return self.db.comparison(columns, kind).distances(rows)
        features = [
            each for each in self.db.selector.select(kind, "observed").features if not each.is_dialectal
        ]
        filled = self._filled[kind if kind.startswith("script") else "typological"]
        filled = filled.take(np.array([feature.column for feature in features], dtype=np.intp), axis=1)
        a, b = (Profiles(side.rows, filled[side.rows]) for side in (rows, columns))
        return feature_distances(a, b, self.db.store.atlas)

    @cached_property
    def _filled(self) -> dict[str, Values]:
        store = self.db.store
        everyone = np.arange(len(store.atlas))
        filled = {}
        for matrix, values in store.known_values("intermediate.int_known_values", "union").items():
            known = inherit(store, values, glottolog=self.glottolog) if self.lineage else values
            filled[matrix] = np.round(
                estimate_for_all(store, known, store.features_of(matrix), "softimpute", everyone)
            )
        return filled
