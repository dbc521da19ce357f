"""Our versions of the paper's Figures 2 and 3."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, PercentFormatter

from medline_mm.papers.wren.experiments import EXAMPLES_PER_STEP, CutoffResult

MOVING_AVERAGE_STEPS = 200
PAPER_RECALL, PAPER_REJECTION = 0.928, 0.995


def plot_convergence(curves: Mapping[str, np.ndarray], path: Path) -> None:
    figure = Figure((10, 3.4), layout="constrained")
    panels = figure.subplots(1, len(curves), sharey=True, squeeze=False)[0]
    for axes, (title, deltas) in zip(panels, curves.items(), strict=True):
        examples = np.arange(1, len(deltas) + 1) * EXAMPLES_PER_STEP
        window = min(MOVING_AVERAGE_STEPS, len(deltas))
        average = np.convolve(deltas, np.full(window, 1 / window), "valid")
        axes.plot(examples, deltas, color="0.8", linewidth=0.4, label="each 10 examples")
        axes.plot(examples[window - 1 :], average, label="moving average")
        axes.set(title=title, xlabel="training examples", yscale="log")
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    panels[0].set_ylabel("change in transition probabilities")
    panels[0].legend()
    figure.savefig(path, dpi=90)


def plot_cutoffs(results: Sequence[CutoffResult], path: Path) -> None:
    figure = Figure((7, 4), layout="constrained")
    axes = figure.subplots()
    cutoffs = [result.cutoff for result in results]
    axes.plot(cutoffs, [result.rejection for result in results], "o-", label="test-text words rejected")
    axes.plot(cutoffs, [result.recall for result in results], "o-", label="recall of held-out words")
    axes.plot(
        cutoffs, np.array([result.precision for result in results], float), "o-", label="TP / (TP + FP)"
    )
    axes.plot(1, PAPER_REJECTION, "*", color="C0", markersize=13, mec="black", label="the paper's rejection")
    axes.plot(1, PAPER_RECALL, "*", color="C1", markersize=13, mec="black", label="the paper's recall")
    axes.set(title="Precision and recall by cutoff", xlabel="cutoff", xticks=cutoffs, ylim=(0, 1.04))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(color="0.9")
    axes.legend()
    figure.savefig(path, dpi=90)
