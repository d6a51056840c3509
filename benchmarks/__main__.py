"""`python -m benchmarks [ROW ...]`. Run nothing else meanwhile: timings collapse on shared cores."""

import click

import urieldb
from benchmarks import building, interfaces, mantel, queries

ROWS = {
    "pipeline": building.pipeline,
    "softimpute": building.softimpute_alone,
    "build": building.build,
    "distances": queries.distances,
    "lang2vec": queries.lang2vec,
    "all-pairs": queries.all_pairs,
    "mantel": mantel.mantel,
    "interfaces": interfaces.interfaces,
    "export": building.export,
    "added": building.added,
}


@click.command()
@click.argument("rows", nargs=-1, type=click.Choice(list(ROWS)))
def main(rows: tuple[str, ...]) -> None:
    """Time the named rows, or all of them."""
    for name in rows or ROWS:
        with urieldb.connect() as db:
            ROWS[name](db)


main()
