"""What Python lends a run: its functions, its threads, and one line of progress."""

import shutil
import sys
import time
from numbers import Integral
from typing import Self
from uuid import uuid4

from ._bots import Roster

FIRST_AFTER_SECONDS = 0.5
EVERY_SECONDS = 0.2


class Host(Roster):
    """Unless `progress` was asked for, quick runs and logs get none."""

    def __init__(self, threads: int | None = None, progress: bool | None = None) -> None:
        super().__init__()
        if threads is not None and not (isinstance(threads, Integral) and 1 <= threads <= 1024):
            raise ValueError("threads: it takes 1 to 1,024")
        self.threads, self._width, self._name = threads, 0, uuid4().hex
        self.notes: list[str] = []
        self._in_notebook = "ipykernel" in sys.modules and hasattr(sys.stderr, "pub_thread")
        is_watched = self._in_notebook or (sys.stderr is not None and sys.stderr.isatty())
        self._is_on = is_watched if progress is None else progress
        self._due = time.monotonic() + (0 if progress else FIRST_AFTER_SECONDS)

    def show(self, stage: str, done: int, expected: int | None) -> None:
        if self._is_on and time.monotonic() >= self._due:
            self._due = time.monotonic() + EVERY_SECONDS
            count = f"{done / expected:4.0%}  {done:,} of {expected:,}" if expected else f"{done:,}"
            self._write(f"{count}  {stage}"[: shutil.get_terminal_size().columns - 1])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._width:
            self._write("")

    def _write(self, line: str) -> None:
        if self._in_notebook:
            # A notebook would store every line that was printed, so one output is updated.
            display = sys.modules["IPython.display"].display
            display({"text/plain": line}, raw=True, display_id=self._name, update=self._width > 0)
        else:
            print(line.ljust(self._width), end="\r", file=sys.stderr, flush=True)
        self._width = len(line)
