"""Where each languoid sits in the family tree and on the map."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

EARTH_RADIUS_KM = 6371.0


@dataclass(frozen=True)
class Atlas:
    """Arrays with one entry per languoid, in the order of the rows of a feature matrix."""

    parent: NDArray[np.integer]  # row of the genealogical parent, -1 for a root
    level: NDArray[np.str_]  # "family", "language" or "dialect"
    latitude: NDArray[np.float64]  # degrees, NaN if unknown
    longitude: NDArray[np.float64]

    def __len__(self) -> int:
        return len(self.parent)

    @cached_property
    def depth(self) -> NDArray[np.integer]:
        """The number of ancestors, the languoid itself included."""
        depth = np.ones(len(self), dtype=np.int32)
        above = self.parent
        for _ in range(len(self) + 1):
            if not (above >= 0).any():
                return depth
            depth += above >= 0
            above = np.where(above >= 0, self.parent[above], -1)
        raise ValueError("The parents form a cycle.")

    @cached_property
    def lineages(self) -> NDArray[np.integer]:
        """One row per languoid: its ancestors from the root down to itself, padded with -1."""
        lineages = np.full((len(self), self.depth.max(initial=1)), -1, dtype=np.int32)
        for generation in range(lineages.shape[1]):
            rows = np.flatnonzero(self.depth == generation + 1)
            lineages[rows, :generation] = lineages[self.parent[rows], :generation]
            lineages[rows, generation] = rows
        return lineages

    @cached_property
    def points(self) -> NDArray[np.float64]:
        """Positions on the unit sphere, shape (languoids, 3)."""
        latitude, longitude = np.radians(self.latitude), np.radians(self.longitude)
        ring = np.cos(latitude)
        return np.stack([ring * np.cos(longitude), ring * np.sin(longitude), np.sin(latitude)], axis=1)

    def kinship(self, rows: NDArray[np.integer], columns: NDArray[np.integer]) -> NDArray[np.float64]:
        """Normalised shared ancestry: the cosine between sets of ancestors, shape (rows, columns)."""
        left, right = self.lineages[rows], self.lineages[columns]
        kinship = np.zeros((len(rows), len(columns)))
        for root in np.intersect1d(left[:, 0], right[:, 0]):
            i, j = np.flatnonzero(left[:, 0] == root), np.flatnonzero(right[:, 0] == root)
            depth_i, depth_j = self.depth[rows[i]], self.depth[columns[j]]
            shared = np.zeros((len(i), len(j)), dtype=np.int16)
            for generation in range(min(depth_i.max(), depth_j.max())):
                # -2, so that padding on one side never equals padding on the other.
                ancestors = np.where(generation < depth_i, left[i, generation], -2)
                shared += ancestors[:, None] == right[j, generation]
            kinship[np.ix_(i, j)] = shared / np.sqrt(np.outer(depth_i, depth_j))
        return kinship

    def km(self, rows: NDArray[np.integer], columns: NDArray[np.integer]) -> NDArray[np.float64]:
        """Great-circle distances, shape (rows, columns); NaN where a position is unknown."""
        return EARTH_RADIUS_KM * np.arccos(np.clip(self.points[rows] @ self.points[columns].T, -1, 1))
