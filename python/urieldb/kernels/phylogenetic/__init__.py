"""The default imputer: a probability for every languoid and feature."""

from urieldb.kernels.phylogenetic.model import phylogenetic

__all__ = ["phylogenetic"]
