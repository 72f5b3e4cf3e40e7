"""Decisions in a second of processor time, on one core. Install a release build first.

    pip install open_spiel  # for the last line
    python speed.py

In every environment the agent picks a legal action at random, and that time counts too. Only real
decisions count: no forced pops, none of the opponent's, and no steps that only begin a game.
"""

import random
import statistics
import time
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from itertools import cycle

import numpy as np
from numpy.typing import NDArray

import trouble_sim as ts
from trouble_sim import envs

SECONDS = 1.0
REPEATS = 5


def vector_env(rules: str, opponents: list[str], seen: str = "bytes") -> Iterator[int]:
    env = envs.VectorEnv(4096, rules, opponents, observation=seen)
    _, info = env.reset(seed=1)
    shape = (16, *info["action_mask"].shape)
    for noise in cycle(np.random.default_rng(1).integers(1, 128, shape, np.int8)):
        _, _, terminated, truncated, info = env.step((noise * info["action_mask"]).argmax(axis=1))
        yield env.num_envs - int(np.count_nonzero(terminated | truncated))


def single_env(rules: str, opponent: str) -> Iterator[int]:
    env = envs.Env(rules, [opponent])
    while True:
        (_, info), steps, ended = env.reset(), 0, False
        while not ended:
            _, _, won, cut, info = env.step(
                random.choice(info["action_mask"].nonzero()[0].tolist())
            )
            steps, ended = steps + 1, won or cut
        yield steps


def open_spiel() -> Iterator[int]:
    """The same job as `single_env("maedn", "random")`, by OpenSpiel's quickest calls."""
    import pyspiel

    game = pyspiel.load_game("maedn", {"players": 2})
    while True:
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            # The outcomes of the die are equally likely, so they can be picked like moves.
            actions = state.legal_actions()
            if len(actions) > 1 and state.current_player() == 0:
                state.observation_tensor(), state.legal_actions_mask()
                steps += 1
            state.apply_action(random.choice(actions))
        yield steps


def function_bot(batch: bool, games: int) -> Iterator[int]:
    """Whole matches against `greedy`, by a bot that captures if it can."""
    decisions = 0

    def one(decision: ts.Decision) -> int:
        nonlocal decisions
        decisions += 1
        captures = [option.captures for option in decision.options]
        return captures.index(max(captures))

    def many(batch: ts.Batch) -> NDArray[np.intp]:
        nonlocal decisions
        decisions += len(batch)
        actions: NDArray[np.intp] = (batch.observations[:, 1:, -1] + batch.masks).argmax(axis=1)
        return actions

    bot = ts.Bot(many, batch=True) if batch else ts.Bot(one)
    while True:
        decisions = 0
        ts.play([bot, "greedy"], games, rules="classic", progress=False)
        yield decisions


def rate(work: Iterator[int]) -> float:
    start, done = time.process_time(), 0
    while (elapsed := time.process_time() - start) < SECONDS:
        done += next(work)
    return done / elapsed


BENCHMARKS: dict[str, Callable[[], Iterator[int]]] = {
    "VectorEnv, classic, greedy": lambda: vector_env("classic", ["greedy"]),
    "The same, with features": lambda: vector_env("classic", ["greedy"], "features"),
    "VectorEnv, 2024, three greedy": lambda: vector_env("2024", ["greedy"] * 3),
    "VectorEnv, maedn, random": lambda: vector_env("maedn", ["random"]),
    "Env, maedn, random": lambda: single_env("maedn", "random"),
    "A bot of a batch": lambda: function_bot(batch=True, games=100_000),
    "A bot of one decision": lambda: function_bot(batch=False, games=20_000),
    **({"OpenSpiel, maedn, random": open_spiel} if find_spec("pyspiel") else {}),
}

if __name__ == "__main__":
    print(f"{'':32}{'median':>12}{'least':>12}{'most':>12}")
    for name, start in BENCHMARKS.items():
        work = start()
        next(work)
        rates = [rate(work) for _ in range(REPEATS)]
        figures = statistics.median(rates), min(rates), max(rates)
        print(f"{name:32}" + "".join(f"{figure:12,.0f}" for figure in figures))
