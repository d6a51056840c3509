from typing import Any

import pandas as pd

from urieldb.build.provenance import provenance
from urieldb.build.settings import Settings


def model(dbt: Any, session: Any) -> Any:
    [(as_json,)] = dbt.ref("stg_settings").select("as_json").fetchall()
    return pd.DataFrame(provenance(Settings.from_json(as_json)), columns=["section", "name", "value"])
