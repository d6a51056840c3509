from typing import Any

import pandas as pd

from urieldb.build.provenance import provenance
from urieldb.build.settings import Settings


def model(dbt: Any, session: Any) -> Any:
    settings = Settings.from_relation(dbt.ref("stg_settings"))
    return pd.DataFrame(provenance(settings), columns=["section", "name", "value"])
