from typing import Any

from urieldb.build.settings import Settings
from urieldb.query.database import Database
from urieldb.query.store import Store
from urieldb.transfer.ablation import target_scores


def model(dbt: Any, session: Any) -> Any:
    dbt.ref("vectors")
    dbt.ref("vector_features")
    dbt.ref("distances")
    dbt.ref("language_scripts")
    dbt.ref("int_transfer_files")
    return target_scores(Database(Store(session)), Settings.from_relation(dbt.ref("int_analysis_settings")))
