"""Has an executor play an experiment in parts. Scheduling and retries are the executor's job."""

from concurrent.futures import Executor, as_completed
from numbers import Integral
from uuid import uuid4

from . import _native
from ._bots import Bot
from ._progress import Progress

USUAL_SHARDS = 64
MOST_SHARDS = 10_000


def play_shards(
    executor: Executor,
    shards: int | None,
    experiment: str,
    functions: list[Bot],
    threads: int,
    progress: Progress,
) -> list[str]:
    """The journal of each shard."""
    if not isinstance(executor, Executor):
        raise ValueError(
            "executor: give a concurrent.futures.Executor; Dask's is client.get_executor()"
        )
    count = USUAL_SHARDS if shards is None else shards
    if not (isinstance(count, Integral) and 1 <= count <= MOST_SHARDS):
        raise ValueError(f"shards: it takes 1 to {MOST_SHARDS:,}")

    futures, call = [], uuid4().hex
    try:
        for number in range(1, count + 1):
            futures.append(
                executor.submit(play_shard, experiment, functions, threads, number, count, call)
            )
        for done, future in enumerate(as_completed(futures), start=1):
            future.result()
            progress("Playing shards.", done, count)
        return [future.result() for future in futures]
    finally:
        for future in futures:
            future.cancel()


def play_shard(
    experiment: str, functions: list[Bot], threads: int, number: int, count: int, call: str
) -> str:
    """What a worker runs. Unlike a native function, it has a module for pickle to find it in.

    `call` differs in every run, since an executor such as Dask's answers a task with the result of
    an equal one, although a bot's files may have changed since.
    """
    return _native.play_shard(experiment, functions, threads, number, count)
