"""What a languoid's relatives say about it: Gaussian message passing on the family tree."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from urieldb.kernels.atlas import Atlas

Matrix = NDArray[np.float32]


def from_relatives(
    deviations: Matrix, atlas: Atlas, retention: NDArray[np.floating], noise: NDArray[np.floating]
) -> tuple[Matrix, Matrix]:
    """The mean and variance of each languoid's latent value, given every observation but its own.

    Each column is modelled alone, with `a = retention` and all latent values of variance 1:

        latent[child] = a[child] * latent[parent] + Normal(0, 1 - a[child]^2)
        deviations[row] = latent[row] + Normal(0, noise[row])

    `deviations` is (languoids, features), NaN where unknown; so are both results, without NaN.
    `retention` (below 1) and `noise` (above 0) have one entry per languoid. One pass up and one
    down give the exact posterior, in time linear in the number of cells.
    """
    known = ~np.isnan(deviations)
    a = retention.astype(np.float32)[:, None]
    # Beliefs are kept as precision and precision times mean, so that evidence adds and subtracts.
    own_precision = known / noise.astype(np.float32)[:, None]
    own_pull = np.where(known, deviations, 0) * own_precision
    precision, pull = np.zeros_like(own_pull), np.zeros_like(own_pull)

    generations = [np.flatnonzero(atlas.depth == depth) for depth in range(2, atlas.depth.max(initial=1) + 1)]
    messages = []
    for rows in reversed(generations):
        below = precision[rows] + own_precision[rows]
        damping = a[rows] / (1 + (1 - a[rows] ** 2) * below)
        message = a[rows] * damping * below, damping * (pull[rows] + own_pull[rows])
        parents, index = np.unique(atlas.parent[rows], return_inverse=True)
        gather = csr_array((np.ones(len(rows), np.float32), (index, np.arange(len(rows)))))
        precision[parents] += gather @ message[0]
        pull[parents] += gather @ message[1]
        messages.append(message)

    precision[atlas.parent < 0] += 1
    for rows in generations:
        parents, message = atlas.parent[rows], messages.pop()
        above = precision[parents] + own_precision[parents] - message[0]
        gain = a[rows] / (a[rows] ** 2 + (1 - a[rows] ** 2) * above)
        pull[rows] += gain * (pull[parents] + own_pull[parents] - message[1])
        precision[rows] += above / (a[rows] ** 2 + (1 - a[rows] ** 2) * above)
    return pull / precision, 1 / precision
