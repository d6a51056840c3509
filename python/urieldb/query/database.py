"""The Python API. pandas is imported only when a DataFrame is asked for, so a first distance is quick."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from urieldb.errors import UrielError
from urieldb.query.comparison import Comparison
from urieldb.query.resolver import Codes, Language, Languages, Resolver, code_list
from urieldb.query.selection import Names, Selector
from urieldb.query.store import Store
from urieldb.query.vectors import Vectors
from urieldb.vocabulary import MOST_PAIRS

if TYPE_CHECKING:
    import pandas as pd

    from urieldb.transfer.evaluation import EvaluatedRanker
    from urieldb.transfer.ranker import Ranker


class Database:
    """A read-only knowledge base; see `urieldb.connect`. Wherever a language is named, any code or name will do."""

    def __init__(self, store: Store, directory: Path | None = None) -> None:
        self.store, self.directory = store, directory
        self.resolver, self.selector, self.stored_vectors = Resolver(store), Selector(store), Vectors(store)

    def close(self) -> None:
        self.store.connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process opens its own connection."""
        from urieldb import connect

        return connect, (self.directory,)

    @cached_property
    def build_info(self) -> dict[str, dict[str, str]]:
        """The version, settings and input checksums that this knowledge base was built from, by section."""
        sections: dict[str, dict[str, str]] = {}
        for section, name, value in self.store.rows("select section, name, value from build_info"):
            sections.setdefault(section, {})[name] = value
        return sections

    def sql(self, query: str, *parameters: object) -> pd.DataFrame:
        """Run a query, with a `?` for each parameter."""
        return self.store.frame(query, *parameters)

    def resolve(self, code: str) -> Language:
        """The language that a code or name stands for. An unknown or ambiguous one is an error."""
        return self.resolver.resolve([code])[0]

    def distance(
        self,
        a: str,
        b: str,
        kind: str = "featural",
        method: str | None = None,
        *,
        metric: str = "angular",
        features: Names = None,
        sources: Names = None,
        min_shared: int = 0,
    ) -> float | None:
        """A distance from 0 to 1, or None if it is unknown. The options are those of `distances`."""
        pair = self.resolver.languages([a, b])
        comparison = self.comparison(pair[1:], kind, method, metric, features, sources, min_shared)
        distance = comparison.distances(pair[:1]).item()
        return None if np.isnan(distance) else distance

    def distances(
        self,
        codes: Codes,
        kind: str = "featural",
        method: str | None = None,
        *,
        to: Codes | None = None,
        metric: str = "angular",
        features: Names = None,
        sources: Names = None,
        min_shared: int = 0,
    ) -> pd.DataFrame:
        """Distances from `codes` to each other, or to the languages in `to`; NaN where unknown.

        `features` compares just those, in place of the kind's. `sources` compares what just those observed.
        Pairs with fewer than `min_shared` features observed in both are unknown.
        """
        rows, columns = self.sides(codes, to)
        comparison = self.comparison(columns, kind, method, metric, features, sources, min_shared)
        return _frame(comparison.distances(rows), rows.codes, columns.codes)

    def shared_features(
        self,
        codes: Codes,
        kind: str = "featural",
        *,
        to: Codes | None = None,
        features: Names = None,
        sources: Names = None,
    ) -> pd.DataFrame:
        """For each pair of `distances`, the number of features observed in both."""
        rows, columns = self.sides(codes, to)
        comparison = self.comparison(columns, kind, "observed", features=features, sources=sources)
        return _frame(comparison.shared_features(rows), rows.codes, columns.codes)

    def vectors(
        self,
        codes: Codes,
        kind: str = "featural",
        method: str | None = None,
        *,
        features: Names = None,
        sources: Names = None,
    ) -> pd.DataFrame:
        """Languages by features; NaN where unknown. Genetic vectors mark the ancestors of the languages given."""
        languages = self.resolver.languages(codes)
        selection = self.selector.select(kind, method, features, sources)
        if kind == "genetic":
            ancestors, cells = self.store.atlas.ancestor_vectors(languages.rows)
            return _frame(cells, languages.codes, self.store.languoids["glottocode"][ancestors].tolist())
        names = [feature.name for feature in selection.features]
        return _frame(self.stored_vectors.cells(languages, selection), languages.codes, names)

    def nearest(
        self,
        code: str,
        kind: str = "featural",
        k: int = 10,
        method: str | None = None,
        *,
        among: Codes | None = None,
        metric: str = "angular",
        features: Names = None,
        sources: Names = None,
        min_shared: int = 0,
    ) -> pd.DataFrame:
        """The `k` nearest of `among`, or else of the languages with observed data of that kind."""
        import pandas as pd

        if k < 1:
            raise UrielError(f"k must be 1 or more, not {k}.")
        target = self.resolver.languages([code])
        candidates = self.default_candidates(kind) if among is None else self.resolver.languages(among)
        comparison = self.comparison(candidates, kind, method, metric, features, sources, min_shared)
        distances = comparison.distances(target)[0]
        places = np.flatnonzero(np.isfinite(distances) & (candidates.rows != target.rows[0]))
        places = places[np.lexsort((candidates.rows[places], distances[places]))]
        # A language given twice is offered once, in the spelling that is nearer.
        places = places[np.sort(np.unique(candidates.rows[places], return_index=True)[1])[:k]]
        found = candidates.take(places)
        shared = self.comparison(found, kind, "observed", features=features, sources=sources).shared_features(target)
        columns = {name: self.store.languoids[name][found.rows] for name in ("glottocode", "name")}
        return pd.DataFrame(columns | {"distance": distances[places], "shared_features": shared[0]})

    def explain(self, a: str, b: str, kind: str = "featural", method: str | None = None) -> pd.DataFrame:
        """The features behind a distance, largest difference first, and where each value came from."""
        self.resolver.resolve([a, b])
        self.selector.select(kind, method)
        return self.sql("from explain_distance(?, ?, ?, ?)", a, b, kind, method)

    def info(self, code: str) -> dict[str, Any]:
        """A language's names, place, ancestry, scripts and sources, and how much of it is observed."""
        from urieldb.query.info import describe

        return describe(self.store, self.resolve(code))

    def impute(self, values: pd.DataFrame, method: str = "phylogenetic") -> pd.DataFrame:
        """Fill in from `values` (glottocode, feature, value) alone: every languoid by those features."""
        from urieldb.imputation.own_values import impute_frame

        return impute_frame(self, values, method)

    def recommend(
        self,
        target: str,
        task: str | None = None,
        *,
        among: Codes | None = None,
        k: int | None = None,
        ranker: Ranker | None = None,
    ) -> pd.DataFrame:
        """Languages to transfer from, best first, with the distances behind each.

        The weights are those of `task`, of a `ranker` from `train_ranker`, or else of all tasks together. The
        candidates are `among`, or else the sources that those weights were fitted on.
        """
        from urieldb.transfer.recommend import recommend

        return recommend(self, target, task, among=among, k=k, ranker=ranker)

    def train_ranker(
        self,
        results: str | Path | pd.DataFrame,
        *,
        target: str = "target",
        source: str = "source",
        score: str = "score",
        lower_is_better: bool = False,
    ) -> EvaluatedRanker:
        """A ranker for `recommend`, from your own results. Its `evaluation` has cross-validated NDCG@3."""
        from urieldb.transfer.evaluation import train_and_evaluate
        from urieldb.transfer.results import read_results

        return train_and_evaluate(self, read_results(self, results, target, source, score, lower_is_better))

    def comparison(
        self,
        columns: Languages,
        kind: str,
        method: str | None = None,
        metric: str = "angular",
        features: Names = None,
        sources: Names = None,
        min_shared: int = 0,
    ) -> Comparison:
        selection = self.selector.select(kind, method, features, sources)
        return Comparison(self.stored_vectors, self.store.atlas, columns, selection, metric, min_shared)

    def sides(self, codes: Codes, to: Codes | None) -> tuple[Languages, Languages]:
        """The rows and columns of a matrix, resolved together so that one error names every unknown code."""
        rows = code_list(codes)
        columns = rows if to is None else code_list(to)
        if len(rows) * len(columns) > MOST_PAIRS:
            raise UrielError(
                f"{len(rows):,} by {len(columns):,} is over the limit of {MOST_PAIRS:,} pairs in memory. "
                "`urieldb export` writes any number to a file."
            )
        both = self.resolver.languages(rows if to is None else rows + columns)
        return (both, both) if to is None else (both[: len(rows)], both[len(rows) :])

    def default_candidates(self, kind: str) -> Languages:
        query = "select language_id from intermediate.int_default_candidates where kind = ?"
        return self.resolver.at(self.store.arrays(query, str(kind))["language_id"].astype(np.intp))


def _frame(cells: np.ndarray, rows: list[str], columns: list[str]) -> pd.DataFrame:
    import pandas as pd

    return pd.DataFrame(cells, index=rows, columns=columns, copy=False)
