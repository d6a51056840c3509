"""A stand-in for `lang2vec.lang2vec`: change the import to `import urieldb.lang2vec as l2v`.

lang2vec's own feature sets come unchanged from its data files. Distances, the `*_estimated` and `script`
sets, and codes that lang2vec does not know need the built knowledge base.
"""

from collections.abc import Callable

from urieldb.lang2vec.classic import letter_codes
from urieldb.lang2vec.distances import (
    DISTANCES,
    distance,
    featural_distance,
    genetic_distance,
    geographic_distance,
    inventory_distance,
    phonological_distance,
    syntactic_distance,
)
from urieldb.lang2vec.features import (
    FEATURE_SETS,
    available_feature_sets,
    available_languages,
    available_learned_languages,
    available_uriel_languages,
    fs_concatenation,
    fs_union,
    get_features,
)

# These are read from files, so `__getattr__` makes each when it is first asked for.
LANGUAGES: set[str]
URIEL_LANGUAGES: set[str]
LEARNED_LANGUAGES: set[str]
LETTER_CODES: dict[str, str]

_LAZY_CONSTANTS: dict[str, Callable[[], object]] = {
    "LANGUAGES": available_languages,
    "URIEL_LANGUAGES": available_uriel_languages,
    "LEARNED_LANGUAGES": available_learned_languages,
    "LETTER_CODES": letter_codes,
}

__all__ = [
    "DISTANCES",
    "FEATURE_SETS",
    "LANGUAGES",
    "LEARNED_LANGUAGES",
    "LETTER_CODES",
    "URIEL_LANGUAGES",
    "available_feature_sets",
    "available_languages",
    "available_learned_languages",
    "available_uriel_languages",
    "distance",
    "featural_distance",
    "fs_concatenation",
    "fs_union",
    "genetic_distance",
    "geographic_distance",
    "get_features",
    "inventory_distance",
    "phonological_distance",
    "syntactic_distance",
]


def __getattr__(name: str) -> object:
    if name not in _LAZY_CONSTANTS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return globals().setdefault(name, _LAZY_CONSTANTS[name]())
