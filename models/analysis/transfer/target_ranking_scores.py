from typing import Any

from urieldb.transfer.ablation import target_scores


def model(dbt: Any, session: Any) -> Any:
    dbt.ref("vectors")
    dbt.ref("vector_features")
    dbt.ref("distances")
    dbt.ref("language_scripts")
    dbt.ref("int_transfer_files")
    [(settings,)] = dbt.ref("int_analysis_settings").fetchall()
    return target_scores(session, settings)
