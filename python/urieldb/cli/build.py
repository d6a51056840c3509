"""`urieldb build`."""

import sys
import time
from typing import Any

import click

from urieldb.errors import UrielError
from urieldb.locations import output_dir
from urieldb.vocabulary import METHODS

FILE = click.Path(resolve_path=True)


@click.command()
@click.option("--add", multiple=True, type=FILE, help="Your own observations: CSV, TSV or CLDF. Repeatable.")
@click.option("--prefer-added", is_flag=True, help="Where your observations and ours disagree, yours win.")
@click.option("--source", "sources", multiple=True, help="Use only this bundled source. Repeatable.")
@click.option(
    "--method",
    "methods",
    multiple=True,
    type=click.Choice(METHODS),
    help="Build this method too. Repeatable.",
)
@click.option("--vars", "vars_text", default="{}", help="dbt vars as YAML, such as '{glottolog: false}'.")
@click.option("--analysis", is_flag=True, help="Also build the paper's tables, which take several minutes.")
@click.option("--force", is_flag=True, help="Build even if nothing has changed.")
def build(vars_text: str, methods: tuple[str, ...], analysis: bool, force: bool, **flags: Any) -> None:
    """Build the knowledge base. It needs no network.

    The last good build stays in place until the new one has passed its tests.
    """
    from urieldb.build import runner
    from urieldb.build.settings import load_settings

    overrides = _parse_vars(vars_text)
    for name in (name for name, value in flags.items() if value):
        if name in overrides:
            raise UrielError(f"{name} is set both by an option and in --vars.")
        overrides[name] = flags[name]
    if methods:
        overrides["methods"] = [*load_settings(overrides).methods, *methods]

    folder, start = output_dir(), time.monotonic()
    if runner.build(folder, overrides, _report, analysis=analysis, force=force):
        _report(f"Built {folder} in {time.monotonic() - start:.0f} s.")
    else:
        _report(f"{folder} is up to date.")


def _parse_vars(text: str) -> dict[str, Any]:
    import yaml

    try:
        parsed = yaml.safe_load(text) or {}
    except yaml.YAMLError:
        parsed = None
    if not isinstance(parsed, dict):
        raise UrielError(f"--vars must be a YAML mapping, such as '{{glottolog: false}}', not {text!r}.")
    return parsed


def _report(line: str) -> None:
    """On a terminal, each step takes the place of the last."""
    if sys.stderr.isatty():
        click.echo(f"\r\x1b[K{line}", err=True, nl=not line.startswith("["))
    else:
        click.echo(line, err=True)
