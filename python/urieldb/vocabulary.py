"""The names and constants that Python and SQL share. The build hands them to SQL with the settings."""

TYPOLOGICAL_CATEGORIES = ("syntactic", "phonological", "inventory", "morphological")
FEATURE_KINDS = ("featural", *TYPOLOGICAL_CATEGORIES, "script", "script_published")
KINDS = ("genetic", "geographic", *FEATURE_KINDS)
METRICS = ("angular", "cosine")

CATEGORY_PREFIXES = {
    "S_": "syntactic",
    "P_": "phonological",
    "INV_": "inventory",
    "M_": "morphological",
    "SC_": "script",
}

# Best first: the first one that was built is the default.
METHODS = ("phylogenetic", "lineage_softimpute", "softimpute", "knn", "mean", "lineage", "observed")
# These estimate nothing: their vectors have gaps, and hold the dialectal features too.
COPYING_METHODS = ("lineage", "observed")
# Their vectors are probabilities, and distances are between the vectors that these stand for.
PROBABILISTIC_METHODS = ("phylogenetic", "knn", "mean")

# r, how far two languoids' unknown values go together. Within one language it is DIALECT_CORRELATION for each
# of the two that is a dialect; otherwise KIN_CORRELATION * kinship ** KIN_EXPONENT. See docs/distances.md.
DIALECT_CORRELATION = 0.95
KIN_CORRELATION = 0.5
KIN_EXPONENT = 2

# More than the data holds, and few enough that the order of a sum cannot show in a distance.
DECIMALS = 6
# The largest matrix held in memory: 10,000 by 10,000. `urieldb export` streams any size.
MOST_PAIRS = 100_000_000

# Each feature is a column in matrices of all languoids. URIEL+ has 828.
MOST_FEATURES = 3000

# The layout of the database. A release opens the formats up to its own.
FORMAT_VERSION = 1


def category_of(feature: str) -> str | None:
    """The category that a feature's prefix gives, if it has one."""
    prefix, underscore, _ = feature.partition("_")
    return CATEGORY_PREFIXES.get(prefix.upper() + underscore)
