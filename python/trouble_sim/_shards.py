"""Has an executor play an experiment in parts. Scheduling and retries are the executor's job."""

import json
import os
from concurrent.futures import Executor, as_completed
from functools import lru_cache
from numbers import Integral
from uuid import uuid4

from . import _native
from ._bots import Bot
from ._host import Host

MOST_SHARDS = 10_000
GAMES_FOR_BATCHES = 10_000
"""With fewer games in a shard, a bot of a batch would get few decisions at a time."""
GAMES_OF_A_LONG_SHARD = 10_000_000


def play_shards(executor: Executor, shards: int | None, experiment: str, host: Host) -> list[str]:
    """The journal of each shard."""
    if not isinstance(executor, Executor):
        raise ValueError(
            "executor: give a concurrent.futures.Executor; Dask's is client.get_executor()"
        )
    count = _usual_shards(executor, experiment, host.functions) if shards is None else shards
    if not (isinstance(count, Integral) and 1 <= count <= MOST_SHARDS):
        raise ValueError(f"shards: it takes 1 to {MOST_SHARDS:,}")

    futures, task = [], (uuid4().hex, experiment, host.functions, host.threads or 1)
    try:
        for number in range(1, count + 1):
            futures.append(executor.submit(play_shard, *task, number, count))
        for done, future in enumerate(as_completed(futures), start=1):
            future.result()
            host.show("Playing shards.", done, count)
        return [future.result() for future in futures]
    finally:
        for future in futures:
            future.cancel()


def _usual_shards(executor: Executor, experiment: str, functions: list[Bot]) -> int:
    """Every shard carries the bots, so a worker gets several only where each takes long."""
    dask = getattr(executor, "_client", None)
    workers = sum(dask.nthreads().values()) if dask else getattr(executor, "_max_workers", None)
    [fields] = json.loads(experiment).values()
    games: int = fields["games"] or 100_000
    most = games // GAMES_FOR_BATCHES if any(bot.batch for bot in functions) else games
    workers = workers or os.cpu_count() or 1
    return max(1, min(most, workers * min(16, 1 + games // (workers * GAMES_OF_A_LONG_SHARD))))


@lru_cache(maxsize=1)
def _functions_of(call: str) -> list[Bot]:
    """A worker keeps its first copy of a run's functions, with whatever those have loaded."""
    return []


def play_shard(
    call: str, experiment: str, functions: list[Bot], threads: int, number: int, count: int
) -> str:
    """What a worker runs. Unlike a native function, it has a module for pickle to find it in.

    `call` differs in every run, since an executor such as Dask's answers a task with the result of
    an equal one, although a bot's files may have changed since.
    """
    host, kept = Host(threads, progress=False), _functions_of(call)
    host.functions = kept[:] = kept or functions
    return _native.play_shard(host, experiment, (number, count))
