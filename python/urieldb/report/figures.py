"""The report's figures, each from a table of the knowledge base."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter, StrMethodFormatter

# Told apart with any kind of colour vision.
BLUE, ORANGE, GREEN, GREY = "#0072b2", "#e69f00", "#009e73", "#b8bec4"
KINDS = ["syntactic", "phonological", "inventory", "morphological", "script_published", "script"]
LEVELS = {"high": BLUE, "medium": ORANGE, "low": GREEN}
METHODS = {"mean": GREY, "knn": "#cc79a7", "softimpute": ORANGE, "lineage_softimpute": GREEN, "phylogenetic": BLUE}
PROTOCOLS = ["cells", "languages", "families"]


def _axes(height: float = 3.6) -> tuple[Figure, Axes]:
    # Small, so that its text can still be read at the width of a phone.
    figure = Figure(figsize=(5.4, height), layout="constrained")
    axes = figure.subplots()
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes


def _bars(axes: Axes, table: pd.DataFrame, colours: dict[str, str]) -> None:
    """A group of horizontal bars for each row, with a bar for each column."""
    thickness = 0.8 / len(colours)
    for place, (column, colour) in enumerate(colours.items()):
        offsets = np.arange(len(table)) - 0.4 + thickness * (place + 0.5)
        axes.barh(offsets, table[column].astype(float), thickness, color=colour, label=column)
    axes.set_yticks(range(len(table)), table.index)
    axes.invert_yaxis()


def _mark_paper(axes: Axes, values: pd.Series, offset: float = 0) -> None:
    axes.plot(values.astype(float), np.arange(len(values)) + offset, "D", color="black", markersize=4, label="paper")


def _finish(figure: Figure, axes: Axes, label: str) -> Figure:
    axes.set_xlabel(label)
    named = dict(zip(*reversed(axes.get_legend_handles_labels()), strict=True))
    figure.legend(named.values(), named, loc="outside upper center", ncols=min(3, len(named)), frameon=False)
    return figure


def density_map(languages: pd.DataFrame, chosen: pd.Series) -> Figure:
    """Where the chosen languoids are. All the others, in grey, draw the continents."""
    figure, axes = _axes(2.9)
    placed = languages.dropna(subset=["longitude"])
    counted = placed[chosen[placed.index]]
    axes.plot(placed["longitude"], placed["latitude"], ".", color=GREY, markersize=1, zorder=0)
    if len(counted):
        cells = axes.hexbin(
            counted["longitude"], counted["latitude"], gridsize=(90, 20), bins="log", mincnt=1, linewidths=0
        )
        figure.colorbar(cells, location="bottom", shrink=0.6, label="Languoids in a cell", format="{x:.0f}")
    axes.set(xlim=(-180, 180), ylim=(-58, 80), aspect="equal")
    axes.set_axis_off()
    return figure


def coverage(table: pd.DataFrame) -> Figure:
    figure, axes = _axes()
    totals = table[table["resource_level"] == "all"].set_index("kind").reindex(KINDS)
    renamed = totals.rename(columns={"languages_before": "observed", "gain": "gained by lineage"})
    _bars(axes, renamed, {"observed": BLUE, "gained by lineage": ORANGE})
    _mark_paper(axes, totals["paper_languages_before"], -0.2)
    _mark_paper(axes, totals["paper_gain"], 0.2)
    axes.locator_params(axis="x", nbins=4)
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    return _finish(figure, axes, "Languoids with any value")


def sparsity(table: pd.DataFrame, column: str, label: str) -> Figure:
    figure, axes = _axes()
    shares = table[table["scope"] == "core"].pivot(index="kind", columns="resource_level", values=column)
    _bars(axes, shares.reindex(KINDS), LEVELS)
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return _finish(figure, axes, label)


def mantel(table: pd.DataFrame) -> Figure:
    figure, axes = _axes(4)
    published = table[table["script_kind"] == "script_published"]
    colours = {method: colour for method, colour in METHODS.items() if method in set(published["method"])}
    _bars(axes, published.pivot(index="kind", columns="method", values="rho"), colours)
    paper = published.pivot(index="kind", columns="method", values="paper_rho")
    for place, method in enumerate(colours):
        _mark_paper(axes, paper[method], 0.8 * (place + 0.5) / len(colours) - 0.4)
    axes.axvline(0, color="black", linewidth=0.6)
    return _finish(figure, axes, "Spearman's rho with script distance")


def imputation(table: pd.DataFrame) -> Figure:
    figure, axes = _axes()
    scores = table[table["kind"] == "featural"].pivot(index="protocol", columns="method", values="f1")
    _bars(axes, scores.reindex(PROTOCOLS).rename(index=lambda protocol: f"{protocol}\nhidden"), METHODS)
    for bars in axes.containers:
        axes.bar_label(bars, fmt="%.3f", padding=2, fontsize=8)  # type: ignore[arg-type]
    axes.set_xlim(0, 1)
    return _finish(figure, axes, "F1 on hidden typological values")


def calibration(table: pd.DataFrame) -> Figure:
    figure, axes = _axes(4)
    axes.plot([0, 1], [0, 1], color="black", linewidth=0.6)
    curves = [("phylogenetic", protocol, style) for protocol, style in zip(PROTOCOLS, ("o-", "s--", "^:"), strict=True)]
    for method, protocol, style in [*curves, ("softimpute", "cells", "o-")]:
        bins = table[(table["method"] == method) & (table["protocol"] == protocol)]
        label = f"{method}, {protocol}"
        axes.plot(bins["probability"], bins["frequency"], style, color=METHODS[method], markersize=4, label=label)
    axes.set(xlabel="Estimated probability", ylabel="Share of hidden values that are 1")
    axes.legend(frameon=False)
    return figure


def ranking(table: pd.DataFrame) -> Figure:
    """`table` has a row for each task, and the columns of `ranking_summary` in page.py."""
    figure, axes = _axes(1.4 + 0.5 * len(table))
    by_task = table.set_index("task")
    _bars(axes, by_task, {"LangRank": ORANGE, "mean relevance": GREY, "default": BLUE})
    _mark_paper(axes, by_task["paper"], -0.8 / 3)
    axes.set_xlim(0, 100)
    return _finish(figure, axes, "NDCG@3")
