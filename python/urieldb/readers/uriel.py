"""URIEL's `.npz` arrays as rows."""

from pathlib import Path

import numpy as np
import pyarrow as pa

from urieldb.locations import package_dir

ARRAYS = {
    "typological": "features.npz",
    "script_published": "script_features.npz",
    "geographic": "geocoord_features.npz",
}
UNKNOWN = -1


def array_path(matrix: str) -> Path:
    return package_dir("urielplus") / "database" / "original_uriel" / ARRAYS[matrix]


def read_cells() -> pa.Table:
    """One row per known cell of the typological and script arrays."""
    tables = []
    for matrix in ("typological", "script_published"):
        with np.load(array_path(matrix)) as archive:
            data = archive["data"]
            known = np.flatnonzero(data != UNKNOWN)
            language, feature, source = np.unravel_index(known, data.shape)
            columns = {
                "matrix": pa.repeat(matrix, len(known)),
                "iso639_3": pa.array(archive["langs"]).take(language),
                "feature": pa.array(archive["feats"]).take(feature),
                "source": pa.array(archive["sources"]).take(source),
                "value": data.flat[known].astype(np.int8),
            }
        tables.append(pa.table(columns))
    return pa.concat_tables(tables)


def read_features() -> pa.Table:
    """One row per feature of each array, with its position there."""
    rows = []
    for matrix in ARRAYS:
        with np.load(array_path(matrix)) as archive:
            for position, feature in enumerate(archive["feats"].tolist(), start=1):
                rows.append({"matrix": matrix, "feature": feature, "position": position})
    return pa.Table.from_pylist(rows)
