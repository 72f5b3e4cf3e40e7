"""Ends the functions that are still thinking when Python exits, as they may be after Ctrl-C.

Before 3.14, Python kills a thread that wakes while it shuts down, and killing one of the library's
aborts the process.
"""

import atexit
import signal
import sys
import time
from threading import get_ident

__all__ = ["THREADS", "get_ident"]

THREADS: set[int] = set()
"""The library's threads that call functions. Each adds itself, by `get_ident`."""

PATIENCE_SECONDS = 1


@atexit.register
def _end_functions() -> None:
    if not _thinking():
        return
    import ctypes

    # A KeyboardInterrupt would end this wait alone, and not the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    for thread in _thinking():
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(thread), ctypes.py_object(SystemExit)
        )
    # A function gets that exception only between two steps of Python, and so not within a sleep.
    due = time.monotonic() + PATIENCE_SECONDS
    while _thinking():
        time.sleep(0.01)
        if time.monotonic() > due:
            print("Waiting for a bot's function to return; Ctrl-C quits now.", file=sys.stderr)
            due = float("inf")


def _thinking() -> set[int]:
    return sys._current_frames().keys() & THREADS
