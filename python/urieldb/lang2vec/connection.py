"""The one connection that lang2vec's functions share, opened when it is first needed."""

from functools import cache

import urieldb


@cache
def database() -> "urieldb.Database":
    return urieldb.connect()
