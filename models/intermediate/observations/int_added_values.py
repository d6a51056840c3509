from typing import Any

from urieldb.build.added import read_added


def model(dbt: Any, session: Any) -> Any:
    features = dbt.ref("stg_uriel__array_features").select("feature")
    features = features.union(dbt.ref("stg_uriel__table_cells").select("feature").distinct())
    paths = [path for (path,) in dbt.ref("int_added_files").fetchall()]
    return read_added(session, paths, [feature for (feature,) in features.fetchall()])
