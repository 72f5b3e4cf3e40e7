"""One line of progress on standard error, in a terminal or a notebook."""

import shutil
import sys
import time
from typing import Self

FIRST_AFTER_SECONDS = 0.5
EVERY_SECONDS = 0.2


class Progress:
    """Call it with the news. Unless it was asked for, it leaves quick runs and logs alone."""

    def __init__(self, wanted: bool | None) -> None:
        is_watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        self._is_on = is_watched if wanted is None else wanted
        self._due = time.monotonic() + (0 if wanted else FIRST_AFTER_SECONDS)
        self._width = 0

    def __call__(self, stage: str, done: int, expected: int | None) -> None:
        if self._is_on and time.monotonic() >= self._due:
            self._due = time.monotonic() + EVERY_SECONDS
            count = f"{done / expected:4.0%}  {done:,} of {expected:,}" if expected else f"{done:,}"
            self._show(f"{count}  {stage}"[: shutil.get_terminal_size().columns - 1])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._width:
            self._show("")

    def _show(self, line: str) -> None:
        print(line.ljust(self._width), end="\r", file=sys.stderr, flush=True)
        self._width = len(line)
