"""qwanqwa's languoids as rows. They are one 45 MB JSON object, which Python reads far faster than DuckDB."""

import gzip
import json
from typing import Any

import pyarrow as pa

from urieldb.locations import package_dir


def read_languoids() -> pa.Table:
    text = gzip.decompress((package_dir("qq") / "data" / "db.json.gz").read_bytes())
    entities = json.loads(text, object_hook=_trim)["entities"].values()
    return pa.Table.from_pylist([entity for entity in entities if "glottocode" in entity])


def _trim(entity: dict[str, Any]) -> dict[str, Any]:
    """Cuts each languoid down as soon as it is parsed, which keeps memory low."""
    if entity.get("__class__") != "Languoid":
        return entity
    return {
        **{name: entity[name] for name in ("glottocode", "name", "endonym", "level")},
        "iso639_3": entity["iso_639_3"],
        "iso639_5": entity["iso_639_5"],
        "wikipedia": (entity["wikipedia"] or {}).get("code"),
        "article": next(
            (link["code"] for link in entity["external_resources"] if link["label"] == "English Wikipedia"), None
        ),
        "speakers": entity["speaker_count"],
        "scripts": [
            {
                "script": use["target_id"].removeprefix("script:").title(),
                "is_canonical": use["metadata"].get("is_canonical"),
            }
            for use in entity["relations"].get("uses_script", ())
        ],
    }
