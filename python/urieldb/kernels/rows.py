"""Finding what repeats in an array."""

import numpy as np
from numpy.typing import NDArray


def distinct_rows(matrix: NDArray[np.generic]) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]:
    """Where each distinct row first stands, which of them each row is, and how often each occurs.

    Rows are compared by their bytes, in linear time, so NaN equals NaN.
    """
    numbers: dict[bytes, int] = {}
    inverse = np.array([numbers.setdefault(row.tobytes(), len(numbers)) for row in matrix], dtype=np.intp)
    _, first, counts = np.unique(inverse, return_index=True, return_counts=True)
    return first, inverse, counts


def places_by_value(values: NDArray[np.integer]) -> dict[int, list[int]]:
    places: dict[int, list[int]] = {}
    for place, value in enumerate(values.tolist()):
        places.setdefault(value, []).append(place)
    return places
