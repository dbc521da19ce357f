"""What long work tells the user. All of it goes to stderr."""

import sys
from collections.abc import Iterable
from typing import Any

from tqdm import tqdm

LOG_INTERVAL_SECONDS = 15


def note(message: str) -> None:
    tqdm.write(message, file=sys.stderr)


def progress(title: str, items: Iterable[Any] | None = None, total: int | None = None) -> tqdm:
    """A bar in a terminal, and an occasional plain line in a log. Work that ends quickly shows nothing."""
    if sys.stderr.isatty():
        return tqdm(items, desc=title, total=total, delay=1, leave=False, miniters=0, smoothing=0)
    return tqdm(
        items,
        desc=title,
        total=total,
        file=_LogLines(),
        bar_format="{desc}: {n_fmt} of {total_fmt}, {elapsed} spent, {remaining} to go{postfix}",
        delay=LOG_INTERVAL_SECONDS / 3,
        mininterval=LOG_INTERVAL_SECONDS,
        maxinterval=LOG_INTERVAL_SECONDS,
        miniters=0,
        smoothing=0,
        leave=False,
    )


class _LogLines:
    """Turns a bar's redrawing into whole lines."""

    def write(self, text: str) -> None:
        if text.strip():
            print(text.strip(), file=sys.stderr, flush=True)
