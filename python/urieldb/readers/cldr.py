"""What langcodes knows from Unicode's CLDR and the IANA subtag registry, as rows."""

from collections.abc import Iterator

import pyarrow as pa
from langcodes import data_dicts, registry_parser
from language_data.names import code_to_names

SUBTAG_TYPES = ("script", "region", "variant")


def read_facts() -> pa.Table:
    """Rows of (relation, code, value)."""
    return pa.table(list(zip(*_facts(), strict=True)), names=["relation", "code", "value"])


def _facts() -> Iterator[tuple[str, str, str]]:
    for member, macrolanguage in data_dicts.NORMALIZED_MACROLANGUAGES.items():
        yield "dominant_member", macrolanguage, member
    for code, replacement in data_dicts.LANGUAGE_REPLACEMENTS.items():
        yield "replacement", code, replacement
    for code, likely in data_dicts.LIKELY_SUBTAGS.items():
        if "-" not in code:
            yield "likely_script", code, likely.split("-")[1]
    for entry in registry_parser.parse_registry():
        code, description = entry.get("Subtag"), entry["Description"][0]
        if entry["Type"] in SUBTAG_TYPES and ".." not in code:
            yield entry["Type"], code, description
        elif entry.get("Scope") == "collection":
            yield "collection", code, description
        elif entry["Type"] == "language":
            names = code_to_names(code)
            for relation, language in (("name", "en"), ("endonym", code)):
                if language in names:
                    yield relation, code, names[language]
