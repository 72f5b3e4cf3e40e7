import os
import signal
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context

import pytest
from distributed import Client
from players import batch_hunter, failing

import trouble_sim as ts

EXPERIMENTS = [
    partial(ts.play, ["greedy", "random", "random"], 5001),
    partial(ts.play, [batch_hunter, "random"], 300, rules="classic", luck_adjusted=True),
    partial(ts.tournament, ["greedy", "random", "shield-hoarder"], 200, rules="classic"),
    partial(ts.compare, players=2, bots=["greedy"], games=300),
]


@pytest.fixture(scope="module")
def processes():
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        yield pool


@pytest.mark.parametrize("experiment", EXPERIMENTS)
def test_shards_give_the_bytes_of_the_whole_run(experiment, processes):
    assert experiment(seed=7, executor=processes, shards=5) == experiment(seed=7)


def test_the_caller_plays_no_game_itself(processes):
    """Only the workers' copy of this bot can play."""
    bot = ts.Bot(partial(first_unless_in, os.getpid()))
    result = ts.tournament([bot, "random"], 60, rules="classic", executor=processes, shards=3)
    assert result.rows[0]["games"] == 60


def first_unless_in(process, decision):
    assert os.getpid() != process
    return 0


def test_shards_share_a_fresh_seed_and_may_outnumber_the_games():
    with ThreadPoolExecutor(2) as pool:
        result = ts.play(["greedy", "random"], 10, executor=pool, shards=64)
    assert result == ts.play(["greedy", "random"], 10, seed=result.seed)


@pytest.mark.parametrize(
    ("bot", "games", "shards"),
    [("greedy", 100, 3), ("greedy", 2, 2), (batch_hunter, 100, 1), (batch_hunter, 20_000, 2)],
)
def test_by_default_a_worker_gets_one_shard_unless_that_starves_a_batch(bot, games, shards):
    tasks = []

    class Counting(ThreadPoolExecutor):
        def submit(self, *task):
            tasks.append(task)
            return super().submit(*task)

    with Counting(3) as pool:
        ts.play([bot, "random"], games, rules="classic", executor=pool)
    assert len(tasks) == shards


class Lazy:
    """A bot that notes each time that it loads its model."""

    def __init__(self, log):
        self.log, self.model = log, None

    def __call__(self, decision):
        if self.model is None:
            self.model = 0
            with self.log.open("a") as log:
                print(os.getpid(), file=log)
        return self.model


def test_a_bot_is_prepared_once_in_each_worker(processes, tmp_path):
    ts.play([Lazy(tmp_path / "log"), "random"], 400, executor=processes, shards=10)
    loads = (tmp_path / "log").read_text().split()
    assert len(loads) == len(set(loads))


def test_errors_come_back_from_the_workers(processes):
    with pytest.raises(KeyError, match="no idea") as caught:
        ts.play([failing, "random"], 100, executor=processes, shards=2)
    assert "in failing" in str(caught.value.__cause__)
    with pytest.raises(ValueError, match="did you mean `greedy`"):
        ts.play(["gredy", "random"], 100, executor=processes)
    with pytest.raises(ValueError, match="shards: it takes 1 to"):
        ts.play(["greedy", "random"], 100, executor=processes, shards=0)


def test_dask_gets_new_tasks_in_every_call(tmp_path):
    """Dask keeps a task's result while any future of it lives, as after Ctrl-C in a notebook."""
    model, futures = tmp_path / "model", []
    play = partial(ts.play, [ts.Bot(partial(as_in, model)), "random"], 200, rules="classic", seed=7)
    cluster = dict(processes=False, protocol="tcp://", host="127.0.0.1", dashboard_address=None)
    with Client(**cluster, local_directory=tmp_path) as client:

        class Keeping(Executor):
            def submit(self, *task):
                futures.append(client.submit(*task))
                return client.get_executor().submit(*task)

        with pytest.raises(FileNotFoundError):
            play(executor=Keeping(), shards=2)
        for choice in "01":
            model.write_text(choice)
            assert play(executor=Keeping(), shards=2) == play()


def as_in(model, decision):
    return int(model.read_text())


def test_dask_finishes_a_run_in_which_a_worker_is_killed(tmp_path):
    death, calls = tmp_path / "death", []

    def mortal(batch):
        """The first worker to be well into a shard is killed there."""
        calls.append(None)
        if len(calls) == 50 and not death.exists():
            death.write_text(str(os.getpid()))
            os.kill(os.getpid(), signal.SIGKILL)
        return batch.masks.argmax(axis=1)

    play = partial(ts.play, [ts.Bot(mortal, batch=True), "greedy"], 4000, seed=7)
    cluster = dict(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with Client(**cluster, local_directory=tmp_path) as client:
        workers = client.run(os.getpid).values()
        result = play(executor=client.get_executor(), shards=8)
        assert play(executor=client.get_executor()) == result
    assert int(death.read_text()) in workers
    assert result == play()
