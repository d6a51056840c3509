"""The one connection that lang2vec's functions share, opened when it is first needed."""

from functools import cache
from typing import Any

import urieldb


@cache
def database() -> Any:
    return urieldb.connect()
