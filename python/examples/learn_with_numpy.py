"""An agent in NumPy learns to beat `greedy`, and then enters a tournament.

It values the result of each action as a sum over every pair of a peg of its own and a rival's,
and learns those values by temporal differences.

    python learn_with_numpy.py [STEPS]
"""

import sys

import numpy as np
from numpy.typing import NDArray

import trouble_sim as ts
from trouble_sim import envs

PLACES = 33  # Home, 28 spaces and the finish.
RATE = 0.02
weights = np.zeros(PLACES * PLACES)


def pairs(rows: NDArray[np.uint8]) -> NDArray[np.intp]:
    """For each row of an observation, the 16 weights that make up its value."""
    mine, theirs = rows[:, :4, None].astype(np.intp), rows[:, None, 4:8]
    return (mine * PLACES + theirs).reshape(-1, 16)


def values(observations: NDArray[np.uint8], masks: NDArray[np.bool_]) -> NDArray[np.float64]:
    """The reward to expect after each action."""
    expected = np.full(masks.shape, -np.inf)
    expected[masks] = np.tanh(weights[pairs(observations[:, 1:][masks])].sum(axis=1))
    return expected


def train(steps: int) -> None:
    env = envs.VectorEnv(num_envs=2048, rules="classic", opponents=["greedy"])
    games, ended = np.arange(env.num_envs), np.zeros(env.num_envs, np.bool_)
    observations, _ = env.reset(seed=1)
    expected = values(observations, env.action_masks())
    for step in range(steps):
        actions, before = expected.argmax(axis=1), expected.max(axis=1)
        used = pairs(observations[games, 1 + actions])
        # The step after the end of a game only begins the next.
        counts = ~ended
        observations, rewards, terminated, truncated, _ = env.step(actions)
        expected, ended = values(observations, env.action_masks()), terminated | truncated
        errors = (np.where(terminated, rewards, expected.max(axis=1)) - before) * counts
        total = np.bincount(used.ravel(), errors.repeat(16), weights.size)
        visits = np.bincount(used.ravel(), minlength=weights.size)
        weights[:] += RATE * (1 - step / steps) * total / (visits + 20)


def learner(batch: ts.Batch) -> NDArray[np.intp]:
    actions: NDArray[np.intp] = values(batch.observations, batch.masks).argmax(axis=1)
    return actions


if __name__ == "__main__":
    train(int(sys.argv[1]) if sys.argv[1:] else 5000)
    bot = ts.Bot(learner, batch=True)
    print(ts.test(bot, "greedy", seed=2))
    print(ts.tournament([bot, "random", "greedy", "expectimax"], 10_000, rules="classic", seed=3))
