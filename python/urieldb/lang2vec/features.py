"""`get_features` and its feature sets, where `+` concatenates and `|` takes the element-wise maximum."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from urieldb.errors import UrielError, choose
from urieldb.lang2vec.classic import (
    CLASSIC_SETS,
    UNKNOWN,
    Block,
    classic_block,
    learned_vectors,
    letter_codes,
    uriel_codes,
)
from urieldb.lang2vec.connection import database

UNKNOWN_MARK = "--"
HEADER_KEY = "CODE"

_KIND_OF_SET = {
    "syntax_estimated": "syntactic",
    "phonology_estimated": "phonological",
    "inventory_estimated": "inventory",
    "script": "script",
}


def available_feature_sets() -> list[str]:
    return [*CLASSIC_SETS, *_KIND_OF_SET]


FEATURE_SETS = available_feature_sets()


def available_uriel_languages() -> set[str]:
    """Every ISO code in URIEL. lang2vec lists fewer than half of them, though it serves them all."""
    return set(uriel_codes())


def available_learned_languages() -> set[str]:
    return set(learned_vectors())


def available_languages() -> set[str]:
    return available_uriel_languages() | available_learned_languages()


def fs_union(fs1: str | Iterable[str], *args: str | Iterable[str]) -> str:
    """Feature sets, given singly or in lists, joined by `|`."""
    parts = _flatten(fs1, *args)
    if any(len(_parse(part)) > 1 for part in parts):
        raise UrielError("A union cannot hold a concatenation. Concatenate the unions instead.")
    return "|".join(parts)


def fs_concatenation(fs1: str | Iterable[str], *args: str | Iterable[str]) -> str:
    """Feature sets or unions, given singly or in lists, joined by `+`."""
    return "+".join("|".join(union) for union in _parse(_flatten(fs1, *args)))


def get_features(
    languages: str | Iterable[str],
    feature_set_inp: str | Iterable[str | Iterable[str]],
    header: bool = False,
    minimal: bool = False,
) -> dict[str, list[Any]]:
    """Each language, as given, with its list of values. An unknown value is `'--'`.

    `languages` is a list, or one string of codes separated by spaces. `feature_set_inp` is an expression such
    as `"geo+syntax_wals|syntax_sswl"`, or a list of sets to concatenate, in which a nested list is a union.
    `header` adds the feature names under `'CODE'`. `minimal` drops features that are 0 for all these
    languages, 1 for all, or unknown for all.
    """
    codes = languages.split() if isinstance(languages, str) else _texts(languages, "Languages")
    unions = _parse(feature_set_inp)
    needs_iso_codes = any(name in CLASSIC_SETS for union in unions for name in union)
    iso_codes = [_iso_code(code) for code in codes] if needs_iso_codes else []
    blocks = [_union(union, codes, iso_codes) for union in unions]
    names = np.array([name for block_names, _ in blocks for name in block_names], dtype=str)
    values = np.hstack([block_values for _, block_values in blocks])
    if minimal:
        is_dropped = np.any([(values == value).all(axis=0) for value in (0, 1, UNKNOWN)], axis=0)
        names, values = names[~is_dropped], values[:, ~is_dropped]
    features = {HEADER_KEY: list(names)} if header else {}
    return features | dict(zip(codes, map(_marked, values), strict=True))


def _parse(expression: str | Iterable[str | Iterable[str]]) -> list[list[str]]:
    """The unions to concatenate, each a list of valid names."""
    parts = _as_list(expression)
    if not parts or not all(map(_flatten, parts)):
        raise UrielError("Name at least one feature set.")
    terms = "+".join("|".join(_flatten(part)) for part in parts).split("+")
    valid = available_feature_sets()
    return [[choose("feature set", name.strip(), valid) for name in term.split("|")] for term in terms]


def _as_list(given: object) -> list[Any]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _flatten(*parts: object) -> list[str]:
    return _texts([name for part in parts for name in _as_list(part)], "Feature sets")


def _texts(given: Iterable[str], what: str) -> list[str]:
    items = _as_list(given)
    for item in items:
        if not isinstance(item, str):
            raise UrielError(f"{what} must be a string or a list of strings, but one is {item!r}.")
    return [str(item) for item in items]


def _iso_code(code: str) -> str | None:
    known = letter_codes().get(code, code)
    return known if known in uriel_codes() else database().resolve(code).iso639_3


def _union(union: list[str], codes: list[str], iso_codes: list[str | None]) -> Block:
    (names, values), *others = (
        classic_block(name, iso_codes) if name in CLASSIC_SETS else _database_block(name, codes) for name in union
    )
    for other, (other_names, other_values) in zip(union[1:], others, strict=True):
        if len(other_names) != len(names):
            raise UrielError(
                f"A union needs sets of the same size, but {union[0]} has {len(names)} features "
                f"and {other} has {len(other_names)}."
            )
        if other_names != names and {union[0], other} & _KIND_OF_SET.keys():
            # A new set may list a classic set's features in another order.
            if set(other_names) != set(names):
                raise UrielError(f"{union[0]} and {other} have different features, so they have no union.")
            other_values = other_values[:, [other_names.index(name) for name in names]]
        values = np.maximum(values, other_values)
    return names, values


def _database_block(name: str, codes: list[str]) -> Block:
    vectors = database().vectors(codes, _KIND_OF_SET[name])
    names = [feature.replace(" ", "_") for feature in vectors.columns]
    return names, np.nan_to_num(vectors.to_numpy(dtype=np.float64), nan=UNKNOWN)


def _marked(values: NDArray[np.float64]) -> list[Any]:
    # Not `tolist`: lang2vec's values are NumPy scalars, and scripts may call their methods.
    marked: list[Any] = list(values)
    for position in np.flatnonzero(values == UNKNOWN).tolist():
        marked[position] = UNKNOWN_MARK
    return marked
