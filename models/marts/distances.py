from typing import Any

from urieldb.build.distance_table import distance_table


def model(dbt: Any, session: Any) -> Any:
    dbt.ref("vectors")
    dbt.ref("vector_features")
    dbt.ref("languages")
    return distance_table(session)
