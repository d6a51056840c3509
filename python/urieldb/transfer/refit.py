"""`python -m urieldb.transfer.refit` fits the seed of weights again, from the published results."""

import sys
from pathlib import Path

from urieldb import connect
from urieldb.errors import UrielError, listing
from urieldb.locations import transfer_dir
from urieldb.query.database import Database
from urieldb.transfer.fetch import is_intact
from urieldb.transfer.published import ADVISED_TASKS, FILES
from urieldb.transfer.ranker import train
from urieldb.transfer.results import read_published
from urieldb.transfer.weights import SEED, save_rankers


def refit(db: Database, folder: Path, seed: Path) -> None:
    if wrong := [file.name for file in FILES if not is_intact(folder, file)]:
        raise UrielError(f"{folder} lacks the published {listing(wrong)}. Run `urieldb fetch`.")
    tasks = read_published(db, folder)
    save_rankers(db, {name: train(db, tasks[reading]) for name, reading in ADVISED_TASKS.items()}, seed)


if __name__ == "__main__":
    try:
        refit(connect(), transfer_dir(), SEED)
    except UrielError as error:
        sys.exit(f"Error: {error}")
    print(f"Wrote {SEED}.", file=sys.stderr)
