"""Paired tests of each ranker against LangRank's baseline."""

import pandas as pd
import pyarrow as pa
from scipy.stats import ttest_1samp

_KEY = ["task", "ranker", "setup"]
SCHEMA = pa.schema([(name, pa.string()) for name in _KEY] + [("p_value", pa.float64())])


def paired_tests(scores: pd.DataFrame) -> pa.Table:
    """Two-sided t-tests on the rows of `target_ranking_scores`; none where the differences do not vary."""
    baseline = scores[(scores["ranker"] == "langrank") & (scores["setup"] == "baseline")]
    pairs = scores.merge(baseline, on=["task", "target"], suffixes=("", "_baseline"))
    pairs["gain"] = pairs["ndcg_at_3"] - pairs["ndcg_at_3_baseline"]
    rows = [
        dict(zip(SCHEMA.names, (*key, ttest_1samp(gains, 0).pvalue), strict=True))
        for key, gains in pairs.groupby(_KEY)["gain"]
        if gains.std() > 1e-9
    ]
    return pa.Table.from_pylist(rows, schema=SCHEMA)
