from typing import Any

from urieldb.build.filling import fill_matrices


def model(dbt: Any, session: Any) -> Any:
    dbt.ref("int_features")
    dbt.ref("int_lineages")
    dbt.ref("int_inherited_values")
    return fill_matrices(session)
