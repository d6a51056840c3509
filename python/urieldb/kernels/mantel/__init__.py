"""The Mantel test of whether two distance matrices go together (Mantel 1967, Cancer Research 27)."""

from urieldb.kernels.mantel.prepared import Prepared, prepare
from urieldb.kernels.mantel.significance import MantelResult, mantel

__all__ = ["MantelResult", "Prepared", "mantel", "prepare"]
