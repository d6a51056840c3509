"""Running the peers without touching their installations."""

import shutil
from pathlib import Path

from urieldb.locations import package_dir

# The peer logs a line for each distance, which is not the work being compared.
URIELPLUS = """
import logging
from urielplus.urielplus import URIELPlus
logging.disable(logging.INFO)
peer = URIELPlus()
"""


def copy_urielplus(folder: Path) -> Path:
    """A folder to run Python in. urielplus writes into its own installation, so it runs from a copy."""
    shutil.copytree(package_dir("urielplus"), folder / "urielplus")
    return folder
