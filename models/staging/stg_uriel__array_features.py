from typing import Any

from urieldb.readers.uriel import read_features


def model(dbt: Any, session: Any) -> Any:
    return read_features()
