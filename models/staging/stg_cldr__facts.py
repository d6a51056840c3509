from typing import Any

from urieldb.readers.cldr import read_facts


def model(dbt: Any, session: Any) -> Any:
    return read_facts()
