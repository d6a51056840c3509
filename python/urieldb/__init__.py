"""Typological vectors, distances and transfer languages for every languoid in Glottolog."""

__version__ = "0.1.0"
