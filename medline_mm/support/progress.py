"""What long work tells the user. All of it goes to stderr."""

import sys
from collections.abc import Iterable
from typing import Any

from tqdm import tqdm

LOG_INTERVAL_SECONDS = 15


def note(message: str) -> None:
    tqdm.write(message, file=sys.stderr)


def progress(
    title: str, items: Iterable[Any] | None = None, total: int | None = None, done_before: int = 0
) -> tqdm:
    """A bar in a terminal, and an occasional plain line in a log. Work that ends quickly shows nothing.

    What was `done_before` is counted, but is no guide to the time that the rest will take.
    """
    shared: dict[str, Any] = {"desc": title, "total": total, "initial": done_before}
    shared |= {"leave": False, "miniters": 0, "smoothing": 0}
    if sys.stderr.isatty():
        return tqdm(items, delay=1, **shared)
    return _LogProgress(
        items,
        file=_LogLines(),
        delay=LOG_INTERVAL_SECONDS / 3,
        mininterval=LOG_INTERVAL_SECONDS,
        maxinterval=LOG_INTERVAL_SECONDS,
        **shared,
    )


class _LogProgress(tqdm):
    """Says only what is known: there may be no total, and no time is forecast until something is done."""

    @property
    def format_dict(self) -> dict[str, Any]:
        count = "{n:,} of {total:,}" if self.total else "{n:,}"
        forecast = ", {remaining} to go" if self.total and self.n > self.initial else ""
        return super().format_dict | {
            "bar_format": f"{{desc}}: {count}, {{elapsed}} spent{forecast}{{postfix}}"
        }


class _LogLines:
    """Turns a bar's redrawing into whole lines."""

    def write(self, text: str) -> None:
        if text.strip():
            print(text.strip(), file=sys.stderr, flush=True)
